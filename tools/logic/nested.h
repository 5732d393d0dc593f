/* nested.h: the searches for chains at each depth of nesting, and the state that they keep from one
 * step of a puzzle to the next. */
#ifndef NESTED_H
#define NESTED_H

#include "tools/logic/chain_search.h"

/* All that an inner search found. It depends only on the graph and the technique, so it serves
 * every run that comes to that graph, in this step or a later one. */
struct inner_result {
    struct graph graph;
    enum chain_technique technique;
    struct inner_result *next; /* with the same hash */
    int count;
    struct inner_removal {
        struct inner_step *by;
        int node;
    } removal[]; /* best step first */
};

enum { DEPTHS = 3, RESULT_LISTS = 1 << 13 };

/* A search, with the results of the inner searches that its runs have made. */
struct depth {
    struct chain_search search; /* comes first, so that its callbacks can find the rest */
    struct chains *chains;
    struct arena results;
    int removals_kept;
    struct inner_result **with_hash; /* RESULT_LISTS of them; null until there is a result */
};

struct chains {
    struct links links;
    struct arena home; /* holds this struct */
    struct graph real;
    cells spots[9]; /* the candidates that `real` has */
    const struct marks *marks;
    bool exhaustive;
    long runs_left; /* for the whole puzzle; once below 0, no search can be trusted */
    struct depth depth[DEPTHS];
};

#define nested_start KERNEL_NAME(nested_start)
void nested_start(struct chains *chains);

/* Starts a search afresh, with nothing selected. The runs of the last search at this depth become
 * invalid. */
#define search_open KERNEL_NAME(search_open)
struct chain_search *search_open(struct depth *depth, const struct graph *graph,
                                 enum chain_technique technique);

/* Opens the search one deeper than `outer`, as it was when it found an inner step. */
static inline struct chain_search *search_open_for(struct chain_search *outer,
                                                   const struct inner_step *inner)
{
    return search_open((struct depth *)outer + 1, &inner->found_in->graph,
                       inner->found_in->technique);
}

/* Makes a step's runs again, and sets its proofs out in an arena. It is in argument.kernel.c. */
#define make_argument KERNEL_NAME(make_argument)
const struct argument *make_argument(struct chain_search *search, const struct chain_step *step,
                                     struct arena *arena);

static inline void find_chains(struct chain_search *search)
{
    if (search->technique == SIMPLE_CHAINS)
        find_simple_chains(search);
    else
        find_forcing_chains(search);
}

#endif
