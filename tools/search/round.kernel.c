/* round.kernel.c: one round of deductions on a vector's worth of nodes. */
#include "tools/search/convert.h"
#include "tools/search/guess.h"

/* Points the lanes past `count`, to the end of their group, at `filler`. Returns the groups. */
static size_t fill_last_group(uint8_t **lanes, size_t count, uint8_t *filler)
{
    size_t groups = (count + GROUP - 1) / GROUP;
    for (size_t i = count; i < groups * GROUP; i++)
        lanes[i] = filler;
    return groups;
}

/* Makes passes until at most `left` lanes are unfinished, but no more than `most`. */
static struct progress make_passes(struct lanes *l, int most, int left)
{
    memset(l->open, 0, sizeof *l - offsetof(struct lanes, open));
    struct progress progress = find_open_cells(l);
    for (int pass = 0; pass < most && count_lanes(progress.open & ~l->dead) > left; pass++) {
        narrow_digits(l);
        progress = find_open_cells(l);
    }
    settle(l);
    return progress;
}

/* Takes the lanes of one vector, from `first` on, through the round. */
static void deduce_vector(struct round *round, struct node *pool, size_t first)
{
    uint8_t *nodes[LANES], filler[NODE_BYTES] = {0};
    size_t count = round->count - first < LANES ? round->count - first : LANES;
    for (size_t i = 0; i < count; i++)
        nodes[i] = (uint8_t *)&pool[round->id[first + i]];
    size_t groups = fill_last_group(nodes, count, filler);

    struct lanes l;
    slice(l.may, nodes, groups);
    spread_nines(l.may);
    struct progress progress = make_passes(&l, round->passes, 0);

    plane unfinished = progress.open & ~l.dead;
    const plane outcomes[] = {[ADVANCED] = unfinished & progress.moved,
                              [STALLED] = unfinished & ~progress.moved,
                              [SOLVED] = ~progress.open & ~l.dead,
                              [DEAD] = l.dead};
    for (size_t outcome = 0; outcome < OUTCOMES; outcome++)
        add_lanes(round->with_outcome[outcome], first, count, outcomes[outcome]);
    if (count_lanes(outcomes[STALLED])) {
        plane cells[8] = {{0}};
        choose_guess_cells(&l, cells);
        transpose_bits(cells);
        memcpy(&round->guess_cell[first], cells, sizeof cells);
    }
    gather_nines(l.may);
    join(nodes, groups, l.may);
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

/* A pass costs as much as leaving one board in EASY_SHARE to the search. */
enum { EASY_PASSES = 8, EASY_SHARE = 20 };

static void solve_easy_vector(const struct board *puzzles, struct board *solutions, size_t first,
                              size_t count, uint64_t *solved)
{
    uint8_t *boards[LANES], filler[NODE_BYTES] = {0};
    for (size_t i = 0; i < count; i++)
        boards[i] = (uint8_t *)&puzzles[first + i];
    size_t groups = fill_last_group(boards, count, filler);

    struct lanes l;
    slice(l.may, boards, groups);
    digits_to_candidates(l.may, first_lanes(count));
    struct progress progress = make_passes(&l, EASY_PASSES, (int)count / EASY_SHARE);
    add_lanes(solved, first, count, ~progress.open & ~l.dead);
    if (!solutions)
        return;
    for (size_t i = 0, at = first; i < count; i++, at++)
        boards[i] = solved[at / 64] >> at % 64 & 1 ? (uint8_t *)&solutions[at] : filler;
    candidates_to_digits(l.may);
    join(boards, groups, l.may);
}

static void solve_easy(const struct board *puzzles, size_t count, struct board *solutions,
                       uint64_t *solved)
{
    for (size_t first = 0; first < count; first += LANES)
        solve_easy_vector(puzzles, solutions, first, count - first < LANES ? count - first : LANES,
                          solved);
}

const struct round_kernel KERNEL_NAME(round_kernel) = {from_board, to_board, deduce, solve_easy};
