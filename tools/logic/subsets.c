/* subsets.c: building the subsets up, one mask at a time. */
#include "tools/logic/subsets.h"

int find_subsets(const uint16_t mask[9], unsigned among, unsigned seed, int count, int width,
                 struct subset found[MOST_SUBSETS])
{
    if (count == 0) {
        found[0] = (struct subset){0, seed};
        return size_of(seed) == width;
    }

    /* Each mask in turn joins every smaller subset so far that it does not make too wide. */
    struct subset partial[ALL_NINE + 1];
    partial[0] = (struct subset){0, seed};
    int partials = 1, total = 0;
    FOR_BITS (i, among) {
        for (int p = 0, before = partials; p < before; p++) {
            struct subset grown = {partial[p].members | 1u << i, partial[p].joined | mask[i]};
            int members = size_of(grown.members), bits = size_of(grown.joined);
            partial[partials] = grown;
            partials += (members < count) & (bits <= width);
            if ((members == count) & (bits == width))
                found[total++] = grown;
        }
    }
    return total;
}
