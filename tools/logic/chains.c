/* chains.c: cycles and forcing chains, which take weak and strong links in turn.
 *
 * A forcing chain leads from a literal to its opposite, which must then hold.
 *
 * A cycle leads from a literal back to itself, so its literals all hold or all fail. If it has a
 * digit true in one cell and false in another, one of the two cells holds that digit, and it leaves
 * the cells that see both. */
#include "tools/logic/proof.h"
#include "tools/logic/reach.h"

#include <limits.h>
#include <string.h>

/* Whatever a step of four literals removes, an intersection, a pair or an X-wing has removed. */
enum { SHORTEST = 6, LONGEST = 2 * MOST_NODES };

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

/* Lists a cycle's literals, from the closing one back to the start. Returns false if the path
 * already has the closing literal, and so is no cycle. */
static bool trace_cycle(const struct run *run, const struct chain *cycle, int *literal)
{
    literal[0] = cycle->closing;
    literal[1] = cycle->end;
    for (int i = 1; i < cycle->size - 1; i++) {
        if (literal[i] == cycle->closing)
            return false;
        proof_parents(run, literal[i], &literal[i + 1]);
    }
    return true;
}

static bool cycle_removes(const struct run *run, struct chain *cycle)
{
    const struct links *links = run->workspace->links;
    int literal[LONGEST + MOST_PARENTS];
    if (!trace_cycle(run, cycle, literal))
        return false;
    cells body = NO_CELLS, seen[9][2] = {{NO_CELLS}}, all = NO_CELLS;
    for (int i = 0; i < cycle->size; i++) {
        const struct node *node = &links->node[node_of(literal[i])];
        body |= geometry.cell[node->cell];
        seen[node->digit][state_of(literal[i])] |= geometry.peers[node->cell];
    }
    for (int digit = 0; digit < 9; digit++) {
        cycle->removed[digit] = links->spots[digit] & seen[digit][ON] & seen[digit][OFF] & ~body;
        all |= cycle->removed[digit];
    }
    return any(all);
}

/* Tries to close the paths to the ONs of a run, from the one numbered `first` on. */
static void try_cycles(struct search *search, const struct run *run, int first)
{
    const struct pass *pass = search->pass;
    const struct links *links = search->workspace.links;
    struct link_list closers = strong_links(&links->node[node_of(run->assumption)], pass->rules);
    bool closes[MOST_NODES];
    memset(closes, 0, links->count);
    for (int i = 0; i < closers.count; i++)
        closes[closers.to[i]] = true;

    for (int i = first; i < run->derived[ON]; i++) {
        int end = literal_of(run->order[ON][i], ON);
        struct link_list weak = weak_links(&links->node[node_of(end)], pass->rules);
        for (int w = 0; w < weak.count; w++) {
            if (!closes[weak.to[w]])
                continue;
            int size = proof_size(run, end) + 1;
            if (!beats(&search->best, pass->cycle_base, size))
                return;
            int tenths = chain_tenths(pass->cycle_base, size),
                closing = literal_of(weak.to[w], OFF);
            struct chain cycle = {pass, tenths, size, run->assumption, end, .closing = closing};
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
    int size = proof_size(run, end);
    if (beats(&search->best, base, size))
        search->best = (struct chain){search->pass, chain_tenths(base, size), size, run->assumption,
                                      .end = end};
}

static void try_all_starts(struct search *search)
{
    for (int x = 0; x < search->workspace.links->count; x++) {
        struct run run;
        run_from(&run, &search->workspace, 0, literal_of(x, ON), NO_LIMIT);
        try_cycles(search, &run, 1);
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
            try_cycles(search, &run, run.deepest);
            try_forcing_chain(search, &run);
        }
        if (set_has(&proved, x) && beats(&search->best, pass->chain_base, size)) {
            run_from(&run, &search->workspace, 0, literal_of(x, OFF), size);
            try_forcing_chain(search, &run);
        }
    }
}

/* A Y-cycle passes only through pairs that see another of its pairs on each of their digits. */
static void keep_linked_pairs(const struct links *links, node_set *pairs)
{
    for (bool dropped = true; dropped;) {
        dropped = false;
        node_set left = *pairs;
        for (int x; (x = set_take(&left)) >= 0;) {
            int partner = links->node[x].strong[0];
            node_set seen = links->weak[x] & *pairs & ~links->only[partner];
            if (set_has(pairs, x) && !set_any(&seen)) {
                *pairs &= ~(links->only[x] | links->only[partner]);
                dropped = true;
            }
        }
    }
}

static void start_reach(const struct search *search, struct reach *reach, unsigned digits)
{
    const struct links *links = search->workspace.links;
    unsigned rules = search->pass->rules;
    node_set through = {0};
    if (rules & STRONG_IN_HOUSE)
        FOR_BITS (digit, digits)
            through |= links->strong_in_house & links->of_digit[digit];
    if (rules & STRONG_IN_CELL)
        through |= links->strong_in_cell;
    if (!(rules & STRONG_IN_HOUSE))
        keep_linked_pairs(links, &through);
    (*KERNEL_PICK(reach_start))(reach, links, rules, &through);
}

/* Tries each size in turn. What a cycle removes is also refuted by a chain at most one sweep
 * longer, so nothing is tried until such a chain is in sight. */
static void try_sizes(struct search *search, struct reach *reach, unsigned digits)
{
    const struct pass *pass = search->pass;
    if (!beats(&search->best, pass->cycle_base, SHORTEST))
        return;
    start_reach(search, reach, digits);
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

/* The first group that holds two nodes and no other. */
static int group_of_two(const struct links *links, int x, int y)
{
    const uint16_t *group = links->node[x].group;
    while (links->digest[*group].size != 2 || links->digest[*group].mix != (x ^ y))
        group++;
    return *group;
}

static void tell_closing(struct explanation *explanation, const struct run *run,
                         const struct chain *cycle)
{
    const struct links *links = run->workspace->links;
    tell(explanation, " -> ");
    tell_literal(explanation, links, cycle->closing);
    tell(explanation, " -> ");
    tell_literal(explanation, links, cycle->start);
    tell_last_of(explanation, group_of_two(links, node_of(cycle->start), node_of(cycle->closing)));
    tell(explanation, ", so these all hold or all fail");

    int literal[LONGEST + MOST_PARENTS];
    cells holders[9][2] = {{NO_CELLS}};
    for (int i = 0, size = trace_cycle(run, cycle, literal) ? cycle->size : 0; i < size; i++) {
        const struct node *node = &links->node[node_of(literal[i])];
        if (any(geometry.peers[node->cell] & cycle->removed[node->digit]))
            holders[node->digit][state_of(literal[i])] |= geometry.cell[node->cell];
    }
    for (int digit = 0; digit < 9; digit++)
        if (any(cycle->removed[digit]))
            tell(explanation, "; %d is in %C or else in %C", 1u << digit, holders[digit][ON],
                 holders[digit][OFF]);
}

static void tell_chain(struct explanation *explanation, struct workspace *workspace,
                       const struct chain *chain, bool is_cycle)
{
    struct run run;
    workspace->rules = chain->pass->rules | PAST_CLASH;
    run_from(&run, workspace, 0, chain->start, chain->size);
    tell_proof(explanation, &run, &chain->end, 1);
    if (is_cycle)
        tell_closing(explanation, &run, chain);
}

static void take_chain(struct position *position, struct search *search)
{
    const struct chain *chain = &search->best;
    bool is_cycle = chain->end != opposite(chain->start);
    if (position->explanation)
        tell_chain(position->explanation, &search->workspace, chain, is_cycle);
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
        if (one_digit && !search.best.pass) /* no digit has a chain until it changes */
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
