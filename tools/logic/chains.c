/* chains.c: choosing the kernel of the chain engine, and cutting a rating short. */
#include "tools/logic/chains.h"

#include <string.h>

static int count_candidates(const struct position *position)
{
    int count = 0;
    FOR_CELLS (cell, position->empty)
        count += size_of(position->marks.digits[cell]);
    return count;
}

bool take_chain(struct position *position)
{
    if (!position->chains || position->chain_kernel == &chain_kernel_wide) {
        const struct chain_kernel *kernel = KERNEL_PICK(chain_kernel);
        if (position->plain || count_candidates(position) > USUAL_NODES)
            kernel = &chain_kernel_wide;
        if (kernel != position->chain_kernel)
            release_chains(position);
        position->chain_kernel = kernel;
    }
    return position->chain_kernel->take(position);
}

/* Removing other false candidates leaves a forcing chain whole, or else lets singles do its work.
 * So if singles and chains up to some length can solve a position in any order, then whatever steps
 * the scale takes from it, one of those is always at hand, and it never needs a harder one. */
bool is_sure_to_finish(struct position *position, int tenths, struct trial *trial)
{
    if (tenths <= LEAST_MIXED_CHAIN || !position->chains)
        return false;
    if (!trial->tenths) {
        memcpy(trial->spots, position->spots, sizeof trial->spots);
        trial->empty = position->empty;
    }

    /* A trial that has stalled can go on if the rating has risen, or if a step of another kind has
     * removed something that it could not. */
    cells overtaken = NO_CELLS;
    for (int digit = 0; digit < 9; digit++) {
        overtaken |= trial->spots[digit] & ~position->spots[digit];
        trial->spots[digit] &= position->spots[digit];
    }
    trial->empty &= position->empty;
    if (tenths == trial->tenths && !any(overtaken))
        return false;
    trial->tenths = tenths;
    position->chain_kernel->take_in_bulk(position, trial);
    return !any(trial->empty);
}

void release_chains(struct position *position)
{
    if (position->chains)
        position->chain_kernel->release(position->chains);
    position->chains = NULL;
}
