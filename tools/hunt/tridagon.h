/* tridagon.h: boards that are built round a tridagon, for digging into very hard puzzles.
 *
 * Take four boxes that form a rectangle, and a diagonal of each, three running one way and the
 * fourth the other. No three digits can fill those twelve cells, but it takes trials three deep to
 * see that. If they can fill all but one, a puzzle may need this very argument to find the odd one
 * out. A climb from such boards reaches the top ratings far sooner than from random ones. */
#ifndef TRIDAGON_H
#define TRIDAGON_H

#include "common/board.h"

#include <stddef.h>

/* Draws `count` grids, and turns about a quarter of them into boards with one solution and some 55
 * clues. Returns how many; they come first. */
size_t make_tridagons(uint64_t seed, struct board *boards, size_t count);

#endif
