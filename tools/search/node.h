/* node.h: a board's candidates at one point of its search, and what a kernel does with them. */
#ifndef NODE_H
#define NODE_H

#include "common/board.h"
#include "common/kernel.h"

#include <stddef.h>

enum { ROUND_NODES = 512 }; /* a whole number of vectors on every kernel */

/* What a round made of a node. */
enum outcome {
    ADVANCED = 0, /* deductions were still solving cells: take it through another round */
    STALLED = 1,  /* it needs a guess */
    SOLVED = 2,
    DEAD = 3,
};

/* Nine candidates do not fit a byte, so the nines stand apart. Kernels see a node as its first
 * NODE_BYTES bytes. */
struct node {
    uint8_t low[CELLS]; /* bit d-1: the cell may hold d, for 1 to 8 */
    uint8_t nines[11];               /* bit c%8 of byte c/8: cell c may hold 9 */
    uint8_t outcome;
    uint8_t guess_cell; /* where a STALLED node is best split */
    uint8_t unused[2];
    struct node *next; /* in a task's stack, or among the free nodes */
    uint8_t guessed;   /* the cell of the last guess that led here */
};
enum { NODE_BYTES = offsetof(struct node, next) };

/* The i-th cell of a box, both counted in reading order. */
static inline int box_cell(int box, int i)
{
    return box / 3 * 27 + box % 3 * 3 + i / 3 * 9 + i % 3;
}

/* A cell's candidates, bit d-1 for digit d. */
enum { ALL_DIGITS = 0x1ff };

static inline unsigned node_digits(const struct node *node, unsigned cell)
{
    return node->low[cell] | (node->nines[cell / 8] >> cell % 8 & 1U) << 8;
}

static inline void node_set_digits(struct node *node, unsigned cell, unsigned digits)
{
    uint8_t *nines = &node->nines[cell / 8];
    node->low[cell] = (uint8_t)digits;
    *nines = (uint8_t)((*nines & ~(1U << cell % 8)) | (digits >> 8) << cell % 8);
}

struct round_kernel {
    void (*from_board)(struct node *node, const struct board *board);
    void (*to_board)(struct board *board, const struct node *solved);
    /* Deduces in nodes[0] to nodes[count - 1], and sets their outcomes. A node's result depends
     * on that node alone. The array has ROUND_NODES places; those past `count` are overwritten. */
    void (*deduce)(struct node **nodes, size_t count);
};
KERNEL_DECLARE(const struct round_kernel, round_kernel);

#endif
