/* histogram.h: how many puzzles have each rating, and each number of clues. */
#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include "tools/logic/logic.h"

/* No rating is higher than that of a step with every literal in nine proofs. */
enum { RATINGS = 2 * RATING_TOP };

/* Starts as all zeros. */
struct histogram {
    uint64_t by_rating[RATINGS][2]; /* exact ratings, and lower bounds */
    uint64_t by_clues[CELLS + 1];
    uint64_t total, tallest;
};

void histogram_add(struct histogram *histogram, const struct board *puzzle, struct rating rating);

/* Writes both tables to standard output, with a bar in each row. */
void histogram_print(const struct histogram *histogram);

#endif
