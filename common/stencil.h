/* stencil.h: the text of a board as a fixed frame with 81 slots, in the form that vectors want.
 *
 * The text is cut into blocks of one vector each. The cells of a block are neighbours on the
 * board, so one load and one shuffle move them all, in either direction:
 *
 *     text     | 5 . 7 | 1 . . |
 *     spread   - 0 1 2 - 3 4 5 -     which cell of the block's window each slot shows
 *     gather   2 4 6 10 12 14        where in the block each of its cells is */
#ifndef STENCIL_H
#define STENCIL_H

#include "common/span.h"

#include <stdint.h>

enum { STENCIL_SIZE = 512, MAX_BLOCKS = STENCIL_SIZE / 16 };

struct stencil {
    _Alignas(64) uint8_t frame[STENCIL_SIZE]; /* 0 in the slots and past the end */
    uint8_t is_slot[STENCIL_SIZE];            /* 0xff or 0 */
    uint8_t is_frame[STENCIL_SIZE];
    uint8_t gather[STENCIL_SIZE];
    uint8_t spread[STENCIL_SIZE];
    uint8_t first_cell[MAX_BLOCKS];
    uint8_t window[MAX_BLOCKS]; /* the same, or less to keep a load inside the board */
    size_t size;
    char hole;        /* for writing: the sample's first cell */
    bool is_straight; /* the text starts with all the cells, so they need no shuffle */
};

/* Makes a slot of each digit and dot. The sample must have 81, in at most STENCIL_SIZE bytes. */
void stencil_cut(struct stencil *stencil, struct span sample);

#endif
