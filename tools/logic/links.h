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
enum { MOST_WEAK_LINKS = 32 }; /* 8 in the cell and 20 to its peers, rounded up for vectors */

/* Kinds of link. Weak links within a house always count. */
enum {
    WEAK_IN_CELL = 1,
    STRONG_IN_CELL = 2,
    STRONG_IN_HOUSE = 4,
    ALL_LINKS = WEAK_IN_CELL | STRONG_IN_CELL | STRONG_IN_HOUSE,
};

/* A candidate. Its lists are in the scale's order, so those within the cell come first, and there
 * is room to read a longest list from after those. A candidate that is gone has no links. */
struct node {
    uint8_t cell, digit;
    uint8_t weak_count, weak_in_cell, strong_count, strong_in_cell;
    uint16_t group[1 + HOUSE_KINDS]; /* of its cell, box, row and column */
    uint16_t strong[1 + 4];
    uint16_t weak[8 + MOST_WEAK_LINKS];
};

struct link_list {
    const uint16_t *to;
    int count;
};

static inline struct link_list weak_links(const struct node *node, unsigned kinds)
{
    int first = kinds & WEAK_IN_CELL ? 0 : node->weak_in_cell;
    return (struct link_list){node->weak + first, node->weak_count - first};
}

static inline struct link_list strong_links(const struct node *node, unsigned kinds)
{
    int first = kinds & STRONG_IN_CELL ? 0 : node->strong_in_cell;
    int end = kinds & STRONG_IN_HOUSE ? node->strong_count : node->strong_in_cell;
    return (struct link_list){node->strong + first, end - first};
}

/* A set of nodes, where there are few enough. */
enum { SET_SIZE = 256 };
typedef uint64_t node_set __attribute__((vector_size(SET_SIZE / 8), aligned(SET_SIZE / 8)));

static inline bool set_any(const node_set *set)
{
    return (*set)[0] | (*set)[1] | (*set)[2] | (*set)[3];
}

static inline bool set_has(const node_set *set, unsigned x)
{
    return (*set)[x / 64] >> x % 64 & 1;
}

static inline void set_put(node_set *set, unsigned x, bool member)
{
    uint64_t bit = UINT64_C(1) << x % 64;
    (*set)[x / 64] = ((*set)[x / 64] & ~bit) | (member ? bit : 0);
}

/* Takes out the first node and returns it, or -1. */
static inline int set_take(node_set *set)
{
    for (int word = 0; word < SET_SIZE / 64; word++) {
        uint64_t bits = (*set)[word];
        if (bits) {
            (*set)[word] = bits & (bits - 1);
            return 64 * word + lowest(bits);
        }
    }
    return -1;
}

/* The size of a group and the exclusive or of its members: in a group of two, that leads from
 * either member to the other. */
struct digest {
    uint16_t size, mix;
};

struct links {
    int count; /* 0 until it is built */
    cells spots[9];
    uint16_t number[CELLS][9];
    struct digest digest[GROUPS];
    uint16_t member[GROUPS][9];
    struct node node[MOST_NODES];

    /* If `has_sets`: each node alone, its weak links, the nodes of each digit, and those that have
     * strong links of each kind. */
    bool has_sets;
    node_set only[SET_SIZE], weak[SET_SIZE], of_digit[9], strong_in_cell, strong_in_house;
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

static inline int digit_of_group(int group)
{
    return (group - CELLS) % 9;
}

/* Brings the position's graph into line with its marks. */
const struct links *links_of(struct position *position);

#endif
