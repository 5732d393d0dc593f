/* The results of a piece, and the last step towards them: a solution joins its puzzle. */
#include "common/read.h"

#include <stdio.h>
#include <stdlib.h>

enum { MARKS_SIZE = CELLS * sizeof(uint16_t) };

void records_clear(struct records *records)
{
    records->count = records->failures = records->claims.size = records->marks.size = 0;
    records->failure_room.size = records->failure_texts.size = 0;
    records->has_text = false;
}

void records_reserve(struct records *records, size_t more_boards)
{
    size_t needed = records->count + more_boards;
    if (needed <= records->capacity)
        return;
    records->capacity = needed + needed / 2;
    records->board = reallocate(records->board, records->capacity, sizeof *records->board);
    records->origin = reallocate(records->origin, records->capacity, sizeof *records->origin);
}

void records_free(struct records *records)
{
    free(records->board);
    free(records->origin);
    free(records->claims.bytes);
    free(records->marks.bytes);
    free(records->failure_room.bytes);
    free(records->failure_texts.bytes);
}

static struct lines lines_of(const struct records *records, struct origin origin, int32_t named)
{
    int64_t base = records->line_base;
    return (struct lines){base + origin.first_line, base + origin.last_line, base + named};
}

struct lines records_lines(const struct records *records, size_t i)
{
    return lines_of(records, records->origin[i], records->origin[i].first_line);
}

struct lines failure_lines(const struct records *records, const struct failure *failure)
{
    return lines_of(records, failure->origin, failure->named_line);
}

static struct span text_of(const struct reader *reader, struct origin origin)
{
    const char *start = reader->piece.text.bytes + (origin.length ? origin.start : 0);
    return (struct span){start, start + origin.length};
}

struct span records_text(const struct reader *reader, size_t i)
{
    return text_of(reader, reader->records.origin[i]);
}

struct span failure_text(const struct reader *reader, const struct failure *failure)
{
    return text_of(reader, failure->origin);
}

/* Claims and marks are arrays beside the boards. Neither has a first cell of 0, so a board that has
 * none gets zeros, or nothing if no later board has any. */
static const void *entry(const struct buffer *array, size_t i, size_t size)
{
    const char *bytes = i * size < array->size ? array->bytes + i * size : NULL;
    return bytes && (bytes[0] || bytes[1]) ? bytes : NULL;
}

static inline void set_entry(struct buffer *array, size_t i, const void *value, size_t size)
{
    size_t skipped = i * size - array->size;
    char *room = buffer_reserve(array, skipped + size);
    if (skipped)
        memset(room, 0, skipped);
    memcpy(room + skipped, value, size);
    array->size += skipped + size;
}

const struct board *records_claim(const struct records *records, size_t i)
{
    return entry(&records->claims, i, sizeof(struct board));
}

const uint16_t *records_marks(const struct records *records, size_t i)
{
    return entry(&records->marks, i, MARKS_SIZE);
}

void records_set_claim(struct reader *reader, size_t i, const struct board *claim)
{
    set_entry(&reader->records.claims, i, claim, sizeof *claim);
}

const char *failure_line(const struct records *records, const struct failure *failure)
{
    return records->failure_texts.bytes + failure->text;
}

const char *failure_cause(const struct records *records, const struct failure *failure)
{
    const char *line = failure_line(records, failure);
    return line + strspn(line, "#! ");
}

static int32_t line_in_piece(const struct reader *reader, int64_t line)
{
    line += reader->position.line_base - reader->records.line_base;
    return line < INT32_MIN ? INT32_MIN : (int32_t)line;
}

static struct origin origin_of(const struct reader *reader, struct lines lines)
{
    return (struct origin){line_in_piece(reader, lines.first), line_in_piece(reader, lines.last), 0,
                           0};
}

static void add_failure(struct reader *reader, struct lines lines, struct span cause, bool is_new)
{
    struct records *records = &reader->records;
    struct buffer *texts = &records->failure_texts;
    struct failure failure = {origin_of(reader, lines), line_in_piece(reader, lines.named),
                              (uint32_t)records->count, (unsigned)texts->size, is_new};
    buffer_append(&records->failure_room, &failure, sizeof failure);
    records->failure = (void *)records->failure_room.bytes;
    records->failures++;
    buffer_append(texts, "#! ", span_size(cause) ? 3 : 2);
    buffer_append(texts, cause.start, span_size(cause));
    mask_controls(texts->bytes + failure.text, texts->size - failure.text);
    buffer_append(texts, "", 1);
}

void records_refuse(struct reader *reader, struct lines lines, const char *cause)
{
    add_failure(reader, lines, (struct span){cause, strchr(cause, '\0')}, true);
}

void records_pass_on(struct reader *reader, struct span cause)
{
    int64_t line = reader->position.line + 1;
    records_flush(reader);
    add_failure(reader, (struct lines){line, line, line}, cause, false);
    reader->position.pairing.from_line += reader->position.pairing.from_line < 2;
}

void records_set_text(struct reader *reader, struct span line)
{
    struct records *records = &reader->records;
    struct failure *failure = records->failures ? &records->failure[records->failures - 1] : NULL;
    struct origin *origin = failure && failure->boards_before == records->count
                                ? &failure->origin
                                : &records->origin[records->count - 1];
    origin->start = (uint32_t)(line.start - reader->piece.text.bytes);
    origin->length = (uint32_t)span_size(line);
}

void found_set_cells(struct found_board *found, const char *text)
{
    /* These loops have no branch and go over whole vectors, so compilers use those. */
    char cell[sizeof found->board];
    memset(cell, '1', sizeof cell);
    memcpy(cell, text, CELLS);
    uint8_t *value = (uint8_t *)&found->board, holes = 0, usual = 0, empty = 0;
    uint8_t lowest = UINT8_MAX, highest = 0; /* of the other holes */
    for (size_t c = 0; c < sizeof cell; c++) {
        uint8_t byte = (uint8_t)cell[c], is_hole = (uint8_t)(byte - '1') > 8;
        uint8_t is_usual = (byte == '0') | (byte == '.'), is_empty = byte == EMPTY_FIELD;
        uint8_t other = byte & -(is_hole & !is_usual & !is_empty);
        value[c] = (uint8_t)(byte - '0') & (is_hole - 1);
        holes |= is_hole;
        usual |= is_usual;
        empty |= is_empty;
        highest = other > highest ? other : highest;
        lowest = (uint8_t)(other - 1) < lowest ? (uint8_t)(other - 1) : lowest;
    }
    found->is_full = !holes;
    found->is_absent = false;
    found->cause[0] = '\0';
    if (highest && memchr(cell, WIDE_DIGIT, CELLS))
        strcpy(found->cause, "board has a full-width digit");
    else if (highest &&
             (usual || lowest + 1 != highest || (empty && !is_one_of((char)highest, "-_*xX?"))))
        strcpy(found->cause, "board has two kinds of hole");
}

static void emit(struct reader *reader, const struct found_board *found,
                 const struct found_board *claim)
{
    struct records *records = &reader->records;
    struct pairing *pairing = &reader->position.pairing;
    struct lines lines = found->lines;
    if (claim) {
        lines.first = claim->lines.first < lines.first ? claim->lines.first : lines.first;
        lines.last = claim->lines.last > lines.last ? claim->lines.last : lines.last;
    }
    pairing->from_line += found->layout == LAYOUT_LINE && pairing->from_line < 2;
    pairing->has_claim = claim;
    pairing->layout = found->layout;
    if (found->cause[0] || (claim && claim->cause[0])) {
        records_refuse(reader, lines, (found->cause[0] ? found : claim)->cause);
        return;
    }
    records_reserve(records, 1);
    if (claim)
        records_set_claim(reader, records->count, &claim->board);
    if (records->count == 0)
        records->first_layout = found->layout;
    records->board[records->count] = found->board;
    records->origin[records->count++] = origin_of(reader, lines);
}

static bool has_clues_of(const struct found_board *grid, const struct found_board *puzzle)
{
    for (int c = 0; c < CELLS; c++)
        if (puzzle->board.cell[c] && puzzle->board.cell[c] != grid->board.cell[c])
            return false;
    return !grid->cause[0] && !puzzle->cause[0];
}

/* Emits the first board that is held, or both as one record. Among other boards, a grid must have
 * the clues of its neighbour to be its solution; alone with it, the grid may be wrong. */
static void release(struct reader *reader, bool are_alone)
{
    struct pairing *pairing = &reader->position.pairing;
    const struct found_board *puzzle = &pairing->held[0], *grid = &pairing->held[1];
    if (pairing->count == 2 && !grid->is_full) {
        puzzle = grid;
        grid = &pairing->held[0];
    }
    bool is_pair = pairing->count == 2 && grid->is_full &&
                   (are_alone && !puzzle->is_full ? true : has_clues_of(grid, puzzle));
    emit(reader, is_pair ? puzzle : &pairing->held[0], is_pair ? grid : NULL);
    pairing->count -= 1 + is_pair;
    if (pairing->count)
        pairing->held[0] = pairing->held[1];
}

void records_end_scope(struct reader *reader)
{
    struct pairing *pairing = &reader->position.pairing;
    if (pairing->count == 2 && pairing->in_scope == 2)
        release(reader, true);
    pairing->in_scope = 0;
}

void records_flush(struct reader *reader)
{
    records_end_scope(reader);
    while (reader->position.pairing.count)
        release(reader, false);
}

/* Beside a puzzle, these are no boards: an empty field, and a mask, which has only zeros and more
 * ones than a board can have. */
static bool is_extra(const struct found_board *found)
{
    for (int c = 0; c < CELLS; c++)
        if (found->cause[0] || found->board.cell[c] > 1)
            return found->is_absent;
    return board_clues(&found->board) > 9;
}

static bool is_puzzle(const struct found_board *found)
{
    return !found->is_full && !is_extra(found);
}

void records_take(struct reader *reader, const struct found_board *found, const uint16_t *marks)
{
    struct pairing *pairing = &reader->position.pairing;
    if (marks || (found->layout != LAYOUT_LINE && !pairing->is_open && !pairing->count)) {
        records_flush(reader);
        emit(reader, found, NULL);
        if (marks && !found->cause[0])
            set_entry(&reader->records.marks, reader->records.count - 1, marks, MARKS_SIZE);
        return;
    }
    for (int i = pairing->count; i-- > 0 && pairing->count - i <= pairing->in_scope;) {
        if (is_extra(found) && is_puzzle(&pairing->held[i]))
            return;
        if (is_extra(&pairing->held[i]) && is_puzzle(found)) {
            pairing->held[i] = pairing->held[--pairing->count];
            pairing->in_scope--;
        }
    }
    if (pairing->count == 2)
        release(reader, false);
    pairing->held[pairing->count++] = *found;
    pairing->in_scope += pairing->in_scope < 4;
}
