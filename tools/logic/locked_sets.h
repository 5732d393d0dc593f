/* locked_sets.h: intersections, sets and fish. Each is a locked set: some digits are confined to
 * some cells, which rules out other candidates.
 *
 * The same scans serve on the real marks, where a locked set is a step, and on the supposed marks
 * inside a dynamic plus chain, where it is a link. */
#ifndef LOCKED_SETS_H
#define LOCKED_SETS_H

#include "tools/logic/position.h"

/* Each of the digits in each of the cells. */
struct block {
    cells where;
    unsigned digits;
};

struct locked_set {
    struct block body;    /* the digits and the cells that they are confined to */
    struct block absent;  /* the pattern holds because none of these is a candidate */
    struct block removed; /* what it rules out */
    uint32_t base;        /* the houses where the digits have no other place; none in a naked set */
    uint32_t cover;       /* the houses whose other cells lose the digits; none in a hidden set */
};

/* A scan looks for locked sets that remove something, in the scale's order and only where the
 * marks have changed. It goes on while `visit` returns true. */
struct scan {
    const struct marks *marks;
    struct changes changes;
    int order;
    bool (*visit)(struct scan *scan, const struct locked_set *set);
    void *context;
    bool found, stopped;
};

typedef void scanner(struct scan *scan);
scanner scan_pointing, scan_claiming, scan_naked_sets, scan_hidden_sets, scan_fish;

/* Offers a locked set to the scan's visitor. */
static inline void scan_offer(struct scan *scan, const struct locked_set *set)
{
    if (scan->stopped || !any(spots_of(scan->marks, set->removed.digits) & set->removed.where))
        return;
    scan->found = true;
    scan->stopped = !scan->visit(scan, set);
}

/* Says what the pattern is: "the only places for 5 in box 2 are r1c4 and r1c5, both in row 1". */
void tell_locked_set(struct explanation *explanation, const struct locked_set *set);

/* Ends the reason of a uniqueness step of type 3, in which some cell has an extra digit: that cell
 * and the cells of `others` make a naked set in the house. */
void tell_set_with_extras(struct explanation *explanation, const struct marks *marks, int house,
                          struct block others);

/* Takes the locked sets that a scanner finds as steps. */
bool take_locked_sets(struct position *position, scanner *scan_for);

/* Takes as steps the hidden singles that those sets would leave, and removes nothing. */
bool take_direct_locked_sets(struct position *position, scanner *scan_for);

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
