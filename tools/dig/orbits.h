/* orbits.h: which cells a symmetry ties together.
 *
 * An orbit is a set of cells that are all clues or all holes. Its lowest cell, the leader, stands
 * for it. All orbits have one size, except that a cell which the symmetry leaves in place is
 * alone. Such cells are called the axis, even for a rotation, where there is only the centre. */
#ifndef DIG_ORBITS_H
#define DIG_ORBITS_H

#include "tools/dig/clues.h"
#include "tools/dig/dig.h"

struct orbits {
    int size;            /* of an orbit off the axis: 1, 2 or 4 */
    uint8_t next[CELLS]; /* where the symmetry takes a cell */
    uint8_t size_of[CELLS];
    cells of[CELLS]; /* each cell's orbit */
    cells leaders;
    cells axis; /* empty with no symmetry */

    /* The leaders again, those on the axis first. */
    uint8_t leader[CELLS];
    int count, on_axis;
};

void find_orbits(struct orbits *orbits, enum symmetry symmetry);

/* Whether `holes` can be made of whole orbits, given this many on the axis and plenty off it. The
 * axis must supply the remainder, which a mask finds because the size is a power of two. */
static inline bool orbits_can_give(const struct orbits *orbits, int holes, int on_axis)
{
    return holes >= 0 && (holes & (orbits->size - 1)) <= on_axis;
}

/* The cells whose whole orbits are in the set. */
cells whole_orbits(const struct orbits *orbits, cells set);

#endif
