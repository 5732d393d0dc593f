/* round.kernel.c: one round of deductions on a vector's worth of nodes. */
#include "tools/search/guess.h"

/* More passes waste time on lanes that have stalled; fewer spend it on transposing. */
#ifndef PASSES
#define PASSES 4
#endif

#define EACH_CHUNK(...) {__VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__}

/* Vectors cover a board's cells from the start, and the last one ends with the padding. */
INLINE size_t vector_offset(size_t wanted)
{
    return wanted + PLANE_BYTES <= NODE_BYTES ? wanted : NODE_BYTES - PLANE_BYTES;
}

static void from_board(struct node *node, const struct board *board)
{
    static const uint8_t low_digits[] = EACH_CHUNK(255, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0);
    static const uint8_t may_be_nine[] = EACH_CHUNK(255, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0);
    uint64_t nines[2] = {0, 0};
    UNROLLED for (size_t done = 0; done < CELLS; done += PLANE_BYTES) {
        size_t at = vector_offset(done);
        bytes cells;
        memcpy(&cells, (const uint8_t *)board + at, sizeof cells);
        bytes low = look_up(low_digits, cells);
        memcpy((uint8_t *)node + at, &low, sizeof low);
        nines[done / 64] |= top_bits(look_up(may_be_nine, cells)) >> (done - at) << done % 64;
    }
    UNROLLED for (size_t i = 0; i < sizeof node->nines; i++)
        node->nines[i] = (uint8_t)(nines[i / 8] >> i % 8 * 8);
}

static void to_board(struct board *board, const struct node *solved)
{
    static const uint8_t by_low_half[] = EACH_CHUNK(0, 8, 7, 0, 6, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0);
    static const uint8_t by_high_half[] = EACH_CHUNK(9, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0);
    UNROLLED for (size_t done = 0; done < CELLS; done += PLANE_BYTES) {
        size_t at = vector_offset(done);
        bytes low;
        memcpy(&low, (const uint8_t *)solved + at, sizeof low);
        bytes cells = look_up(by_high_half, low >> 4) - look_up(by_low_half, low & 15);
        memcpy((uint8_t *)board + at, &cells, sizeof cells);
    }
}

static void deduce_vector(struct node **nodes, size_t count)
{
    struct node filler = {0};
    size_t groups = (count + GROUP - 1) / GROUP;
    for (size_t i = count; i < groups * GROUP; i++)
        nodes[i] = &filler;

    struct lanes l;
    slice_nodes(l.may, nodes, groups);
    memset(l.open, 0, sizeof l - offsetof(struct lanes, open));
    struct progress progress = find_open_cells(&l);
    for (int pass = 0; pass < PASSES && !plane_is_empty(progress.open & ~l.dead); pass++) {
        narrow_digits(&l);
        progress = find_open_cells(&l);
    }
    settle(&l);

    plane *outcome = l.may[offsetof(struct node, outcome)];
    plane *guess_cell = l.may[offsetof(struct node, guess_cell)];
    memset(outcome, 0, 2 * sizeof(sliced_byte));
    plane stalled = progress.open & ~progress.moved & ~l.dead;
    outcome[0] = l.dead | stalled;
    outcome[1] = l.dead | ~progress.open;
    if (!plane_is_empty(stalled))
        choose_guess_cells(&l, guess_cell);
    join_nodes(nodes, groups, l.may);
}

static void deduce(struct node **nodes, size_t count)
{
    for (size_t done = 0; done < count; done += LANES)
        deduce_vector(nodes + done, count - done < LANES ? count - done : LANES);
}

const struct round_kernel KERNEL_NAME(round_kernel) = {from_board, to_board, deduce};
