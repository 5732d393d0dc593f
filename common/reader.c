#include "common/reader.h"

#include <string.h>

static void close_rows(struct reader *reader, struct records *records)
{
    if (reader->rows == 9) {
        records->board[records->count] = reader->board;
        records_accept(records, (struct origin){.line = reader->line - 9}, LAYOUT_GRID);
    } else if (reader->rows) {
        records_refuse(records, reader->line, "board has %d rows, expected 9", reader->rows);
    }
    reader->rows = 0;
}

static void read_line(struct reader *reader, const char *text, size_t start, size_t length,
                      struct records *records)
{
    struct board board;
    size_t cells = 0;
    const char *line = text + start;
    for (size_t i = 0; i < length && line[0] != '#' && cells < CELLS; i++)
        if (line[i] == '.' || (line[i] >= '0' && line[i] <= '9'))
            board.cell[cells++] = line[i] == '.' ? 0 : (uint8_t)(line[i] - '0');
    if (length && line[0] == '+')
        return;
    if (cells == 9) {
        memcpy(reader->board.cell + (size_t)(reader->rows++ % 9) * 9, board.cell, 9);
        return;
    }
    close_rows(reader, records);
    if (cells == CELLS) {
        records->board[records->count] = board;
        records_accept(records, (struct origin){reader->line, (uint32_t)start, (uint32_t)length},
                       LAYOUT_LINE);
    } else if (cells) {
        records_refuse(records, reader->line, "found %zu cells, expected 9 or 81", cells);
    } else if (length >= 2 && memcmp(line, "#!", 2) == 0) {
        records_pass_on(records, reader->line, line, length);
    }
}

void reader_read(struct reader *reader, struct piece *piece, struct records *records)
{
    const char *text = piece->text.bytes;
    size_t size = piece->text.size;
    records_clear(records);
    records_reserve(records, size / 9 + 4);
    records->line_base = reader->line_base;
    records->has_text = size > 0;
    for (size_t at = 0; at < size;) {
        struct layout_shape shape;
        size_t count = reader->rows ? 0
                                    : layout_read(text + at, size - at,
                                                  records->board + records->count, &shape);
        for (size_t i = 0; i < count; i++, at += shape.size, reader->line += shape.lines)
            records_accept(records,
                           (struct origin){reader->line + 1 + shape.lines_above, (uint32_t)at,
                                           shape.lines == 1 ? CELLS : 0},
                           shape.layout);
        if (count)
            continue;
        const char *end = memchr(text + at, '\n', size - at);
        size_t length = end ? (size_t)(end - text) - at : size - at;
        reader->line++;
        read_line(reader, text, at, length, records);
        at += length + 1;
    }
    if (piece->is_last)
        close_rows(reader, records);
}

bool reader_adopt(struct reader *reader, const struct reader *fresh, struct records *records)
{
    if (reader->rows || reader->after_cr)
        return false;
    records->line_base = reader->line_base + reader->line;
    *reader = *fresh;
    reader->line_base = records->line_base;
    return true;
}
