/* deduce.h: the deductions, made on all the nodes of a round at once. Part of round.kernel.c.
 *
 * A band is three boxes side by side, a stack three boxes one above another. A minirow or
 * minicolumn is the three cells that a line shares with a box. */
#ifndef DEDUCE_H
#define DEDUCE_H

#include "tools/search/transpose.h"

struct lanes {
    sliced_byte may[NODE_BYTES]; /* may[cell][d]: the cell may hold digit d + 1 */
    plane open[CELLS];           /* the cell is not solved */
    plane taken[CELLS];          /* the cell is some digit's only place in its box */
    plane placed[9][9];          /* placed[d][box]: the digit has only one place in the box */
    plane dead;
};

/* Of nine planes, where at least one is set and where at least two are. Two are in one triple,
 * or else in two triples. */
struct census {
    plane one, two;
};

INLINE struct census census(const plane x[9])
{
    plane one[3], two[3];
    UNROLL (i, 3) {
        one[i] = any_of(x[3 * i], x[3 * i + 1], x[3 * i + 2]);
        two[i] = two_of(x[3 * i], x[3 * i + 1], x[3 * i + 2]);
    }
    return (struct census){any_of(one[0], one[1], one[2]),
                           any_of(two[0], two[1], two[2]) | two_of(one[0], one[1], one[2])};
}

/* In a band, a digit takes one minirow in each row and in each box: a permutation in the 3x3
 * matrix of its minirows. So it can use a minirow only if the other two rows can share out the
 * other two boxes. This is pointing, claiming and a solved cell's hold on its row, all at once.
 * The same goes for the minicolumns of a stack. */
INLINE plane completes(plane m[3][3], int i, int j)
{
    int i1 = (i + 1) % 3, i2 = (i + 2) % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
    return or_both(m[i1][j1] & m[i2][j2], m[i1][j2], m[i2][j1]);
}

/* A digit leaves the cells that other digits have taken. If it is then a solved cell's only
 * candidate, it leaves the open cells of that box. Gives the minirows where it remains. */
INLINE void clear_box(struct lanes *l, int d, int band, int stack, plane minirows[3])
{
    plane x[9], claimed = {0}, placed = l->placed[d][3 * band + stack];
    UNROLL (i, 9) {
        int cell = 27 * band + box_cell(stack, i);
        x[i] = unless_except(l->may[cell][d], l->taken[cell], placed);
        claimed = or_except(claimed, x[i], l->open[cell]);
    }
    UNROLL (i, 9) {
        int cell = 27 * band + box_cell(stack, i);
        l->may[cell][d] = x[i] = unless_both(x[i], l->open[cell], claimed);
    }
    UNROLL (row, 3)
        minirows[row] = any_of(x[3 * row], x[3 * row + 1], x[3 * row + 2]);
}

/* A digit keeps to the minirows and minicolumns that it can use, and takes its place in a box if
 * only one is left. A hidden single in a line ends here too: its box keeps only that minirow or
 * minicolumn. */
INLINE void narrow_stack(struct lanes *l, int d, int stack, plane usable_rows[9][3])
{
    plane minicolumns[3][3];
    UNROLL (band, 3) {
        const plane *usable = usable_rows[3 * band + stack];
        UNROLL (column, 3) {
            int top = 27 * band + 3 * stack + column;
            plane x = or_both(l->may[top][d] & usable[0], l->may[top + 9][d], usable[1]);
            minicolumns[band][column] = or_both(x, l->may[top + 18][d], usable[2]);
        }
    }
    plane dead = l->dead;
    UNROLL (band, 3) {
        plane x[9], usable_columns[3];
        UNROLL (column, 3)
            usable_columns[column] = completes(minicolumns, band, column);
        UNROLL (i, 9) {
            plane *may = &l->may[3 * stack + box_cell(3 * band, i)][d];
            *may = x[i] = all_of(*may, usable_rows[3 * band + stack][i / 3], usable_columns[i % 3]);
        }
        struct census places = census(x);
        plane placed = l->placed[d][3 * band + stack] = ~places.two;
        UNROLL (i, 9) {
            plane *taken = &l->taken[3 * stack + box_cell(3 * band, i)];
            *taken = or_both(*taken, x[i], placed);
        }
        dead |= ~places.one;
    }
    l->dead = dead;
}

/* Each digit sees the cells that the digits before it have just taken. */
static void narrow_digits(struct lanes *l)
{
    for (int d = 0; d < 9; d++) {
        plane usable_rows[9][3];
        for (int band = 0; band < 3; band++) {
            plane minirows[3][3];
            UNROLL (stack, 3)
                clear_box(l, d, band, stack, minirows[stack]);
            UNROLL (i, 9)
                usable_rows[3 * band + i / 3][i % 3] = completes(minirows, i / 3, i % 3);
        }
        for (int stack = 0; stack < 3; stack++)
            narrow_stack(l, d, stack, usable_rows);
    }
}

struct progress {
    plane open;  /* some cell is open */
    plane moved; /* some cell has been solved since the last look */
};

/* A cell is solved if it is taken or has one candidate. With none, the node is dead. */
static struct progress find_open_cells(struct lanes *l)
{
    struct progress progress = {{0}, {0}};
    plane filled = ~l->dead;
    for (int cell = 0; cell < CELLS; cell++) {
        struct census digits = census(l->may[cell]);
        plane open = digits.two & ~l->taken[cell];
        progress.moved = or_except(progress.moved, l->open[cell], open);
        progress.open |= l->open[cell] = open;
        filled &= digits.one;
    }
    l->dead = ~filled;
    return progress;
}

/* Clears taken cells of other digits, which passes do only as they come to each digit. Then a
 * node is dead if a digit has no place in some row, column or box. So one that lives, and has no
 * open cell, is a valid grid. */
static void settle(struct lanes *l)
{
    plane alive = ~l->dead;
    for (int d = 0; d < 9; d++) {
        plane columns[9] = {{0}};
        for (int band = 0; band < 3; band++) {
            plane rows[3] = {{0}};
            UNROLL (stack, 3) {
                plane x[9], minirows[3], placed = l->placed[d][3 * band + stack];
                UNROLL (i, 9) {
                    int cell = 27 * band + box_cell(stack, i);
                    x[i] = unless_except(l->may[cell][d], l->taken[cell], placed);
                    l->may[cell][d] = x[i];
                }
                UNROLL (i, 3) {
                    rows[i] |= minirows[i] = any_of(x[3 * i], x[3 * i + 1], x[3 * i + 2]);
                    columns[3 * stack + i] |= any_of(x[i], x[i + 3], x[i + 6]);
                }
                alive &= any_of(minirows[0], minirows[1], minirows[2]);
            }
            alive &= all_of(rows[0], rows[1], rows[2]);
        }
        UNROLL (i, 9)
            alive &= columns[i];
    }
    l->dead = ~alive;
}

#endif
