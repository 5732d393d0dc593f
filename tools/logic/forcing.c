/* forcing.c: steps that rest on whole runs: Nishio, cell and region chains, and dynamic chains.
 *
 * An assumption that leads to a literal and to its opposite is false (contradiction). A literal
 * holds if it follows from each of some assumptions of which one is true: a candidate and its
 * denial (double), the candidates of a cell, or the places of a digit in a house (region). */
#include "tools/logic/proof.h"
#include "tools/logic/reach.h"

#include <limits.h>
#include <string.h>

/* In the order that breaks ties between steps of one size. */
enum kind { DOUBLE, CELL, REGION, CONTRADICTION, KINDS };

struct method {
    unsigned rules;
    const char *name[KINDS]; /* null for a kind of step that it does not take */
    int least_candidates;    /* it passes over cells with fewer, and regions that start there */
};

struct step {
    enum kind kind;
    int size, conclusion;
    int group; /* of a cell or region step */
    int assumption[9], assumptions;
};

struct search {
    const struct method *method;
    struct workspace workspace;
    struct run on[MOST_NODES]; /* the run from each candidate, once it is made */
    bool made[MOST_NODES];
    struct step best;

    unsigned digits;        /* only these have steps */
    int least_size[GROUPS]; /* no step of a group is smaller */
};

/* The largest size at which a step of this kind would be the best so far. */
static int size_to_beat(const struct search *search, enum kind kind)
{
    return search->best.size - (kind >= search->best.kind);
}

static const struct run *run_on(struct search *search, int x)
{
    if (!search->made[x])
        run_from(&search->on[x], &search->workspace, 1 + x, literal_of(x, ON), search->best.size);
    search->made[x] = true;
    return &search->on[x];
}

static void try_contradiction(struct search *search, const struct run *run)
{
    if (run->clash == NO_CLASH)
        return;
    int size = proof_size(run, run->clash) + proof_size(run, opposite(run->clash));
    if (size <= size_to_beat(search, CONTRADICTION))
        search->best = (struct step){CONTRADICTION, size, opposite(run->assumption),
                                     .assumption = {run->assumption}, 1};
}

static void try_shared(struct search *search, enum kind kind, int group,
                       const struct run *const *run, int runs)
{
    for (int state = ON; state >= OFF; state--) {
        for (int i = 0; i < run[0]->derived[state]; i++) {
            int literal = literal_of(run[0]->order[state][i], state), shown = 1, size = 0;
            while (shown < runs && run_shows(run[shown], literal))
                shown++;
            if (shown < runs)
                continue;
            for (int r = 0; r < runs; r++)
                size += proof_size(run[r], literal);
            if (size > size_to_beat(search, kind))
                continue;
            search->best = (struct step){kind, size, literal, group, .assumptions = runs};
            for (int r = 0; r < runs; r++)
                search->best.assumption[r] = run[r]->assumption;
        }
    }
}

static void try_group(struct search *search, enum kind kind, int group)
{
    const struct links *links = search->workspace.links;
    const struct run *run[9];
    int size = links->digest[group].size;
    if (!search->method->name[kind] || size < 2 ||
        search->least_size[group] > size_to_beat(search, kind))
        return;
    for (int m = 0; m < size; m++)
        run[m] = run_on(search, links->member[group][m]);
    try_shared(search, kind, group, run, size);
}

static void try_candidate(struct search *search, int x, int candidates)
{
    const struct links *links = search->workspace.links;
    unsigned rules = search->method->rules;
    if (!(search->digits >> links->node[x].digit & 1))
        return;
    if (search->method->name[CONTRADICTION]) {
        struct run off;
        const struct run *both[] = {run_on(search, x), &off};
        try_contradiction(search, both[0]);
        /* Without a strong link or a lock, nothing follows from a false candidate. */
        if ((rules & WITH_LOCKS) || strong_links(&links->node[x], rules).count) {
            run_from(&off, &search->workspace, 0, literal_of(x, OFF), search->best.size);
            try_contradiction(search, &off);
            if (search->method->name[DOUBLE] && candidates > 2)
                try_shared(search, DOUBLE, 0, both, 2);
        }
    }
    for (int kind = 0; kind < HOUSE_KINDS; kind++) {
        int group = links->node[x].group[1 + kind];
        if (links->member[group][0] == x)
            try_group(search, REGION, group);
    }
}

/* The literals in the shortest proof that x makes y false, where there is one. */
static int distance(const struct reach *reach, int x, int y)
{
    int k = 0;
    while (!set_has(&reach_off(reach, k)[x], y))
        k++;
    return 2 * k + 2;
}

/* Where links are static, the search for simple chains has left the sizes of all the steps that
 * remove a candidate. One that places is at most a literal a branch smaller than one of those. */
static void bound_groups(struct search *search, const struct reach *reach)
{
    const struct links *links = search->workspace.links;
    if (!links->has_sets || reach->sweeps > SWEEPS_KEPT)
        return;
    node_set made_false[SET_SIZE];
    memcpy(made_false, links->weak, links->count * sizeof *made_false);
    for (int k = 1; k <= reach->sweeps; k++)
        for (int x = 0; x < links->count; x++)
            made_false[x] |= reach_off(reach, k)[x];

    for (int group = 0; group < GROUPS; group++) {
        const uint16_t *member = links->member[group];
        int members = links->digest[group].size, least = NO_LIMIT;
        if (members < 2 ||
            links->digest[links->node[member[0]].cell].size < search->method->least_candidates)
            continue;
        node_set shared = made_false[member[0]];
        for (int m = 1; m < members; m++)
            shared &= made_false[member[m]];
        for (int y; (y = set_take(&shared)) >= 0;) {
            int size = 0;
            for (int m = 0; m < members; m++)
                size += distance(reach, member[m], y);
            least = size < least ? size : least;
        }
        search->least_size[group] = least == NO_LIMIT ? INT_MAX : least - members;
        if (least < search->best.size)
            search->best.size = least + 1;
    }
}

static void tell_step(struct explanation *explanation, struct search *search)
{
    const struct step *step = &search->best;
    const struct marks *marks = search->workspace.marks;
    if (step->kind == CELL) {
        tell(explanation, "%c holds only %d: ", step->group, marks->digits[step->group]);
    } else if (step->kind == REGION) {
        int house = house_of_group(step->group), digit = digit_of_group(step->group);
        tell(explanation, "in %h, %d fits only %C: ", 1u << house, 1u << digit,
             marks->spots[digit] & geometry.house[house]);
    }
    for (int i = 0; i < step->assumptions; i++) {
        struct run run;
        run_from(&run, &search->workspace, 0, step->assumption[i], step->size);
        tell(explanation, i ? " | " : "");
        if (step->kind == CONTRADICTION) {
            tell_proof(explanation, &run, (int[]){opposite(run.clash), run.clash}, 2);
            tell(explanation, ", which contradicts ");
            tell_literal(explanation, search->workspace.links, opposite(run.clash));
        } else {
            tell_proof(explanation, &run, &step->conclusion, 1);
        }
    }
}

static bool take_best(struct position *position, const struct method *method)
{
    struct search search;
    search.method = method;
    search.best = (struct step){.size = NO_LIMIT};
    search.digits = method->rules & WEAK_IN_CELL ? ALL_NINE : position->unseen.digits;
    memset(search.least_size, 0, sizeof search.least_size);
    workspace_open(&search.workspace, position, method->rules, 1 + links_of(position)->count);
    const struct links *links = search.workspace.links;
    memset(search.made, 0, links->count);
    if (!(method->rules & DYNAMIC))
        bound_groups(&search, position->reach);

    FOR_CELLS (cell, position->empty) {
        int candidates = links->digest[cell].size;
        if (candidates < method->least_candidates)
            continue;
        for (int m = 0; m < candidates; m++)
            try_candidate(&search, links->member[cell][m], candidates);
        try_group(&search, CELL, cell);
    }

    bool found = search.best.assumptions > 0;
    if (found) {
        if (position->explanation)
            tell_step(position->explanation, &search);
        conclude(position, search.best.conclusion);
        position->step.tenths = chain_tenths(position->step.tenths, search.best.size);
        position->step.technique = method->name[search.best.kind];
    }
    workspace_close(&search.workspace);
    return found;
}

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

bool nishio(struct position *position)
{
    static const struct method method = {
        STRONG_IN_HOUSE | DYNAMIC, {[CONTRADICTION] = "Nishio"}, 2};
    FOR_BITS (digit, position->unseen.digits)
        if (!position->plain && !has_nishio(position->spots[digit]))
            position->unseen.digits &= ~(1u << digit);
    return position->unseen.digits && take_best(position, &method);
}

bool multiple_chains(struct position *position)
{
    static const struct method method = {
        ALL_LINKS, {[CELL] = "cell forcing chains", [REGION] = "region forcing chains"}, 3};
    return take_best(position, &method);
}

bool dynamic_chains(struct position *position)
{
    static const struct method method = {ALL_LINKS | DYNAMIC,
                                         {"dynamic double chains", "dynamic cell chains",
                                          "dynamic region chains", "dynamic contradiction"},
                                         2};
    return take_best(position, &method);
}

bool dynamic_chains_plus(struct position *position)
{
    static const struct method method = {ALL_LINKS | DYNAMIC | WITH_LOCKS,
                                         {"dynamic plus double chains", "dynamic plus cell chains",
                                          "dynamic plus region chains",
                                          "dynamic plus contradiction"},
                                         2};
    return take_best(position, &method);
}
