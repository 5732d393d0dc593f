/* propagate.h: assume that a candidate is true or false, and follow the links, breadth first.
 *
 * A literal is a node that is true (ON) or false (OFF). A run is all that follows from one assumed
 * literal. It ends at a clash, which is a literal whose opposite it has already shown. A literal
 * keeps the cause that showed it first, even if a shorter proof turns up later. */
#ifndef PROPAGATE_H
#define PROPAGATE_H

#include "tools/logic/links.h"

enum { OFF, ON };

static inline int literal_of(int node, int state)
{
    return 2 * node + state;
}

static inline int node_of(int literal)
{
    return literal >> 1;
}

static inline int state_of(int literal)
{
    return literal & 1;
}

static inline int opposite(int literal)
{
    return literal ^ 1;
}

/* A run's rules are the kinds of link that it follows, and these. */
enum {
    DYNAMIC = 8,     /* false candidates leave their groups, which makes new strong links */
    PAST_CLASH = 16, /* a literal and its opposite do not end the run */
};

/* Why a run that had used up its links could make more nodes false: by a locked set, or by a step
 * of an inner search. The other pointer is null. */
struct reason {
    const struct locked_set *set;
    struct inner_step *inner;
};

/* Something that makes nodes false: a node that is ON, a reason, or the assumption of an OFF. */
struct cause {
    uint16_t node;    /* that is ON, or NO_NODE */
    uint16_t group;   /* of which the node is the last member left; or ASSUMED, or BY_REASON */
    uint16_t trigger; /* the member that went last */
    uint16_t length;  /* the number of literals from the assumption to the node, by triggers */
};
enum { NO_NODE = MOST_NODES, ASSUMED = GROUPS, BY_REASON, MOST_CAUSES = MOST_NODES + 2 };
enum { NO_CLASH = -1, NO_LIMIT = (1 << 18) - 1 };

struct run {
    node_set shown[2]; /* the nodes that are OFF and ON, without the clash */
    node_set within;   /* the run passes over all other nodes */
    const struct graph *graph;
    unsigned rules;
    int assumption, clash;
    bool is_cut; /* it stopped at its limit */

    /* What proof.h has worked out about the causes; null until it is asked. */
    struct support *support;

    /* The queue of causes and the queue of OFFs, and how much of each has been followed. A clash is
     * the last entry of its queue. */
    int causes, offs, causes_followed, offs_followed;
    struct cause cause[MOST_CAUSES];
    uint16_t off[MOST_NODES + LIST_SLACK], cause_of_off[MOST_NODES + LIST_SLACK];

    uint16_t index[2 * MOST_NODES];    /* by literal: where it is in its queue */
    struct reason reason[MOST_CAUSES]; /* of each cause that is BY_REASON */
};

static inline bool run_shows(const struct run *run, int literal)
{
    return set_has(&run->shown[state_of(literal)], node_of(literal));
}

/* The number of a literal's cause. An ON is itself a cause, and an OFF has the one that made it. */
static inline int cause_of(const struct run *run, int literal)
{
    int index = run->index[literal];
    return state_of(literal) == ON ? index : run->cause_of_off[index];
}

/* Starts a run that keeps to the nodes `within`. That set must hold both ends of a strong link if
 * it holds one. */
#define run_start KERNEL_NAME(run_start)
void run_start(struct run *run, const struct graph *graph, unsigned rules, int assumption,
               const node_set *within);

/* Follows links until they are used up, and then returns true. It returns false at a clash, or
 * before an ON whose path has more than `limit` literals. A run that stops at clashes works on
 * `supposed`, which starts as a copy of its graph. */
#define propagate KERNEL_NAME(propagate)
bool propagate(struct run *run, struct graph *supposed, int limit);

/* After a dynamic run's links are used up: makes `supposed` the graph of the undecided nodes. */
#define drop_decided KERNEL_NAME(drop_decided)
void drop_decided(const struct run *run, struct graph *supposed);

/* After the links are used up: makes an undecided node false for a reason. */
static inline void run_rule_out(struct run *run, int x, struct reason reason)
{
    int last = run->causes - 1;
    if (run->cause[last].group != BY_REASON || run->reason[last].set != reason.set ||
        run->reason[last].inner != reason.inner) {
        last = run->causes++;
        run->causes_followed++;
        run->cause[last] = (struct cause){.node = NO_NODE, .group = BY_REASON};
        run->reason[last] = reason;
    }
    run->cause_of_off[run->offs] = last;
    run->off[run->offs++] = x;
    run->shown[OFF] |= run->graph->links->only[x];
}

#endif
