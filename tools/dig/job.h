/* job.h: one board that needs the search, and what the stages that dig it share. */
#ifndef DIG_JOB_H
#define DIG_JOB_H

#include "tools/dig/orbits.h"

/* The target of a board that is dug until no clue can go. */
enum { MINIMAL = 0 };

struct dig_job {
    cells allowed; /* the clues that the result may have */
    cells start;   /* the clues that the first descent starts from */
    const struct board *grid;
    int target; /* a number of clues */
    uint64_t random;
    struct board *puzzle; /* receives the result */
    struct dig_report *report;
};

/* A move is what one descent is to do: put the clues `added` back into the puzzle `from`, and then
 * dig it. The old clues are tried first, so the added ones stay only where they make others
 * spare. */
struct dig_move {
    cells from, added;
    int target;
    uint64_t random;
};

#endif
