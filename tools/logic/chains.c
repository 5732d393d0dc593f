/* chains.c: choosing the kernel of the chain engine, and cutting a rating short. */
#include "tools/logic/chains.h"

#include <string.h>

/* The hardest puzzles known take under a hundredth of these runs. */
struct chain_limits chain_limits = {.most_runs = 200L * 1000 * 1000, .first_nested = NESTED_SIMPLE};

static int count_candidates(const struct position *position)
{
    int count = 0;
    FOR_CELLS (cell, position->empty)
        count += size_of(position->marks.digits[cell]);
    return count;
}

bool take_chain(struct position *position)
{
    if (position->order >= NESTED_SIMPLE && position->order < (int)chain_limits.first_nested)
        return false;

    /* A position leaves the wide kernel as soon as it has few enough candidates. */
    if (!position->chains || position->chain_kernel == &chain_kernel_wide) {
        const struct chain_kernel *kernel = KERNEL_PICK(chain_kernel);
        if (position->exhaustive || count_candidates(position) > USUAL_NODES)
            kernel = &chain_kernel_wide;
        if (kernel != position->chain_kernel)
            release_chains(position);
        position->chain_kernel = kernel;
    }
    return position->chain_kernel->take(position);
}

/* When other false candidates are removed, a forcing chain either stays whole or gives way to
 * singles. Suppose that singles and chains up to some length can solve a position in some order.
 * Then whichever steps the scale takes from there, such a step is always available, and the scale
 * never needs a harder one. */
bool is_sure_to_finish(struct position *position, int tenths, struct lookahead *lookahead)
{
    if (tenths <= LEAST_MIXED_CHAIN || !position->chains)
        return false;
    if (!lookahead->tenths) {
        memcpy(lookahead->spots, position->spots, sizeof lookahead->spots);
        lookahead->empty = position->empty;
    }

    /* A lookahead that has stalled can go on if the rating has risen, or if a step of another kind
     * has removed something that it could not. */
    cells newly_removed = NO_CELLS;
    for (int digit = 0; digit < 9; digit++) {
        newly_removed |= lookahead->spots[digit] & ~position->spots[digit];
        lookahead->spots[digit] &= position->spots[digit];
    }
    lookahead->empty &= position->empty;
    if (tenths == lookahead->tenths && !any(newly_removed))
        return false;
    lookahead->tenths = tenths;
    position->chain_kernel->take_in_bulk(position, lookahead);
    return !any(lookahead->empty);
}

void release_chains(struct position *position)
{
    if (position->chains)
        position->chain_kernel->release(position->chains);
    position->chains = NULL;
}
