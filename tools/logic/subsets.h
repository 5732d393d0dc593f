/* subsets.h: choosing some of nine masks so that their union has a given size. Naked sets, hidden
 * sets and fish are all such choices. */
#ifndef SUBSETS_H
#define SUBSETS_H

#include "tools/base/cells.h"

/* Some of nine masks, and their union. */
struct subset {
    uint16_t members, joined;
};
enum { MOST_SUBSETS = 126 }; /* 9 choose 4 */

/* The masks with two bits or more, as a set of indices. */
static inline unsigned with_several(const uint16_t mask[9])
{
    unsigned found = 0;
    for (int i = 0; i < 9; i++)
        found |= (unsigned)several(mask[i]) << i;
    return found;
}

/* Lists each way to choose `count` of the masks that are `among` so that, joined with `seed`, they
 * have exactly `width` bits, in rising order of `members`. Returns how many there are. */
int find_subsets(const uint16_t mask[9], unsigned among, unsigned seed, int count, int width,
                 struct subset found[MOST_SUBSETS]);

#endif
