/* Where boards of rows begin and end.
 *
 * Rows are held until their group ends, so that a tenth row spoils a board instead of following it.
 * Odd lines are held with them, as only what comes next shows whether they are titles. */
#include "common/read.h"

/* Skipped lines that hold this many loose digits are a board in a layout that is not read. */
enum { SUSPECT_LINES = 4, SUSPECT_DIGITS = 16 };

/* The narrowest gap between the rows is the line spacing. Only wider ones count as gaps. */
struct gaps {
    int spacing;
    int narrowest, widest; /* the rows below them, or 0 if there is no gap */
    bool is_within_band;   /* one of them */
};

static struct gaps find_gaps(const struct text_row *row, int count)
{
    struct gaps gaps = {count > 1 ? row[1].gap : INT16_MAX, 0, 0, false};
    for (int r = 2; r < count; r++)
        gaps.spacing = row[r].gap < gaps.spacing ? row[r].gap : gaps.spacing;
    for (int r = 1; r < count; r++) {
        if (row[r].gap == gaps.spacing)
            continue;
        if (!gaps.widest || row[r].gap >= row[gaps.widest].gap)
            gaps.widest = r;
        if (!gaps.narrowest || row[r].gap < row[gaps.narrowest].gap)
            gaps.narrowest = r;
        gaps.is_within_band |= r % 3;
    }
    return gaps;
}

static int count_blank(const struct text_row *row, int count)
{
    int blank = 0;
    for (int r = 0; r < count; r++)
        blank += row[r].is_blank;
    return blank;
}

/* The digit of a sheet's row that has one in its first field and nothing else, or 0. */
static char lone_number(const struct text_row *row)
{
    return (char)(!memcmp(row->cell + 1, "        ", 8) && is_clue(row->cell[0]) ? row->cell[0]
                                                                                 : 0);
}

void group_skip(struct reader *reader, int64_t line, int loose_digits)
{
    struct row_group *group = &reader->position.group;
    if (!loose_digits)
        return;
    int64_t first = group->skipped_lines ? group->skipped.first : line;
    group->skipped = (struct lines){first, line, first};
    group->skipped_lines += group->skipped_lines < SUSPECT_LINES;
    group->skipped_digits += group->skipped_digits < SUSPECT_DIGITS ? loose_digits : 0;
}

/* A result comes next, so the lines that were skipped since the last one are now judged. */
static void end_skipped(struct reader *reader)
{
    struct row_group *group = &reader->position.group;
    if (group->skipped_lines >= SUSPECT_LINES && group->skipped_digits >= SUSPECT_DIGITS) {
        struct found_board found = {.lines = group->skipped, .layout = LAYOUT_GRID};
        strcpy(found.cause, "these lines have the clues of a board, in a layout that is not read");
        records_take(reader, &found, NULL);
    }
    group->skipped_lines = group->skipped_digits = 0;
}

static bool are_titles(const struct text_row *row, int count)
{
    int filled = 0;
    for (int r = 0; r < count; r++) {
        if (!row[r].is_blank && (!row[r].may_be_title || ++filled > 2))
            return false;
        if (r && !row[r].is_blank && rows_are_alike(&row[r - 1], &row[r]))
            return false;
    }
    return true;
}

/* Makes results of the rows. Whole boards at their end stand apart from what came before. */
static void end_rows(struct reader *reader, struct text_row *row, int count, int alike_from)
{
    struct row_group *group = &reader->position.group;
    struct gaps gaps = find_gaps(row, count);
    int alike = count - alike_from;
    int split = alike_from && alike && alike % 9 == 0 && !count_blank(row + alike_from, alike)
                    ? alike_from
                : count - gaps.widest == 9 ? gaps.widest
                                           : 0;
    if (split) {
        end_rows(reader, row, split, 0);
        end_rows(reader, row + split, count - split, 0);
        return;
    }
    if (are_titles(row, count) || (count == 1 && group->lacks_row)) {
        for (int r = 0; r < count; r++)
            group_skip(reader, row[r].line, row[r].loose_digits);
        group->lacks_row = false;
        return;
    }
    end_skipped(reader);
    int numbers = group->number && lone_number(row) == group->number;

    assemble(reader, row + numbers, count - numbers, false);
    group->lacks_row = count == 8;
    group->number = 0;
    group->title.size = 0;
}

void group_end(struct reader *reader)
{
    struct row_group *group = &reader->position.group;
    if (group->count)
        end_rows(reader, group->row, group->count, group->alike_from);
    group->count = group->alike_from = group->title.size = 0;
    group->rows_taken = 0;
}

/* Even one line is a board if a `_` closes it. */
void group_close(struct reader *reader)
{
    struct row_group *group = &reader->position.group;
    group->row->may_be_title &= group->count != 1;
    group_end(reader);
}

void group_reset(struct reader *reader)
{
    struct row_group *group = &reader->position.group;
    group_end(reader);
    end_skipped(reader);
    group->padding.above = group->padding.below = group->lacks_row = false;
    group->number = 0;
}

/* Ends the group if it is whole boards. If it is not, the next line may be a damaged row of it. */
void group_change_shape(struct reader *reader)
{
    struct row_group *group = &reader->position.group;
    int count = group->count, from = group->alike_from;
    bool is_whole = count == 9 || (count > from && (count - from) % 9 == 0);
    /* A sheet's damaged rows keep its shape, so there a change is never within a board. */
    bool is_sheet = count >= 8 && is_one_of(group->row[count - 1].joint, ",;\t");
    if (is_whole || is_sheet || count_blank(group->row, count) == count)
        group_end(reader);
    group->alike_from = group->count;
}

/* A gap ends a board that has nearly all its rows, unless it is like the gaps within the board. */
void group_gap(struct reader *reader, int width)
{
    struct row_group *group = &reader->position.group;
    int count = group->count;
    group->gap += group->gap < INT16_MAX ? width : 0;
    if (count < 8)
        return;
    struct gaps gaps = find_gaps(group->row, count);
    if (group->gap <= gaps.spacing)
        return;
    if (gaps.widest && count - gaps.widest != 9) {
        int widest = group->row[gaps.widest].gap;
        bool is_narrow = group->gap < widest && group->gap <= group->row[gaps.narrowest].gap;
        bool parts_bands =
            count % 9 && count % 3 == 0 && !gaps.is_within_band && group->gap == widest;
        if (is_narrow || parts_bands)
            return;
    }
    group_end(reader);
}

static bool is_dashes(const struct text_row *row)
{
    return row->is_blank && !memchr(row->cell, EMPTY_FIELD, 9);
}

static bool has_cell(const struct text_row *row, int count, char cell)
{
    for (int r = 0; r < count; r++)
        if (memchr(row[r].cell, cell, MAX_FIELDS))
            return true;
    return false;
}

static bool is_near_row(const struct text_row *row)
{
    return row->is_odd && row->size >= 7 && row->size <= 10;
}

/* The only line that is held proves to be a title or a rule if the next is not like it. */
static void drop_title(struct reader *reader, const struct text_row *next)
{
    struct row_group *group = &reader->position.group;
    struct text_row title = group->row[0];
    bool is_alike = rows_are_alike(&title, next);
    bool is_rule = is_dashes(&title) && !(is_alike && has_cell(next, 1, title.cell[0]));
    bool may_be_first_row = !title.is_odd && !title.is_labelled && is_near_row(next);
    if (is_rule || (!is_alike && title.may_be_title && !may_be_first_row)) {
        bool is_next_to_it = group->gap == 0;
        group_end(reader);
        if (is_next_to_it && is_near_row(&title))
            group->title = title;
    }
}

void group_add(struct reader *reader, const struct text_row *row)
{
    struct row_group *group = &reader->position.group;
    if (group->count == 1)
        drop_title(reader, row);
    int count = group->count;
    bool is_alike = count && rows_are_alike(&group->row[count - 1], row);

    if (row->is_blank && count) {
        /* Nine dashes are a row only on a board that has dashes for holes. */
        if (is_dashes(row) && !(is_alike && has_cell(group->row, count, row->cell[0]))) {
            group_gap(reader, RULE_WIDTH);
            return;
        }
        if (count > 9 && count_blank(group->row + count - 9, 9) == 9)
            return;
    }
    if (count >= 8 && row->is_odd && row->may_be_title && !is_near_row(row)) {
        group_end(reader);
    } else if (count && !is_alike) {
        group_change_shape(reader);
    } else if (count >= 9 && count <= 12 && !group->rows_taken && lone_number(group->row) &&
               lone_number(row) == lone_number(group->row) + 1) {
        /* In a sheet, a board's number looks like a row until the next number follows. */
        group->number = lone_number(group->row);
        group_end(reader);
        group->number = lone_number(row);
    }
    if (group->count == MAX_ROWS) {
        end_skipped(reader);
        group->first_line = group->rows_taken ? group->first_line : group->row->line;
        int taken = assemble(reader, group->row, MAX_ROWS, true);
        group->count -= taken;
        group->rows_taken += taken;
        group->alike_from = group->title.size = 0;
        memmove(group->row, group->row + taken, (size_t)group->count * sizeof *row);
    }
    group->row[group->count] = *row;
    group->row[group->count++].gap = group->gap;
    group->gap = 0;
}
