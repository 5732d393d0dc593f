/* pairs.h: naked pairs, hidden pairs and X-wings, on a vector's worth of boards. For kernels. */
#ifndef PAIRS_H
#define PAIRS_H

#include "tools/hunt/pencil.h"

/* Takes a 9x9 table of candidates in which each row and each column must use exactly one. If two
 * rows have only the same two columns, no other row can have those. */
INLINE void apply_pairs_in(struct pencil_marks *m, plane *entry[9][9], bool transposed)
{
    plane x[9][9], has_two[9], paired[9] = {{0}}, dead = m->dead;
    for (int row = 0; row < 9; row++) {
        plane one = {0}, two = {0}, three = {0};
        UNROLL (column, 9) {
            x[row][column] = transposed ? *entry[column][row] : *entry[row][column];
            three = or_both(three, two, x[row][column]);
            two = or_both(two, one, x[row][column]);
            one |= x[row][column];
        }
        has_two[row] = two & ~three;
    }
    for (int row = 1; row < 9; row++) {
        for (int other = 0; other < row; other++) {
            plane same = has_two[row] & has_two[other];
            UNROLL (column, 9)
                same = unless_except(same, x[row][column], x[other][column]);
            dead = or_both(dead, same, paired[other]); /* three rows cannot share two columns */
            paired[row] |= same;
            paired[other] |= same;
        }
    }
    for (int column = 0; column < 9; column++) {
        plane used = {0};
        UNROLL (row, 9)
            used = or_both(used, paired[row], x[row][column]);
        UNROLL (row, 9)
            *(transposed ? entry[column][row] : entry[row][column]) =
                unless_except(x[row][column], used, paired[row]);
    }
    m->dead = dead;
}

/* The table of a house's cells against its digits gives naked pairs, and its transpose gives hidden
 * pairs. The table of a digit's rows against its columns gives X-wings, either way round. */
static void apply_pairs(struct pencil_marks *m)
{
    for (int table = 0; table < HOUSES + 9; table++) {
        plane *entry[9][9];
        for (int i = 0; i < 9; i++)
            UNROLL (j, 9)
                entry[i][j] = table < HOUSES ? &m->may[geometry.cell_at[table][i]][j]
                                             : &m->may[9 * i + j][table - HOUSES];
        apply_pairs_in(m, entry, false);
        apply_pairs_in(m, entry, true);
    }
}

#endif
