/* hardness.kernel.c: trials of all a puzzle's false candidates at once, one in each lane. */
#include "tools/hunt/hardness.h"

#ifdef __AVX512F__
/* This kernel calls the AVX2 one. The trials would fill only half of a 512-bit vector, and AVX2's
 * planes take half as much of the cache. */

static int first_round(struct candidates *candidates, const struct board *solution)
{
    return hardness_kernel_avx2.first_round(candidates, solution);
}

static int measure(struct candidates *candidates, const struct board *solution, int floor,
                   uint64_t seed)
{
    return hardness_kernel_avx2.measure(candidates, solution, floor, seed);
}

#else
#include "tools/base/random.h"
#include "tools/hunt/pairs.h"

enum {
    MOST_TRIALS = 256, /* hard puzzles have under 200 false candidates; any more wait a round */
    VECTORS = MOST_TRIALS / LANES,

    SCORED_ROUNDS = 2,  /* the rounds of trials whose survivors make up a hardness */
    FEW_SURVIVORS = 60, /* trials that stall on so few do not mean a high rating */
    PAIR_SWEEPS = 2,    /* in a round, before it counts as stalled */
    DOUBLE_TRIALS = 4 * MOST_TRIALS,

    FIRST_PASSES = 4,
    PASSES_AFTER_PAIRS = 3,
    DOUBLE_TRIAL_PASSES = 8,
};

struct trials {
    int count;
    struct false_candidate {
        uint8_t cell, digit;
    } candidate[CELLS * 8];
    struct pencil_marks marks[VECTORS];
};

static plane only_lane(int lane)
{
    typedef uint8_t lane_bytes __attribute__((vector_size(PLANE_BYTES)));
    lane_bytes place;
#pragma GCC unroll 64
    for (int i = 0; i < PLANE_BYTES; i++)
        place[i] = (uint8_t)i;
    return (plane)((lane_bytes)(place == (uint8_t)(lane / 8)) & (uint8_t)(1 << lane % 8));
}

static void list_false_candidates(struct trials *trials, const struct candidates *candidates,
                                  const struct board *solution)
{
    int count = 0;
    for (int cell = 0; cell < CELLS; cell++)
        FOR_BITS (digit, candidates->of[cell] & ~digit_bit(solution->cell[cell]))
            trials->candidate[count++] = (struct false_candidate){(uint8_t)cell, (uint8_t)digit};
    trials->count = count < MOST_TRIALS ? count : MOST_TRIALS;
}

static void fill_lanes(struct trials *trials, const struct candidates *candidates)
{
    for (struct pencil_marks *marks = trials->marks; marks < trials->marks + VECTORS; marks++) {
        for (int cell = 0; cell < CELLS; cell++)
            UNROLL (d, 9)
                marks->may[cell][d] = (plane){0} - (uint64_t)(candidates->of[cell] >> d & 1);
        marks->dead = (plane){0};
    }
}

/* In one lane, rubs out the other digits of the candidate's cell. */
INLINE void assume(struct trials *trials, int lane, struct false_candidate candidate)
{
    plane *may = trials->marks[lane / LANES].may[candidate.cell];
    plane own = may[candidate.digit], other_lanes = ~only_lane(lane % LANES);
    UNROLL (d, 9)
        may[d] &= other_lanes;
    may[candidate.digit] = own;
}

static void start_trials(struct trials *trials, const struct candidates *candidates,
                         const struct board *solution)
{
    list_false_candidates(trials, candidates, solution);
    fill_lanes(trials, candidates);
    for (int i = 0; i < trials->count; i++)
        assume(trials, i, trials->candidate[i]);
}

static bool is_refuted(const struct trials *trials, int i)
{
    return ((const uint8_t *)&trials->marks[i / LANES].dead)[i % LANES / 8] >> i % 8 & 1;
}

static int count_refuted(const struct trials *trials)
{
    int count = 0;
    for (int v = 0; v < VECTORS; v++)
        count += count_lanes(trials->marks[v].dead);
    return count;
}

/* Rubs out the refuted candidates, and returns how many of those on trial survive. */
static int drop_refuted(const struct trials *trials, struct candidates *candidates)
{
    for (int i = 0; i < trials->count; i++)
        candidates->of[trials->candidate[i].cell] &=
            ~(is_refuted(trials, i) << trials->candidate[i].digit);
    return trials->count - count_refuted(trials);
}

static void follow_singles(struct trials *trials, int passes)
{
    for (int v = 0; v < VECTORS; v++)
        apply_singles(&trials->marks[v], passes);
}

static void follow_pairs(struct trials *trials)
{
    for (int v = 0; v < VECTORS; v++)
        apply_pairs(&trials->marks[v]);
    follow_singles(trials, PASSES_AFTER_PAIRS);
}

static int first_round(struct candidates *candidates, const struct board *solution)
{
    struct trials trials;
    start_trials(&trials, candidates, solution);
    follow_singles(&trials, FIRST_PASSES);
    return SCORED_ROUNDS * drop_refuted(&trials, candidates);
}

/* Assumes two of the listed candidates at a time, drawn at random. Returns how many survive. */
static int make_double_trials(struct trials *trials, const struct candidates *candidates,
                              uint64_t random)
{
    int survivors = DOUBLE_TRIALS;
    for (int done = 0; done < DOUBLE_TRIALS; done += MOST_TRIALS) {
        fill_lanes(trials, candidates);
        for (int i = 0; i < 2 * MOST_TRIALS; i++)
            assume(trials, i / 2, trials->candidate[random_below(&random, trials->count)]);
        follow_singles(trials, DOUBLE_TRIAL_PASSES);
        survivors -= count_refuted(trials);
    }
    return survivors;
}

static int measure(struct candidates *candidates, const struct board *solution, int floor,
                   uint64_t seed)
{
    struct trials trials;
    int hardness = 0;
    /* Pairs are slow, so a round that is not scored uses them only to break a stall. */
    for (int to_score = floor < HARDNESS_STALLED ? SCORED_ROUNDS : 0;; to_score -= to_score > 0) {
        start_trials(&trials, candidates, solution);
        follow_singles(&trials, FIRST_PASSES);
        for (int sweep = 0; sweep < PAIR_SWEEPS; sweep++)
            if (!count_refuted(&trials) || (to_score && sweep == 0))
                follow_pairs(&trials);
        int survivors = drop_refuted(&trials, candidates);
        hardness += to_score ? survivors : 0;
        if (survivors <= FEW_SURVIVORS && to_score <= 1)
            return hardness;
        if (survivors > FEW_SURVIVORS && survivors == trials.count)
            break;
    }
    return HARDNESS_STALLED + (HARDNESS_TOP - HARDNESS_STALLED) / DOUBLE_TRIALS *
                                  make_double_trials(&trials, candidates, seed);
}
#endif

const struct hardness_kernel KERNEL_NAME(hardness_kernel) = {first_round, measure};
