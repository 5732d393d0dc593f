/* chains.c: cycles and forcing chains, which take weak and strong links in turn.
 *
 * A forcing chain leads from a literal to its opposite, which must then hold.
 *
 * A cycle leads from a literal back to itself, so its literals all hold or all fail. If it has a
 * digit true in one cell and false in another, one of the two cells holds that digit, and it leaves
 * the cells that see both. */
#include "tools/logic/run.h"

#include <limits.h>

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

static void try_cycles(struct search *search, const struct run *run)
{
    const struct pass *pass = search->pass;
    for (int i = 1; i < run->derived[ON]; i++) {
        int end = literal_of(run->order[ON][i], ON), size = run_count(run, end) + 1;
        if (!beats(&search->best, pass->cycle_base, size))
            return;
        const struct node *node = &search->workspace.links->node[node_of(end)];
        for (int w = pass->rules & WEAK_IN_CELL ? 0 : node->in_cell; w < node->weak_count; w++) {
            if (strong_link(&search->workspace, node_of(run->assumption), node->weak[w]) < 0)
                continue;
            struct chain cycle = {pass, chain_tenths(pass->cycle_base, size),
                                  size, run->assumption,
                                  end,  .closing = literal_of(node->weak[w], OFF)};
            if (cycle_removes(run, &cycle)) {
                search->best = cycle;
                return;
            }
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

static void search_pass(struct search *search)
{
    const struct links *links = search->workspace.links;
    for (int x = 0; x < links->count; x++) {
        if (!links->node[x].weak_count)
            continue;
        struct run run;
        run_from(&run, &search->workspace, 0, literal_of(x, ON), INT_MAX);
        try_cycles(search, &run);
        try_forcing_chain(search, &run);
        run_from(&run, &search->workspace, 0, literal_of(x, OFF), INT_MAX);
        try_forcing_chain(search, &run);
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
    struct search search = {.best.tenths = INT_MAX};
    workspace_open(&search.workspace, position, 0, 1);
    for (search.pass = passes; search.pass < passes + 3; search.pass++) {
        search.workspace.rules = search.pass->rules | PAST_CLASH;
        search_pass(&search);
    }
    if (search.best.pass)
        take_chain(position, &search);
    workspace_close(&search.workspace);
    return search.best.pass;
}
