/* tally.h: which candidates of a board lie in none of its solutions, in one, or in several.
 *
 * A candidate that lies in exactly one solution is a clue that turns the board into a puzzle. */
#ifndef TALLY_H
#define TALLY_H

#include "common/kernel.h"
#include "tools/hunt/candidates.h"
#include "tools/search/search.h"

/* The candidates that lie in at least one of some solutions, and in at least two. */
struct sightings {
    struct candidates once, twice;
};

struct tally_job {
    struct candidates allowed; /* the board; the tally rubs out candidates as it goes */
    struct candidates asked;   /* those to be counted, all of them allowed; used up likewise */
    struct candidates known;   /* each lies in a solution that the board does not allow */

    /* The results. For a candidate that was asked about they are exact, unless they show that,
     * with `known`, it lies in several solutions. For any other they may be too low. */
    struct sightings seen;
    enum verdict verdict;
};

typedef void tally_function(struct search *search, struct tally_job *jobs, size_t count);
KERNEL_DECLARE(tally_function, tally_candidates);

#endif
