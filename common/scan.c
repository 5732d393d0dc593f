/* Characters to tokens. Text outside ASCII is taken as UTF-8. */
#include "common/rules.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

enum { MAX_NAME = 32, MAX_CAUSE = 1000 };

struct character {
    int kind; /* of the token that it belongs to */
    char code;
    int size;
};

/* The length of the prefix that is made of `set`, up to a limit. */
static int span_of(const char *at, const char *set, int most)
{
    int length = 0;
    while (length < most && at[length] && strchr(set, at[length]))
        length++;
    return length;
}

/* The length of `prefix` if the text starts with it, or else 0. */
static int starts_with(const char *at, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(at, prefix, length) == 0 ? (int)length : 0;
}

/* Odd spaces are blanks, curly quotes quotes, and box drawing signs. Dots, dashes and other symbols
 * are marks. All else is a letter. */
static struct character wide_character(unsigned point, int size)
{
    bool is_bar = point == 0x2502 || point == 0x2503 || point == 0x2551 || point == 0x2506 ||
                  point == 0x250a || point == 0x254e || point == 0xff5c;
    if (point == 0xa0 || point == 0x3000 || point == 0xfeff || (point >> 4) == 0x200)
        return (struct character){BLANKS, 0, size};
    if ((point >= 0xff10 && point <= 0xff19) || point == 0xff0e)
        return (struct character){CELL_GROUP, WIDE_DIGIT, size};
    if (point >= 0x2018 && point <= 0x201f)
        return (struct character){SIGN, '"', size};
    if (is_bar || (point >= 0x2500 && point <= 0x259f) || point == 0xff0c || point == 0x3001)
        return (struct character){SIGN, is_bar ? '|' : '~', size};
    if (point == 0xb7 || point == 0xd7 || point == 0x30fb || (point >= 0x2010 && point <= 0x2bff))
        return (struct character){CELL_GROUP, (char)(SYMBOL | point), size};
    return (struct character){point < 0xc0 || point == 0xfffd ? SIGN : WORD, '~', size};
}

/* Bytes that are not UTF-8 are signs, and a lone one is a bar, as in a table drawn under DOS. */
static struct character decode(const uint8_t *at)
{
    int size = *at >= 0xf0 ? 4 : *at >= 0xe0 ? 3 : 2, valid = 1;
    unsigned point = *at & (0x7fU >> size);
    for (; valid < size && (at[valid] & 0xc0) == 0x80; valid++)
        point = point << 6 | (at[valid] & 0x3fU);
    if (*at >= 0xc2 && *at <= 0xf4 && valid == size)
        return wide_character(point, size);
    if (*at >= 0xfe) /* the byte-order mark of UTF-16 */
        return (struct character){BLANKS, 0, 1};
    for (size = 1; size < MAX_WORD && at[size] & 0x80;)
        size++;
    return (struct character){SIGN, size == 1 ? '|' : '~', size};
}

static inline struct character character_at(const char *at)
{
    char byte = *at;
    if (byte & 0x80)
        return decode((const uint8_t *)at);
    int kind = is_digit(byte) || byte == '.' ? CELL_GROUP
               : byte == ' '                 ? BLANKS
               : is_mark(byte)               ? CELL_GROUP
               : is_letter(byte)             ? WORD
               : is_line_end(byte)           ? LINE_END
                                             : SIGN;
    return (struct character){kind, byte, 1};
}

static const char *one_cell(struct token *token, char cell, const char *end)
{
    token->kind = CELL_GROUP;
    token->cell[0] = cell;
    token->width = 1;
    return end;
}

static const char *scan_word(const char *at, struct token *token)
{
    static const char *const nulls[] = {"null", "NULL", "None", "nil", "NaN", "nan", "NA"};
    const char *end = at;
    token->kind = WORD;
    for (token->width = 0; token->width < MAX_WORD; token->width++) {
        struct character next = character_at(end);
        if (next.kind != WORD && !is_letter(*end))
            break;
        end += next.size;
    }
    for (size_t i = 0; (*at | 0x20) == 'n' && i < sizeof nulls / sizeof *nulls; i++)
        if (starts_with(at, nulls[i]) == end - at)
            return one_cell(token, NULL_WORD, end);
    return end;
}

/* Where a whole number such as 5.0, 5. or 5.000e+00 ends, or null. A sheet that parts its fields
 * with semicolons or tabs may have 5,0. */
static const char *decimal_end(const struct scanner *scanner, const char *at)
{
    if (!is_digit(at[0]) || (at[1] != '.' && at[1] != ','))
        return NULL;
    const char *end = at + 2 + span_of(at + 2, "0", MAX_NAME);
    if (at[1] == ',') {
        bool is_field = scanner->last
                            ? is_one_of(scanner->last, ";\t") && is_one_of(*end, ";\t\r\n")
                            : is_one_of(*end, ";\t");
        return is_field && end > at + 2 ? end : NULL;
    }
    end += starts_with(end, "e+00") + starts_with(end, "E+00");
    return character_at(end).kind == CELL_GROUP ? NULL : end;
}

/* HoDoKu writes a player's entry as +5. The puzzle has a hole there. */
static void remove_entries(struct token *token)
{
    int entries = 0, kept = 0;
    for (int i = 1; i < token->width; i++)
        entries += token->cell[i - 1] == '+' && is_clue(token->cell[i]);
    if (token->width - entries != CELLS)
        return;
    for (int i = 0; i < token->width; i++) {
        bool is_entry =
            token->cell[i] == '+' && i + 1 < token->width && is_clue(token->cell[i + 1]);
        token->cell[kept++] = (char)(is_entry ? '.' : token->cell[i]);
        i += is_entry;
    }
    token->width = kept;
}

/* Marks are holes in 5--3--1-9, but they part the cells of 5-0-3 and of 123-456-789. */
static bool has_parting_marks(const struct token *token)
{
    int clues = 0, marks = 0, same = 0, width = token->width;
    char mark = 0;
    for (int i = 0; i < width; i++) {
        mark = (char)(!mark && is_mark(token->cell[i]) ? token->cell[i] : mark);
        marks += is_mark(token->cell[i]);
        same += token->cell[i] == mark;
        clues += is_clue(token->cell[i]) || token->cell[i] == WIDE_DIGIT;
    }
    bool is_whole = width == 1 || width == 3 || width == 9 || width == CELLS;
    bool is_damaged = width >= 7 && clues && clues != 9 && clues < CELLS;
    return marks && (mark == '+' || clues + same < width || !(is_whole || is_damaged));
}

/* Copies cells, and returns where they end. Sets `has_marks` if one is a mark. */
static const char *copy_cells(const char *at, struct token *token, bool with_marks, bool *has_marks)
{
    int width = 0;
    for (; width < MAX_WORD; width++) {
        if (is_digit(*at) | (*at == '.')) {
            token->cell[width] = *at++;
            continue;
        }
        struct character next = character_at(at);
        bool is_a_mark = is_mark(next.code);
        if (next.kind != CELL_GROUP || (is_a_mark && !with_marks))
            break;
        *has_marks |= is_a_mark;
        token->cell[width] = next.code;
        at += next.size;
    }
    token->width = width;
    return at;
}

static const char *scan_cells(struct scanner *scanner, const char *at, struct token *token)
{
    bool after_letter = scanner->last == 'a' && !token->after_blank, has_marks = false;
    const char *end = after_letter ? NULL : decimal_end(scanner, at);
    if ((token->is_decimal = end))
        return one_cell(token, *at, end);

    end = copy_cells(at, token, !scanner->parted, &has_marks);
    /* -1 is a hole, and any other negative digit is no cell. */
    if (token->width == 2 && *at == '-' && is_clue(at[1]) && !after_letter) {
        token->kind = WORD;
        return at[1] == '1' ? one_cell(token, NULL_WORD, end) : end;
    }
    if (has_marks && token->width > CELLS)
        remove_entries(token);
    if (has_marks && has_parting_marks(token)) {
        scanner->parted = (int)(end - at);
        end = copy_cells(at, token, false, &has_marks);
    }
    if (token->width == 0) {
        token->kind = SIGN;
        token->sign = *at == '_' || *at == '+' ? *at : '-';
        return at + character_at(at).size;
    }
    /* A hash may have a long run of digits, but no dots. */
    token->is_glued = (after_letter || is_letter(*end)) && !scanner->parted && token->width != 9 &&
                      token->width < (memchr(token->cell, '.', (size_t)token->width) ? 12 : 40);
    return end;
}

/* A JSON object that starts with an "error" string is the failure of an earlier tool. */
static const char *scan_error(const char *value, struct token *token)
{
    const char *end = value + 1;
    while (*value == '"' && end - value < MAX_CAUSE && *end != '"' && !is_line_end(*end))
        end += *end == '\\' && !is_line_end(end[1]) ? 2 : 1;
    if (*value != '"' || end == value + 1)
        return NULL;
    token->kind = PASSED_FAILURE;
    token->text = (struct span){value + 1, end};
    return end;
}

static const char *scan_quote(const struct scanner *scanner, const char *at, struct token *token)
{
    const char *end = at + 1;
    while (end - at < MAX_NAME && (is_letter(*end) || *end == '_' || is_digit(*end)))
        end++;
    token->sign = '"';
    if (!is_letter(at[1]) || *end != *at || end[1] != ':')
        return at + 1;
    const char *value = end + 2 + span_of(end + 2, " ", MAX_NAME);
    bool is_error = scanner->after_brace && starts_with(at, "\"error\"");
    if (is_error && (end = scan_error(value, token)))
        return end;
    token->kind = KEY;
    return value;
}

/* The length of a field such as #N/A or #DIV/0!, which a failed formula leaves, or 0. */
static int error_value_at(const char *at)
{
    int length = 1 + span_of(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", MAX_NAME);
    bool is_named = length > 1 && is_one_of(at[length], "!?");
    length += is_named;
    return (is_named || starts_with(at, "#N/A")) && is_one_of(at[length], ",;\t\"") ? length : 0;
}

static const char *scan_hash(const struct scanner *scanner, const char *at, struct token *token)
{
    if (!scanner->last && at[1] == '!' && (at[2] == ' ' || is_line_end(at[2]))) {
        const char *start = at + 2 + (at[2] == ' '), *end = start;
        while (end - start < MAX_CAUSE && !is_line_end(*end))
            end++;
        token->kind = PASSED_FAILURE;
        token->sign = '#';
        token->text = (struct span){start, end};
        return end;
    }
    int length = error_value_at(at);
    if (!scanner->last && !length)
        token->kind = COMMENT;
    return at + (length ? length : 1);
}

static const char *scan_sign(const struct scanner *scanner, const char *at, struct token *token)
{
    if (*at == '"' || *at == '\'')
        return scan_quote(scanner, at, token);
    if (*at == '#')
        return scan_hash(scanner, at, token);
    if (*at == '\\' && is_one_of(at[1], "nrt\"\\")) { /* an escape in a string */
        token->sign = at[1] == '"' ? '\'' : '/';
        return at + 2;
    }
    int tag = *at == '<' ? 1 + span_of(at + 1, LETTERS "/", MAX_NAME) : 0;
    if (tag > 1 && at[tag] == '>') { /* a bare tag such as <td> */
        token->sign = '>';
        return at + tag + 1;
    }
    return at + character_at(at).size;
}

static void remember(struct scanner *scanner, const struct token *token, int size)
{
    bool is_sign = token->kind == SIGN;
    scanner->column += size;
    scanner->parted = scanner->parted > size ? scanner->parted - size : 0;
    if (token->kind == LINE_END)
        *scanner = (struct scanner){.after_brace = scanner->after_brace};
    if (token->kind == LINE_END || token->kind == BLANKS)
        return;
    scanner->after_brace = is_sign && token->sign == '{';
    if (!is_sign)
        scanner->last = token->kind == WORD && is_letter(token->text.end[-1]) ? 'a' : '0';
    else if (scanner->last || !is_one_of(token->sign, "\"\t\f")) /* these may precede a comment */
        scanner->last = token->sign;
}

const char *scan(struct scanner *scanner, const char *at, struct token *token)
{
    const char *from = at, *end;
    struct character first = character_at(at);
    for (; first.kind == BLANKS && at - from < MAX_NAME; first = character_at(at))
        at += first.size;
    scanner->column += at - from;
    token->kind = first.kind;
    token->sign = first.code;
    token->text = (struct span){at, NULL};
    token->after_blank = at > from || scanner->after_blanks;
    token->is_glued = token->is_decimal = false;

    bool has_marks = false;
    if (first.kind == CELL_GROUP && scanner->is_too_long && at == from) {
        end = copy_cells(at, token, true, &has_marks);
        token->kind = BLANKS;
    } else if (first.kind == WORD || (is_letter(*at) && is_letter(at[span_of(at, "xX", CELLS)]))) {
        end = scan_word(at, token);
    } else if (*at == '.' && is_one_of(scanner->last, ")]") && at == from && is_line_end(at[1])) {
        token->kind = SIGN; /* a full stop */
        end = at + 1;
    } else if (first.kind == CELL_GROUP) {
        end = scan_cells(scanner, at, token);
    } else {
        end = first.kind == SIGN ? scan_sign(scanner, at, token) : at;
    }

    token->text.end = token->text.end ? token->text.end : end;
    scanner->is_too_long =
        first.kind == CELL_GROUP && token->kind != SIGN && token->width == MAX_WORD;
    scanner->after_blanks = first.kind == BLANKS;
    remember(scanner, token, (int)(end - at));
    return end;
}
