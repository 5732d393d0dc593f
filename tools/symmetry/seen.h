/* seen.h: remember boards, to tell which have come before. */
#ifndef SEEN_H
#define SEEN_H

#include "common/board.h"

#include <stddef.h>

/* A board, two cells to a byte, and its number in the input. */
struct sighting {
    uint64_t cells[5];
    uint64_t last_cell : 4, number : 60;
};

/* Any thread may pack. `number` is not 0. */
struct sighting seen_pack(const struct board *board, uint64_t number);

/* Remembers each board, and sets earlier[i] to the number of its first sighting, or to 0 if it is
 * new. Boards are compared whole, not by hash alone. One thread at a time. */
void seen_add(const struct sighting *sightings, size_t count, uint64_t *earlier);

#endif
