/* locked_sets.h: intersections, sets and fish, which all lock some digits into some cells.
 *
 * The same scans serve on the real marks, where a lock is a step, and on the supposed marks inside
 * a dynamic plus chain, where it is a link. */
#ifndef LOCKED_SETS_H
#define LOCKED_SETS_H

#include "tools/logic/position.h"

/* Each of the digits in each of the cells. */
struct block {
    cells where;
    unsigned digits;
};

struct locked_set {
    struct block body;    /* these must hold, */
    struct block absent;  /* because none of these is a candidate, */
    struct block removed; /* and so these go */
    uint32_t base, cover; /* the houses that confine the digits, and those that then lose them */
};

/* A scan looks for locks that remove something, in the scale's order and only where the marks
 * have changed. It goes on while `visit` returns true. */
struct scan {
    const struct marks *marks;
    struct changes changes;
    int order;
    bool (*visit)(struct scan *scan, const struct locked_set *lock);
    void *context;
    bool found, stopped;
};

typedef void scanner(struct scan *scan);
scanner scan_pointing, scan_claiming, scan_naked_sets, scan_hidden_sets, scan_fish;

/* Offers a lock to the scan's visitor. */
static inline void scan_offer(struct scan *scan, const struct locked_set *lock)
{
    if (scan->stopped || !any(spots_of(scan->marks, lock->removed.digits) & lock->removed.where))
        return;
    scan->found = true;
    scan->stopped = !scan->visit(scan, lock);
}

/* Says what a lock is: "in box 2, 5 fits only r1c4,r1c5, within row 1". */
void tell_lock(struct explanation *explanation, const struct locked_set *lock);

/* Takes the locks that a scanner finds as steps. */
bool take_locks(struct position *position, scanner *scan_for);

/* Takes as steps the hidden singles that those locks would leave; it removes nothing. */
bool take_direct_locks(struct position *position, scanner *scan_for);

/* Some of nine masks, and their union. */
struct subset {
    uint16_t members, joined;
};
enum { MOST_SUBSETS = 126 }; /* 9 choose 4 */

/* The masks with two bits or more, as a set of indices. */
static inline unsigned with_several(const uint16_t mask[9])
{
    unsigned found = 0;
    for (int i = 0; i < 9; i++)
        found |= (unsigned)several(mask[i]) << i;
    return found;
}

/* Lists each way to choose `count` of the masks that are `among` so that, joined with `seed`, they
 * have exactly `width` bits, in rising order of `members`. Returns how many there are. */
int find_subsets(const uint16_t mask[9], unsigned among, unsigned seed, int count, int width,
                 struct subset found[MOST_SUBSETS]);

#endif
