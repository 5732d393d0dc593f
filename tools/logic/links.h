/* links.h: the candidates as a graph, for the chains.
 *
 * A group is the candidates of a cell, or the places of a digit in a house: exactly one of its
 * members is true. So any two members are weakly linked (if one is true, the other is false), and
 * the members of a group of two are strongly linked (if one is false, the other is true).
 *
 * Candidates are numbered by cell and then digit, and keep their numbers as others go. */
#ifndef LINKS_H
#define LINKS_H

#include "tools/logic/position.h"

enum { MOST_NODES = 9 * CELLS, GROUPS = CELLS + 9 * HOUSES };

struct node {
    uint8_t cell, digit;
    uint8_t in_cell, weak_count;     /* the first `in_cell` weak links lie within the cell */
    uint16_t group[1 + HOUSE_KINDS]; /* of its cell, box, row and column */
    uint16_t weak[8 + 20];           /* in the scale's order; a candidate that is gone has none */
};

/* The size of a group and the exclusive or of its members: in a group of two, that leads from
 * either member to the other. */
struct digest {
    uint16_t size, mix;
};

struct links {
    int count;
    cells spots[9];
    uint16_t number[CELLS][9];
    struct digest digest[GROUPS];
    uint16_t member[GROUPS][9];
    struct node node[MOST_NODES];
};

/* Groups are the cells, then the digits of each house. */
static inline int house_group(int house, int digit)
{
    return CELLS + 9 * house + digit;
}

static inline int house_of_group(int group)
{
    return (group - CELLS) / 9;
}

/* The graph of the position's marks. */
const struct links *links_of(struct position *position);

void links_free(struct links *links);

#endif
