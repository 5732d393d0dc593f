/* reach.h: where the links lead from every candidate at once.
 *
 * Each start has one bit of a vector, so one sweep over the links makes all the paths one strong
 * and one weak link longer. That gives the lengths of chains but not their links: it tells which
 * few starts are worth a run. */
#ifndef REACH_H
#define REACH_H

#include "common/kernel.h"
#include "tools/logic/links.h"

struct reach {
    const struct links *links;

    /* A path of k sweeps has 2k + 2 literals. One more sweep would find nothing if `done`. */
    int sweeps;
    bool done;

    /* off[k][y]: the starts that, if true, make y false within k sweeps. By contraposition, these
     * are also the candidates that y makes false. */
    node_set off[SET_SIZE + 2][SET_SIZE];

    /* The starts that a path of exactly k sweeps shows false, and those it may close a cycle to. */
    node_set refuted[SET_SIZE + 2], cyclic[SET_SIZE + 2];

    /* The starts that make a candidate true, and those for which that is news. */
    node_set on[SET_SIZE], fresh[SET_SIZE];

    /* The links to sweep. Weak ones count only from a candidate that has a strong one. */
    int strong_count, weak_count, source_count;
    uint8_t source[SET_SIZE];
    struct edge {
        uint16_t from, to;
    } strong[4 * (SET_SIZE + 1)], weak[(SET_SIZE + 1) * MOST_WEAK_LINKS];
};

static inline int sweeps_for(int literals)
{
    return literals / 2 - 1;
}

/* Gets ready to follow the links that `rules` allow, between candidates of the given digits. There
 * may be at most SET_SIZE candidates. */
typedef void reach_start_function(struct reach *reach, const struct links *links, unsigned rules,
                                  unsigned digits);
KERNEL_DECLARE(reach_start_function, reach_start);

typedef void reach_sweep_function(struct reach *reach);
KERNEL_DECLARE(reach_sweep_function, reach_sweep);

#endif
