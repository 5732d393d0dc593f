/* best_chain.kernel.c: taking the best step of a chain technique. */
#include "tools/logic/chain_lengths.h"
#include "tools/logic/nested.h"
#include "tools/logic/proof.h"
#include "tools/logic/singles.h"

#include <string.h>

/* Whether putting a digit in a cell, and then its hidden singles, leaves a house without it. If
 * not, none of those singles does, and they join the `harmless`. */
static bool is_self_defeating(cells spots, int cell, cells *harmless)
{
    cells left = spots, placed = NO_CELLS;
    for (cells singles = geometry.cell[cell]; any(singles);
         singles = alone_in_a_house(left) & ~placed) {
        int next = first_cell(singles);
        placed |= geometry.cell[next];
        left &= ~geometry.peers[next];
    }
    if (any(spots & ~(box_census(left).once & row_census(left).once & column_census(left).once)))
        return true;
    *harmless |= placed;
    return false;
}

static bool has_nishio(cells spots)
{
    for (cells harmless = NO_CELLS; any(spots & ~harmless);)
        if (is_self_defeating(spots, first_cell(spots & ~harmless), &harmless))
            return true;
    return false;
}

/* Brings the position's graph into line with its marks, and makes it the first time. */
static struct chains *chains_of(struct position *position)
{
    struct chains *chains = position->chains;
    if (chains) {
        graph_follow(&chains->real, chains->spots, position->spots);
    } else {
        struct arena home = {0};
        chains = position->chains = arena_take(&home, sizeof *chains);
        chains->home = home;
        chains->marks = &position->marks;
        chains->plain = position->plain;
        links_build(&chains->links, &chains->real, &position->marks);
        nested_start(chains);
    }
    memcpy(chains->spots, position->marks.spots, sizeof chains->spots);
    return chains;
}

static void release(struct chains *chains)
{
    for (struct depth *depth = chains->depth; depth < chains->depth + DEPTHS; depth++) {
        arena_free(&depth->search.scratch);
        arena_free(&depth->results);
    }
    arena_free(&chains->home);
}

static const char *name_of(enum chain_technique method, const struct chain_step *step)
{
    static const char *const forcing_names[CHAIN_TECHNIQUES][CONTRADICTION + 1] = {
        [MULTIPLE_CHAINS] = {NULL, "cell forcing chains", "region forcing chains"},
        [DYNAMIC_CHAINS] = {"dynamic double chains", "dynamic cell chains", "dynamic region chains",
                            "dynamic contradiction"},
        [DYNAMIC_PLUS] = {"dynamic plus double chains", "dynamic plus cell chains",
                          "dynamic plus region chains", "dynamic plus contradiction"},
    };
    if (method != SIMPLE_CHAINS)
        return forcing_names[method][step->kind];
    if (!(step->rules & WEAK_IN_CELL))
        return step->kind == CYCLE ? "X-cycle" : "X-chain";
    if (!(step->rules & STRONG_IN_HOUSE))
        return "Y-cycle";
    return step->kind == CYCLE ? "XY-cycle" : "XY-chain";
}

static void take_best(struct position *position, struct chain_search *search)
{
    const struct selection *selection = &search->selection;
    const struct links *links = search->graph->links;
    struct chain_step step = selection->best;
    const char *name = name_of(search->technique, &step);
    if (name)
        position->step.technique = name;
    position->step.tenths = search->technique == SIMPLE_CHAINS
                                ? (int)(selection->best_key >> TENTHS_SHIFT)
                                : chain_tenths(position->step.tenths, step.size);

    if (position->explanation) {
        struct arena arena = {0};
        tell_argument(position->explanation, make_argument(search, &step, &arena));
        arena_free(&arena);
    }
    if (step.kind != CYCLE && state_of(step.end) == ON) {
        const struct link_node *node = &links->node[node_of(step.end)];
        place_digit(position, node->cell, node->digit);
        return;
    }
    cells removed[9];
    cells_of_nodes(links, &selection->removed, removed);
    for (int digit = 0; digit < 9; digit++)
        remove_digits(position, 1u << digit, removed[digit]);
}

static bool take(struct position *position)
{
    enum chain_technique method = position->order;
    if (method == NISHIO && !position->plain) {
        FOR_BITS (digit, position->unseen.digits)
            if (!has_nishio(position->spots[digit]))
                position->unseen.digits &= ~(1u << digit);
        if (!position->unseen.digits)
            return false;
    }

    struct chains *chains = chains_of(position);
    struct chain_search *search = search_open(chains->depth, &chains->real, method);
    search->digits = position->unseen.digits;

    /* Whether a step above the ceiling exists matters only if a later technique is below it. */
    bool is_capped = position->ceiling < AFTER_SIMPLE_CHAINS;
    if (is_capped)
        search->selection.best_key = step_key(position->ceiling + 1, 0, 0, 0);
    find_chains(search);
    position->unseen.digits = search->digits;

    if (chains->runs_left < 0) {
        position->step.at_least = true;
    } else if (set_any(search->selection.removed)) {
        take_best(position, search);
    } else if (is_capped) {
        position->step.tenths = position->ceiling + 1;
        position->step.at_least = true;
    } else {
        return false;
    }
    return true;
}

/* Removes what forcing chains refute, up to the trial's rating, until they refute nothing. */
static void take_in_bulk(struct position *position, struct trial *trial)
{
    const struct chains *chains = position->chains;
    struct graph graph = chains->real;
    struct strong_links strong;
    struct chain_lengths lengths;
    cells in_graph[9], refuted[9];
    int most_sweeps = sweeps_for(longest_adding(trial->tenths - LEAST_MIXED_CHAIN));
    memcpy(in_graph, chains->spots, sizeof in_graph);
    for (;;) {
        (*KERNEL_PICK(fill_singles))(trial->spots, &trial->empty, true, true);
        if (!any(trial->empty))
            return;
        graph_follow(&graph, in_graph, trial->spots);
        memcpy(in_graph, trial->spots, sizeof in_graph);

        list_strong_links(&graph, &strong);
        lengths_start(&lengths, &graph, &strong, ALL_LINKS);
        while (!lengths.done && lengths.sweeps < most_sweeps)
            lengths_sweep(&lengths);
        if (!set_any(lengths.all_refuted))
            return;
        cells_of_nodes(graph.links, &lengths.all_refuted, refuted);
        for (int digit = 0; digit < 9; digit++)
            trial->spots[digit] &= ~refuted[digit];
    }
}

const struct chain_kernel KERNEL_NAME(chain_kernel) = {take, take_in_bulk, release};
