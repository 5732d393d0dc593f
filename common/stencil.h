/* stencil.h: the text of a board as a fixed frame with 81 slots, in the form that vectors want.
 *
 * The text is cut into blocks of one vector each. The cells of a block are neighbours on the
 * board, so one load and one shuffle move them all, in either direction:
 *
 *     text     | 5 . 7 | 1 . . |     frame   |_ _ _ _|_ _ _ _|
 *     gather   2 4 6 10 12 14        where in the block its 1st, 2nd, ... cell is
 *     spread   - - 0 - 1 - 2 ...     which cell of the board's window each slot shows */
#ifndef STENCIL_H
#define STENCIL_H

#include "common/kernel.h"
#include "common/layout.h"

enum { STENCIL_SIZE = 384, MIN_BLOCK = 16 };

struct stencil {
    _Alignas(64) uint8_t frame[STENCIL_SIZE]; /* 0 in the slots and past the end */
    uint8_t is_slot[STENCIL_SIZE];            /* 0xff or 0 */
    uint8_t is_frame[STENCIL_SIZE];
    uint8_t gather[STENCIL_SIZE];
    uint8_t spread[STENCIL_SIZE];
    uint8_t first_cell[STENCIL_SIZE / MIN_BLOCK]; /* of each block */
    uint8_t
        window[STENCIL_SIZE / MIN_BLOCK]; /* the same, or less to keep a load inside the board */
    uint8_t hole;
    struct layout_shape shape;
};

struct stencil_kernel {
    size_t block;
    void (*write)(const struct stencil *stencil, const struct board *boards, size_t count,
                  char *text);
    /* Returns how many of the `count` texts fit, stopping at the first that does not. */
    size_t (*read)(const struct stencil *stencil, const char *text, size_t count,
                   struct board *boards);
};

KERNEL_DECLARE(const struct stencil_kernel, stencil_kernel);

#endif
