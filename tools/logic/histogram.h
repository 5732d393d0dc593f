/* histogram.h: how many puzzles have each rating, and each number of clues. It is part of
 * logic.h. */
#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include "common/board.h"
#include "common/buffer.h"
#include "tools/logic/rating.h"

/* The number of ratings that are counted, in tenths. A chain would need millions of literals to
 * rate higher. */
enum { RATINGS = 160 };

/* Starts as all zeros. */
struct histogram {
    uint64_t by_rating[RATINGS][2]; /* exact ratings, and lower bounds */
    uint64_t by_clues[CELLS + 1];
    uint64_t total, tallest;
};

void histogram_add(struct histogram *histogram, const struct board *puzzle, struct rating rating);

/* Appends both tables, with a bar in each row. */
void write_histogram(struct buffer *text, const struct histogram *histogram);

#endif
