/* reach.kernel.c: the sweeps of reach.h. They run over flat lists of links, so that the only
 * branches are the ends of a few long loops. */
#include "tools/logic/reach.h"

#include <string.h>

void KERNEL_NAME(reach_start)(struct reach *reach, const struct links *links, unsigned rules,
                              unsigned digits)
{
    int strong = 0, weak = 0, sources = 0;
    bool in_cell = rules & STRONG_IN_CELL, in_house = rules & STRONG_IN_HOUSE;
    bool any_digit = rules & WEAK_IN_CELL;

    for (int x = 0; x < links->count; x++) {
        const struct node *node = &links->node[x];
        reach->off[0][x] =
            any_digit ? links->weak[x] : links->weak[x] & links->of_digit[node->digit];
        reach->source[sources] = x;
        sources +=
            (digits >> node->digit) & ((in_cell & node->strong_in_cell) |
                                       (in_house & (node->strong_count > node->strong_in_cell)));
    }
    for (int i = 0; i < sources; i++) {
        int x = reach->source[i];
        const struct node *node = &links->node[x];
        reach->on[x] = links->only[x];
        reach->fresh[x] = (node_set){0};

        /* Lists are copied at full length, and the next one overwrites what is too much. */
        int first = in_cell ? 0 : node->strong_in_cell;
        for (int s = 0; s < 4; s++)
            reach->strong[strong + s] = (struct edge){node->strong[first + s], x};
        strong += (in_house ? node->strong_count : node->strong_in_cell) - first;

        first = any_digit ? 0 : node->weak_in_cell;
        const uint16_t *restrict to = node->weak + first;
        struct edge *restrict edge = reach->weak + weak;
        for (int w = 0; w < MOST_WEAK_LINKS; w++)
            edge[w] = (struct edge){x, to[w]};
        weak += node->weak_count - first;
    }
    reach->links = links;
    reach->sweeps = 0;
    reach->done = sources == 0;
    reach->strong_count = strong;
    reach->weak_count = weak;
    reach->source_count = sources;
}

void KERNEL_NAME(reach_sweep)(struct reach *reach)
{
    int k = ++reach->sweeps, nodes = reach->links->count;
    const struct edge *strong_end = reach->strong + reach->strong_count;
    const struct edge *weak_end = reach->weak + reach->weak_count;
    node_set *before = reach->off[k - 1], *off = reach->off[k], *fresh = reach->fresh;

    for (const struct edge *link = reach->strong; link < strong_end; link++)
        fresh[link->to] |= before[link->from];
    node_set news = {0};
    for (int i = 0, sources = reach->source_count; i < sources; i++) {
        int x = reach->source[i];
        fresh[x] &= ~reach->on[x];
        reach->on[x] |= fresh[x];
        news |= fresh[x];
    }
    reach->done = !set_any(&news);

    memset(off, 0, nodes * sizeof *off);
    for (const struct edge *link = reach->weak; link < weak_end; link++)
        off[link->to] |= fresh[link->from];

    /* So far `off` holds only this sweep's paths. One that ends a strong link away from its start
     * closes a cycle, and one that ends at its start refutes it. */
    node_set cyclic = {0}, refuted = {0};
    for (const struct edge *link = reach->strong; link < strong_end; link++)
        cyclic |= off[link->from] & reach->links->only[link->to];
    for (int x = 0; x < nodes; x++) {
        refuted |= off[x] & ~before[x] & reach->links->only[x];
        off[x] |= before[x];
    }
    reach->cyclic[k] = cyclic;
    reach->refuted[k] = refuted;
}
