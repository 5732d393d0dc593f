/* guess.h: the cell at which each node of a round is best split. Part of round.kernel.c.
 *
 * A guess should have few answers and reach far. An open cell scores
 *
 *     the open cells of its row, plus those of its column, plus twice those of its box,
 *     plus 4 for each solved cell in its minirow or minicolumn, plus 3 if it has two candidates.
 *
 * The first cell with the top score wins, except that any cell with two or three candidates beats
 * all that have more. The weights are the small ones that gave the fewest nodes: on hard puzzles,
 * under half as many as taking the first cell with two candidates. */
#ifndef GUESS_H
#define GUESS_H

#include "tools/search/deduce.h"

/* A small number for each lane: a plane for each binary digit, lowest first. */
enum { SCORE_BITS = 6, RANK_BITS = SCORE_BITS + 1 };
struct lane_number {
    plane bit[RANK_BITS];
};

/* The sum of two numbers of `bits` bits, and a carry. */
INLINE struct lane_number add(struct lane_number x, struct lane_number y, plane carry, int bits)
{
    struct lane_number sum = {{{0}}};
    UNROLL (i, RANK_BITS) {
        if (i <= bits)
            sum.bit[i] = i < bits ? odd_of(x.bit[i], y.bit[i], carry) : carry;
        carry = two_of(x.bit[i], y.bit[i], carry);
    }
    return sum;
}

/* x + (y << shift), where x and that both fit `bits` bits. */
INLINE struct lane_number add_shifted(struct lane_number x, struct lane_number y, int shift,
                                      int bits)
{
    struct lane_number upper = {{{0}}};
    UNROLL (i, RANK_BITS - shift)
        upper.bit[i] = x.bit[i + shift];
    upper = add(upper, y, (plane){0}, bits - shift);
    UNROLL (i, RANK_BITS - shift)
        x.bit[i + shift] = upper.bit[i];
    return x;
}

INLINE struct lane_number count_three(plane a, plane b, plane c)
{
    return (struct lane_number){{odd_of(a, b, c), two_of(a, b, c)}};
}

/* The sum of three numbers up to 3. */
INLINE struct lane_number add_three(struct lane_number a, struct lane_number b,
                                    struct lane_number c)
{
    return add_shifted(count_three(a.bit[0], b.bit[0], c.bit[0]),
                       count_three(a.bit[1], b.bit[1], c.bit[1]), 1, 3);
}

INLINE plane greater(struct lane_number x, struct lane_number y)
{
    plane carry = {0}; /* out of x + ~y, which overflows exactly if x > y */
    UNROLL (i, RANK_BITS)
        carry = two_with_not(carry, x.bit[i], y.bit[i]);
    return carry;
}

/* The open cells of a box's triad. */
INLINE struct lane_number open_in_triad(const struct lanes *l, int box, int t)
{
    const plane *first = &l->open[box][t < 3 ? 3 * t : t - 3];
    int step = t < 3 ? 1 : 3;
    return count_three(first[0], first[step], first[2 * step]);
}

/* The open cells of the whole line through triad t of boxes `first`, and `step` and 2 * `step` on.
 */
INLINE struct lane_number open_in_line(const struct lanes *l, int first, int step, int t)
{
    return add_three(open_in_triad(l, first, t), open_in_triad(l, first + step, t),
                     open_in_triad(l, first + 2 * step, t));
}

/* A line's open cells, plus 4 for each solved cell of its triad in this box. That is at most 21. */
INLINE struct lane_number triad_score(const struct lanes *l, int box, int t,
                                      struct lane_number line)
{
    struct lane_number open = open_in_triad(l, box, t), solved = {{~open.bit[0], ~open.bit[1]}};
    return add_shifted(line, solved, 2, 4);
}

/* For an open cell, whose triads each score at most 15. */
INLINE struct lane_number rank_cell(const struct lanes *l, bool has_marks, int box, int i,
                                    struct lane_number row_and_box,
                                    struct lane_number row_box_and_3, struct lane_number column)
{
    struct lane_number thirds[3];
    UNROLL (k, 3) {
        plane x[3];
        UNROLL (j, 3) {
            int d = 3 * k + j;
            x[j] = l->node.may[box][i / 3][d] & l->node.may[box][3 + i % 3][d];
            x[j] = if_allowed(x[j], l, has_marks, box, i, d);
        }
        thirds[k] = count_three(x[0], x[1], x[2]);
    }
    struct lane_number ones = count_three(thirds[0].bit[0], thirds[1].bit[0], thirds[2].bit[0]);
    plane any_two = any_of(thirds[0].bit[1], thirds[1].bit[1], thirds[2].bit[1]);
    plane over_three =
        or_both(two_of(thirds[0].bit[1], thirds[1].bit[1], thirds[2].bit[1]), any_two, ones.bit[1]);
    struct lane_number rank;
    UNROLL (b, RANK_BITS)
        rank.bit[b] =
            b < 5 ? choose(ones.bit[0], row_and_box.bit[b], row_box_and_3.bit[b]) : (plane){0};
    column.bit[4] = (plane){0};
    rank = add(rank, column, (plane){0}, 5);
    rank.bit[SCORE_BITS] = ~over_three;
    return rank;
}

INLINE void rank_cells(struct lanes *l, bool has_marks, plane stalled)
{
    struct lane_number rows[3][3], columns[3][3], best = {{{0}}};
    for (int k = 0; k < 3; k++) {
        UNROLL (t, 3) {
            rows[k][t] = open_in_line(l, 3 * k, 1, t);
            columns[k][t] = open_in_line(l, k, 3, 3 + t);
        }
    }
    const plane all_or_none[2] = {{0}, ~(plane){0}};
    plane *spot = l->node.byte[offsetof(struct node, guess)];
    for (int box = 0; box < 9; box++) {
        struct lane_number in_box =
            add_three(open_in_triad(l, box, 0), open_in_triad(l, box, 1), open_in_triad(l, box, 2));
        struct lane_number column[3];
        UNROLL (t, 3)
            column[t] = triad_score(l, box, 3 + t, columns[box % 3][t]);
        plane slot[4], wins = {0};
        UNROLL (b, 4)
            slot[b] = spot[b];
        UNROLL (t, 3) {
            struct lane_number row =
                add_shifted(triad_score(l, box, t, rows[box / 3][t]), in_box, 1, 5);
            plane ones = all_or_none[1];
            struct lane_number more = add(row, (struct lane_number){{{0}, ones}}, ones, 5);
            UNROLL (j, 3) {
                int i = 3 * t + j;
                struct lane_number rank = rank_cell(l, has_marks, box, i, row, more, column[j]);
                plane better = all_of(greater(rank, best), l->open[box][i], stalled);
                UNROLL (b, RANK_BITS)
                    best.bit[b] = replace_if(best.bit[b], better, rank.bit[b]);
                UNROLL (b, 4)
                    slot[b] = i >> b & 1 ? slot[b] | better : slot[b] & ~better;
                wins |= better;
            }
        }
        UNROLL (b, 4) {
            spot[b] = slot[b];
            spot[4 + b] = replace_if(spot[4 + b], wins, all_or_none[box >> b & 1]);
        }
    }
}

static void choose_guesses(struct lanes *l, plane stalled)
{
    if (l->has_marks)
        rank_cells(l, true, stalled);
    else
        rank_cells(l, false, stalled);
}

#endif
