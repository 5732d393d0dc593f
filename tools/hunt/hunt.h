/* hunt.h: reach new puzzles by changing the clues of others. */
#ifndef HUNT_H
#define HUNT_H

#include "common/board.h"

#include <stdbool.h>
#include <stddef.h>

/* Neighbourhoods. Any thread may ask for them. */

enum { MOVE_MOST_CLUES = 2 };

/* The move {-removed+added}: so many clues go, and then so many holes get one. A clue that went
 * may come back, so {-2+2} reaches all that {-1+1} does. */
struct move {
    int removed, added; /* 0 to MOVE_MOST_CLUES */
    bool same_cells;    /* the new clues go where the old ones were; the two numbers are equal */
};

/* Receives a neighbour of board number `index`. */
typedef void neighbour_sink(void *context, size_t index, const struct board *neighbour);

/* Hands over every puzzle with one solution that the move makes of each board, once, but not the
 * board itself. The boards come in turn, and may have any number of solutions. The order of a
 * board's neighbours depends on that board alone. */
void list_neighbours(const struct board *boards, size_t count, struct move move,
                     neighbour_sink *sink, void *context);

/* How many such boards fill the search. Fewer cost more each; more gain nothing. */
size_t neighbours_batch_size(const struct board *board, struct move move);

#endif
