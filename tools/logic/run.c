/* run.c: following an assumption. */
#include "tools/logic/run.h"

#include "common/buffer.h"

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
static inline bool follow_on(struct run *run, const struct links *links, int x, unsigned rules)
{
    struct link_list weak = weak_links(&links->node[x], rules);
    for (int i = 0; i < weak.count; i++)
        if (!derive(run, OFF, literal_of(weak.to[i], OFF), FIRST_CAUSE + x))
            return false;
    return true;
}

/* A false candidate makes the other member of a group of two true. In a larger group it derives
 * itself, which does nothing and spares a branch. In a dynamic run it then leaves the group. */
static inline bool follow_off(struct run *run, const struct links *links, int x, unsigned rules,
                              struct digest working[GROUPS])
{
    const struct node *node = &links->node[x];
    if (!(rules & DYNAMIC) && !strong_links(node, rules).count)
        return true;
    const struct digest *digest = rules & DYNAMIC ? working : links->digest;
    int first = rules & STRONG_IN_CELL ? 0 : 1, last = rules & STRONG_IN_HOUSE ? HOUSE_KINDS : 0;
    for (int i = first; i <= last; i++) {
        struct digest group = digest[node->group[i]];
        int literal = literal_of(x, OFF) ^ (literal_of(group.mix, ON) & -(group.size == 2));
        if (!derive(run, ON, literal, FIRST_CAUSE + node->group[i]))
            return false;
        working[node->group[i]] = (struct digest){group.size - 1, group.mix ^ x};
    }
    return true;
}

enum { LOCK_KINDS = 4 };

/* The marks as a run supposes them to be. */
struct supposition {
    struct run *run;
    struct workspace *workspace;
    struct marks marks;
    int rubbed_out; /* how many of the run's OFFs */
    struct changes unseen[LOCK_KINDS];
};

static bool follow_lock(struct scan *scan, const struct locked_set *lock)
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
    static scanner *const kinds[LOCK_KINDS] = {scan_intersections, scan_hidden_sets,
                                               scan_naked_sets, scan_fish};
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
    for (int kind = 0; kind < LOCK_KINDS; kind++)
        changes_add(&supposition->unseen[kind], changes);

    for (int kind = 0; kind < LOCK_KINDS; kind++) {
        struct scan scan = {&supposition->marks, supposition->unseen[kind], 2, follow_lock,
                            .context = supposition};
        kinds[kind](&scan);
        supposition->unseen[kind] = (struct changes){0, 0};
        if (scan.found)
            return !scan.stopped;
    }
    return false;
}

/* Where a run has got to in its two queues. */
struct progress {
    int followed[2];
    int depth;       /* until locks come in, each OFF now followed has a proof at least this long */
    int deeper_from; /* the first OFF of the next depth */
};

/* An OFF is followed only when no ON is waiting. Returns false on a clash. */
static inline bool follow_links(struct run *run, struct progress *at, struct digest *working,
                                int limit)
{
    const struct links *links = run->workspace->links;
    unsigned rules = run->workspace->rules;
    for (;;) {
        while (at->followed[ON] < run->derived[ON])
            if (!follow_on(run, links, run->order[ON][at->followed[ON]++], rules))
                return false;
        if (at->followed[OFF] == run->derived[OFF])
            return true;
        if (at->followed[OFF] == at->deeper_from) {
            at->depth += 2;
            if (at->depth >= limit)
                return true;
            at->deeper_from = run->derived[OFF];
            run->deepest = run->derived[ON];
        }
        if (!follow_off(run, links, run->order[OFF][at->followed[OFF]++], rules, working))
            return false;
    }
}

void run_from(struct run *run, struct workspace *workspace, int room, int assumption, int limit)
{
    const struct links *links = workspace->links;
    size_t nodes = links->count;
    uint16_t *memory = workspace->memory + room * room_size(links);
    memset(memory, 0, 4 * nodes * sizeof *memory);

    struct digest working[GROUPS];
    if (workspace->rules & DYNAMIC)
        memcpy(working, links->digest, sizeof working);
    struct supposition supposition;
    supposition.run = run;
    supposition.workspace = workspace;
    supposition.rubbed_out = 0;

    /* The links are followed on a copy, which nothing can alias and so stays in registers. */
    struct run local = {
        .workspace = workspace,
        .assumption = assumption,
        .clash = NO_CLASH,
        .clash_mask = workspace->rules & PAST_CLASH ? 0 : ~0u,
        .cause = memory,
        .count = memory + 2 * nodes,
        .order = {memory + 4 * nodes, memory + 5 * nodes + 1},
        .first_lock = workspace->locks,
    };
    if (state_of(assumption) == ON)
        derive(&local, ON, assumption, ASSUMED);
    else
        derive(&local, OFF, assumption, ASSUMED);
    struct progress at = {.depth = state_of(assumption) == ON ? 0 : -1};
    bool with_locks = workspace->rules & WITH_LOCKS;
    for (;; local = *run) {
        bool going = follow_links(&local, &at, working, with_locks ? NO_LIMIT : limit);
        *run = local;
        if (!going || !with_locks || !follow_locks(&supposition))
            return;
    }
}
