/* chain_lengths.kernel.c: the sweeps run over flat lists of links, so that the only branches are
 * the ends of a few long loops. */
#include "tools/logic/chain_lengths.h"

void lengths_start(struct chain_lengths *lengths, const struct graph *graph,
                   const struct strong_links *strong, unsigned kinds)
{
    const struct links *links = graph->links;
    int weak = 0;
    node_set waypoints = NO_NODES;
    for (int i = 0; i < strong->count; i++)
        waypoints |= links->only[strong->link[i].a] | links->only[strong->link[i].b];

    lengths->waypoints = waypoints;
    lengths->waypoint_count = list_nodes(&waypoints, lengths->waypoint);
    for (int i = 0; i < lengths->waypoint_count; i++) {
        int x = lengths->waypoint[i];
        node_set starts = graph->alive;
        if (!(kinds & WEAK_IN_CELL))
            starts &= links->of_digit[links->node[x].digit];
        lengths->on[x] = links->only[x] | ~starts; /* excluded starts never become fresh */
        lengths->fresh[x] = NO_NODES;
        lengths->off[x] = links->weak[x];
        waypoints &= ~links->only[x]; /* so that each weak link is listed once */
        fill_list(lengths->weak_from + weak, x);
        weak += filter_nodes(links->weak_list[x], links->node[x].weak_count,
                             (node_set[]){waypoints & starts}, lengths->weak_to + weak);
    }
    lengths->refuted[0] = lengths->refuted[1] = lengths->all_refuted = NO_NODES;
    lengths->links = links;
    lengths->sweeps = 0;
    lengths->done = strong->count == 0;
    lengths->strong = strong;
    lengths->weak_count = weak;
}

void lengths_sweep(struct chain_lengths *lengths)
{
    const struct links *links = lengths->links;
    int k = ++lengths->sweeps, strong = lengths->strong->count;
    const struct strong_link *link = lengths->strong->link;
    node_set *off = lengths->off, *fresh = lengths->fresh;

    for (int i = 0; i < strong; i++) {
        int a = link[i].a, b = link[i].b;
        fresh[a] |= off[b];
        fresh[b] |= off[a];
    }

    /* A path that makes a neighbour of its start true refutes the start. */
    node_set news = NO_NODES, refuted = NO_NODES;
    for (int i = 0, count = lengths->waypoint_count; i < count; i++) {
        int x = lengths->waypoint[i];
        node_set starts = fresh[x] & ~lengths->on[x];
        fresh[x] = starts;
        lengths->on[x] |= starts;
        off[x] = NO_NODES;
        news |= starts;
        refuted |= starts & links->weak[x];
    }
    lengths->done = !set_any(news);
    lengths->refuted[k] = refuted & ~lengths->all_refuted;
    lengths->all_refuted |= refuted;

    for (int i = 0, weak = lengths->done ? 0 : lengths->weak_count; i < weak; i++) {
        int a = lengths->weak_from[i], b = lengths->weak_to[i];
        off[a] |= fresh[b];
        off[b] |= fresh[a];
    }

    /* A path closes a cycle if it makes a strong partner of its start false. */
    node_set cyclic = NO_NODES;
    for (int i = 0; i < strong; i++) {
        int a = link[i].a, b = link[i].b;
        cyclic |= (off[a] & links->only[b]) | (off[b] & links->only[a]);
    }
    lengths->cyclic[k] = cyclic;
}
