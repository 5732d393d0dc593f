/* result.h: a puzzle that a descent has ended on, and how near it is to the goal. */
#ifndef DIG_RESULT_H
#define DIG_RESULT_H

#include "tools/dig/descent.h"

struct dig_result {
    cells clues;
    int surplus; /* clues above the target; negative if below */
    int miss;    /* tenths from the wanted difficulty; 0 with a surplus, as it is then not rated */
    int effort;  /* the cost of finding and rating it, where one descent costs 1 */
};

/* Rating stops `margin` tenths above the wanted range. A puzzle beyond that gets a large miss. */
struct dig_result assess_result(const struct dig_goal *goal, const struct dig_job *job,
                                const struct descent *descent, int margin);

#endif
