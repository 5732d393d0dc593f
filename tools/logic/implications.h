/* implications.h: what runs can show, as sets of nodes.
 *
 * Sets have no order and no proofs, so they are far quicker to find than runs. They tell a search
 * which few runs can be part of a step. */
#ifndef IMPLICATIONS_H
#define IMPLICATIONS_H

#include "tools/logic/chains.h"
#include "tools/logic/links.h"

struct implications {
    node_set made_false[MOST_NODES]; /* by node: what becomes false if it is true */
    node_set refuted;                /* the nodes that lead to a clash */
};

/* Finds exactly what follows from each node by static links. */
#define follow_static_links KERNEL_NAME(follow_static_links)
void follow_static_links(struct implications *implications, const struct graph *graph,
                         const struct strong_links *strong);

/* Finds, for each node, a set that includes all that its run would show. The technique must be from
 * DYNAMIC_PLUS to NESTED_MULTIPLE, and the graph must have no simple chain left. */
#define forecast_runs KERNEL_NAME(forecast_runs)
void forecast_runs(struct implications *forecast, const struct graph *graph,
                   enum chain_technique technique);

#endif
