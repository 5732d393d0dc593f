/* round.kernel.c: one round of deductions on a vector's worth of nodes. */
#include "tools/search/convert.h"
#include "tools/search/guess.h"

/* More passes waste time on lanes that have stalled; fewer spend it on transposing. */
enum { PASSES = 4 };

/* Adds those of a plane's first `count` lanes that are set to `set`, from bit `first` on. Lane i
 * of group g is bit g of the plane's byte i. */
static void add_lanes(uint64_t *set, size_t first, size_t count, plane x)
{
    for (size_t lane = 0; lane < count; lane += GROUP) {
        uint64_t bits = top_bits((bytes)(x << (7 - lane / GROUP)));
        if (count - lane < GROUP)
            bits &= (UINT64_C(1) << (count - lane)) - 1;
        set[(first + lane) / 64] |= bits << (first + lane) % 64;
    }
}

/* Takes the lanes of one vector, from `first` on, through the round. */
static void deduce_vector(struct round *round, struct node *pool, size_t first)
{
    uint8_t *nodes[LANES], filler[NODE_BYTES] = {0};
    size_t count = round->count - first < LANES ? round->count - first : LANES;
    size_t groups = (count + GROUP - 1) / GROUP;
    for (size_t i = 0; i < count; i++)
        nodes[i] = (uint8_t *)&pool[round->id[first + i]];
    for (size_t i = count; i < groups * GROUP; i++)
        nodes[i] = filler;

    struct lanes l;
    slice_nodes(l.may, nodes, groups);
    memset(l.open, 0, sizeof l - offsetof(struct lanes, open));
    struct progress progress = find_open_cells(&l);
    for (int pass = 0; pass < PASSES && !plane_is_empty(progress.open & ~l.dead); pass++) {
        narrow_digits(&l);
        progress = find_open_cells(&l);
    }
    settle(&l);

    plane unfinished = progress.open & ~l.dead;
    const plane outcomes[] = {[ADVANCED] = unfinished & progress.moved,
                              [STALLED] = unfinished & ~progress.moved,
                              [SOLVED] = ~progress.open & ~l.dead,
                              [DEAD] = l.dead};
    for (size_t outcome = 0; outcome < OUTCOMES; outcome++)
        add_lanes(round->with_outcome[outcome], first, count, outcomes[outcome]);
    if (!plane_is_empty(outcomes[STALLED])) {
        plane cells[8] = {{0}};
        choose_guess_cells(&l, cells);
        transpose_bits(cells);
        memcpy(&round->guess_cell[first], cells, sizeof cells);
    }
    join_nodes(nodes, groups, l.may);
}

static void deduce(struct round *round, struct node *pool)
{
#ifdef __AVX512F__
    if (round->count <= LANES / 2) { /* half the vector takes little over half the time */
        round_kernel_avx2.deduce(round, pool);
        return;
    }
#endif
    memset(round->with_outcome, 0, sizeof round->with_outcome);
    for (size_t first = 0; first < round->count; first += LANES)
        deduce_vector(round, pool, first);
}

const struct round_kernel KERNEL_NAME(round_kernel) = {from_board, to_board, deduce};
