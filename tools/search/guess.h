/* guess.h: where each node of a round is best split. Part of round.kernel.c. */
#ifndef GUESS_H
#define GUESS_H

#include "tools/search/deduce.h"

/* A small number for each lane: a plane for each binary digit, lowest first. */
enum { RANK_BITS = 7, CELL_BITS = 7 };
struct number {
    plane bit[RANK_BITS];
};

/* The sum of two numbers of `bits` bits, and a carry. */
INLINE struct number add(struct number x, struct number y, plane carry, int bits)
{
    struct number sum = {{{0}}};
    UNROLL (i, RANK_BITS) {
        if (i <= bits)
            sum.bit[i] = i < bits ? odd_of(x.bit[i], y.bit[i], carry) : carry;
        carry = two_of(x.bit[i], y.bit[i], carry);
    }
    return sum;
}

INLINE struct number count_three(plane a, plane b, plane c)
{
    return (struct number){{odd_of(a, b, c), two_of(a, b, c)}};
}

INLINE struct number count_nine(const plane *x, int stride)
{
    struct number first = count_three(x[0], x[stride], x[2 * stride]);
    struct number second = count_three(x[3 * stride], x[4 * stride], x[5 * stride]);
    struct number seven = add(first, second, x[6 * stride], 2);
    return add(seven, (struct number){{x[7 * stride]}}, x[8 * stride], 3);
}

/* The open cells that share a box with this one, but no line. */
INLINE struct number open_corners(const struct lanes *l, int row, int column)
{
    static const uint8_t next[9] = {1, 2, 0, 4, 5, 3, 7, 8, 6};
    const plane *upper = &l->open[9 * next[row]], *lower = &l->open[9 * next[next[row]]];
    int left = next[column], right = next[left];
    struct number three = count_three(upper[left], upper[right], lower[left]);
    return add(three, (struct number){{{0}}}, lower[right], 2);
}

INLINE plane greater(struct number x, struct number y)
{
    plane carry = {0}; /* out of x + ~y, which overflows exactly if x > y */
    UNROLL (i, RANK_BITS)
        carry = two_with_not(x.bit[i], carry, y.bit[i]);
    return carry;
}

/* A guess should have few answers and reach far. So rank the open cells: two candidates, then
 * three, then more; among equals, by the open cells in the row and column, plus twice those in
 * the box's other corners. On hard puzzles that halves the guesses of "the first pair". */
static void choose_guess_cells(const struct lanes *l, plane cell_bits[CELL_BITS])
{
    struct number columns[9], best = {{{0}}};
    plane chosen[CELL_BITS] = {{0}};
    const plane all_or_none[2] = {{0}, ~(plane){0}};
    for (int column = 0; column < 9; column++)
        columns[column] = count_nine(&l->open[column], 9);
    for (int row = 0; row < 9; row++) {
        struct number in_row = count_nine(&l->open[9 * row], 1);
        for (int column = 0; column < 9; column++) {
            int cell = 9 * row + column;
            struct number lines = add(in_row, columns[column], (plane){0}, 4);
            struct number half = {{lines.bit[1], lines.bit[2], lines.bit[3], lines.bit[4]}};
            half = add(half, open_corners(l, row, column), (plane){0}, 4);
            struct number digits = count_nine(l->may[cell], 1);
            struct number rank = {{lines.bit[0], half.bit[0], half.bit[1], half.bit[2], half.bit[3],
                                   digits.bit[1] & ~(digits.bit[0] | digits.bit[2]),
                                   digits.bit[1] & ~digits.bit[2]}};
            plane better = greater(rank, best) & l->open[cell];
            UNROLL (i, RANK_BITS)
                best.bit[i] = choose(better, rank.bit[i], best.bit[i]);
            UNROLL (i, CELL_BITS)
                chosen[i] = choose(better, all_or_none[cell >> i & 1], chosen[i]);
        }
    }
    memcpy(cell_bits, chosen, sizeof chosen);
}

#endif
