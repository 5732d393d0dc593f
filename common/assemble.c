/* A group of rows to boards: where to cut it, which columns are margins, and what is wrong. */
#include "common/read.h"

#include <inttypes.h>
#include <stdio.h>

#define REFUSE(found, row, ...)                                                                    \
    ((found)->lines.named = (row)->line,                                                           \
     snprintf((found)->cause, sizeof(found)->cause, __VA_ARGS__))

/* Rows that should be one board. There are 11 if blank rows part its bands. */
struct cut {
    int first, count;
    bool is_board;
};

/* Copies the cells that are not empty fields, and returns their number. */
static int squeeze(const char *cell, int count, char *filled)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (cell[i] != EMPTY_FIELD)
            filled[kept++] = cell[i];
    return kept;
}

bool is_counting(const char *cell, int count)
{
    char filled[MAX_FIELDS];
    return squeeze(cell, count, filled) == 9 &&
           (!memcmp(filled, "123456789", 9) || !memcmp(filled, "987654321", 9) ||
            !memcmp(filled, "012345678", 9));
}

static int count_cells(const struct text_row *row, char cell)
{
    int count = 0;
    for (int c = 0; c < 9; c++)
        count += row->cell[c] == cell;
    return count;
}

/* A label on the upper row alone does no harm if its cells cannot be a number in a title, or if
 * they line up with those below. */
bool rows_are_alike(const struct text_row *upper, const struct text_row *lower)
{
    if (!upper->width || upper->width != lower->width || upper->joint != lower->joint)
        return false;
    if (upper->is_labelled == lower->is_labelled)
        return true;
    return upper->is_labelled && (upper->column == lower->column || count_cells(upper, '.') > 2 ||
                                  (upper->width == 1 && !is_counting(upper->cell, upper->size)));
}

/* Whether the row is digits with a 0 among them, above rows that write their holes otherwise. */
static bool is_number_above(const struct text_row *row, int below)
{
    if (!memchr(row->cell, '0', 9) || count_cells(row, '.') || count_cells(row, EMPTY_FIELD))
        return false;
    int with_holes = 0;
    for (int r = 1; r <= below; r++) {
        if (count_cells(&row[r], '0'))
            return false;
        with_holes += count_cells(&row[r], '.') || count_cells(&row[r], EMPTY_FIELD);
    }
    return with_holes > below / 2;
}

/* Whether the first of ten rows numbers the columns of a puzzle, or is a number above it. */
static bool is_heading(const struct text_row *row)
{
    bool has_hole = row->cell[0] == '0' || row->cell[1] == '0';
    for (int c = 0; c < row[1].size && c < MAX_FIELDS; c++)
        has_hole |= !is_clue(row[1].cell[c]);
    return !row->is_odd &&
           ((has_hole && is_counting(row->cell, row->size)) || is_number_above(row, 9));
}

/* The column where the board starts, or -1 unless just one fits. Columns outside it must be empty
 * or number the rows. */
static int find_margin(const struct text_row *row)
{
    int size = 0, margin = -1, fits = 0;
    for (int r = 0; r < 9; r++) {
        if (!row[r].is_blank && size && row[r].size != size)
            return -1;
        size = row[r].is_blank ? size : row[r].size;
    }
    uint32_t used = 0;
    for (int c = 0; c < size && size > 9; c++) {
        char column[9];
        for (int r = 0; r < 9; r++)
            column[r] = row[r].cell[c];
        used |= (uint32_t)(memcmp(column, "         ", 9) != 0 && !is_counting(column, 9)) << c;
    }
    for (int first = 0; first + 9 <= size; first++) {
        if (!(used & ~(0x1ffU << first))) {
            margin = first;
            fits++;
        }
    }
    return fits == 1 ? margin : -1;
}

/* Where every row spells out its cells, empty fields are only spacing. */
static int find_margin_without_spacing(struct text_row *row)
{
    struct text_row tight[9];
    for (int r = 0; r < 9; r++) {
        tight[r] = row[r];
        tight[r].bars = 0;
        if ((tight[r].size = squeeze(row[r].cell, row[r].size, tight[r].cell)) < 9)
            return -1;
    }
    memcpy(row, tight, sizeof tight);
    return find_margin(row);
}

static void refuse_odd_row(struct found_board *found, const struct text_row *row)
{
    if (row->bad_field)
        REFUSE(found, row, "field %d is not a cell", row->bad_field);
    else if (row->letter)
        REFUSE(found, row, "row has the letter '%c' among its cells", row->letter);
    else if (row->size > MAX_FIELDS)
        REFUSE(found, row, "line has %d cells that make no board", row->size);
    else if (row->size == 9)
        REFUSE(found, row, "row has something that is not a cell");
    else
        REFUSE(found, row, "row has %d cell%s, expected 9", row->size, row->size == 1 ? "" : "s");
}

static void refuse_sizes(struct found_board *found, const struct text_row *row)
{
    int usual = row[3].size == row[4].size ? row[3].size : row[5].size, r = 0;
    while (r < 9 && (row[r].size == usual || row[r].is_blank))
        r++;
    if (r < 9 && memchr(row[r].cell, EMPTY_FIELD, (size_t)row[r].size))
        REFUSE(found, &row[r], "row has %d fields, where others have %d", row[r].size, usual);
    else
        REFUSE(found, &row[r % 9], "row has %d cells, expected 9", row[r % 9].size);
}

/* The cells of the nine rows are read. Refuses them if the rows are not all of one board. */
static void check_rows(struct found_board *found, const struct text_row *row, const char *cell)
{
    int empty = 0, neighbours = 0;
    bool has_mark = false;
    for (int r = 0; r < 9; r++) {
        bool is_empty = !memcmp(cell + 9 * r, "         ", 9);
        neighbours += r && !is_empty && memcmp(cell + 9 * r - 9, "         ", 9) != 0;
        empty += is_empty;
        for (int c = 0; row[r].has_frame && c < CELLS; c++)
            has_mark |= is_mark(cell[c]);
        if (has_mark && !found->cause[0])
            REFUSE(found, &row[r], "row has a mark that is not like the holes of other rows");
        if (row[r].bars != row[4].bars && memchr(cell + 9 * r, EMPTY_FIELD, 9))
            REFUSE(found, &row[r], "row has %d bars, where others have %d", row[r].bars,
                   row[4].bars);
    }
    if (empty > 3 && empty < 7 && !neighbours)
        REFUSE(found, row, "table has empty lines between its rows");
    if ((row[0].may_be_title && !rows_are_alike(&row[0], &row[1])) || is_number_above(row, 8) ||
        (row[8].may_be_title && !rows_are_alike(&row[7], &row[8])))
        REFUSE(found, row, "board has 8 rows, expected 9");
}

/* A gap wider than the line spacing may follow only a band, or a rule the first row. */
static void check_gaps(struct found_board *found, const struct text_row *row)
{
    int spacing = row[1].gap;
    for (int r = 2; r < 9; r++)
        spacing = row[r].gap < spacing ? row[r].gap : spacing;
    for (int r = 8; r > 0; r--)
        if (row[r].gap > spacing && r % 3 && (r > 1 || row[r].gap % EMPTY_LINE_WIDTH == 0))
            REFUSE(found, &row[r], "board has a gap after row %d", r);
}

/* Returns whether the rows have pencil marks. One cell with several digits is only a slip. */
static bool copy_marks(struct found_board *found, const struct text_row *row, uint16_t *marks)
{
    int open = 0, open_row = 0;
    for (int r = 0; r < 9; r++) {
        for (int c = 0; c < 9 && row[r].marks[0]; c++) {
            open += !is_clue(row[r].cell[c]);
            open_row = r;
        }
    }
    for (int c = 0; c < CELLS && open; c++) {
        int clue = found->board.cell[c];
        marks[c] = (uint16_t)(clue ? 1 << (clue - 1) : row[c / 9].marks[c % 9]);
        if (!marks[c] || open == 1)
            REFUSE(found, &row[open_row], "row has a number that is not a cell");
    }
    return open;
}

static void read_board(struct reader *reader, struct found_board *found, struct text_row *row)
{
    int margin = find_margin(row);
    if (margin < 0 && (margin = find_margin_without_spacing(row)) < 0) {
        refuse_sizes(found, row);
        records_take(reader, found, NULL);
        return;
    }
    char cell[CELLS];
    uint16_t marks[CELLS];
    for (int r = 0; r < 9; r++)
        memcpy(cell + 9 * r, row[r].cell + margin, 9);
    found_set_cells(found, cell);
    check_rows(found, row, cell);
    check_gaps(found, row);
    records_take(reader, found, copy_marks(found, row, marks) ? marks : NULL);
}

/* Nothing shows where a row is missing, so each of the boards fails. */
static void refuse_out_of_step(struct reader *reader, struct found_board *found,
                               const struct text_row *row, int count)
{
    const struct row_group *group = &reader->position.group;
    int64_t taken = row == group->row ? group->rows_taken : 0;
    int boards = (count + 4) / 9;
    REFUSE(found, row,
           "%" PRId64 " rows from here on are no multiple of 9, so their boards may be out of step",
           taken + count);
    for (int b = 0; b < boards; b++) {
        found->lines.first = row[9 * b].line;
        found->lines.last = row[b + 1 < boards ? 9 * b + 8 : count - 1].line;
        found->lines.named = taken ? group->first_line : row->line;
        records_take(reader, found, NULL);
    }
}

static void read_cut(struct reader *reader, struct text_row *row, struct cut cut)
{
    const struct text_row *title = &reader->position.group.title, *odd = NULL;
    int count = cut.count, odd_rows = 0;
    for (int r = count - 1; r >= 0; r--) {
        odd = row[r].is_odd ? &row[r] : odd;
        odd_rows += row[r].is_odd;
    }
    struct found_board found;
    found.lines = (struct lines){row->line, row[count - 1].line, row->line};
    found.layout = row[1 % count].bars ? LAYOUT_PRETTY
                   : row->width == 9   ? LAYOUT_COMPACT
                                       : LAYOUT_GRID;
    found.is_full = found.is_absent = false;
    if (cut.is_board && !odd) {
        for (int r = 3; r < 9 && count == 11; r++)
            row[r] = row[r + r / 3];
        read_board(reader, &found, row);
        return;
    }
    if (count - odd_rows > 13) {
        refuse_out_of_step(reader, &found, row, count);
        return;
    }
    if (count == 8 && !odd && title->size) {
        odd = title;
        found.lines.first = title->line;
    }
    if (odd)
        refuse_odd_row(&found, odd);
    else if (count == 9)
        REFUSE(&found, row, "cannot tell the empty rows of a board from those between boards");
    else
        REFUSE(&found, row, "board has %d row%s, expected 9", count, count == 1 ? "" : "s");
    records_take(reader, &found, NULL);
}

static bool is_spacer(const struct text_row *row, int count, int r)
{
    return r == count || (r < count && row[r].is_blank);
}

static bool has_doubled_row(const struct text_row *row)
{
    for (int r = 1; r < 9; r++)
        if (!row[r].is_blank && !memcmp(row[r].cell, row[r - 1].cell, MAX_FIELDS))
            return true;
    return false;
}

/* The board that has row `first`, starts at `from` or later, and ends at a spacer. It may have
 * blank rows of its own, so it is taken only if just one stretch of nine rows fits. */
static struct cut cut_at_spacer(const struct text_row *row, int count, int from, int first,
                                struct padding padding)
{
    if (is_spacer(row, count, first + 11) && row[first + 3].is_blank && row[first + 7].is_blank &&
        !row[first + 9].is_blank)
        return (struct cut){first, 11, true};
    int start = -1, fits = 0, end = first + 7 < count ? first + 7 : count;
    for (int r = first - 8 > from ? first - 8 : from; r <= first; r++) {
        if (!is_spacer(row, count, r + 9))
            continue;
        /* Where the other boards have spacers, this one may not use up its own as a row. */
        bool takes_spacer = (r + 9 == count && row[r + 8].is_blank && padding.below) ||
                            (r == 0 && row->is_blank && padding.above);
        start = takes_spacer && start >= 0 ? start : r;
        fits += !takes_spacer ? 1 : from ? 2 : 0;
    }
    if (start >= 0)
        return (struct cut){start, 9, fits == 1 && !(count > 9 && has_doubled_row(row + start))};
    while (!is_spacer(row, count, end))
        end++;
    return (struct cut){first, end - first, false};
}

static int cut_at_spacers(const struct text_row *row, int count, struct padding padding,
                          struct cut *cut)
{
    int cuts = 0;
    for (int from = 0, first = 0; first < count; first++) {
        if (row[first].is_blank)
            continue;
        cut[cuts] = cut_at_spacer(row, count, from, first, padding);
        first = cut[cuts].first + cut[cuts].count;
        from = first + 1;
        padding.below |= cut[cuts++].is_board && first < count;
    }
    /* Beside eight rows, a board's blank edge may be the spacer, and the short board this one. */
    for (int i = 0; i + 1 < cuts; i++) {
        cut[i].is_board &= cut[i + 1].count != 8 || !row[cut[i].first + cut[i].count - 1].is_blank;
        cut[i + 1].is_board &= cut[i].count > 8 || !row[cut[i + 1].first].is_blank;
    }
    return cuts;
}

/* Where the boards start if they follow each other with nothing between, or -1 unless there is
 * just one way to drop the blank rows around them. */
static int first_of_unparted(const struct text_row *row, int count, int *boards)
{
    int first = 0, end = count;
    while (first < end && row[first].is_blank)
        first++;
    while (first < end && row[end - 1].is_blank)
        end--;
    *boards = (end - first + 8) / 9;
    int lowest = end > 9 * *boards ? end - 9 * *boards : 0;
    int highest = first < count - 9 * *boards ? first : count - 9 * *boards;
    return lowest == highest ? lowest : -1;
}

static int cut_rows(const struct text_row *row, int count, struct padding padding, struct cut *cut)
{
    int headed = 0;
    while (count % 10 == 0 && 10 * headed < count && is_heading(row + 10 * headed)) {
        cut[headed] = (struct cut){10 * headed + 1, 9, true};
        headed++;
    }
    if (10 * headed == count)
        return headed;

    int cuts = cut_at_spacers(row, count, padding, cut), good = 0, near = 0, boards;
    int first = first_of_unparted(row, count, &boards);
    for (int i = 0; i < cuts; i++) {
        good += cut[i].is_board;
        near += cut[i].count >= 8 && cut[i].count <= 11;
    }
    /* Spacers win if they explain most boards, or all but for a row. A tie is refused. */
    for (int i = 0; i < cuts && first >= 0 && good == cuts && cuts == boards; i++)
        cut[i].is_board = cut[i].first == first + 9 * i;
    if (first < 0 || near == cuts || 2 * good > boards)
        return cuts;
    for (int i = 0; i < boards; i++)
        cut[i] = (struct cut){first + 9 * i, 9, true};
    return boards;
}

int assemble(struct reader *reader, struct text_row *row, int count, bool has_more)
{
    struct row_group *group = &reader->position.group;
    struct cut cut[MAX_ROWS];
    int cuts = cut_rows(row, count, group->padding, cut);
    int taken = has_more ? (cuts + 1) / 2 : cuts, end = count;
    for (int i = 0; i < taken; i++) {
        end = cut[i].first + cut[i].count;
        bool has_spacer =
            end < count && row[end].is_blank && (i + 1 == cuts || cut[i + 1].first > end);
        if (cut[i].is_board)
            group->padding =
                (struct padding){cuts == 1 && cut[i].first && row->is_blank, has_spacer};
        end += has_spacer;
        read_cut(reader, row + cut[i].first, cut[i]);
    }
    return end;
}
