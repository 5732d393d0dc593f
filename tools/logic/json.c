/* json.c: a rated puzzle, with its steps, as a line of JSON (RFC 8259). */
#include "common/write.h"
#include "tools/logic/logic.h"

/* It is inline so that the compiler can work out the length of a string literal. */
static inline void put(struct buffer *text, const char *string)
{
    size_t size = strlen(string);
    memcpy(buffer_reserve(text, size), string, size);
    text->size += size;
}

/* Measures the character that starts with a byte above 127, by table 3-7 of the Unicode Standard.
 * If it is ill-formed, the result is minus the number of bytes that one U+FFFD stands for. */
static int measure_utf8(const unsigned char *bytes, size_t size)
{
    unsigned lead = bytes[0];
    if (lead < 0xc2 || lead > 0xf4)
        return -1;
    int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;

    /* The second byte's range rules out overlong forms, surrogates and all above U+10FFFF. */
    unsigned least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    unsigned most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
    for (int i = 1; i < length; i++, least = 0x80, most = 0xbf)
        if ((size_t)i == size || bytes[i] < least || bytes[i] > most)
            return -i;
    return length;
}

static inline bool is_plain(unsigned char byte)
{
    return (byte >= ' ') & (byte < 0x7f) & (byte != '"') & (byte != '\\');
}

/* Counts the bytes at the start that need no escape. Compilers test a block with one vector. */
static size_t count_plain(const unsigned char *bytes, size_t size)
{
    enum { BLOCK = 16 };
    size_t count = 0;
    for (; count + BLOCK <= size; count += BLOCK) {
        unsigned char others = 0;
        for (int i = 0; i < BLOCK; i++)
            others |= !is_plain(bytes[count + i]);
        if (others)
            break;
    }
    while (count < size && is_plain(bytes[count]))
        count++;
    return count;
}

/* Writes one character that is not plain, and returns how many bytes it had. JSON would allow the
 * controls U+007F to U+009F as they are, but a terminal might act on them. */
static size_t put_special(struct buffer *text, const unsigned char *bytes, size_t size)
{
    int length = bytes[0] < 0x80 ? 1 : measure_utf8(bytes, size);
    if (length < 0)
        put(text, "\\ufffd");
    else if (bytes[0] == '"' || bytes[0] == '\\' || bytes[0] == '\t')
        buffer_append(text, (char[]){'\\', bytes[0] == '\t' ? 't' : (char)bytes[0]}, 2);
    else if (length == 1 || (bytes[0] == 0xc2 && bytes[1] < 0xa0))
        buffer_printf(text, "\\u%04x", bytes[length - 1]);
    else
        buffer_append(text, bytes, (size_t)length);
    return (size_t)(length < 0 ? -length : length);
}

/* Writes the text of a JSON string, without its quotes. */
static void put_escaped(struct buffer *text, const char *start, size_t size)
{
    const unsigned char *bytes = (const unsigned char *)start;
    for (size_t at = 0; at < size;) {
        size_t plain = count_plain(bytes + at, size - at);
        buffer_append(text, bytes + at, plain);
        at += plain;
        if (at < size)
            at += put_special(text, bytes + at, size - at);
    }
}

static void put_input(struct buffer *text, const struct span *input)
{
    if (!input)
        return;
    put(text, ",\"input\":\"");
    put_escaped(text, input->start, span_size(*input));
    put(text, "\"");
}

/* Writes a board's 81 characters, and the quote that ends their string. */
static void put_board(struct buffer *text, const struct board *board)
{
    layout_write(LAYOUT_LINE, board, 1, text);
    text->bytes[text->size - 1] = '"'; /* in place of the newline */
}

/* A rating is always a number. A lower bound is followed by "rating_is_lower_bound":true. */
static inline void put_rating(struct buffer *text, const char *key, const struct rating *rating)
{
    if (!rating)
        return;
    struct rating figure = *rating;
    figure.at_least = false;
    char *start = buffer_reserve(text, strlen(key) + sizeof ",\"\":" + RATING_TEXT_SIZE);
    char *end = format_rating(stpcpy(stpcpy(stpcpy(start, ",\""), key), "\":"), figure);
    text->size += (size_t)(end - start);
    if (rating->at_least)
        buffer_printf(text, ",\"%s_is_lower_bound\":true", key);
}

static void put_candidates(struct buffer *text, const struct candidate *list, int count)
{
    for (int i = 0; i < count; i++) {
        put(text, i ? ",{\"row\":" : "{\"row\":");
        char rest[] = "R,\"column\":C,\"digit\":D}";
        rest[0] = (char)('1' + list[i].cell / 9);
        rest[sizeof "R,\"column\":" - 1] = (char)('1' + list[i].cell % 9);
        rest[sizeof rest - sizeof "D}"] = (char)('0' + list[i].digit);
        buffer_append(text, rest, sizeof rest - 1);
    }
}

static bool put_step(void *context, const struct logic_step *step)
{
    struct buffer *text = context;
    if (text->bytes[text->size - 1] != '[')
        put(text, ",");
    put(text, "{\"technique\":\"");
    put(text, step->rating->technique);
    put(text, "\"");
    put_rating(text, "rating", step->rating);
    put(text, ",\"reason\":\"");
    if (step->variant)
        buffer_printf(text, "%s: ", step->variant);
    put_escaped(text, step->reason, strlen(step->reason));
    put(text, "\",\"place\":[");
    put_candidates(text, step->effect, step->places ? step->effects : 0);
    put(text, "],\"remove\":[");
    put_candidates(text, step->effect, step->places ? 0 : step->effects);
    put(text, "]}");
    return true;
}

void write_json_rating(struct buffer *text, const struct rated_puzzle *rated)
{
    put(text, "{\"puzzle\":\"");
    put_board(text, rated->puzzle);
    put(text, ",\"solution\":\"");
    put_board(text, rated->solution);
    put(text, ",\"clues\":");
    int clues = board_clues(rated->puzzle); /* two digits, as the puzzle has one solution */
    buffer_append(text, (char[]){(char)('0' + clues / 10), (char)('0' + clues % 10)}, 2);
    put_rating(text, "rating", rated->rating);
    put(text, ",\"level\":\"");
    put(text, level_names[level_of(rated->rating->tenths)]);
    put(text, "\",\"technique\":\"");
    put(text, rated->rating->technique);
    put(text, "\"");
    put_rating(text, "ep", rated->ep);
    put_rating(text, "ed", rated->ed);
    put_input(text, rated->input);
    if (rated->with_steps) {
        put(text, ",\"steps\":[");
        logic_explain(rated->puzzle, NULL, put_step, text);
        put(text, "]");
    }
    put(text, "}\n");
}

void write_json_failure(struct buffer *text, struct span cause, const struct board *puzzle,
                        const struct span *input)
{
    put(text, "{\"error\":\"");
    put_escaped(text, cause.start, span_size(cause));
    put(text, "\"");
    if (puzzle) {
        put(text, ",\"puzzle\":\"");
        put_board(text, puzzle);
    }
    put_input(text, input);
    put(text, "}\n");
}
