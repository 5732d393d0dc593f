/* Lines from spreadsheets and ruled tables, where an empty field is a hole. */
#include "common/line.h"

#include <stdio.h>
#include <string.h>

/* As a delimiter: any run of non-ASCII bytes, which is how a drawn bar looks in any encoding. */
enum { DRAWN_BAR = -1 };

/* From this many fields, a line of cells is a row that is too short; with fewer cells than this,
 * a line that also holds text may be a title. */
enum { SEVERAL = 4 };

struct sheet_row {
    size_t fields, cells, spoilt; /* in all; holding a cell; holding something else */
    size_t first_spoilt;
    size_t labels_before, labels_after; /* the spoilt fields at either end */
    bool is_ragged;                     /* a bracket closes inside a row of nine */
    bool has_usual_hole;
    char other_hole;
};

static bool is_delimiter(char byte, int delimiter)
{
    return delimiter == DRAWN_BAR ? !is_ascii(byte) : byte == delimiter;
}

/* Takes the first field off `rest`, whose start is null once the last has gone. */
static struct span next_field(struct span *rest, int delimiter)
{
    struct span field = {rest->start, rest->start};
    while (field.end < rest->end && !is_delimiter(*field.end, delimiter))
        field.end++;
    rest->start = field.end < rest->end ? field.end + 1 : NULL;
    while (delimiter == DRAWN_BAR && rest->start && rest->start < rest->end &&
           !is_ascii(*rest->start))
        rest->start++;
    return field;
}

struct counts {
    size_t tabs, semicolons, commas, bars, digits;
    size_t non_ascii, runs; /* bytes, and runs of them */
};

static struct counts count_bytes(struct span line)
{
    struct counts counts = {0};
    for (const char *at = line.start; at < line.end; at++) {
        if (is_digit(*at)) {
            counts.digits++;
        } else if (*at == ',') {
            counts.commas++;
        } else if (*at != ' ' && *at != '.') {
            counts.tabs += *at == '\t';
            counts.semicolons += *at == ';';
            counts.bars += *at == '|';
            counts.non_ascii += !is_ascii(*at);
            counts.runs += !is_ascii(*at) && (at == line.start || is_ascii(at[-1]));
        }
    }
    return counts;
}

/* Leaves out what is around a list in a program: board = [[5, 3, 0, ...], // row 1 */
static struct span inside_brackets(struct span line)
{
    const char *opener = NULL;
    for (const char *at = line.start; at < line.end && !is_one_of(*at, ",;\t"); at++)
        if (is_one_of(*at, "[{("))
            opener = at;
    for (const char *at = line.end; opener && --at > opener;)
        if (*at == (*opener == '[' ? ']' : *opener == '{' ? '}' : ')'))
            return (struct span){opener + 1, at};
    return line;
}

/* The comma comes last, as it may be a decimal one. */
static int first_separator(const struct counts *counts, size_t least)
{
    return counts->tabs >= least         ? '\t'
           : counts->semicolons >= least ? ';'
           : counts->commas >= least     ? ','
                                         : 0;
}

/* Returns the delimiter, or 0, and narrows `line` to the fields. */
static int find_delimiter(struct span *line)
{
    struct counts counts = count_bytes(*line);
    /* Drawn bars are single characters, of at most three bytes, and so are told from words. */
    bool is_drawn = counts.bars < 8 && counts.non_ascii <= 3 * counts.runs &&
                    (counts.runs == 10 || counts.digits);
    size_t bars = is_drawn ? counts.runs : counts.bars;
    if (bars < 8 || first_separator(&counts, 8)) {
        int separator = first_separator(&counts, first_separator(&counts, 8) ? 8 : SEVERAL);
        if (separator)
            *line = inside_brackets(*line);
        return separator;
    }
    int bar = is_drawn ? DRAWN_BAR : '|';
    if (bars == 10) { /* they enclose nine fields */
        struct span rest = *line;
        next_field(&rest, bar);
        line->start = rest.start;
        for (int i = 0; i < 9 && rest.start; i++)
            line->end = next_field(&rest, bar).end;
    }
    return bar;
}

static struct span trim(struct span field)
{
    static const char wrapping[] = " \t\"'[]{}()";
    while (field.start < field.end && is_one_of(*field.start, wrapping))
        field.start++;
    while (field.start < field.end && is_one_of(field.end[-1], wrapping))
        field.end--;
    return field;
}

static bool is_cell(struct span field)
{
    if (span_size(field) == 1)
        return is_digit(*field.start) || is_one_of(*field.start, "." OTHER_HOLES);
    return is_digit(field.start[0]) && !is_digit(field.start[1]) &&
           skip_decimal_zeros((struct span){field.start + 1, field.end}) == field.end;
}

/* Puts a value for each field in `values`. */
static struct sheet_row read_fields(struct span line, int delimiter, char *values, uint32_t *filled)
{
    struct sheet_row found = {0};
    for (*filled = 0; line.start; found.fields++) {
        struct span field = next_field(&line, delimiter);
        found.is_ragged |=
            found.fields % 9 != 8 && field.start < field.end && is_one_of(field.end[-1], "]})");
        field = trim(field);
        values[found.fields] = 0;
        bool is_spoilt = field.start < field.end && !is_cell(field);
        found.labels_before += is_spoilt && found.labels_before == found.fields;
        found.labels_after = is_spoilt ? found.labels_after + 1 : 0;
        if (field.start == field.end)
            continue;
        *filled |= 1U << (found.fields < MAX_FIELDS ? found.fields : MAX_FIELDS - 1);
        if (is_spoilt) {
            found.first_spoilt = found.spoilt++ ? found.first_spoilt : found.fields;
            continue;
        }
        char mark = *field.start;
        found.cells++;
        if (mark == '0' || mark == '.')
            found.has_usual_hole = true;
        else if (is_digit(mark))
            values[found.fields] = (char)(mark - '0');
        else
            found.other_hole = mark;
    }
    return found;
}

/* Whether the filled fields are nine side by side, or three threes with a field between. */
static bool is_spelt_out(uint32_t filled)
{
    filled /= filled & -filled;
    return filled == 0x1ff || filled == 0x777;
}

static void make_row(struct sheet_row found, const char *values, struct row *row)
{
    row->width = (int)found.fields;
    row->is_spelt_out = found.cells == 9 && found.fields < MAX_FIELDS && is_spelt_out(row->filled);
    row->hole = (char)(found.other_hole ? found.other_hole : found.has_usual_hole ? '0' : 0);
    row->is_doubtful = (found.spoilt || found.fields < 9) && found.cells < SEVERAL;
    if (found.spoilt) {
        snprintf(row->fault, FAULT_SIZE, "field %zu is not a cell", found.first_spoilt + 1);
    } else if (found.other_hole && found.has_usual_hole) {
        snprintf(row->fault, FAULT_SIZE, "'%c' is not a cell", found.other_hole);
    } else if (row->is_spelt_out) {
        for (size_t field = 0, cell = 0; field < found.fields; field++)
            if (row->filled >> field & 1)
                row->cell[cell++] = (uint8_t)values[field];
    } else if (found.fields >= 9 && found.fields < MAX_FIELDS) {
        memcpy(row->cell, values, found.fields);
    } else {
        snprintf(row->fault, FAULT_SIZE, "row has %zu cells, expected 9", found.fields);
    }
}

bool fields_judge(struct span line, struct survey *survey, struct row *row, enum line_kind *kind)
{
    struct span fields = line;
    int delimiter = find_delimiter(&fields);
    if (!delimiter)
        return false;
    size_t first = survey->cells.size; /* the survey's own cells may still be wanted */
    char *values = buffer_reserve(&survey->cells, span_size(line) + 1);
    uint32_t filled;
    struct sheet_row found = read_fields(fields, delimiter, values, &filled);

    bool is_bare = found.cells == 0;
    bool is_rule = is_bare && found.spoilt == found.fields;
    if (is_rule || (found.fields < 9 && (found.spoilt || is_bare)))
        return false;
    if (found.fields >= MAX_FIELDS && is_bare)
        return false;

    if (found.fields >= MAX_FIELDS) {
        size_t labels = found.labels_before + found.labels_after, cells = found.fields - labels;
        bool is_sound = found.spoilt == labels && !found.is_ragged && cells % CELLS == 0;
        survey->finds.size = survey->boards = 0;
        for (size_t board = 0; is_sound && board < cells; board += CELLS)
            survey_add(survey, first + found.labels_before + board, CELLS, false);
        if (!is_sound)
            survey_add(survey, first, found.fields, true);
        if (!is_sound && found.spoilt)
            make_row(found, values, row); /* for the fault */
        *kind = LINE_BOARDS;
        return true;
    }
    row->filled = filled;
    row->layout = delimiter == '|' || delimiter == DRAWN_BAR ? LAYOUT_PRETTY : LAYOUT_GRID;
    make_row(found, values, row);
    bool is_dashes = found.other_hole && !found.spoilt && found.cells == 9 &&
                     !memcmp(row->cell, (char[9]){0}, 9);
    *kind = is_bare && found.spoilt ? LINE_FIELDS : is_dashes ? LINE_HOLE_RULE : LINE_ROW;
    return true;
}
