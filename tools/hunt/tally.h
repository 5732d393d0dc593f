/* tally.h: which candidates of a board lie in none of its solutions, in one, or in several.
 *
 * A candidate that lies in exactly one solution is a clue that turns the board into a puzzle. */
#ifndef TALLY_H
#define TALLY_H

#include "common/board.h"
#include "common/kernel.h"
#include "tools/search/search.h"

/* A set of candidates: bit d-1 for digit d. The cells past the board, which round it up to whole
 * vectors, may hold anything. */
enum { PADDED_CELLS = sizeof(struct board) };
struct candidates {
    uint16_t of[PADDED_CELLS];
};

/* A hole, digit 0, has no bit. */
static inline uint16_t digit_bit(int digit)
{
    return (uint16_t)(1U << digit >> 1);
}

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
