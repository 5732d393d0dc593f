/* run.h: assume that a candidate is true or false, and follow the links, breadth first.
 *
 * A literal is a candidate that is true (ON) or false (OFF). It keeps the cause that derived it
 * first, even if a shorter proof turns up later. */
#ifndef RUN_H
#define RUN_H

#include "tools/logic/links.h"
#include "tools/logic/locked_sets.h"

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

/* What a run may use, besides the kinds of link. */
enum {
    DYNAMIC = 8,     /* false candidates leave their groups, which makes new strong links */
    WITH_LOCKS = 16, /* and intersections, pairs and X-wings, once the links are used up */
    PAST_CLASH = 32, /* a literal and its opposite do not end the run */
};

/* Where a step's runs keep their data. */
struct workspace {
    const struct links *links;
    const struct marks *marks;
    unsigned rules;
    uint16_t *memory;
    struct locked_set *lock;
    size_t locks, lock_room;
};

struct run {
    const struct workspace *workspace;
    int assumption;
    int clash;           /* the literal whose opposite was there before it, or NO_CLASH */
    unsigned clash_mask; /* 0 if clashes are passed over */
    int derived[2];
    int deepest;        /* where the ONs with the longest paths begin, if the run met its limit */
    uint16_t *order[2]; /* the nodes found OFF and ON, as they came, without the clash */
    uint16_t *cause;    /* by literal; 0 if it was not reached */
    uint16_t *count;    /* by literal: the size of its proof, or 0 until that is worked out */
    size_t first_lock;
};
enum { NO_CLASH = -1, NO_LIMIT = 1 << 20 };

/* Makes room for `runs` runs that can be used side by side. */
void workspace_open(struct workspace *workspace, struct position *position, unsigned rules,
                    int runs);
void workspace_close(struct workspace *workspace);

/* Makes a run in the workspace's room number `room`. It may leave out the literals whose proofs
 * have more than `limit` literals. */
void run_from(struct run *run, struct workspace *workspace, int room, int assumption, int limit);

static inline bool run_shows(const struct run *run, int literal)
{
    return run->cause[literal] && literal != run->clash;
}

/* What a cause says. That of an ON is the group that it is the last of. That of an OFF is the node
 * that is ON, or a lock. */
enum { ASSUMED = 1, FIRST_CAUSE, FIRST_LOCK = FIRST_CAUSE + MOST_NODES };

static inline const struct locked_set *run_lock(const struct run *run, int literal)
{
    int cause = run->cause[literal];
    return cause < FIRST_LOCK ? NULL : &run->workspace->lock[run->first_lock + cause - FIRST_LOCK];
}

#endif
