#include "common/reader.h"

#include "common/text.h"

#include <stdlib.h>
#include <string.h>

/* Adds the boards that the survey found on a line, but for solutions that stand beside them. */
static void take_finds(const struct survey *survey, struct span line, struct origin origin,
                       const char *fault, struct records *records)
{
    const struct find *first = (const void *)survey->finds.bytes;
    const struct find *end = first + survey->finds.size / sizeof *first;
    for (const struct find *find = first; find < end; find++) {
        const char *board = survey->cells.bytes + find->first;
        const char *next =
            find + 1 < end && !find[1].is_damaged ? survey->cells.bytes + find[1].first : NULL;
        if (find->is_damaged) {
            char cause[FAULT_SIZE];
            line_fault(line, find->count, CELLS, cause);
            records_refuse(records, origin.line, "%s", *fault ? fault : cause);
            /* A full grid after a damaged puzzle is its solution, as far as anyone can tell. */
            find += end - first == 2 && next && !memchr(next, 0, CELLS) &&
                    memchr(board, 0, find->count);
        } else {
            bool has_solution = next && text_kernel->is_solution(next, board);
            bool is_solution = next && !has_solution && text_kernel->is_solution(board, next);
            find += has_solution || is_solution;
            origin.length = find + 1 < end ? 0 : origin.length;
            records_add(records, is_solution ? next : board, origin, LAYOUT_LINE);
        }
        origin.length = 0;
    }
}

/* A byte-order mark would otherwise spoil a comment, or a sheet's first field. */
static struct span without_mark(struct span line)
{
    if (span_size(line) >= 3 && memcmp(line.start, "\xef\xbb\xbf", 3) == 0)
        line.start += 3;
    while (line.start < line.end && (uint8_t)*line.start >= 0xfe)
        line.start++;
    return line;
}

static void read_line(struct reader *reader, struct span line)
{
    struct position *position = &reader->position;
    struct records *records = &reader->records;
    struct row row;
    line = without_mark(line);
    enum line_kind kind = line_judge(line, &reader->survey, &row);
    row.line = position->line;
    records->has_text |= kind != LINE_EMPTY;
    rows_take(&position->rows, kind, &row, records);
    if (kind == LINE_FAILED) {
        const char *mark = memchr(line.start, '#', span_size(line));
        records_pass_on(records, position->line, mark, (size_t)(line.end - mark));
    } else if (kind == LINE_BOARDS) {
        struct origin origin = {position->line, (uint32_t)(line.start - reader->piece.text.bytes),
                                (uint32_t)span_size(line)};
        take_finds(&reader->survey, line, origin, row.fault, records);
    }
}

static void remove_nuls(struct piece *piece, size_t from)
{
    char *kept = piece->text.bytes + from, *end = piece->text.bytes + piece->text.size;
    for (const char *at = kept; at < end; at++) {
        *kept = *at;
        kept += *at != '\0';
    }
    piece->text.size = (size_t)(kept - piece->text.bytes);
    piece->had_nul = true;
}

/* Reads the line at `at`, or the LF that ends the one before, and returns its size in bytes. */
static size_t read_on(struct reader *reader, size_t at)
{
    struct position *position = &reader->position;
    const struct buffer *text = &reader->piece.text;
    struct span rest = {text->bytes + at, text->bytes + text->size};
    struct span line = {rest.start, rest.start + text_kernel->line_size(rest)};
    if (line.end < rest.end && *line.end == '\0') {
        remove_nuls(&reader->piece, at);
        return 0;
    }

    bool after_cr = position->after_cr, owes_empty_line = position->owes_empty_line;
    position->after_cr = position->owes_empty_line = false;
    if (after_cr && *rest.start == '\n') {
        position->doubles_cr = owes_empty_line;
        return 1;
    }
    if (owes_empty_line)
        rows_take(&position->rows, LINE_EMPTY, NULL, &reader->records);

    position->line++;
    position->after_cr = line.end < rest.end && *line.end == '\r';
    /* Some programs end lines with CR CR LF. Only the next byte tells that from an empty line, and
     * we may wait for it unless nine rows wait for their answer. */
    bool is_idle = rows_are_idle(&position->rows);
    position->doubles_cr &= !is_idle;
    if (after_cr && *line.start == '\r' && !is_idle &&
        (position->rows.count != 9 || position->doubles_cr))
        position->owes_empty_line = true;
    else
        read_line(reader, line);
    return span_size(line) + 1;
}

/* If so, what follows reads as it would at the start of a file, but for its line numbers. */
static bool is_between_boards(const struct position *position)
{
    return !position->after_cr && rows_are_idle(&position->rows);
}

/* Takes turns: as many boards as fit the stencil, then one by the rules. */
static void read_text(struct reader *reader)
{
    struct position *position = &reader->position;
    struct records *records = &reader->records;
    const struct buffer *text = &reader->piece.text;
    for (size_t at = 0, slow = 1; at < text->size; slow++) {
        bool is_between = is_between_boards(position);
        struct bookmark from = {at, position->line};
        if (is_between)
            repeat_read(&reader->repeat, text, &from, records);
        position->line = from.line;

        size_t boards = records->count, failures = records->failures;
        for (at = from.at; at < text->size;) {
            at += read_on(reader, at);
            if (records->count + records->failures > boards + failures &&
                is_between_boards(position))
                break;
        }
        /* To learn takes time, so it is tried ever more rarely where it does not help. */
        if ((slow & (slow - 1)) == 0 && is_between && at < text->size &&
            records->count == boards + 1 && records->failures == failures)
            repeat_learn(&reader->repeat, text->bytes, from, (struct bookmark){at, position->line},
                         records);
    }
}

void reader_read(struct reader *reader, const struct position *start)
{
    struct position *position = &reader->position;
    struct records *records = &reader->records;
    if (start != position)
        *position = *start;
    records_clear(records);
    records->line_base = position->line_base;
    if (reader->piece.overlong) {
        rows_take(&position->rows, LINE_TITLE, NULL, records);
        records_refuse(records, position->line + 1, "line is longer than 1 MiB");
        position->after_cr = position->owes_empty_line = false;
    }
    read_text(reader);
    records->has_text |= reader->piece.had_nul;
    if (reader->piece.is_last)
        rows_take(&position->rows, LINE_TITLE, NULL, records);
}

void reader_settle(struct reader *reader, const struct position *before)
{
    if (is_between_boards(before))
        reader->records.line_base = reader->position.line_base = before->line_base + before->line;
    else
        reader_read(reader, before);
}

void reader_free(struct reader *reader)
{
    free(reader->piece.text.bytes);
    records_free(&reader->records);
    free(reader->survey.cells.bytes);
    free(reader->survey.finds.bytes);
}
