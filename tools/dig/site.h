/* site.h: one board that needs the search, and what the stages that dig it share. */
#ifndef DIG_SITE_H
#define DIG_SITE_H

#include "tools/dig/pattern.h"

/* The target of a board that is dug until no clue can go. */
enum { MINIMAL = 0 };

/* The top rating that hidden singles give. Most puzzles with many clues need no more. */
enum { HIDDEN_SINGLES = 15 };

struct site {
    const struct board *grid;
    cells allowed; /* the clues that the result may have */
    cells start;   /* those of the first descent's puzzle */
    int target;    /* a number of clues */
    uint64_t random;
    struct board *puzzle; /* for the result */
    struct dig_report *report;
};

/* What one descent is to do: put clues back into a puzzle, and then dig it, the old clues first.
 * So the new ones stay only where they make others spare. */
struct move {
    cells from, added;
    int target;
    uint64_t random;
};

#endif
