#include "common/rows.h"

#include "common/assemble.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

/* This many doubtful lines together are a board that we cannot read, not a title. */
enum { MANY_DOUBTFUL = 4 };

/* A gap is as wide as its lines together. Where widths differ, the wider gap parts boards. */
enum { RULE_WIDTH = 1, EMPTY_WIDTH = 16 };

static void drop_rows(struct rows *rows, int count)
{
    rows->count -= count;
    memmove(rows->row, rows->row + count, (size_t)rows->count * sizeof *rows->row);
}

static int leading_doubtful(const struct row *row, int count)
{
    int i = 0;
    while (i < count && row[i].is_doubtful)
        i++;
    return i;
}

static int count_filled(const struct row *row, int count)
{
    int filled = 0;
    for (int r = 0; r < count; r++)
        filled += row[r].filled != 0;
    return filled;
}

/* Whether the row is 0 to 8, or 1 to 9, in order. */
static bool is_ruler(const struct row *row)
{
    static const uint8_t ruler[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    return !memcmp(row->cell, ruler, 9) || !memcmp(row->cell, ruler + 1, 9);
}

static void refuse_count(const struct run *run, const struct row *row, int count,
                         struct records *records)
{
    const struct row *bad = row;
    while (bad < row + count && !bad->fault[0])
        bad++;
    if (run->rows_taken && (run->is_counted || count % 3 == 0))
        records_refuse(records, run->line, "%" PRIu64 " rows from here on are no multiple of 9, %s",
                       run->rows_taken + (uint64_t)count, "so their boards may be out of step");
    else if (count == 10 && is_ruler(row))
        records_refuse(records, row->line, "board has 10 rows; numbers over columns are not read");
    else if (bad < row + count)
        records_refuse(records, bad->line, "%s", bad->fault);
    else
        records_refuse(records, row->line, "board has %d row%s%s, expected 9", count,
                       count == 1 ? "" : "s",
                       count_filled(row, count) < count ? " with the empty ones" : "");
}

/* Removes a sheet's empty rows from above and below, and from between the bands, if that leaves
 * nine rows or none. Returns the new count. */
static int without_padding(struct row *row, int count)
{
    int first = 0, end = count;
    while (first < end && !row[first].filled)
        first++;
    /* A drawn table may have an empty header, but has no padding below. */
    while (first < end && !row[end - 1].filled && row[end - 1].layout != LAYOUT_PRETTY)
        end--;
    bool parts_bands = end - first == 11 && !row[first + 3].filled && !row[first + 7].filled;
    if (end - first != 9 && !parts_bands)
        return first == end ? 0 : count;
    for (int r = 0; r < 9; r++)
        row[r] = row[first + r + (parts_bands ? r / 3 : 0)];
    return 9;
}

static bool has_sure_row(const struct row *row, int count)
{
    for (int r = 0; r < count; r++)
        if (row[r].filled && !row[r].is_doubtful)
            return true;
    return false;
}

/* Whether the rows are so few and so doubtful that they are better taken for titles. */
static bool are_titles(const struct row *row, int count)
{
    int whole = 0;
    for (int r = 0; r < count; r++)
        whole += row[r].filled && !row[r].fault[0];
    return !has_sure_row(row, count) && count_filled(row, count) < MANY_DOUBTFUL && whole < 2;
}

/* Makes one board, good or bad, of the first `count` rows, unless they are only titles. */
static void end_board(struct rows *rows, int count, struct records *records)
{
    bool has_spacer = count && rows->run.sheet == SPACED && !rows->row->filled;
    struct row *row = rows->row + has_spacer;
    int size = count - has_spacer;
    if (size != 9 || rows->run.is_counted)
        size = without_padding(row, size);
    if (size == 9)
        assemble_board(row, records);
    else if (!are_titles(row, size))
        refuse_count(&rows->run, row, size, records);
    drop_rows(rows, count);
}

/* Ends the run with the first `count` rows; any others start the next. */
static void end_run(struct rows *rows, int count, struct records *records)
{
    if (count)
        end_board(rows, count, records);
    rows->run = (struct run){.line = rows->row->line};
    rows->row->after_gap = false;
}

/* Whether the last nine rows stand under a doubtful one, which is then their title. */
static bool ends_with_titled_board(const struct rows *rows)
{
    int title = rows->count - 10;
    for (int r = title; title >= 0 && r < rows->count; r++)
        if (rows->row[r].is_doubtful != (r == title))
            return false;
    return title >= 0;
}

static void end_all(struct rows *rows, struct records *records)
{
    if (ends_with_titled_board(rows) && rows->count > 10) {
        end_run(rows, rows->count - 10, records);
        drop_rows(rows, 1);
    }
    end_run(rows, rows->count, records);
}

/* Nine rows, or one too many: what might be either a title or part of a board is then a title. */
static bool looks_complete(const struct rows *rows)
{
    return rows->count == 9 || (rows->count == 10 && !rows->run.is_counted);
}

/* Takes a board off a run that has reached MAX_ROWS. If the run starts with empty rows of a sheet,
 * they may be spacers: a board between spacers is followed by another. */
static void take_by_count(struct rows *rows, struct records *records)
{
    struct run *run = &rows->run;
    int empty = 0, spacers = 0, fits = 0;
    while (empty < 9 && !rows->row[empty].filled)
        empty++;
    if (empty == 9) {
        run->is_counted = true;
        drop_rows(rows, 1);
        return;
    }
    if (run->sheet == UNTOLD && run->is_counted && !empty)
        run->sheet = GAPLESS;
    for (int skip = run->sheet == SPACED && empty; run->sheet != GAPLESS && skip <= empty; skip++) {
        if (!rows->row[skip + 9].filled) {
            spacers = skip;
            fits++;
        }
    }
    if (spacers && run->sheet == UNTOLD && run->rows_taken > 9)
        records_refuse(records, run->line,
                       "empty rows part only some boards from here on, so they may be out of step");
    if (spacers)
        run->sheet = SPACED;
    if (run->sheet == SPACED && fits != 1)
        records_refuse(records, rows->row->line,
                       "cannot tell the empty rows of a board from those between boards");
    else
        assemble_board(rows->row + spacers, records);
    drop_rows(rows, spacers + 9);
    run->rows_taken += 9;
    run->is_counted = true;
}

/* The index of the last row that follows a gap, or 0. */
static int last_gap(const struct rows *rows)
{
    int r = rows->count - 1;
    while (r > 0 && !rows->row[r].after_gap)
        r--;
    return r;
}

/* The gap before a row has ended, so it can be compared with the run's gap between bands. */
static bool end_gap(struct rows *rows, struct records *records)
{
    int gap = rows->run.is_ruled && rows->gap == RULE_WIDTH ? 0 : rows->gap;
    rows->run.is_ruled &= rows->gap > 0;
    rows->gap = 0;
    if (gap && gap < rows->run.band_gap)
        end_run(rows, rows->count ? last_gap(rows) : 0, records);
    if (gap && rows->count)
        rows->run.band_gap = gap;
    return gap && rows->count;
}

/* A tenth row shows that a doubtful first one was a title, unless it may be a sheet's spacer. */
static void drop_title(struct rows *rows)
{
    const struct row *tenth = &rows->row[9];
    if (rows->count != 10 || tenth->is_doubtful || (!tenth->filled && has_sure_row(rows->row, 10)))
        return;
    int titles = leading_doubtful(rows->row, 10);
    if (titles && titles < MANY_DOUBTFUL) {
        drop_rows(rows, 1);
        rows->row->after_gap = false;
    }
}

/* Nine rows in one piece are a board, whatever fragment came before them. */
static void end_fragment(struct rows *rows, struct records *records)
{
    int first = rows->count - 9, gap = last_gap(rows);
    if (first > 0 && (gap == first || (gap < first && rows->row[first].after_comment)))
        end_run(rows, first, records);
}

static void add_row(struct rows *rows, const struct row *row, struct records *records)
{
    bool follows_board =
        looks_complete(rows) && !rows->row[8].is_doubtful && rows->row[rows->count - 9].filled;
    if (row->is_doubtful && (follows_board || ends_with_titled_board(rows)))
        end_all(rows, records); /* it is the next board's title */

    bool after_gap = end_gap(rows, records);
    if (!rows->count && !rows->run.rows_taken)
        rows->run.line = row->line;
    struct row *added = &rows->row[rows->count++];
    *added = *row;
    added->after_gap = after_gap;
    added->after_comment = rows->after_comment;
    rows->after_comment = false;

    drop_title(rows);
    end_fragment(rows, records);
    if (rows->count == MAX_ROWS)
        take_by_count(rows, records);
}

/* Whether the board goes on after a gap. A band that is a row short or long still counts as one,
 * or the bands after it would be joined to those of the next board. */
static bool awaits_band(const struct rows *rows)
{
    int titles = leading_doubtful(rows->row, rows->count), count = rows->count - titles, gaps = 0;
    for (int r = 0; r < rows->count; r++)
        gaps += rows->row[r].after_gap;
    if (count == 0)
        return titles == 3 || titles == 6;
    if (gaps == 0)
        return (count >= 2 && count <= 4) || count == 6 || rows->count == 3;
    return gaps == 1 && count < 8;
}

static void widen_gap(struct rows *rows, int width, struct records *records)
{
    struct run *run = &rows->run;
    rows->gap = rows->gap < INT_MAX - width ? rows->gap + width : rows->gap;
    run->is_ruled |=
        rows->gap == RULE_WIDTH && rows->count == leading_doubtful(rows->row, rows->count) + 1;
    if (run->is_ruled && rows->gap == RULE_WIDTH) {
        run->band_gap = RULE_WIDTH;
        return;
    }
    bool may_be_band_gap = !run->band_gap || rows->gap <= run->band_gap;
    if (may_be_band_gap && rows->count == 12 && last_gap(rows) == 6) {
        end_board(rows, 9, records); /* gaps part the bands, but nothing parts the boards */
        run->rows_taken += 9;
    }
    if (may_be_band_gap && awaits_band(rows))
        return;
    if (may_be_band_gap && run->band_gap && !run->is_counted && rows->count > 6) {
        end_board(rows, rows->count, records); /* only the count of bands has ended it */
        run->rows_taken += 9;
    } else if (!may_be_band_gap || rows->count) {
        end_all(rows, records);
    }
}

static bool shows_hole(const struct rows *rows, char hole)
{
    for (int r = 0; r < rows->count; r++)
        if (rows->row[r].hole == hole)
            return true;
    return false;
}

/* A line of nine dashes is a row with no clue if the rows above it, or else the row below it, have
 * dashes for holes. Adds such a row, and returns whether it was this line. */
static bool add_row_of_holes(struct rows *rows, enum line_kind kind, const struct row *row,
                             struct records *records)
{
    bool is_this = kind == LINE_HOLE_RULE && shows_hole(rows, row->hole);
    bool is_above = kind == LINE_ROW && !rows->count && row->hole && row->hole == rows->hole_rule;
    rows->hole_rule = (char)(kind == LINE_HOLE_RULE && !is_this ? row->hole : 0);
    if (is_this || is_above) {
        /* Among rows of crosses or question marks it is a row for certain, and never padding. */
        uint32_t filled = is_one_of(row->hole, "-_*") ? 0 : 0x1ff;
        struct row holes = {.width = 9,
                            .filled = filled,
                            .is_spelt_out = true,
                            .layout = row->layout,
                            .line = row->line - is_above};
        add_row(rows, &holes, records);
    }
    return is_this;
}

static int lone_digit(const struct row *row)
{
    return row->filled == 1 && !row->fault[0] ? row->cell[0] : 0;
}

/* In a sheet, a board's number looks like a row with one clue. It is known for a title when the
 * next number follows a board later. Ends that board, and returns whether this row did so. */
static bool take_number(struct rows *rows, const struct row *row, struct records *records)
{
    int number = rows->run.number, titles = 0;
    if (!lone_digit(row) || rows->run.rows_taken)
        return false;
    for (; !number && titles < rows->count && !has_sure_row(rows->row, titles); titles++)
        number = lone_digit(&rows->row[titles]);
    int count = rows->count - titles;
    if (!number || lone_digit(row) != number + 1 || count < 9 ||
        count_filled(rows->row + titles, count) > 9)
        return false;
    drop_rows(rows, titles);
    end_all(rows, records);
    rows->run.number = number + 1;
    return true;
}

/* Whether this is the empty line that double-spaced text has after every other. A run passes for
 * such from its first row on, until two rows come together: the rows before are a fragment. */
static bool is_spacing(struct rows *rows, enum line_kind kind, struct records *records)
{
    bool after_text = rows->after_text;
    rows->after_text = kind != LINE_EMPTY;
    if (after_text && kind == LINE_ROW && rows->run.is_spaced && rows->count)
        end_run(rows, rows->count - 1, records);
    if (!after_text || kind != LINE_EMPTY)
        return false;
    rows->run.is_spaced |= rows->count == 1 && !rows->row->is_doubtful && !rows->gap;
    return rows->run.is_spaced;
}

void rows_take(struct rows *rows, enum line_kind kind, const struct row *row,
               struct records *records)
{
    if (is_spacing(rows, kind, records) || add_row_of_holes(rows, kind, row, records))
        return;
    if (kind == LINE_ROW && take_number(rows, row, records))
        return;
    if (kind == LINE_FIELDS && (rows->count >= 9 || !has_sure_row(rows->row, rows->count)))
        end_all(rows, records); /* outside a board, it is most likely a title */

    if (kind == LINE_ROW || kind == LINE_FIELDS) {
        add_row(rows, row, records);
        if (row->is_last)
            end_all(rows, records);
    } else if (kind == LINE_EMPTY || kind == LINE_RULE || kind == LINE_HOLE_RULE) {
        widen_gap(rows, kind == LINE_EMPTY ? EMPTY_WIDTH : RULE_WIDTH, records);
    } else if (kind == LINE_COMMENT && rows->count && !looks_complete(rows)) {
        rows->after_comment = true;
    } else if (!rows_are_idle(rows)) {
        end_all(rows, records);
    }
}
