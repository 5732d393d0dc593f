#include "common/text.h"

#include "common/bytes.h"

/* Both loops over boards let a store run into the next one, which is stored after it. */

static void write_boards(const struct stencil *stencil, const struct board *boards, size_t count,
                         char *text)
{
    size_t size = stencil->size;
    uint8_t hole_offset = (uint8_t)(stencil->hole - '0');
    bool is_straight = stencil->is_straight && !HAS_QUICK_SHUFFLE;
    for (size_t i = 0; i < count; i++, text += size) {
        for (size_t at = 0; at < size; at += WIDTH) {
            bytes cells = load((const uint8_t *)&boards[i] + stencil->window[at / WIDTH]);
            bytes marks = cells + '0' + ((bytes)(cells == 0) & hole_offset);
            bytes slots = is_straight ? marks : shuffle(marks, load(stencil->spread + at));
            store(text + at, (slots & load(stencil->is_slot + at)) | load(stencil->frame + at));
        }
    }
}

static size_t read_boards(const struct stencil *stencil, const char *text, size_t count,
                          struct board *boards)
{
    size_t size = stencil->size;
    bool is_straight = stencil->is_straight && !HAS_QUICK_SHUFFLE;
    for (size_t i = 0; i < count; i++, text += size) {
        bytes wrong = {0};
        for (size_t at = 0; at < size; at += WIDTH) {
            bytes block = load(text + at);
            bytes cells = (block - '0') & (bytes)(block != '.');
            wrong |= (bytes)(cells > 9) & load(stencil->is_slot + at);
            wrong |= (block ^ load(stencil->frame + at)) & load(stencil->is_frame + at);
            store((uint8_t *)&boards[i] + stencil->first_cell[at / WIDTH],
                  is_straight ? cells : shuffle(cells, load(stencil->gather + at)));
        }
        if (first_nonzero(wrong) < WIDTH)
            return i;
    }
    return count;
}

static size_t at_most(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t line_size(struct span text)
{
    for (size_t at = 0; at < span_size(text); at += WIDTH) {
        bytes block = load(text.start + at);
        size_t end = first_nonzero((bytes)((block == '\n') | (block == '\r') | (block == 0)));
        if (end < WIDTH)
            return at_most(at + end, span_size(text));
    }
    return span_size(text);
}

static size_t copy_cells(struct span text, char hole, char *cells)
{
    for (size_t at = 0; at < span_size(text); at += WIDTH) {
        bytes block = load(text.start + at);
        bytes values = (block - '0') & (bytes)((block != '.') & (block != (uint8_t)hole));
        store(cells + at, values);
        size_t end = first_nonzero((bytes)(values > 9));
        if (end < WIDTH)
            return at_most(at + end, span_size(text));
    }
    return span_size(text);
}

/* For each cell c up to `last`, XORs the nine values at c + i * step + j * stride, for i and j from
 * 0 to 2. Where c is the first cell of a row, a column or a box, they are that unit's. */
static inline void combine(const uint8_t *value, size_t step, size_t stride, size_t last,
                           uint8_t *result)
{
    for (size_t c = 0; c <= last; c += WIDTH) {
        bytes sum = {0};
#pragma GCC unroll 9
        for (size_t n = 0; n < 9; n++)
            sum ^= load(value + c + n % 3 * step + n / 3 * stride);
        store(result + c, sum);
    }
}

/* Digits 1 to 8 get a bit each, and 9 none. Nine cells can hold each of eight digits an odd number
 * of times only by holding it once, so a unit is right exactly if its bits XOR to 0xff. */
static bool is_solution(const char *grid, const char *puzzle)
{
    enum { ROOM = 192 };
    uint8_t bit[ROOM], row[ROOM], column[ROOM], box[ROOM];
    for (size_t c = 0; c < CELLS; c += WIDTH) {
        bytes digits = load(grid + c), clues = load(puzzle + c);
        size_t wrong = first_nonzero((bytes)((digits == 0) | ((clues != 0) & (clues != digits))));
        if (wrong < WIDTH && c + wrong < CELLS)
            return false;
        store(bit + c, shuffle((bytes){0, 1, 2, 4, 8, 16, 32, 64, 128}, digits));
    }
    combine(bit, 1, 3, 72, row);
    combine(bit, 9, 27, 8, column);
    combine(bit, 1, 9, 60, box);
    uint8_t in_all = 0xff;
#pragma GCC unroll 9
    for (int u = 0; u < 9; u++)
        in_all &= row[9 * u] & column[u] & box[u / 3 * 27 + u % 3 * 3];
    return in_all == 0xff;
}

const struct text_kernel KERNEL_NAME(text_kernel) = {WIDTH,     write_boards, read_boards,
                                                     line_size, copy_cells,   is_solution};
