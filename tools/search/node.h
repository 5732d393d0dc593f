/* node.h: a board's candidates at one point of its search, and what a kernel does with them. */
#ifndef NODE_H
#define NODE_H

#include "common/board.h"
#include "common/kernel.h"

#include <stddef.h>

enum { ROUND_NODES = 512 }; /* a whole number of vectors on every kernel */

/* Nine candidates do not fit a byte, so the nines stand apart. */
struct node {
    uint8_t low[CELLS]; /* bit d-1: the cell may hold d, for 1 to 8 */
    uint8_t nines[11];  /* bit c%8 of byte c/8: cell c may hold 9 */
    uint8_t guessed;    /* the cell of the last guess that led here */
    uint8_t padding[3];
};
enum { NODE_BYTES = sizeof(struct node) };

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

/* The first 80 cells are whole vectors, so compilers use them. The multiplication gathers the low
 * bits of eight bytes in its top byte. */
static inline void node_from_marks(struct node *restrict node, const uint16_t *restrict marks)
{
    uint8_t nine[CELLS - 1];
    for (int cell = 0; cell < CELLS - 1; cell++) {
        node->low[cell] = (uint8_t)marks[cell];
        nine[cell] = (uint8_t)(marks[cell] >> 8);
    }
    for (int i = 0; i < CELLS / 8; i++) {
        uint64_t eight = 0;
#pragma GCC unroll 8
        for (int j = 0; j < 8; j++)
            eight |= (uint64_t)nine[8 * i + j] << 8 * j;
        node->nines[i] = (uint8_t)(eight * 0x0102040810204080 >> 56);
    }
    node_set_digits(node, CELLS - 1, marks[CELLS - 1]);
}

/* What a round made of a node. */
enum outcome {
    ADVANCED, /* deductions were still solving cells: take it through another round */
    STALLED,  /* it needs a guess */
    SOLVED,
    DEAD,
    OUTCOMES
};

struct round {
    size_t count;
    int passes;
    uint32_t id[ROUND_NODES];                          /* each lane's node */
    uint8_t guess_cell[ROUND_NODES];                   /* where a STALLED node is best split */
    uint64_t with_outcome[OUTCOMES][ROUND_NODES / 64]; /* a bit a lane */
};

struct round_kernel {
    void (*from_board)(struct node *node, const struct board *board);
    void (*to_board)(struct board *board, const struct node *solved);
    /* A node's result depends on that node alone. */
    void (*deduce)(struct round *round, struct node *pool);
    /* A short cut with no nodes. Solves those boards that fall to a few passes, which thus have
     * one solution, and sets their bits in `solved`. `solutions` is null, `puzzles` or apart. */
    void (*solve_easy)(const struct board *puzzles, size_t count, struct board *solutions,
                       uint64_t *solved);
};
KERNEL_DECLARE(const struct round_kernel, round_kernel);

#endif
