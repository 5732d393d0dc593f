/* swaps.h: the second solutions that can be read off the grid.
 *
 * Two rows of a band may hold the same two or three digits in as many columns:
 *
 *     . 1 . 2 . . 3 . .
 *     . 2 . 3 . . 1 . .
 *
 * Swapping those between the rows gives another grid, so a clue must stay among them. The same goes
 * for two columns of a stack. This spares a long descent over a quarter of its search. */
#ifndef DIG_SWAPS_H
#define DIG_SWAPS_H

#include "common/board.h"

#include <stdbool.h>

enum { LINES = 18 }; /* the rows, then the columns */

/* Sets of places along a line, a bit each. */
struct swaps {
    uint16_t clues[LINES];
    uint16_t swap[LINES][9]; /* the one through this place, between the line and its follower */
};

void swaps_find(struct swaps *swaps, const struct board *grid, const struct board *puzzle);

/* Takes a cell's clue out, or puts it back. */
static inline void swaps_toggle(struct swaps *swaps, unsigned cell)
{
    swaps->clues[cell / 9] ^= 1 << cell % 9;
    swaps->clues[9 + cell % 9] ^= 1 << cell / 9;
}

/* Whether a swap through this cell has no clue. */
bool swaps_are_bare(const struct swaps *swaps, unsigned cell);

#endif
