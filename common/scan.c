/* A line's text to its outline, and the runs of cells in that. rules.h lists the codes. */
#include "common/rules.h"

enum { LONGEST_VERSION = 12, INNER_BARS = 8, ALL_BARS = 10, BAND = 27 };

/* Text that has one code. The first that fits counts, and ? stands for any byte. */
/* clang-format off */
static const struct { const char *text; char code; } literals[] = {
    {"\"input\":", INPUT_KEY}, {"\"puzzle\":\"\"", LOST_BOARD}, {"\"puzzle\": \"\"", LOST_BOARD},
    {"\"puzzle\":null", LOST_BOARD}, {"\"puzzle\": null", LOST_BOARD},
    {"\\n", '/'}, {"\\t", '/'}, {"\\\"", '\''}, {"\\\\", '/'}, {"<t?>", '>'}, {"</t?>", '>'},
    {"#N/A", NO_CELL}, {"#DIV/0!", NO_CELL}, {"#REF!", NO_CELL}, {"#NAME?", NO_CELL},
    {"#VALUE!", NO_CELL}, {"#NUM!", NO_CELL},                                /* failed formulas */
    {"│", '|'}, {"┃", '|'}, {"║", '|'}, {"┆", '|'}, {"┊", '|'},
    {"\xe2\x94?", OTHER_SIGN}, {"\xe2\x95?", OTHER_SIGN},                       /* box drawing */
    {"·", SYMBOL}, {"×", SYMBOL}, {"\xe2??", SYMBOL},
    {"\xc2\xa0", ' '}, {"\xef\xbb\xbf", ' '}, {"\xfe", ' '}, {"\xff", ' '}, /* byte-order marks */
};
/* clang-format on */

/* The code of the character at `at`, and its size. */
static char code_at(const char *at, int *size)
{
    *size = 1;
    if (is_digit(*at) | (*at == '.') | (*at == ' '))
        return *at;
    bool is_ascii = !(*at & 0x80), may_be_literal = !is_ascii || is_one_of(*at, "\"\\<#");
    for (size_t i = 0; may_be_literal && i < sizeof literals / sizeof *literals; i++) {
        const char *text = literals[i].text;
        for (*size = 0; at[*size] && (text[*size] == at[*size] || text[*size] == '?');)
            ++*size;
        if (!text[*size])
            return literals[i].code;
    }
    bool is_wide_digit = !is_ascii && !strncmp(at, "\xef\xbc", 2) && (at[2] & 0xf0) == 0x90;
    *size = is_wide_digit ? 3 : 1;
    if (is_wide_digit || is_one_of(*at, "xX"))
        return is_wide_digit ? NO_CELL : CROSS;
    /* A character that is itself used as a code must not pass for that code. */
    return (char)(!is_ascii || is_one_of(*at, "$@%~`&\1\2") ? OTHER_SIGN : *at);
}

static void put(struct outline *outline, char code, size_t offset)
{
    outline->offset[outline->size] = (uint16_t)offset;
    outline->code[outline->size++] = code;
}

/* A word that is one letter, as in O, OOO or xOx, keeps it: it may be a slip, or holes. */
static const char *scan_word(struct outline *outline, const char *text, const char *at)
{
    static const char *const nulls[] = {"null", "None", "nil", "NULL", "NaN", "nan", "NA"};
    char letter = at[strspn(at, "xX")];
    size_t size = 0;
    for (; is_letter(at[size]); size++)
        letter = (char)(at[size] == letter || is_one_of(at[size], "xX") ? letter : WORD);
    for (size_t i = 0; i < sizeof nulls / sizeof *nulls; i++) {
        if (*at == *nulls[i] && strlen(nulls[i]) == size && !memcmp(at, nulls[i], size)) {
            put(outline, NULL_WORD, (size_t)(at - text));
            return at + size;
        }
    }
    /* A spreadsheet rounds a board to a number such as 5.3E+80. */
    if (size == 1 && is_one_of(*at, "eE") && at[1] == '+' && is_one_of(at[2], "678") &&
        is_digit(at[3]))
        letter = LOST_BOARD;
    for (size_t i = 0; i < size; i++)
        put(outline, letter, (size_t)(at - text) + size);
    return at + size;
}

/* Marks are holes in 5--3--1-9, but they part the cells of 5-0-3 and of 123-456-789. */
static bool are_marks_holes(const char *word, int size)
{
    int clues = 0;
    char mark = 0;
    for (int i = 0; i < size; i++) {
        clues += is_clue(word[i]);
        if (!is_clue(word[i]) && (!is_mark(word[i]) || (mark && word[i] != mark)))
            return false;
        mark = (char)(is_clue(word[i]) ? mark : word[i]);
    }
    bool is_damaged = size >= ROW_LIKE && clues && clues != 9 && clues < CELLS;
    return size == 1 || size == 3 || size == 9 || size == CELLS || is_damaged;
}

static const char *scan_cells(struct outline *outline, const char *text, const char *at)
{
    const char *start = at;
    char *word = outline->code + outline->size, code;
    bool after_letter = at > text && is_letter(at[-1]) && word[-1] != '/'; /* not \n */
    int size = 0, step, entries = 0;
    /* 5.0 and 5.0e+00 are one cell. A sign is put first, so that it joins no group before it. */
    const char *zeros = is_digit(*at) && at[1] == '.' ? at + 2 + strspn(at + 2, "0") : NULL;
    if (zeros && zeros - at < BOARD_PART && !is_cell(code_at(zeros, &step))) {
        put(outline, OTHER_SIGN, (size_t)(at - text));
        put(outline, *at, (size_t)(at - text));
        return zeros + (strncmp(zeros, "e+00", 4) ? 0 : 4);
    }
    for (; is_cell(code = code_at(at, &step)) || (code == '+' && is_clue(at[1]));
         at += step, size++) {
        /* HoDoKu writes a player's entry as +5. The puzzle has a hole there. */
        entries += code == '+';
        step += code == '+';
        put(outline, (char)(code == '+' ? '.' : code), (size_t)(at - text));
    }
    /* -1 is a hole, and any other negative digit is no cell. */
    if (size == 2 && *start == '-' && is_clue(start[1]) && !after_letter) {
        *word = start[1] == '1' ? NULL_WORD : NO_CELL;
        outline->size--;
        return at;
    }
    if (size == CELLS + 1 && memchr(word, '.', (size_t)size) == word + CELLS)
        word[--size] = OTHER_SIGN; /* a full stop */
    bool are_holes = are_marks_holes(word, size), is_parted = false;
    for (int i = 0; i < size && !are_holes; i++) {
        is_parted |= is_mark(word[i]);
        word[i] = (char)(is_mark(word[i]) ? OTHER_SIGN : word[i]);
    }
    /* A number that touches a letter is part of a name, a version (v1.2.3) or a hash. */
    bool is_name = (after_letter || is_letter(*at)) && size != 9 && !is_parted &&
                   size < (memchr(word, '.', (size_t)size) ? LONGEST_VERSION : HALF_BOARD);
    if (is_name || (entries && size < HALF_BOARD))
        memset(word, NO_CELL, (size_t)size);
    return at;
}

/* Whether `next` ends a field that holds only blanks and quotes. The end of the line is a NUL. */
static bool ends_empty_field(const struct outline *outline, char next, bool starts_line)
{
    int last = outline->size - 1;
    bool is_quoted = false;
    for (; last >= 0 && is_one_of(outline->code[last], " \"'\n"); last--)
        is_quoted |= is_one_of(outline->code[last], "\"'");
    if (last < 0)
        return starts_line && is_one_of(next, ",;\t|");
    char before = outline->code[last];
    if (!is_one_of(before, ",;\t|") || (last && is_one_of(outline->code[last - 1], "]})")))
        return before == '[' && next == ',';
    return next == before || !next || (next == '\t' && before != '|') || (next == ']' && is_quoted);
}

static bool is_lone(const char *code, int i)
{
    return !is_cell(code[i + 1]) && !(i && is_cell(code[i - 1]));
}

/* Some cells prove to be signs once the whole line is known. */
static void remove_frames(char *code, int size)
{
    int bars = 0;
    for (int i = 0; i < size; i++)
        bars += code[i] == '|';
    /* Tabs before a bracket are an indent. */
    size_t indent = strspn(code, " \t$");
    if (is_one_of(code[indent], "[{]}"))
        memset(code, ' ', indent);
    /* Only a table with no frame has fields outside its bars. */
    char *first = code + strspn(code, " "), *last = code + size;
    if (bars != INNER_BARS && first[0] == EMPTY && first[1] == '|')
        *first = ' ';
    const char *bar = strrchr(code, '|');
    if (bars != INNER_BARS && bar && last[-1] == EMPTY && bar + strspn(bar, "| \"'") == last - 1)
        last[-1] = ' ';
    if (size > 1 && last[-1] == '.' && (last[-2] == ')' || (bars == ALL_BARS && last[-2] == '|')))
        last[-1] = OTHER_SIGN; /* a full stop */
    /* A lone mark is a hole only where no lone 0 or dot is. */
    bool has_usual_hole = false;
    for (int i = 0; i < size; i++)
        has_usual_hole |= is_one_of(code[i], "0.") && is_lone(code, i);
    for (int i = 0; i < size && has_usual_hole; i++)
        if (is_mark(code[i]) && is_lone(code, i))
            code[i] = code[i] == '_' ? '=' : OTHER_SIGN;
}

void scan_outline(struct outline *outline, const char *text, bool starts_line)
{
    outline->size = 0;
    for (const char *at = text;;) {
        int size;
        char code = code_at(at, &size);
        if (is_letter(*at) && is_letter(at[code == CROSS ? strspn(at, "xX") : 0])) {
            at = scan_word(outline, text, at);
        } else if (is_cell(code) || (code == '+' && is_clue(at[1]))) {
            at = scan_cells(outline, text, at);
        } else {
            if ((!code || is_one_of(code, ",;\t|]")) &&
                ends_empty_field(outline, code, starts_line))
                put(outline, EMPTY, (size_t)(at - text));
            put(outline, code, (size_t)(at - text));
            if (!code)
                break;
            at += size;
        }
    }
    remove_frames(outline->code, --outline->size);
}

/* The signs between two groups of cells. */
struct joint {
    int size, closers;
    uint64_t signs; /* a bit for each kind of sign */
    char last;      /* the last sign that is not a blank or a quote */
    bool has_opener, ends_list;
};

static struct joint joint_at(const char *at)
{
    struct joint joint = {0};
    for (char sign; (sign = at[joint.size]) && sign != INPUT_KEY && sign != LOST_BOARD;
         joint.size++) {
        bool ends_label = sign == '=' || (sign == ':' && !is_cell(at[joint.size + 1]));
        if (is_cell(sign) || is_letter(sign) || sign == WORD || sign == NO_CELL || ends_label)
            break;
        joint.signs |= (uint64_t)1 << (sign & 63);
        joint.last = (char)(is_one_of(sign, " \"'^\n") ? joint.last : sign);
        joint.closers += is_one_of(sign, "]})");
        joint.has_opener |= is_one_of(sign, "[{");
        joint.ends_list |= is_one_of(sign, "]});|/");
    }
    return joint;
}

static int width_at(const char *at)
{
    int width = 0;
    while (is_cell(at[width]))
        width++;
    return width;
}

void scan_run(struct cell_run *run, const char *at, const char *limit)
{
    int width = width_at(at), count = 0, listed = 0; /* cells in all, and since a list ended */
    uint64_t signs = 0;
    run->start = at;
    run->joint = 0;
    run->is_uneven = false;
    for (;;) {
        memcpy(run->cell + count, at, (size_t)width);
        count += width;
        listed += width;
        at += width;
        struct joint joint = joint_at(at);
        bool follows_id = count == 1 && joint.has_opener && !joint.closers;
        bool ends_table = joint.closers && count > 9 && (joint.closers > 1 || listed > BAND);
        /* After whole boards, a new kind of joint leads to something else, such as a rating. */
        bool ends_board = count % CELLS == 0 && (joint.signs & ~signs || at > limit);
        if (width > 9 || width_at(at + joint.size) != width || follows_id || ends_table ||
            ends_board)
            break;
        run->is_uneven |= joint.ends_list && listed && CELLS % listed;
        listed = joint.ends_list ? 0 : listed;
        run->joint = (char)(count == 3 ? joint.last : run->joint);
        signs |= joint.signs;
        at += joint.size;
    }
    bool is_closed =
        width == 1 && count > 9 && memchr(run->cell, '_', (size_t)count) == run->cell + count - 1;
    run->count = count - (is_closed && count % 9 == 1); /* by a `_`, which is no hole there */
    run->width = width;
    run->end = at;
    run->cell[run->count] = '\0';
}

int squeeze(char *cell, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (cell[i] != EMPTY)
            cell[kept++] = cell[i];
    return kept;
}

struct code_counts count_codes(const char *code)
{
    struct code_counts counts = {0};
    for (; *code; code++) {
        if (is_cell(*code) || *code == NO_CELL) {
            counts.cells++;
            counts.digits += is_digit(*code) | (*code == NO_CELL);
            counts.dots += *code == '.';
            counts.empty += *code == EMPTY;
            counts.nulls += *code == NULL_WORD;
        } else if (*code != ' ') {
            counts.letters += is_letter(*code) || *code == WORD;
            counts.word_letters += *code == WORD;
            counts.words += *code == WORD && code[1] != WORD;
            counts.delimiters += is_one_of(*code, ",;\t|");
            counts.letter = (char)(is_letter(*code) ? *code : counts.letter);
        }
    }
    return counts;
}
