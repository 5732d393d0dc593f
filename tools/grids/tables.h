/* tables.h: how grids are numbered, and the tables that the build works out for it.
 *
 * A *band* is three boxes side by side. A box's *split* says which three digits share each
 * column, but not in which rows. Bands fit together in a grid exactly when their splits do, so:
 *
 *   1. Choose the top band. Up to the names of the digits and the order of the last six columns
 *      there are 36,288 *tops*. Each is a band of one of 44 *families* with its columns reordered.
 *      A family's bands have the same three splits, and so the same ways to go on.
 *   2. In each stack, choose one of 56 *moves*: every digit goes one or two columns to the right,
 *      round the box, so that each column gets three. That gives one lower band's split. The
 *      other must take the opposite move, which is numbered MOVES - 1 - move.
 *   3. For each lower band, choose one of the 96 to 1,728 bands that have its three splits.
 *
 * Some of this is alike for all grids, and so is left to a number's variant: which lower band is
 * second (so the left move keeps to the first 28), the order of a lower band's rows and, as bands
 * come in even numbers, which of a *pair* it is. The rest of steps 2 and 3 is a *choice*: three
 * moves and two pairs. Patterns count through the families, within a family through its choices,
 * and within a choice through the family's tops.
 *
 * Digits count from 0 here. Every stored band has the *standard* split, 012 345 678, on the left.
 * A lower band is *seen* with its digits renamed so that it has too. */
#ifndef GRIDS_TABLES_H
#define GRIDS_TABLES_H

#include <stdint.h>

enum {
    TOPS = 36288,
    FAMILIES = 44,
    MOVES = 56,
    SPLITS = 280, /* each numbered with its columns in order of their least digits */
    COLUMN_ORDERS = 1296,
    BAND_CELLS = 27,

    /* A family's triples of moves, in order, are cut into runs that differ only on the right. */
    RUN = 14,
    RUNS = MOVES / 2 * MOVES * MOVES / RUN,

    PATTERNS_PER_HINT = 1 << 30,
    CHOICES_PER_HINT = 1 << 14,

    /* The build checks that these are enough. */
    HINT_REACH = 16, /* how many runs past its hint a choice may lie */
    FAMILY_HINTS = 826,
    RUN_HINTS = 66100,
    TOP_SPLITS = 42, /* that some family has in the middle or on the right */
    KINDS = 131,     /* of a middle and a right split, up to renaming that keeps the left */
    BANDS = 4728,    /* stored: those of one example of each kind, up to the order of rows */
};

static const uint8_t three_orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                           {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};

/* An order of nine digits or columns, as wide as a vector. */
typedef uint8_t nine_bytes[16];

struct family {
    uint64_t first_pattern;
    uint32_t first_hint;
    uint16_t first_top, tops;
    uint8_t middle, right; /* its splits, as indexes of `seen` */
};

struct top {
    uint32_t band : 13;
    uint32_t rows : 3;     /* of three_orders */
    uint32_t columns : 12; /* of column_orders; it settles only the first three columns */
    uint32_t corner : 4;   /* the stored digit that then lies top left */
};

/* How the bands of a middle and a right split come from the stored ones of their kind. */
struct recipe {
    uint16_t renaming; /* of column_orders: read as digits, they keep the standard split */
    uint8_t kind;
    uint8_t columns; /* of column_orders */
};

struct grid_tables {
    /* In base 6, an index is the order of the stacks, then the order within each. */
    _Alignas(16) nine_bytes column_orders[COLUMN_ORDERS];
    nine_bytes unsee[MOVES]; /* from the digits seen after a left move to the top's */

    /* Names from 1 to 9 for the digits: the first three, then an order of the other six. */
    nine_bytes name_heads[9 * 8 * 7], name_tails[720];

    struct family families[FAMILIES + 1]; /* the last only marks the end */
    uint8_t family_hints[FAMILY_HINTS];   /* the family of every PATTERNS_PER_HINT-th pattern */
    struct top tops[TOPS];

    uint32_t run_starts[FAMILIES][RUNS + HINT_REACH]; /* first choices; then the family's total */
    uint16_t run_hints[RUN_HINTS];                    /* the run of every CHOICES_PER_HINT-th */

    /* [top's split][left move][this stack's move]: the split seen * 8 + its columns' order */
    uint16_t seen[TOP_SPLITS][MOVES][MOVES];

    /* [middle split][right split] */
    uint8_t pairs[SPLITS][SPLITS];
    struct recipe recipes[SPLITS][SPLITS];

    uint16_t first_band[KINDS + 1];
    uint8_t bands[BANDS + 1][BAND_CELLS]; /* one spare, as vectors read past a row's end */
};

extern const struct grid_tables grid_tables;

static inline unsigned seen_split(unsigned seen)
{
    return seen / 8;
}

/* Its column c is column three_orders[order][c] of the split as numbered. */
static inline unsigned seen_order(unsigned seen)
{
    return seen % 8;
}

#endif
