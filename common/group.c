/* Where boards of rows begin and end.
 *
 * Rows are held until their group ends, so that a tenth row spoils a board instead of following it.
 * Odd lines are held with them, as only what comes next shows whether they are titles. */
#include "common/read.h"

enum { MOST_TITLES = 3 }; /* more odd lines together are a board in a layout that is not read */

/* The narrowest gap between rows is the line spacing. Only wider ones count as gaps. */
struct gaps {
    int spacing;
    int narrowest, widest; /* the index of the row below each, or 0 if there is no gap */
};

static struct gaps find_gaps(const struct text_row *row, int count)
{
    struct gaps gaps = {line_spacing(row, count), 0, 0};
    for (int r = 1; r < count; r++) {
        if (row[r].gap > gaps.spacing && (!gaps.widest || row[r].gap >= row[gaps.widest].gap))
            gaps.widest = r;
        if (row[r].gap > gaps.spacing && (!gaps.narrowest || row[r].gap < row[gaps.narrowest].gap))
            gaps.narrowest = r;
    }
    return gaps;
}

static bool are_titles(const struct text_row *row, int count)
{
    int titles = 0, rows = 0;
    for (int r = 0; r < count; r++) {
        if (!row[r].is_blank && (!row[r].may_be_title || ++titles > MOST_TITLES))
            return false;
        rows += !row[r].is_blank && !row[r].is_odd;
    }
    return rows < 2;
}

/* The digit of a sheet's row that has one in its first field and nothing else, or 0. */
static int lone_number(const struct text_row *row)
{
    return !memcmp(row->cell + 1, "$$$$$$$$", 8) && is_clue(row->cell[0]) ? row->cell[0] - '0' : 0;
}

/* Makes results of the rows. Whole boards at their end stand apart from what came before. */
static void end_rows(struct reader *reader, struct text_row *row, int count, int alike_from)
{
    struct row_group *group = &reader->position.group;
    int alike = count - alike_from, widest = find_gaps(row, count).widest;
    bool ends_in_boards = alike_from && alike && alike % 9 == 0;
    int split = ends_in_boards ? alike_from : count - widest == 9 ? widest : 0;
    if (split) {
        end_rows(reader, row, split, 0);
        end_rows(reader, row + split, count - split, 0);
    } else if (!are_titles(row, count) && !(count == 1 && group->lacks_row)) {
        int numbers = group->number && lone_number(row) == group->number;
        cut_group(reader, row + numbers, count - numbers, false);
        group->lacks_row = count == 8;
        group->number = 0;
    }
}

void group_end(struct reader *reader)
{
    struct row_group *group = &reader->position.group;
    if (group->count)
        end_rows(reader, group->row, group->count, group->alike_from);
    group->count = group->alike_from = 0;
}

/* Ends the group if it is whole boards, or titles. If not, the next line may be a damaged row. */
void group_change_shape(struct reader *reader)
{
    struct row_group *group = &reader->position.group;
    int count = group->count, alike = count - group->alike_from;
    /* In a sheet, a damaged row keeps its shape, so a change is never within a board. */
    const struct text_row *last = &group->row[count ? count - 1 : 0];
    bool is_sheet = count >= 8 && last->width == 1 && memchr(last->cell + 1, EMPTY, 8);
    if (count == 9 || (alike && alike % 9 == 0) || is_sheet || are_titles(group->row, count))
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
    int widest = group->row[gaps.widest].gap;
    bool is_narrow = group->gap < widest && group->gap <= group->row[gaps.narrowest].gap;
    bool parts_bands = count % 9 && count % 3 == 0 && gaps.widest % 3 == 0 && group->gap == widest;
    bool is_within = gaps.widest && count - gaps.widest != 9 && (is_narrow || parts_bands);
    if (group->gap > gaps.spacing && !is_within)
        group_end(reader);
}

/* Nine dashes are a row only beside rows that have dashes for holes. */
static bool is_rule(const struct text_row *row, const struct text_row *others, int count)
{
    if (!row->is_blank || memchr(row->cell, EMPTY, 9))
        return false;
    for (int r = 0; r < count; r++)
        if (rows_are_alike(&others[r], row) && memchr(others[r].cell, row->cell[0], 9))
            return false;
    return true;
}

void group_add(struct reader *reader, const struct text_row *row)
{
    struct row_group *group = &reader->position.group;
    if (group->count == 1 && is_rule(group->row, row, 1))
        group_end(reader); /* the dashes above this row were a rule after all */
    /* A numbered board is its number, 8 to 10 rows and perhaps a spacer. */
    int count = group->count, number = count >= 9 && count <= 12 ? lone_number(group->row) : 0;
    if (is_rule(row, group->row, count) && !are_titles(group->row, count)) {
        group_gap(reader, RULE_GAP);
        return;
    }
    if (row->is_blank && count > 9 && count_blank(group->row + count - 9, 9) == 9)
        return; /* more than nine blank rows say no more than nine */
    if (count && !rows_are_alike(&group->row[count - 1], row)) {
        group_change_shape(reader);
    } else if (number && lone_number(row) == number + 1) {
        /* In a sheet, a board's number looks like a row until the next number follows. */
        group->number = (char)number;
        group_end(reader);
        group->number = (char)(number + 1);
    }
    if (group->count == MAX_ROWS) {
        int taken = cut_group(reader, group->row, MAX_ROWS, true);
        group->count -= taken;
        group->alike_from = 0;
        memmove(group->row, group->row + taken, (size_t)group->count * sizeof *row);
    }
    group->row[group->count] = *row;
    group->row[group->count++].gap = group->gap;
    group->gap = 0;
}
