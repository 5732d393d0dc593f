#include "common/stencil.h"

#include "common/bytes.h"

/* Both loops let a store run over into the next board, which is stored after it. */

static void write_boards(const struct stencil *stencil, const struct board *boards, size_t count,
                         char *text)
{
    size_t size = stencil->shape.size;
    uint8_t hole_offset = stencil->hole - '0';
    for (size_t i = 0; i < count; i++, text += size) {
        for (size_t at = 0; at < size; at += WIDTH) {
            bytes cells = load((const uint8_t *)&boards[i] + stencil->window[at / WIDTH]);
            bytes marks = cells + '0' + ((bytes)(cells == 0) & hole_offset);
            bytes slots = shuffle(marks, load(stencil->spread + at)) & load(stencil->is_slot + at);
            store(text + at, slots | load(stencil->frame + at));
        }
    }
}

static size_t read_boards(const struct stencil *stencil, const char *text, size_t count,
                          struct board *boards)
{
    size_t size = stencil->shape.size;
    for (size_t i = 0; i < count; i++, text += size) {
        bytes wrong = {0};
        for (size_t at = 0; at < size; at += WIDTH) {
            bytes block = load(text + at);
            bytes cells = (block - '0') & (bytes)(block != '.');
            wrong |= (bytes)(cells > 9) & load(stencil->is_slot + at);
            wrong |= (block ^ load(stencil->frame + at)) & load(stencil->is_frame + at);
            store((uint8_t *)&boards[i] + stencil->first_cell[at / WIDTH],
                  shuffle(cells, load(stencil->gather + at)));
        }
        if (first_nonzero(wrong) < WIDTH)
            return i;
    }
    return count;
}

const struct stencil_kernel KERNEL_NAME(stencil_kernel) = {WIDTH, write_boards, read_boards};
