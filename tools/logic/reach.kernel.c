/* reach.kernel.c: the sweeps of reach.h. They run over flat lists of links, so that the only
 * branches are the ends of a few long loops. */
#include "tools/logic/reach.h"

#include <string.h>

void KERNEL_NAME(reach_start)(struct reach *reach, const struct links *links, unsigned rules,
                              const node_set *through)
{
    int strong = 0, weak = 0, waypoints = 0;
    for (int word = 0; word < SET_SIZE / 64; word++)
        for (uint64_t bits = (*through)[word]; bits; bits &= bits - 1)
            reach->waypoint[waypoints++] = 64 * word + lowest(bits);

    for (int i = 0; i < waypoints; i++) {
        int x = reach->waypoint[i];
        const struct node *node = &links->node[x];
        reach->fresh[x] = (node_set){0};
        reach->on[x] = links->only[x];
        if (!(rules & WEAK_IN_CELL)) /* starts of other digits are never news */
            reach->on[x] |= ~links->of_digit[node->digit];

        /* Lists are copied at full length, and the next one overwrites what is too much. */
        struct link_list list = strong_links(node, rules);
        for (int s = 0; s < 4; s++)
            reach->strong[strong + s] = (struct edge){list.to[s], x};
        strong += list.count;

        list = weak_links(node, rules);
        uint16_t to[MOST_WEAK_LINKS];
        memcpy(to, list.to, sizeof to);
        struct edge *edge = reach->weak + weak;
        for (int w = 0; w < MOST_WEAK_LINKS; w++)
            edge[w] = (struct edge){x, to[w]};
        weak += list.count;
    }
    reach->links = links;
    reach->sweeps = 0;
    reach->done = waypoints == 0;
    reach->all_refuted = (node_set){0};
    reach->strong_count = strong;
    reach->weak_count = weak;
    reach->waypoints = waypoints;
}

void KERNEL_NAME(reach_sweep)(struct reach *reach)
{
    const struct links *links = reach->links;
    int k = ++reach->sweeps;
    const struct edge *strong_end = reach->strong + reach->strong_count;
    const node_set *before = reach_off(reach, k - 1);
    node_set *off = reach->off[k % SWEEPS_KEPT], *fresh = reach->fresh;

    for (const struct edge *link = reach->strong; link < strong_end; link++)
        fresh[link->to] |= before[link->from];

    /* A path that makes a neighbour of its start true refutes the start. */
    node_set news = {0}, refuted = {0};
    for (int i = 0, waypoints = reach->waypoints; i < waypoints; i++) {
        int x = reach->waypoint[i];
        node_set starts = fresh[x] & ~reach->on[x];
        fresh[x] = starts;
        reach->on[x] |= starts;
        news |= starts;
        refuted |= starts & links->weak[x];
    }
    reach->done = !set_any(&news);
    reach->refuted[k] = refuted & ~reach->all_refuted;
    reach->all_refuted |= refuted;

    memset(off, 0, links->count * sizeof *off);
    const struct edge *weak_end = reach->weak + (reach->done ? 0 : reach->weak_count);
    for (const struct edge *link = reach->weak; link < weak_end; link++)
        off[link->to] |= fresh[link->from];

    /* One that ends a strong link away from its start closes a cycle. */
    node_set cyclic = {0};
    for (const struct edge *link = reach->strong; link < strong_end; link++)
        cyclic |= off[link->from] & links->only[link->to];
    reach->cyclic[k] = cyclic;
}
