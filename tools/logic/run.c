/* run.c: following an assumption, and measuring the proofs that come of it. */
#include "tools/logic/run.h"

#include "common/program.h"

#include <stdlib.h>
#include <string.h>

/* Causes and counts by literal, and two queues with a spare place each. */
static size_t room_size(const struct links *links)
{
    return 6 * (size_t)links->count + 2;
}

void workspace_open(struct workspace *workspace, struct position *position, unsigned rules,
                    int runs)
{
    const struct links *links = links_of(position);
    *workspace = (struct workspace){links, &position->marks, rules,
                                    .memory = reallocate(NULL, runs * room_size(links), 2)};
}

void workspace_close(struct workspace *workspace)
{
    free(workspace->memory);
    free(workspace->lock);
}

/* Records a literal, if it is new. Returns false if that ends the run. Whether it is new cannot be
 * predicted, so the stores are made either way. */
static inline bool derive(struct run *run, int state, int literal, int cause)
{
    int old = run->cause[literal];
    run->cause[literal] = old | (cause & -!old);
    if (run->cause[opposite(literal)] & run->clash_mask) {
        run->clash = literal;
        return false;
    }
    run->order[state][run->derived[state]] = node_of(literal);
    run->derived[state] += !old;
    return true;
}

/* A true candidate makes all that are weakly linked to it false. */
static inline bool follow_on(struct run *run, const struct node *node, int x, unsigned rules)
{
    for (int i = rules & WEAK_IN_CELL ? 0 : node->weak_in_cell; i < node->weak_count; i++)
        if (!derive(run, OFF, literal_of(node->weak[i], OFF), FIRST_CAUSE + x))
            return false;
    return true;
}

/* A false candidate makes the other member of a group of two true. In a larger group it derives
 * itself, which does nothing and spares a branch. */
static inline bool follow_off(struct run *run, const struct node *node, int x, unsigned rules,
                              struct digest digest[GROUPS])
{
    int first = rules & STRONG_IN_CELL ? 0 : 1, last = rules & STRONG_IN_HOUSE ? HOUSE_KINDS : 0;
    for (int i = first; i <= last; i++) {
        struct digest group = digest[node->group[i]];
        int literal = literal_of(x, OFF) ^ (literal_of(group.mix, ON) & -(group.size == 2));
        if (!derive(run, ON, literal, FIRST_CAUSE + node->group[i]))
            return false;
        if (rules & DYNAMIC)
            digest[node->group[i]] = (struct digest){group.size - 1, group.mix ^ x};
    }
    return true;
}

/* The marks as a run supposes them to be. */
struct supposition {
    struct run *run;
    struct workspace *workspace;
    struct marks marks;
    int rubbed_out; /* how many of the run's OFFs */
    struct changes unseen[4];
};

static bool follow_lock(struct scan *scan, const struct lock *lock)
{
    struct supposition *supposition = scan->context;
    struct workspace *workspace = supposition->workspace;
    struct run *run = supposition->run;
    if (workspace->locks == workspace->lock_room) {
        workspace->lock_room = 2 * workspace->lock_room + 256;
        workspace->lock = reallocate(workspace->lock, workspace->lock_room, sizeof *lock);
    }
    int cause = FIRST_LOCK + (int)(workspace->locks - run->first_lock);
    workspace->lock[workspace->locks++] = *lock;

    FOR_CELLS (cell, lock->removed.where & spots_of(scan->marks, lock->removed.digits))
        FOR_BITS (digit, lock->removed.digits & scan->marks->digits[cell])
            if (!derive(run, OFF, literal_of(workspace->links->number[cell][digit], OFF), cause))
                return false;
    return true;
}

static void scan_intersections(struct scan *scan)
{
    scan_pointing(scan);
    scan_claiming(scan);
}

/* Follows all the locks of the first kind that has any. The real marks have none. */
static bool follow_locks(struct supposition *supposition)
{
    static scanner *const kinds[] = {scan_intersections, scan_hidden_sets, scan_naked_sets,
                                     scan_fish};
    struct run *run = supposition->run;
    if (supposition->rubbed_out == 0) {
        supposition->marks = *run->workspace->marks;
        memset(supposition->unseen, 0, sizeof supposition->unseen);
    }
    struct changes changes = {0, 0};
    while (supposition->rubbed_out < run->derived[OFF]) {
        const struct node *node =
            &run->workspace->links->node[run->order[OFF][supposition->rubbed_out++]];
        changes_add(&changes, marks_toggle(&supposition->marks, node->cell, node->digit));
    }
    for (int kind = 0; kind < 4; kind++)
        changes_add(&supposition->unseen[kind], changes);

    for (int kind = 0; kind < 4; kind++) {
        struct scan scan = {&supposition->marks, supposition->unseen[kind], 2, follow_lock,
                            .context = supposition};
        kinds[kind](&scan);
        supposition->unseen[kind] = (struct changes){0, 0};
        if (scan.found)
            return !scan.stopped;
    }
    return false;
}

void run_from(struct run *run, struct workspace *workspace, int room, int assumption, int limit)
{
    const struct links *links = workspace->links;
    size_t nodes = links->count;
    uint16_t *memory = workspace->memory + room * room_size(links);
    *run = (struct run){workspace,
                        assumption,
                        NO_CLASH,
                        .clash_mask = workspace->rules & PAST_CLASH ? 0 : ~0u,
                        .cause = memory,
                        .count = memory + 2 * nodes,
                        .order = {memory + 4 * nodes, memory + 5 * nodes + 1},
                        .first_lock = workspace->locks};
    memset(memory, 0, 4 * nodes * sizeof *memory);

    struct digest digest[GROUPS];
    memcpy(digest, links->digest, sizeof digest);
    struct supposition supposition;
    supposition.run = run;
    supposition.workspace = workspace;
    supposition.rubbed_out = 0;

    /* Each OFF rests on a path of `depth` literals or more, until locks come in. */
    unsigned rules = workspace->rules;
    int depth = state_of(assumption) == ON ? 0 : -1, deeper_from = 0;
    if (rules & WITH_LOCKS)
        limit = NO_LIMIT;

    derive(run, state_of(assumption), assumption, ASSUMED);
    int ons = 0, offs = 0;
    bool going = true;
    do {
        struct run local = *run; /* which no pointer can alias, so it stays in registers */
        while (going) {
            if (ons < local.derived[ON]) {
                int x = local.order[ON][ons++];
                going = follow_on(&local, &links->node[x], x, rules);
            } else if (offs < local.derived[OFF]) {
                if (offs == deeper_from) {
                    depth += 2;
                    deeper_from = local.derived[OFF];
                }
                int x = local.order[OFF][offs++];
                going = depth < limit && follow_off(&local, &links->node[x], x, rules, digest);
            } else {
                break;
            }
        }
        *run = local;
    } while (going && (rules & WITH_LOCKS) && follow_locks(&supposition));
}

int run_parents(const struct run *run, int literal, int parent[MOST_PARENTS])
{
    const struct links *links = run->workspace->links;
    const struct lock *lock = run_lock(run, literal);
    int cause = run->cause[literal] - FIRST_CAUSE, count = 0;
    if (literal == run->assumption)
        return 0;
    if (state_of(literal) == ON) {
        for (int m = 0; m < links->digest[cause].size; m++) {
            parent[count] = literal_of(links->member[cause][m], OFF);
            count += parent[count] != opposite(literal);
        }
    } else if (lock) {
        FOR_BITS (digit, lock->absent.digits)
            FOR_CELLS (cell, lock->absent.where & links->spots[digit])
                parent[count++] = literal_of(links->number[cell][digit], OFF);
    } else {
        parent[count++] = literal_of(cause, ON);
    }
    return count;
}

int run_count(const struct run *run, int literal)
{
    if (run->count[literal])
        return run->count[literal];
    int parent[MOST_PARENTS];
    if (run_parents(run, literal, parent) == 1)
        return run->count[literal] = run_count(run, parent[0]) + 1;

    bool met[2 * MOST_NODES];
    uint16_t proof[2 * MOST_NODES + 1];
    memset(met, 0, 2 * (size_t)run->workspace->links->count);
    proof[0] = literal;
    int count = 1;
    for (int i = 0; i < count; i++) {
        for (int p = 0, parents = run_parents(run, proof[i], parent); p < parents; p++) {
            proof[count] = parent[p];
            count += !met[parent[p]];
            met[parent[p]] = true;
        }
    }
    return run->count[literal] = count;
}

/* The largest size that adds `extra` tenths: 2 more than 4, 6, 8, 12, 16, 24 and so on. */
static int longest_adding(int extra)
{
    return 2 + ((extra % 2 ? 6 : 4) << extra / 2);
}

int chain_tenths(int base, int size)
{
    int extra = 0;
    while (size > longest_adding(extra))
        extra++;
    return base + extra;
}

void conclude(struct position *position, int literal)
{
    const struct node *node = &position->links->node[node_of(literal)];
    if (state_of(literal) == ON)
        place_digit(position, node->cell, node->digit);
    else
        remove_digits(position, 1u << node->digit, geometry.cell[node->cell]);
}
