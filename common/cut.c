/* A group of rows to boards: where to cut it, which columns are margins, and what is wrong. */
#include "common/read.h"

/* Rows that should be one board. */
struct cut {
    int first, count;
    bool is_board;
};

bool is_counting(const char *cell, int count)
{
    char filled[MAX_FIELDS];
    return squeeze(memcpy(filled, cell, (size_t)count), count) == 9 &&
           (!memcmp(filled, "123456789", 9) || !memcmp(filled, "987654321", 9) ||
            !memcmp(filled, "012345678", 9));
}

/* A label sets a row apart only if its cells may be a number in a title. */
bool rows_are_alike(const struct text_row *upper, const struct text_row *lower)
{
    return upper->width == lower->width && upper->joint == lower->joint &&
           (upper->is_labelled == lower->is_labelled ||
            !(upper->may_be_title || lower->may_be_title) ||
            (upper->width != 1 && !(upper->is_labelled ? upper : lower)->may_be_title));
}

int line_spacing(const struct text_row *row, int count)
{
    int spacing = INT16_MAX;
    for (int r = 1; r < count; r++)
        spacing = row[r].gap < spacing ? row[r].gap : spacing;
    return spacing;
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
    uint32_t used = 0; /* a bit for each column that must be in the board */
    for (int c = 0; c < size && size > 9; c++) {
        char column[9];
        for (int r = 0; r < 9; r++)
            column[r] = row[r].cell[c];
        used |= (uint32_t)(!is_counting(column, 9) && squeeze(column, 9)) << c;
    }
    for (int first = 0; first + 9 <= size; first++) {
        margin = used & ~(0x1ffU << first) ? margin : first; /* nine columns from `first` */
        fits += margin == first;
    }
    return fits == 1 ? margin : -1;
}

/* Sets the cause, and returns true, if a row is odd or stands where it may not. */
static bool refuse_row(struct found_board *found, const struct text_row *row, int count)
{
    int spacing = line_spacing(row, count);
    for (int r = 0; r < count && !found->cause[0]; r++) {
        /* A gap may follow a band, and a rule the first row. */
        bool is_misplaced = count == 9 && row[r].gap > spacing && r % 3 &&
                            (r > 1 || row[r].gap % EMPTY_LINE_GAP == 0);
        if (row[r].letter)
            found_refuse(found, "row has the letter '%c' among its cells", row[r].letter);
        else if (row[r].is_odd && row[r].size == 9)
            found_refuse(found, "row has something that is not a cell");
        else if (row[r].is_odd)
            found_refuse(found, "row has %d cell%s, expected 9", row[r].size,
                         row[r].size == 1 ? "" : "s");
        else if (is_misplaced)
            found_refuse(found, "board has a gap after row %d", r);
        found->lines.named = found->cause[0] ? row[r].line : row->line;
    }
    return found->cause[0];
}

static void read_cells(struct found_board *found, struct text_row *row)
{
    int margin = find_margin(row), widest = 0, full_rows = 0;
    for (int r = 0; r < 9 && margin < 0; r++)
        widest = row[r].size > row[widest].size ? r : widest;
    int size = row[widest].size;
    /* Where every row spells out its cells, empty fields are only spacing. */
    for (int r = 0; r < 9 && margin < 0; r++)
        full_rows += (row[r].size = squeeze(row[r].cell, row[r].size)) >= 9;
    if (margin < 0 && (full_rows < 9 || (margin = find_margin(row)) < 0)) {
        found_refuse(found, "row has %d cells, expected 9", size);
        found->lines.named = row[widest].line;
        return;
    }
    char cell[CELLS];
    for (int r = 0; r < 9; r++)
        memcpy(cell + 9 * r, row[r].cell + margin, 9);
    found_set_cells(found, cell);
    bool has_header = is_one_of(row->joint, ",;\t") && has_header_row(&found->board);
    if (has_header || (row[0].may_be_title && !rows_are_alike(row, row + 1)) ||
        (row[8].may_be_title && !rows_are_alike(row + 7, row + 8)))
        found_refuse(found, "board has 8 rows, expected 9");
}

/* Returns whether the rows have pencil marks. Beside holes, or alone, one is only a slip. */
static bool read_marks(struct found_board *found, const struct text_row *row, uint16_t *marks)
{
    int r = 0;
    while (r < 9 && !row[r].marks[0])
        r++;
    for (int c = 0; c < CELLS && r < 9; c++) {
        int clue = found->board.cell[c];
        marks[c] = (uint16_t)(clue ? 1 << (clue - 1) : row[c / 9].marks[c % 9]);
        if (!marks[c] || board_clues(&found->board) == CELLS - 1) {
            found_refuse(found, "row has a number that is not a cell");
            found->lines.named = row[r].line;
        }
    }
    return r < 9;
}

static void read_cut(struct reader *reader, struct text_row *row, int count, bool is_board)
{
    uint16_t marks[CELLS];
    struct found_board found = {.lines = {row->line, row[count - 1].line, row->line}};
    found.layout = is_one_of(row->joint, "|!") ? LAYOUT_PRETTY
                   : row->width == 9           ? LAYOUT_COMPACT
                                               : LAYOUT_GRID;
    /* Where nothing shows which board lacks a row, all fail: count / 9 of them, to the nearest. */
    int boards = count > 9 + 4 && !row[1].is_odd ? (count + 4) / 9 : 1;
    if (boards > 1)
        found_refuse(&found, "rows are no multiple of 9, so their boards may be out of step");
    else if (!refuse_row(&found, row, count) && is_board)
        read_cells(&found, row);
    else if (!found.cause[0] && count == 9)
        found_refuse(&found, "cannot tell the empty rows of a board from those between boards");
    else if (!found.cause[0])
        found_refuse(&found, "board has %d row%s, expected 9", count, count == 1 ? "" : "s");
    bool has_marks = !found.cause[0] && read_marks(&found, row, marks);
    for (int b = 0; b < boards; b++) {
        found.lines.first = row[9 * b].line;
        found.lines.last = row[b + 1 < boards ? 9 * b + 8 : count - 1].line;
        records_add(reader, &found, has_marks ? marks : NULL);
    }
}

static bool is_spacer(const struct text_row *row, int count, int r)
{
    return r == count || (r < count && row[r].is_blank);
}

int count_blank(const struct text_row *row, int count)
{
    int blank = 0;
    for (int r = 0; r < count; r++)
        blank += row[r].is_blank;
    return blank;
}

static bool has_doubled_row(const struct text_row *row)
{
    for (int r = 1; r < 9; r++)
        if (!row[r].is_blank && !memcmp(row[r].cell, row[r - 1].cell, MAX_FIELDS))
            return true;
    return false;
}

/* Cuts the rows as boards that blank rows part. A board may have blank rows of its own, so it is
 * taken only if just one stretch of nine rows holds it and ends at a spacer. */
static int cut_at_spacers(const struct text_row *row, int count, bool has_spacers, struct cut *cut)
{
    int cuts = 0;
    for (int from = 0, first = 0; first < count; first++) {
        if (row[first].is_blank)
            continue;
        int fits = 0, end = first + 7 < count ? first + 7 : count; /* allows for two lost rows */
        while (!is_spacer(row, count, end))
            end++;
        struct cut next = {first, end - first, false};
        for (int r = first - 8 > from ? first - 8 : from; r <= first; r++) {
            /* Where the other boards have spacers, the last may not use up its own as a row. */
            bool takes_spacer = r + 9 == count && row[r + 8].is_blank && has_spacers;
            if (!is_spacer(row, count, r + 9) || (takes_spacer && fits && !from))
                continue;
            bool is_only = ++fits == 1 && !takes_spacer;
            /* A board in doubt takes its earliest rows, so that it robs the next one of none. */
            next = (struct cut){fits == 1 ? r : next.first, 9,
                                is_only && (count == 9 || !has_doubled_row(row + r))};
        }
        /* If the board above ends in a blank row, that may be a spacer: either may lack a row. */
        if (cuts && next.count == 8 && row[from - 2].is_blank)
            cut[cuts - 1].is_board = false;
        cut[cuts++] = next;
        first = next.first + next.count;
        from = first + 1;
        has_spacers |= next.is_board && first < count;
    }
    return cuts;
}

/* Boards are parted by spacers, or else counted off in nines. Spacers win if most boards are then
 * good, or all are within a row of nine. Where both ways fit and disagree, the board is refused. */
static int cut_rows(const struct text_row *row, int count, bool has_spacers, struct cut *cut)
{
    int cuts = cut_at_spacers(row, count, has_spacers, cut), good = 0, near = 0;
    for (int i = 0; i < cuts; i++) {
        good += cut[i].is_board;
        near += cut[i].count >= 8 && cut[i].count <= 10;
    }
    int first = 0, end = count;
    while (first < end && row[first].is_blank)
        first++;
    while (first < end && row[end - 1].is_blank)
        end--;
    int boards = (end - first + 8) / 9, start = end > 9 * boards ? end - 9 * boards : 0;
    if (start != (first < count - 9 * boards ? first : count - 9 * boards) ||
        (row[first].is_odd && row[end - 1].is_odd))
        return cuts; /* blank rows at the ends allow no way, or several, to count off nines */
    for (int i = 0; i < cuts && good == cuts && cuts == boards; i++)
        cut[i].is_board = cut[i].first == start + 9 * i;
    if (near == cuts || 2 * good > boards)
        return cuts;
    for (int i = 0; i < boards; i++)
        cut[i] = (struct cut){start + 9 * i, 9, true};
    return boards;
}

int cut_group(struct reader *reader, struct text_row *row, int count, bool has_more)
{
    struct row_group *group = &reader->position.group;
    if (count == 10 && !row->is_odd && is_counting(row->cell, row->size) &&
        memcmp(row[0].cell, row[1].cell, MAX_FIELDS) != 0)
        return cut_group(reader, row + 1, 9, false); /* the first row numbers the columns */
    if (count == 11 && row[3].is_blank && row[7].is_blank && !row[9].is_blank) {
        for (int r = 3; r < 9; r++) /* blank rows part the bands */
            row[r] = row[r + r / 3];
        count = 9;
    }
    struct cut cut[MAX_ROWS];
    int cuts = cut_rows(row, count, group->has_spacer, cut), end = count;
    for (int i = 0; i < (has_more ? (cuts + 1) / 2 : cuts); i++) {
        end = cut[i].first + cut[i].count;
        bool has_spacer =
            end < count && row[end].is_blank && (i + 1 == cuts || cut[i + 1].first > end);
        group->has_spacer = cut[i].is_board ? has_spacer : group->has_spacer;
        end += has_spacer;
        /* No puzzle has four empty rows, so those stand between the rows of a board. */
        bool is_padded = count > 9 && cut[i].is_board && count_blank(row + cut[i].first, 9) > 3;
        read_cut(reader, row + cut[i].first, cut[i].count, cut[i].is_board && !is_padded);
    }
    return end;
}
