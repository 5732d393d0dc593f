/* chains.c: cycles and forcing chains, which take weak and strong links in turn.
 *
 * A forcing chain leads from a literal to its opposite, which must then hold.
 *
 * A cycle leads from a literal back to itself, so its literals all hold or all fail. If it has a
 * digit true in one cell and false in another, one of the two cells holds that digit, and it leaves
 * the cells that see both. */
#include "tools/logic/reach.h"
#include "tools/logic/run.h"

#include <limits.h>
#include <string.h>

enum { SHORTEST = 4 };

/* In the order that breaks ties. */
static const struct pass {
    unsigned rules;
    int cycle_base, chain_base; /* 0 if the pass has no forcing chains */
    const char *cycle_name, *chain_name;
} passes[] = {
    {STRONG_IN_HOUSE, 65, 66, "X-cycle", "X-chain"},
    {WEAK_IN_CELL | STRONG_IN_CELL, 65, 0, "Y-cycle", NULL},
    {ALL_LINKS, 70, 70, "XY-cycle", "XY-chain"},
};
enum { PASSES = sizeof passes / sizeof *passes };

struct chain {
    const struct pass *pass;
    int tenths, size;
    int start, end;   /* literals */
    int closing;      /* of a cycle: the OFF between `end` and `start` */
    cells removed[9]; /* by a cycle */
};

struct search {
    struct workspace workspace;
    const struct pass *pass;
    struct chain best;
};

static bool beats(const struct chain *best, int base, int size)
{
    int tenths = chain_tenths(base, size);
    return tenths < best->tenths || (tenths == best->tenths && size < best->size);
}

/* The group that makes a strong link between two nodes, or -1. */
static int strong_link(const struct workspace *workspace, int x, int y)
{
    for (int i = 0; i <= HOUSE_KINDS; i++) {
        int group = workspace->links->node[x].group[i];
        struct digest digest = workspace->links->digest[group];
        if ((workspace->rules & (i ? STRONG_IN_HOUSE : STRONG_IN_CELL)) && digest.size == 2 &&
            digest.mix == (x ^ y))
            return group;
    }
    return -1;
}

/* Works out what a cycle removes. It is no cycle if its path already has the closing literal. */
static bool cycle_removes(const struct run *run, struct chain *cycle)
{
    const struct links *links = run->workspace->links;
    cells body = NO_CELLS, seen[9][2] = {{NO_CELLS}};
    for (int literal = cycle->closing, next[MOST_PARENTS] = {cycle->end};;) {
        const struct node *node = &links->node[node_of(literal)];
        body |= geometry.cell[node->cell];
        seen[node->digit][state_of(literal)] |= geometry.peers[node->cell];
        if (literal == cycle->start)
            break;
        if ((literal = next[0]) == cycle->closing)
            return false;
        run_parents(run, literal, next);
    }
    cells all = NO_CELLS;
    for (int digit = 0; digit < 9; digit++)
        all |= cycle->removed[digit] =
            links->spots[digit] & seen[digit][ON] & seen[digit][OFF] & ~body;
    return any(all);
}

static void try_cycles(struct search *search, const struct run *run, int least_size)
{
    const struct pass *pass = search->pass;
    const struct node *nodes = search->workspace.links->node,
                      *start = &nodes[node_of(run->assumption)];
    const uint16_t *closer =
        start->strong + (pass->rules & STRONG_IN_CELL ? 0 : start->strong_in_cell);
    const uint16_t *last = start->strong + (pass->rules & STRONG_IN_HOUSE ? start->strong_count
                                                                          : start->strong_in_cell);
    bool closes[MOST_NODES];
    memset(closes, 0, search->workspace.links->count);
    while (closer < last)
        closes[*closer++] = true;

    for (int i = 1; i < run->derived[ON]; i++) {
        const struct node *node = &nodes[run->order[ON][i]];
        for (int w = pass->rules & WEAK_IN_CELL ? 0 : node->weak_in_cell; w < node->weak_count;
             w++) {
            if (!closes[node->weak[w]])
                continue;
            int end = literal_of(run->order[ON][i], ON), size = run_count(run, end) + 1;
            if (size < least_size)
                break;
            if (!beats(&search->best, pass->cycle_base, size))
                return;
            struct chain cycle = {pass, chain_tenths(pass->cycle_base, size),
                                  size, run->assumption,
                                  end,  .closing = literal_of(node->weak[w], OFF)};
            if (cycle_removes(run, &cycle))
                search->best = cycle;
        }
    }
}

static void try_forcing_chain(struct search *search, const struct run *run)
{
    int end = opposite(run->assumption), base = search->pass->chain_base;
    if (!base || !run_shows(run, end))
        return;
    int size = run_count(run, end);
    if (beats(&search->best, base, size))
        search->best = (struct chain){search->pass, chain_tenths(base, size), size, run->assumption,
                                      .end = end};
}

static void try_all_starts(struct search *search)
{
    for (int x = 0; x < search->workspace.links->count; x++) {
        struct run run;
        run_from(&run, &search->workspace, 0, literal_of(x, ON), NO_LIMIT);
        try_cycles(search, &run, SHORTEST);
        try_forcing_chain(search, &run);
        run_from(&run, &search->workspace, 0, literal_of(x, OFF), NO_LIMIT);
        try_forcing_chain(search, &run);
    }
}

/* Tries the starts that may have a step of `size` literals. If OFF leads to ON, the second literal
 * of that chain is refuted by one as long. */
static void try_likely_starts(struct search *search, const struct reach *reach, int size)
{
    const struct links *links = search->workspace.links;
    const struct pass *pass = search->pass;
    const node_set *cyclic = &reach->cyclic[sweeps_for(size)];
    node_set refuted = {0}, proved = {0};
    if (pass->chain_base)
        refuted = reach->refuted[sweeps_for(size)];
    node_set left = refuted;
    for (int x; (x = set_take(&left)) >= 0;)
        for (int s = 0; s < links->node[x].strong_count; s++)
            proved |= links->only[links->node[x].strong[s]];

    left = *cyclic | refuted | proved;
    for (int x; beats(&search->best, pass->cycle_base, size) && (x = set_take(&left)) >= 0;) {
        struct run run;
        if (set_has(cyclic, x) ||
            (set_has(&refuted, x) && beats(&search->best, pass->chain_base, size))) {
            run_from(&run, &search->workspace, 0, literal_of(x, ON), size);
            try_cycles(search, &run, size);
            try_forcing_chain(search, &run);
        }
        if (set_has(&proved, x) && beats(&search->best, pass->chain_base, size)) {
            run_from(&run, &search->workspace, 0, literal_of(x, OFF), size);
            try_forcing_chain(search, &run);
        }
    }
}

/* Tries each size in turn. What a cycle removes is also refuted by a chain at most one sweep
 * longer, so nothing is tried until such a chain is in sight. */
static void try_sizes(struct search *search, struct reach *reach, unsigned digits)
{
    const struct pass *pass = search->pass;
    if (!beats(&search->best, pass->cycle_base, SHORTEST))
        return;
    (*KERNEL_PICK(reach_start))(reach, search->workspace.links, pass->rules, digits);
    bool in_sight = false;
    for (int size = SHORTEST; beats(&search->best, pass->cycle_base, size); size += 2) {
        while (!reach->done && reach->sweeps < sweeps_for(size) + !in_sight) {
            (*KERNEL_PICK(reach_sweep))(reach);
            in_sight |= set_any(&reach->refuted[reach->sweeps]);
        }
        if (reach->sweeps < sweeps_for(size))
            return;
        if (in_sight)
            try_likely_starts(search, reach, size);
    }
}

static void tell_chain(struct story *story, struct workspace *workspace, const struct chain *chain,
                       bool is_cycle)
{
    struct run run;
    workspace->rules = chain->pass->rules | PAST_CLASH;
    run_from(&run, workspace, 0, chain->start, chain->size);
    tell_proof(story, &run, &chain->end, 1);
    if (!is_cycle)
        return;
    int group = strong_link(workspace, node_of(chain->start), node_of(chain->closing));
    tell(story, " -> ");
    tell_literal(story, workspace->links, chain->closing);
    tell(story, " -> ");
    tell_literal(story, workspace->links, chain->start);
    if (group < CELLS)
        tell(story, " (cell)");
    else
        tell(story, " (%h)", 1u << house_of_group(group));
    tell(story, ", so these all hold or all fail");
}

static void take_chain(struct position *position, struct search *search)
{
    const struct chain *chain = &search->best;
    bool is_cycle = chain->end != opposite(chain->start);
    if (position->story)
        tell_chain(position->story, &search->workspace, chain, is_cycle);
    if (is_cycle)
        for (int digit = 0; digit < 9; digit++)
            remove_digits(position, 1u << digit, chain->removed[digit]);
    else
        conclude(position, chain->end);
    position->step.tenths = chain->tenths;
    position->step.technique = is_cycle ? chain->pass->cycle_name : chain->pass->chain_name;
}

bool simple_chain(struct position *position)
{
    /* Whether a step above the ceiling exists matters only if a later technique is below it. */
    struct search search = {.best.tenths = INT_MAX};
    if (position->ceiling < AFTER_SIMPLE_CHAINS)
        search.best.tenths = position->ceiling + 1;

    workspace_open(&search.workspace, position, 0, 1);
    for (search.pass = passes; search.pass < passes + PASSES; search.pass++) {
        bool one_digit = !(search.pass->rules & WEAK_IN_CELL);
        search.workspace.rules = search.pass->rules | PAST_CLASH;
        if (position->links->has_sets)
            try_sizes(&search, position->reach, one_digit ? position->unseen.digits : ALL_NINE);
        else
            try_all_starts(&search);
        if (one_digit && !search.best.pass)
            position->unseen.digits = 0;
    }
    if (search.best.pass) {
        take_chain(position, &search);
    } else if (search.best.tenths != INT_MAX) {
        position->step.tenths = search.best.tenths;
        position->step.at_least = true;
    }
    workspace_close(&search.workspace);
    return search.best.tenths != INT_MAX;
}
