/* marks.h: pencil marks, indexed in each of the ways that techniques look at them. */
#ifndef MARKS_H
#define MARKS_H

#include "tools/base/cells.h"

/* A group is the candidates of a cell, or the places of a digit in a house. Groups are numbered
 * with the cells first. */
enum { GROUPS = CELLS + 9 * HOUSES };

static inline int house_group(int house, int digit)
{
    return CELLS + 9 * house + digit;
}

static inline int house_of_group(int group)
{
    return (group - CELLS) / 9;
}

struct marks {
    cells spots[9];             /* the cells where a digit is a candidate */
    uint16_t digits[CELLS];     /* a cell's candidates; none once it is filled */
    uint16_t places[HOUSES][9]; /* the slots of a house where a digit is a candidate */

    /* Only marks_follow sets these. */
    cells pairs, triples;  /* the cells with exactly two candidates, and three */
    uint8_t holes[HOUSES]; /* how many of a house's cells are empty */
    uint8_t missing[9];    /* how often a digit is still to be placed */
};

/* Where marks have changed. A search that found nothing need look again only there. */
struct changes {
    cells where;
    uint32_t houses, digits;
};

#define NO_CHANGES ((struct changes){.houses = 0})
#define ALL_CHANGED ((struct changes){ALL_CELLS, ALL_HOUSES, ALL_NINE})

static inline void changes_add(struct changes *changes, struct changes more)
{
    changes->where |= more.where;
    changes->houses |= more.houses;
    changes->digits |= more.digits;
}

/* Rubs a mark out, or writes it in if it is not there. */
static inline struct changes marks_toggle(struct marks *marks, int cell, int digit)
{
    marks->spots[digit] ^= geometry.cell[cell];
    marks->digits[cell] ^= 1u << digit;
    for (int kind = 0; kind < HOUSE_KINDS; kind++)
        marks->places[geometry.house_of[cell][kind]][digit] ^= 1u << geometry.slot_of[cell][kind];
    return (struct changes){geometry.cell[cell], geometry.houses_of[cell], 1u << digit};
}

/* Updates marks, which start as all zeros, to match `spots`. Returns where they changed. */
struct changes marks_follow(struct marks *marks, const cells spots[9]);

/* The cells that have any of the digits. */
static inline cells spots_of(const struct marks *marks, unsigned digits)
{
    cells set = NO_CELLS;
    FOR_BITS (digit, digits)
        set |= marks->spots[digit];
    return set;
}

/* The candidates of each slot of a house. */
static inline void house_digits(const struct marks *marks, int house, uint16_t digits[9])
{
#pragma GCC unroll 9
    for (int slot = 0; slot < 9; slot++)
        digits[slot] = marks->digits[geometry.cell_at[house][slot]];
}

#endif
