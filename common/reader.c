#include "common/reader.h"

#include "common/bytes.h"

/* Whether `grid` is full, breaks no rule, and has all the clues of `puzzle`. */
static bool is_solution(const uint8_t *grid, const uint8_t *puzzle)
{
    uint8_t differs = 0;
    for (int c = 0; c < CELLS - 1; c++) /* 80 cells are whole vectors, so compilers use them */
        differs |= puzzle[c] ? puzzle[c] ^ grid[c] : 0;
    if (differs || (puzzle[CELLS - 1] && puzzle[CELLS - 1] != grid[CELLS - 1]))
        return false;

    /* Bit d of a set stands for digit d. The grid is valid if all 27 sets hold just 1 to 9. */
    unsigned column[9] = {0}, in_all = ~0U;
    for (int band = 0; band < 3; band++) {
        unsigned box[3] = {0};
#pragma GCC unroll 3
        for (int r = 0; r < 3; r++, grid += 9) {
            unsigned row = 0;
#pragma GCC unroll 9
            for (int c = 0; c < 9; c++) {
                unsigned digit = 1U << grid[c];
                row |= digit;
                box[c / 3] |= digit;
                column[c] |= digit;
            }
            in_all &= row;
        }
        in_all &= box[0] & box[1] & box[2];
    }
    for (int c = 0; c < 9; c++)
        in_all &= column[c];
    return in_all == 0x3fe;
}

/* Adds the boards that the survey found on a line, but for solutions that stand beside them. */
static void take_finds(struct span line, struct origin origin, const char *fault,
                       struct records *records)
{
    const struct find *find = (const struct find *)(void *)records->survey.finds.bytes;
    size_t finds = records->survey.finds.size / sizeof *find,
           before = records->count + records->failures;
    const uint8_t *cells = (const uint8_t *)records->survey.cells.bytes;
    records_reserve(records, finds);

    for (size_t i = 0; i < finds; i++) {
        const uint8_t *board = cells + find[i].first;
        const uint8_t *next =
            i + 1 < finds && !find[i + 1].is_damaged ? cells + find[i + 1].first : NULL;
        if (find[i].is_damaged) {
            char cause[FAULT_SIZE];
            line_fault(line, find[i].count, CELLS, cause);
            records_refuse(records, origin.line, "%s", *fault ? fault : cause);
            /* A full grid after a damaged puzzle is its solution, as far as anyone can tell. */
            i += finds == 2 && next && !memchr(next, 0, CELLS) && memchr(board, 0, find[i].count);
            continue;
        }
        if (next && is_solution(next, board)) {
            i++;
        } else if (next && is_solution(board, next)) {
            board = next;
            i++;
        }
        bool is_alone = i + 1 == finds && before == records->count + records->failures;
        memcpy(records->board[records->count].cell, board, CELLS);
        records_accept(records, is_alone ? origin : (struct origin){.line = origin.line},
                       LAYOUT_LINE);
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

static void read_line(struct reader *reader, const char *text, struct span line,
                      struct records *records)
{
    struct row row;
    line = without_mark(line);
    enum line_kind kind = line_judge(line, &records->survey, &row);
    row.line = reader->line;
    records->has_text |= kind != LINE_EMPTY;
    rows_take(&reader->rows, kind, &row, records);
    if (kind == LINE_FAILED) {
        const char *mark = memchr(line.start, '#', span_size(line));
        records_pass_on(records, reader->line, mark, (size_t)(line.end - mark));
    } else if (kind == LINE_BOARDS) {
        struct origin origin = {reader->line, (uint32_t)(line.start - text),
                                (uint32_t)span_size(line)};
        take_finds(line, origin, row.fault, records);
    }
}

/* Reads a run of boards that are exactly in one of our layouts, and returns its size in bytes. */
static size_t read_own_layout(struct reader *reader, const struct buffer *text, size_t at,
                              struct records *records)
{
    struct layout_shape shape;
    records_reserve(records, (text->size - at) / CELLS + 2);
    size_t count =
        layout_read(text->bytes + at, text->size - at, records->board + records->count, &shape);
    if (count == 0)
        return 0;
    struct origin origin = {reader->line + 1 + shape.lines_above, (uint32_t)at,
                            shape.lines == 1 ? CELLS : 0};
    for (size_t i = 0; i < count; i++, origin.line += shape.lines, origin.start += shape.size)
        records_accept(records, origin, shape.layout);
    reader->line += (int64_t)(count * shape.lines);
    return count * shape.size;
}

static const char *line_end(struct span rest)
{
    size_t step = WIDTH;
    for (; step == WIDTH && rest.start < rest.end; rest.start += step) {
        bytes text = load(rest.start);
        step = first_nonzero((bytes)((text == '\n') | (text == '\r')));
    }
    return rest.start < rest.end ? rest.start : rest.end;
}

static void remove_nuls(struct piece *piece)
{
    char *end = piece->text.bytes + piece->text.size;
    char *kept = memchr(piece->text.bytes, '\0', piece->text.size);
    if (!kept)
        return;
    for (const char *at = kept; at < end; at++) {
        *kept = *at;
        kept += *at != '\0';
    }
    piece->text.size = (size_t)(kept - piece->text.bytes);
    piece->had_nul = true;
}

static bool is_idle(const struct reader *reader)
{
    return !reader->after_cr && rows_are_idle(&reader->rows);
}

/* Reads the line at `at`, or the LF that ends the one before, and returns its size in bytes. */
static size_t read_any_line(struct reader *reader, const struct buffer *text, size_t at,
                            struct records *records)
{
    const char *start = text->bytes + at, *end = text->bytes + text->size;
    bool after_cr = reader->after_cr, owes_empty_line = reader->owes_empty_line;
    reader->after_cr = reader->owes_empty_line = false;
    if (after_cr && *start == '\n') {
        reader->doubles_cr = owes_empty_line;
        return 1;
    }
    if (owes_empty_line)
        rows_take(&reader->rows, LINE_EMPTY, NULL, records);

    struct span line = {start, line_end((struct span){start, end})};
    reader->line++;
    reader->after_cr = line.end < end && *line.end == '\r';
    /* Some programs end lines with CR CR LF. Only the next byte tells that from an empty line, and
     * we may wait for it unless nine rows wait for their answer. */
    int rows = reader->rows.count;
    reader->doubles_cr &= rows > 0;
    if (after_cr && *start == '\r' && rows && (rows != 9 || reader->doubles_cr))
        reader->owes_empty_line = true;
    else
        read_line(reader, text->bytes, line, records);
    return span_size(line) + 1;
}

void reader_read(struct reader *reader, struct piece *piece, struct records *records)
{
    remove_nuls(piece);
    records_clear(records);
    records->line_base = reader->line_base;
    records->has_text = piece->had_nul;
    if (piece->overlong) {
        rows_take(&reader->rows, LINE_TITLE, NULL, records);
        records_refuse(records, reader->line + 1, "line is longer than 1 MiB");
        reader->after_cr = reader->owes_empty_line = false;
    }
    for (size_t at = 0; at < piece->text.size;) {
        size_t size = is_idle(reader) ? read_own_layout(reader, &piece->text, at, records) : 0;
        at += size ? size : read_any_line(reader, &piece->text, at, records);
    }
    if (piece->is_last)
        rows_take(&reader->rows, LINE_TITLE, NULL, records);
}

bool reader_adopt(struct reader *reader, const struct reader *fresh, struct records *records)
{
    if (!is_idle(reader))
        return false;
    records->line_base = reader->line_base + reader->line;
    *reader = *fresh;
    reader->line_base = records->line_base;
    return true;
}
