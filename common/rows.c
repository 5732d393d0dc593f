/* What a line with no board is: a row, a gap, a title, a record that lacks its board, or odd. */
#include "common/read.h"

enum { LONGEST_LABEL = 12, MOST_FILLED = 9 + 2 /* labels */, UNEVEN = 2 /* as a row's width */ };

static struct text_row new_row(const struct reader *reader)
{
    struct text_row row = {.line = reader->position.text_line};
    memset(row.cell, EMPTY, MAX_FIELDS);
    return row;
}

/* Nine numbers with rising digits are pencil marks, and a lone candidate is a clue. */
bool rows_take_pencil_marks(struct reader *reader)
{
    if (reader->outline.size < 2 * 9) /* ten digits and eight joints at least */
        return false;
    struct text_row row = new_row(reader);
    int digits = 0;
    for (const char *at = reader->outline.code; *at; at++) {
        if (is_one_of(*at, " |!:,;^\t"))
            continue;
        bool is_first = !digits++ || !is_clue(at[-1]);
        if (!is_clue(*at) || (is_first ? ++row.size > 9 : *at <= at[-1]))
            return false;
        row.cell[row.size - 1] = (char)(is_first ? *at : '.');
        row.marks[row.size - 1] |= (uint16_t)(1 << (*at - '1'));
    }
    row.width = 1;
    row.joint = strchr(reader->outline.code, '|') ? '|' : 0;
    if (row.size == 9 && digits > 9)
        group_add(reader, &row);
    return row.size == 9 && digits > 9;
}

/* Counts the line's runs of nine cells, or of more in a sheet with margins, and copies the last.
 * `longest` gets the most cells in a run that cannot be a number, as it has gaps or many dots. */
static int find_rows(struct reader *reader, struct text_row *row, int *longest)
{
    struct cell_run *run = &reader->run;
    const char *code = reader->outline.code, *end = code + reader->outline.size;
    int rows = 0;
    for (const char *at = code; at < end; at = is_cell(*at) ? run->end : at + 1) {
        if (!is_cell(*at))
            continue;
        scan_run(run, at, end);
        struct code_counts counts = count_codes(run->cell);
        bool is_spread = (run->width == 1 || run->width == 3) && counts.digits + counts.dots;
        if ((is_spread || (counts.dots > 3 && counts.digits)) && run->count > *longest)
            *longest = run->count;
        bool has_margins = run->width == 1 && run->count > 9 && run->count <= MAX_FIELDS &&
                           run->count - counts.empty <= MOST_FILLED && counts.digits + counts.empty;
        if (run->count != 9 && !has_margins)
            continue;
        while (at > code && at[-1] == ' ')
            at--;
        row->is_labelled = at == code || !is_one_of(at[-1], "\"'[{(|");
        row->size = run->count;
        row->width = run->width;
        row->joint = run->joint;
        memcpy(row->cell, run->cell, (size_t)run->count);
        rows++;
        at = run->start;
    }
    return rows;
}

/* On a line with no word, nine cells are a row however they are grouped, and so are nine digits
 * within a frame of marks. */
static bool gather_row(const char *code, struct code_counts line, struct text_row *row)
{
    bool has_frame = line.digits == 9 && !line.dots && !line.nulls && !line.empty;
    if (line.letters || (line.cells != 9 && !has_frame) || strchr(code, NO_CELL))
        return false;
    row->width = row->size == 0 ? UNEVEN : row->width;
    for (row->size = 0; *code; code++)
        if (has_frame ? is_digit(*code) : is_cell(*code))
            row->cell[row->size++] = *code;
    return true;
}

static void take_row(struct reader *reader, struct text_row *row, struct code_counts line)
{
    const char *text = reader->position.text, *end = text + reader->position.size;
    bool is_drawn = row->joint == '|' && line.empty;
    row->is_labelled &= line.letters > 0;
    row->is_blank = !(line.digits + line.dots + line.nulls + line.letters) && !is_drawn &&
                    !is_one_of(row->cell[0], "%?");
    bool may_be_number = row->width != 1 && (row->width != 3 || row->is_labelled) && line.dots < 3;
    may_be_number |= row->joint == '/'; /* ratings such as 7.2/1.2/1.2 */
    row->may_be_title = may_be_number || !(line.digits + line.dots + line.nulls) ||
                        is_counting(row->cell, row->size);
    group_add(reader, row);
    /* A `_` or the end of a list of lists closes the board. */
    while (end > text && is_one_of(end[-1], " ,;)"))
        end--;
    if (end > text + 1 && (end[-1] == '_' ? !memchr(row->cell, '_', 9)
                                          : is_one_of(end[-1], "]}") && end[-2] == end[-1]))
        group_change_shape(reader);
}

static bool is_sheet(struct code_counts line)
{
    return line.empty && line.delimiters >= ROW_LIKE && line.delimiters <= MAX_FIELDS;
}

static void take_odd_line(struct reader *reader, struct code_counts line, bool may_be_title)
{
    const char *code = reader->outline.code;
    struct text_row row = new_row(reader);
    row.is_odd = true;
    row.size = line.letters > 1 ? 9 : line.cells; /* with words, no count of cells is reported */
    row.letter = (char)(line.letters == 1 ? line.letter : 0);
    row.may_be_title = may_be_title;
    row.width = may_be_title ? 0 : UNEVEN;
    /* A damaged row of a sheet keeps its shape, as other boards may share its group. */
    bool is_number = line.digits > 1 && strspn(code, "0123456789") == (size_t)line.digits;
    if (is_sheet(line) && line.letters < 3 && !is_number) {
        row.may_be_title = false;
        row.width = 1;
        row.joint = *strpbrk(code, ",;\t|");
        row.is_blank = line.cells == line.empty && !line.letters && row.joint != '|';
    }
    group_add(reader, &row);
}

/* A record has a number and a few fields. Either one is empty, as in "17,,easy", or they are as
 * many as in the record above, as in "17,N/A,easy". A title or a total starts with a word. */
static bool lacks_board(struct reader *reader, struct code_counts line)
{
    const char *code = reader->outline.code;
    bool has_empty = line.empty + line.nulls && line.delimiters < ROW_LIKE && !strpbrk(code, " |");
    bool has_id = *code != EMPTY && code[strspn(code, " ")] != WORD;
    return line.digits && (has_empty || (has_id && line_is_like_last_record(reader, AFTER_FIELDS)));
}

void rows_take(struct reader *reader)
{
    struct row_group *group = &reader->position.group;
    const char *code = reader->outline.code, *first = code + strspn(code, " \t\f$");
    struct code_counts line = count_codes(code);
    struct text_row row = new_row(reader);
    int longest = 0, rows = find_rows(reader, &row, &longest), filled = line.cells - line.empty;
    bool is_sheet_title = is_sheet(line) && line.word_letters && (filled < 2 || !rows);
    bool has_row = rows == 1 && line.cells <= row.size + LONGEST_LABEL && !is_sheet_title;
    bool may_be_title = rows < 2 && (longest < ROW_LIKE || filled >= HALF_BOARD);
    bool is_nearly_row = filled >= ROW_LIKE && filled <= LONGEST_LABEL && filled > line.letters;
    is_nearly_row |= line.words + filled == 9 && line.words < 9; /* a word may stand for holes */

    if (((!rows || row.size > 9) && gather_row(code, line, &row)) || has_row) {
        take_row(reader, &row, line);
    } else if (*first == '_' && !first[1 + strspn(first + 1, " ")]) {
        group->row->may_be_title &= group->count != 1; /* a `_` closes a board, never a title */
        group_end(reader);
    } else if (!line.letters && !line.digits && !line.nulls && !(is_sheet(line) && !filled)) {
        group_gap(reader, *first ? RULE_GAP : EMPTY_LINE_GAP);
    } else if (!group->count && lacks_board(reader, line)) {
        line_refuse(reader, "record has no board");
        records_end_scope(reader, true);
    } else if (line.word_letters > 2 && (is_sheet_title || (may_be_title && !is_nearly_row))) {
        group_end(reader);
    } else {
        take_odd_line(reader, line, may_be_title);
    }
}
