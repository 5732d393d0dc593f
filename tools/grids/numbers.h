/* numbers.h: the numbers of grids.
 *
 * A number needs 73 bits, so it is kept in three parts. Each triple is a different grid, and
 * PATTERNS * VARIANTS * 9 is the count of all grids. */
#ifndef GRIDS_NUMBERS_H
#define GRIDS_NUMBERS_H

#include "common/kernel.h"
#include "tools/grids/grids.h"

#define PATTERNS UINT64_C(886536575072)

/* What multiplies every pattern alike: the names of the eight digits that are not top left, the
 * order of the last six columns, which lower band comes first, and 12 forms of each of those. */
#define VARIANTS (UINT32_C(40320) * 72 * 2 * 12 * 12)

/* Numbers go through each step together, so that their waits for memory overlap. */
enum { NUMBERS = 64 };

struct grid_numbers {
    uint64_t pattern[NUMBERS];
    uint32_t variant[NUMBERS];
    uint32_t corner[NUMBERS]; /* the top-left digit, less one */
};

/* Gives the numbers at a sequence's positions from `start` on. */
typedef void draw_numbers_fn(struct grid_sequence sequence, uint64_t start,
                             struct grid_numbers *numbers);
KERNEL_DECLARE(draw_numbers_fn, draw_numbers);

/* Writes the grids that have the first `count` numbers. */
typedef void spell_grids_fn(const struct grid_numbers *numbers, struct board *grids, size_t count);
KERNEL_DECLARE(spell_grids_fn, spell_grids);

#endif
