/* find.h: a puzzle that a descent has ended on, and how it measures up to the goal. */
#ifndef DIG_FIND_H
#define DIG_FIND_H

#include "tools/dig/descent.h"

struct find {
    cells clues;
    int surplus; /* clues above the target; negative if below */
    int miss;    /* unless there is a surplus, how far the rating is from the range, in tenths */
    int effort;  /* that went into it, in descents or their worth of rating */
};

/* Rating stops at `margin` tenths above the range, and a puzzle beyond that misses by a long way.
 */
struct find find_assess(const struct dig_goal *goal, const struct site *site,
                        const struct descent *descent, int margin);

#endif
