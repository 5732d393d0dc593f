/* surplus.kernel.c: the surplus of sliced boards, a vector's worth at a time. */
#include "tools/hunt/surplus.h"

#include "tools/hunt/pencil.h"

/* Gives each lane its surplus: the candidates beyond one in each open cell. */
static void count_surplus(const struct pencil_marks *m, uint16_t surplus[LANES])
{
    enum { SUM_BITS = 10 };
    plane sum[SUM_BITS] = {{0}}; /* a plane for each binary digit */
    for (int cell = 0; cell < CELLS; cell++) {
        plane extra[9], seen = {0};
        UNROLL (d, 9) {
            extra[d] = all_of(m->may[cell][d], seen, m->open[cell]);
            seen |= m->may[cell][d];
        }
        /* Carry-save adders take the eight planes two at a time, and leave one carry of eight. */
        plane *carries = extra + 1;
        UNROLL (bit, 3) {
            UNROLL (i, 4 >> bit) {
                plane a = carries[2 * i], b = carries[2 * i + 1];
                carries[i] = two_of(sum[bit], a, b);
                sum[bit] = odd_of(sum[bit], a, b);
            }
        }
        plane carry = carries[0];
        UNROLL (i, SUM_BITS - 3) {
            plane next = sum[3 + i] & carry;
            sum[3 + i] ^= carry;
            carry = next;
        }
    }
    /* The lanes that have the same bit of each byte get their sums as a low and a high byte. A dead
     * lane gets 255 in both, which makes DEAD_BOARD. */
    for (int bit = 0; bit < 8; bit++) {
        const uint64_t ones = 0x0101010101010101;
        plane dead = m->dead >> bit & ones, halves[2];
        halves[0] = halves[1] = (dead << 8) - dead;
        UNROLL (i, SUM_BITS)
            halves[i / 8] |= (sum[i] >> bit & ones) << i % 8;
        const uint8_t *low = (const uint8_t *)&halves[0], *high = (const uint8_t *)&halves[1];
        for (int i = 0; i < PLANE_BYTES; i++)
            surplus[8 * i + bit] = (uint16_t)(low[i] | high[i] << 8);
    }
}

void KERNEL_NAME(measure_surplus)(const struct sliced_boards *boards, int passes,
                                  uint16_t surplus[SLICED_BOARDS])
{
    struct pencil_marks marks;
    for (int first = 0; first < SLICED_BOARDS; first += LANES) {
        for (int cell = 0; cell < CELLS; cell++) {
            plane clue[9];
            UNROLL (d, 9)
                memcpy(&clue[d], &boards->clue[cell][d][first / 8], sizeof(plane));
            plane filled = at_least(clue).one;
            UNROLL (d, 9)
                marks.may[cell][d] = clue[d] | ~filled;
        }
        marks.dead = (plane){0};
        apply_singles(&marks, passes);
        count_surplus(&marks, surplus + first);
    }
}
