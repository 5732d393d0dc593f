/* pencil.h: singles and locked candidates, on a vector's worth of boards at once. For kernels.
 *
 * The search makes the same deductions, but keeps only what it needs to reach a solution. A hunt
 * measures boards by the candidates that are left, so here each candidate has a plane of its own.
 *
 * Lane i is bit i % 8 of a plane's byte i / 8. Digits are 0 to 8. A minirow or minicolumn is the
 * three cells that a line shares with a box. */
#ifndef PENCIL_H
#define PENCIL_H

#include "tools/base/cells.h"
#include "tools/base/vector.h"

struct pencil_marks {
    plane may[CELLS][9];
    plane dead;         /* a contradiction has shown */
    plane open[CELLS];  /* the cell is not solved */
    plane taken[CELLS]; /* the cell is some digit's only place in its box */
    plane placed[9][9]; /* placed[d][box]: the digit has only one place in the box */
};

/* Of nine planes, the lanes in which at least one is set, and at least two. */
struct at_least {
    plane one, two;
};

INLINE struct at_least at_least(const plane x[9])
{
    plane one[3], two[3];
    UNROLL (i, 3) {
        one[i] = any_of(x[3 * i], x[3 * i + 1], x[3 * i + 2]);
        two[i] = two_of(x[3 * i], x[3 * i + 1], x[3 * i + 2]);
    }
    return (struct at_least){any_of(one[0], one[1], one[2]),
                             any_of(two[0], two[1], two[2]) | two_of(one[0], one[1], one[2])};
}

/* In a band, a digit takes one minirow in each row and in each box. So it can use a minirow only if
 * the other two rows can share out the other two boxes. The same goes for a stack's minicolumns. */
INLINE plane is_usable(plane minilines[3][3], int i, int j)
{
    int i1 = (i + 1) % 3, i2 = (i + 2) % 3, j1 = (j + 1) % 3, j2 = (j + 2) % 3;
    return or_both(minilines[i1][j1] & minilines[i2][j2], minilines[i1][j2], minilines[i2][j1]);
}

/* Rubs a digit out of the cells of a box that other digits have taken. If it is then the only
 * candidate of a solved cell, also rubs it out of the open cells. Sets the minirows where it
 * remains. */
INLINE void narrow_in_box(struct pencil_marks *m, int d, int band, int stack, plane minirows[3])
{
    plane x[9], claimed = {0}, placed = m->placed[d][3 * band + stack];
    UNROLL (i, 9) {
        int cell = 27 * band + box_cell(stack, i);
        x[i] = unless_except(m->may[cell][d], m->taken[cell], placed);
        claimed = or_except(claimed, x[i], m->open[cell]);
    }
    UNROLL (i, 9) {
        int cell = 27 * band + box_cell(stack, i);
        m->may[cell][d] = x[i] = unless_both(x[i], m->open[cell], claimed);
    }
    UNROLL (row, 3)
        minirows[row] = any_of(x[3 * row], x[3 * row + 1], x[3 * row + 2]);
}

/* A digit keeps to the minirows and minicolumns that it can use, and takes its place in a box if
 * only one is left. */
INLINE void narrow_in_stack(struct pencil_marks *m, int d, int stack, plane usable_rows[9][3])
{
    plane minicolumns[3][3], dead = m->dead;
    UNROLL (band, 3) {
        const plane *usable = usable_rows[3 * band + stack];
        UNROLL (column, 3) {
            int top = 27 * band + 3 * stack + column;
            plane x = or_both(m->may[top][d] & usable[0], m->may[top + 9][d], usable[1]);
            minicolumns[band][column] = or_both(x, m->may[top + 18][d], usable[2]);
        }
    }
    UNROLL (band, 3) {
        plane x[9], usable_columns[3];
        UNROLL (column, 3)
            usable_columns[column] = is_usable(minicolumns, band, column);
        UNROLL (i, 9) {
            plane *may = &m->may[3 * stack + box_cell(3 * band, i)][d];
            *may = x[i] = all_of(*may, usable_rows[3 * band + stack][i / 3], usable_columns[i % 3]);
        }
        struct at_least places = at_least(x);
        plane placed = m->placed[d][3 * band + stack] = ~places.two;
        UNROLL (i, 9) {
            plane *taken = &m->taken[3 * stack + box_cell(3 * band, i)];
            *taken = or_both(*taken, x[i], placed);
        }
        dead |= ~places.one;
    }
    m->dead = dead;
}

/* A cell is solved if it is taken or has one candidate. With none, the lane is dead. */
static void mark_open_cells(struct pencil_marks *m)
{
    plane alive = ~m->dead;
    for (int cell = 0; cell < CELLS; cell++) {
        struct at_least digits = at_least(m->may[cell]);
        m->open[cell] = digits.two & ~m->taken[cell];
        alive &= digits.one;
    }
    m->dead = ~alive;
}

/* Applies singles and locked candidates to each digit in turn, `passes` times over. The caller need
 * only set `may` and `dead`, which also hold the result. */
static void apply_singles(struct pencil_marks *m, int passes)
{
    memset(m->taken, 0, sizeof m->taken);
    memset(m->placed, 0, sizeof m->placed);
    mark_open_cells(m);
    for (int pass = 0; pass < passes; pass++) {
        for (int d = 0; d < 9; d++) {
            plane usable_rows[9][3];
            for (int band = 0; band < 3; band++) {
                plane minirows[3][3];
                UNROLL (stack, 3)
                    narrow_in_box(m, d, band, stack, minirows[stack]);
                UNROLL (i, 9)
                    usable_rows[3 * band + i / 3][i % 3] = is_usable(minirows, i / 3, i % 3);
            }
            for (int stack = 0; stack < 3; stack++)
                narrow_in_stack(m, d, stack, usable_rows);
        }
        mark_open_cells(m);
    }
}

#endif
