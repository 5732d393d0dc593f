/* pattern.h: which cells a symmetry ties together.
 *
 * An orbit is a set of cells that are all clues or all holes. It goes by its lowest cell, the
 * leader. Orbits have one size, except that a cell on the axis, or at the centre, is alone. */
#ifndef DIG_PATTERN_H
#define DIG_PATTERN_H

#include "tools/dig/cells.h"
#include "tools/dig/dig.h"

struct pattern {
    int size;            /* of an orbit off the axis: 1, 2 or 4 */
    uint8_t next[CELLS]; /* where the symmetry takes a cell */
    uint8_t size_of[CELLS];
    cells orbit[CELLS];
    cells leaders;
    cells axis; /* empty with no symmetry */

    /* The leaders again, those on the axis first. */
    uint8_t leader[CELLS];
    int orbits, on_axis;
};

void pattern_make(struct pattern *pattern, enum symmetry symmetry);

/* Whether `holes` can be made of whole orbits, given this many on the axis and plenty off it. */
static inline bool pattern_can_give(const struct pattern *pattern, int holes, int on_axis)
{
    return holes >= 0 && (holes & (pattern->size - 1)) <= on_axis;
}

/* The cells whose whole orbits are in the set. */
cells pattern_core(const struct pattern *pattern, cells set);

#endif
