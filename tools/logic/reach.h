/* reach.h: where the links lead from every candidate at once.
 *
 * Each start has one bit of a vector, so one sweep over the links makes all the paths one strong
 * and one weak link longer. That gives the lengths of chains but not their links: it tells which
 * few starts are worth a run. */
#ifndef REACH_H
#define REACH_H

#include "common/kernel.h"
#include "tools/logic/links.h"

enum { SWEEPS_KEPT = 16 };

struct reach {
    const struct links *links;

    /* A path of k sweeps has 2k + 2 literals. One more sweep would find nothing if `done`. */
    int sweeps;
    bool done;

    /* The latest sweeps' results: see reach_off. */
    node_set off[SWEEPS_KEPT][SET_SIZE];

    /* The starts that a path of k sweeps is the first to show false, and those to which it may
     * close a cycle. */
    node_set refuted[SET_SIZE + 2], cyclic[SET_SIZE + 2], all_refuted;

    /* The starts that make a candidate true, and those for which that is news. */
    node_set on[SET_SIZE], fresh[SET_SIZE];

    /* The candidates that paths may lead through, and their links. */
    int strong_count, weak_count, waypoints;
    uint8_t waypoint[SET_SIZE];
    struct edge {
        uint16_t from, to;
    } strong[4 * (SET_SIZE + 1)], weak[(SET_SIZE + 1) * MOST_WEAK_LINKS];
};

/* By candidate y: starts that, if true, make y false by a path of k sweeps. Each is there for its
 * shortest path. By contraposition, these are also candidates that y makes false. */
static inline const node_set *reach_off(const struct reach *reach, int k)
{
    return k ? reach->off[k % SWEEPS_KEPT] : reach->links->weak;
}

static inline int sweeps_for(int literals)
{
    return literals / 2 - 1;
}

/* Gets ready to follow the links that `rules` allow, through the given candidates. Those that are
 * strongly linked to one of them must be among them. */
typedef void reach_start_function(struct reach *reach, const struct links *links, unsigned rules,
                                  const node_set *through);
KERNEL_DECLARE(reach_start_function, reach_start);

typedef void reach_sweep_function(struct reach *reach);
KERNEL_DECLARE(reach_sweep_function, reach_sweep);

#endif
