/* The results of a piece, and the last step towards them: a solution joins its puzzle. */
#include "common/read.h"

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

void reader_free(struct reader *reader)
{
    struct records *records = &reader->records;
    free(reader->piece.text.bytes);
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

int records_context(const struct reader *reader)
{
    const struct records *records = &reader->records;
    if (!records->count)
        return reader->position.context;
    if (board_clues(&records->board[records->count - 1]) == CELLS)
        return AFTER_GRID;
    return records_claim(records, records->count - 1) ? AFTER_PAIR : 0;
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

int32_t line_in_piece(const struct reader *reader, int64_t line)
{
    line += reader->position.line_base - reader->records.line_base;
    return line < INT32_MIN ? INT32_MIN : (int32_t)line;
}

static struct origin origin_of(const struct reader *reader, struct lines lines)
{
    int32_t first = line_in_piece(reader, lines.first), last = line_in_piece(reader, lines.last);
    return (struct origin){.first_line = first, .last_line = last};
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

void records_pass_on(struct reader *reader, struct span cause)
{
    int64_t line = reader->position.text_line;
    add_failure(reader, (struct lines){line, line, line}, cause, false);
    reader->position.pairing.on_line++;
}

void records_add(struct reader *reader, const struct found_board *found, const uint16_t *marks)
{
    struct records *records = &reader->records;
    if (found->cause[0]) {
        struct span cause = {found->cause, strchr(found->cause, '\0')};
        add_failure(reader, found->lines, cause, true);
        return;
    }
    records_reserve(records, 1);
    if (marks)
        set_entry(&records->marks, records->count, marks, MARKS_SIZE);
    records->first_layout = records->count ? records->first_layout : found->layout;
    records->last_layout = found->layout;
    records->board[records->count] = found->board;
    records->origin[records->count++] = origin_of(reader, found->lines);
}

void found_set_cells(struct found_board *found, const char *cell)
{
    /* The loop has no branch and goes over whole vectors, so compilers use those. It sets `usual`
     * if any hole is 0 or a dot, and ORs the codes of marks and null words into `other`. */
    uint8_t code[sizeof found->board], *value = (uint8_t *)&found->board, usual = 0, other = 0;
    memcpy(memset(code, '1', sizeof code), cell, CELLS);
    for (size_t c = 0; c < sizeof code; c++) {
        uint8_t is_hole = (uint8_t)(code[c] - '1') > 8,
                is_usual = (code[c] == '0') | (code[c] == '.');
        value[c] = (uint8_t)(code[c] - '0') & (is_hole - 1);
        usual |= is_usual;
        other |= code[c] & -(is_hole & !is_usual & (code[c] != EMPTY));
    }
    found->is_full = !memchr(value, 0, CELLS);
    for (int c = 0; c < CELLS && other; c++)
        if (usual || (!value[c] && code[c] != other && (code[c] != EMPTY || other == NULL_WORD)))
            found_refuse(found, "board has two kinds of hole");
}

bool are_candidates(const struct board *board)
{
    for (int c = 0; c < CELLS; c++)
        if (board->cell[c] && board->cell[c] != c % 9 + 1)
            return false;
    return board_clues(board) > 9;
}

static bool has_clues_of(const struct found_board *grid, const struct found_board *puzzle)
{
    for (int c = 0; c < CELLS; c++)
        if (puzzle->board.cell[c] && puzzle->board.cell[c] != grid->board.cell[c])
            return false;
    return !grid->cause[0] && !puzzle->cause[0];
}

/* Makes a record of the first board that is held, or of both. Among other boards, a grid must have
 * the clues of its neighbour to be its solution; alone with it, the grid may be wrong. */
static void release(struct reader *reader, bool are_alone)
{
    struct pairing *pairing = &reader->position.pairing;
    struct found_board *held = pairing->held;
    struct found_board *grid = &held[held[1].is_full], *puzzle = &held[!held[1].is_full];
    bool is_pair = pairing->count == 2 && grid->is_full &&
                   ((are_alone && !puzzle->is_full) || has_clues_of(grid, puzzle));
    bool is_bad_claim = grid->cause[0] && !puzzle->cause[0];
    struct found_board *result = is_pair ? (is_bad_claim ? grid : puzzle) : held;
    if (is_pair)
        result->lines = (struct lines){held->lines.first, held[1].lines.last, result->lines.named};
    if (is_pair && !result->cause[0])
        records_set_claim(reader, reader->records.count, &grid->board);
    records_add(reader, result, NULL);
    pairing->on_line++;
    pairing->count -= 1 + is_pair;
    held[0] = held[1];
}

void records_end_scope(struct reader *reader, bool ends_line)
{
    struct pairing *pairing = &reader->position.pairing;
    if (pairing->count == 2 && pairing->in_scope == 2)
        release(reader, true);
    while (ends_line && pairing->count)
        release(reader, false);
    pairing->in_scope = 0;
    pairing->has_puzzle = pairing->has_trace = false;
}

/* Zeros and ones, with more ones than a board can have. */
static bool is_mask(const struct found_board *found)
{
    for (int c = 0; c < CELLS; c++)
        if (found->board.cell[c] > 1)
            return false;
    return !found->cause[0] && board_clues(&found->board) > 9;
}

void records_hold(struct reader *reader, const struct found_board *found)
{
    struct pairing *pairing = &reader->position.pairing;
    struct found_board *last =
        pairing->count && pairing->in_scope ? &pairing->held[pairing->count - 1] : NULL;
    if (last && pairing->has_puzzle && is_mask(found) && !is_mask(last))
        return; /* a mask beside a puzzle only says where its clues are */
    /* The two halves of a board are one failure, and a puzzle takes the place of its mask. */
    int cells = found->damaged_cells;
    bool is_second_half =
        last && cells && last->damaged_cells && cells + last->damaged_cells <= CELLS;
    if (is_second_half || (last && is_mask(last) && !is_mask(found))) {
        cells += is_second_half ? last->damaged_cells : 0;
    } else {
        if (pairing->count == 2)
            release(reader, false);
        last = &pairing->held[pairing->count++];
        pairing->in_scope++;
    }
    *last = *found;
    last->damaged_cells = cells;
    if (cells && !last->cause[0])
        found_refuse(last, "board has %d cells, expected 81", cells);
    pairing->has_puzzle |= (!found->is_full || last->cause[0]) && !is_mask(found);
}
