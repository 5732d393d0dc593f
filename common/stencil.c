#include "common/stencil.h"

#include "common/text.h"

void stencil_cut(struct stencil *stencil, struct span sample)
{
    size_t width = text_kernel->width, last_window = sizeof(struct board) - width, cell = 0;
    *stencil = (struct stencil){.size = span_size(sample)};
    for (size_t at = 0; at < stencil->size; at++) {
        size_t block = at / width, start = block * width;
        if (at == start) {
            stencil->first_cell[block] = (uint8_t)cell;
            stencil->window[block] = (uint8_t)(cell < last_window ? cell : last_window);
        }
        if (!is_usual_cell(sample.start[at])) {
            stencil->is_frame[at] = 0xff;
            stencil->frame[at] = (uint8_t)sample.start[at];
            continue;
        }
        if (cell == 0)
            stencil->hole = sample.start[at];
        stencil->is_slot[at] = 0xff;
        stencil->gather[start + cell - stencil->first_cell[block]] = (uint8_t)(at - start);
        stencil->spread[at] = (uint8_t)(cell - stencil->window[block]);
        stencil->is_straight = at == cell++;
    }
}
