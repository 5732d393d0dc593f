/* chain_lengths.h: where static links lead from every node at once.
 *
 * Each start has one bit of a set, so one sweep over the links makes all the paths one strong and
 * one weak link longer. That gives the lengths of chains but not their links: it tells which few
 * starts are worth a run. */
#ifndef CHAIN_LENGTHS_H
#define CHAIN_LENGTHS_H

#include "tools/logic/links.h"

struct chain_lengths {
    /* A path can go on only through nodes that have a strong link. */
    node_set waypoints;

    /* By k: the starts that are first shown false by sweep k, and those for which a path of k
     * sweeps may close a cycle. */
    node_set refuted[MOST_NODES + 2], cyclic[MOST_NODES + 2], all_refuted;

    /* By waypoint: the starts that make it true, those that the last sweep added to them, and those
     * that the last sweep showed to make it false. */
    node_set on[MOST_NODES], fresh[MOST_NODES], off[MOST_NODES];

    const struct links *links;
    int sweeps;
    bool done; /* one more sweep would find nothing */

    const struct strong_links *strong;
    int waypoint_count, weak_count;
    uint16_t waypoint[MOST_NODES + LIST_SLACK];
    uint16_t weak_from[LIST_SLACK * MOST_NODES], weak_to[LIST_SLACK * MOST_NODES];
};

/* A path of k sweeps has 2k + 2 literals. */
static inline int sweeps_for(int literals)
{
    return literals / 2 - 1;
}

/* Gets ready to follow the given strong links, and the weak links of some kinds. The list of strong
 * links must outlast the sweeps. */
#define lengths_start KERNEL_NAME(lengths_start)
void lengths_start(struct chain_lengths *lengths, const struct graph *graph,
                   const struct strong_links *strong, unsigned kinds);

#define lengths_sweep KERNEL_NAME(lengths_sweep)
void lengths_sweep(struct chain_lengths *lengths);

#endif
