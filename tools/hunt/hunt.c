/* hunt.c: the rounds of a hunt.
 *
 * A round gets new puzzles either as starts, or as the neighbours of the pool's best members. It
 * weeds and scores them, and those that miss the goal join the pool. Starts are drawn for as long
 * as they give finds by themselves. When every member has been expanded, the pool is at a dead end,
 * and the hunt starts afresh. A find takes its whole family out of the pool, so that the next is no
 * relative of it. */
#include "tools/hunt/hunt.h"

#include "tools/base/random.h"
#include "tools/hunt/anneal.h"
#include "tools/hunt/finds.h"
#include "tools/hunt/hardness.h"
#include "tools/hunt/job.h"

#include <limits.h>
#include <stdlib.h>

enum {
    /* A short hunt is quickest with few jobs a round, and a long one should have work for many
     * threads. So their number doubles whenever the work so far has grown fourfold. */
    FIRST_JOBS = 4,
    MOST_JOBS = 16,
    FIRST_DOUBLING = 4000000,

    SCORING_JOBS = 64,
    RATING_SHARE = 6,  /* dear ratings may take one part in so many of the work */
    MOST_MET = 400000, /* puzzles that are remembered for weeding */

    /* Work is in the units of score.h. */
    PATIENCE = 1000000,
    USUAL_WORK = 20000000,
    CLOSE_MISS = 10,   /* a climb by hardness that has come within so many tenths */
    CLOSE_FACTOR = 10, /* gets this many times the usual work */
};

/* Rates a member of the pool that was scored by its hardness. */
struct rating_job {
    struct member member;
    struct rating rating;
    uint64_t work;
};

/* The part of the hunt since it last started afresh or made a find. */
struct climb {
    uint64_t start, last_gain; /* both in terms of the hunt's work so far */
    int least_miss;            /* by a true rating */
    int hardness;              /* the most so far, up to the first stall */
};

struct hunt {
    const struct hunt_goal *goal;
    parallel_for *run;
    struct scoring scoring;
    struct finds finds;

    struct member_pool pool;
    struct climb climb;
    struct board_set *met; /* since the hunt started afresh */
    size_t met_count;
    uint64_t serial, random;
    bool starts_are_due;

    struct hunt_job jobs[MOST_JOBS];
    struct rating_job ratings[MOST_JOBS];
    size_t width; /* the most jobs of each kind in a round */
    size_t job_count, rating_count;
    struct newcomer **unmet; /* the round's newcomers that the weeding has left */
    size_t unmet_count;
    uint64_t scoring_work[SCORING_JOBS];

    uint64_t work, rating_work, work_at_last_find;
    struct hunt_nearest nearest;
    int nearest_miss;
};

bool find_empty_twin_lines(const struct board *pattern, int lines[2])
{
    bool has_clue[18] = {0};
    for (int cell = 0; cell < CELLS; cell++)
        if (pattern->cell[cell])
            has_clue[cell / 9] = has_clue[9 + cell % 9] = true;
    for (lines[0] = 0; lines[0] < 18; lines[0]++)
        for (lines[1] = lines[0] + 1; lines[1] % 3; lines[1]++)
            if (!has_clue[lines[0]] && !has_clue[lines[1]])
                return true;
    return false;
}

static void forget_met(struct hunt *hunt)
{
    board_set_free(hunt->met);
    hunt->met = board_set_new();
    hunt->met_count = 0;
}

static void begin_climb(struct hunt *hunt)
{
    hunt->climb = (struct climb){hunt->work, hunt->work, INT_MAX, 0};
}

struct hunt *hunt_new(const struct hunt_goal *goal, parallel_for *run)
{
    geometry_prepare();
    struct hunt *hunt = allocate(1, sizeof *hunt);
    hunt->goal = goal;
    hunt->run = run;
    hunt->scoring = scoring_for(goal);
    hunt->met = board_set_new();
    hunt->width = FIRST_JOBS;
    finds_init(&hunt->finds, goal);
    pool_empty(&hunt->pool);
    hunt->random = goal->seed;
    for (size_t i = 0; i < MOST_JOBS; i++)
        hunt->jobs[i].source =
            (struct start_source){.goal = goal, .random = random_word(&hunt->random)};
    size_t next_own = goal->from_count ? random_word(&hunt->random) % goal->from_count : 0;
    for (size_t i = 0; i < FIRST_JOBS; i++) {
        hunt->jobs[i].source.next_own = next_own;
        next_own += hunt->jobs[i].source.own_left = (goal->from_count + i) / FIRST_JOBS;
    }
    begin_climb(hunt);
    return hunt;
}

void hunt_free(struct hunt *hunt)
{
    for (size_t i = 0; i < MOST_JOBS; i++)
        free_job(&hunt->jobs[i]);
    free(hunt->unmet);
    board_set_free(hunt->met);
    finds_free(&hunt->finds);
    free(hunt);
}

/* Planning a round. */

/* A score can lead on and on while the ratings stay as they are. A climb that took long to reach
 * its best gets as long again to better it. The user's own starts are never given up. */
static bool is_stagnant(const struct hunt *hunt)
{
    uint64_t patience = hunt->climb.last_gain - hunt->climb.start + PATIENCE;
    return !hunt->goal->from_count && hunt->work - hunt->climb.last_gain > patience;
}

/* Deals the best members that have not been expanded among the jobs, and counts those jobs. */
static void plan_expansions(struct hunt *hunt)
{
    struct member *members = hunt->pool.members;
    for (size_t i = 0, next = 0; i < hunt->pool.count; i++) {
        struct hunt_job *job = &hunt->jobs[next];
        if (members[i].is_expanded || job->parent_count == PARENTS_A_JOB)
            continue;
        members[i].is_expanded = true;
        hunt->job_count += job->parent_count == 0;
        job->parents[job->parent_count] = members[i].puzzle;
        job->parent_families[job->parent_count++] = members[i].family;
        next = next + 1 < hunt->width ? next + 1 : 0;
    }
}

static void plan_ratings(struct hunt *hunt)
{
    hunt->rating_count = 0;
    if (!hunt->scoring.by_hardness || hunt->rating_work > hunt->work / RATING_SHARE)
        return;
    struct member *members = hunt->pool.members;
    for (size_t i = 0; i < hunt->pool.count && hunt->rating_count < hunt->width / 2; i++) {
        if (members[i].is_rated || members[i].spare_clues)
            continue;
        members[i].is_rated = true;
        if (!finds_have_relative(&hunt->finds, &members[i].puzzle, members[i].family) &&
            finds_claim(&hunt->finds, minlex_key(&members[i].puzzle)))
            hunt->ratings[hunt->rating_count++].member = members[i];
    }
}

/* A round with no parents to expand draws starts, but first lets the old pool's ratings end. */
static void plan_round(struct hunt *hunt)
{
    uint64_t doublings = hunt->width / FIRST_JOBS;
    if (hunt->width < MOST_JOBS && hunt->work >= FIRST_DOUBLING * doublings * doublings)
        hunt->width *= 2;
    for (size_t i = 0; i < hunt->width; i++)
        hunt->jobs[i].parent_count = 0;
    plan_ratings(hunt);
    if (!hunt->starts_are_due) {
        hunt->job_count = 0;
        if (!is_stagnant(hunt))
            plan_expansions(hunt);
        if (hunt->job_count || hunt->rating_count)
            return;
        pool_empty(&hunt->pool);
        forget_met(hunt);
        begin_climb(hunt);
    }
    hunt->job_count = hunt->width;
}

/* What the threads do. They only read the hunt, apart from their own jobs. */

static void do_job(void *context, size_t i)
{
    struct hunt *hunt = context;
    if (i < hunt->rating_count) { /* these take longest, so they go first */
        struct rating_job *job = &hunt->ratings[i];
        job->work = rate_puzzle(hunt->goal, &job->member.puzzle, &job->rating);
    } else {
        run_job(&hunt->jobs[i - hunt->rating_count], &hunt->scoring, hunt->pool.worst_miss);
    }
}

static void finish_scores(void *context, size_t job)
{
    struct hunt *hunt = context;
    uint64_t work = 0;
    for (size_t i = job; i < hunt->unmet_count; i += SCORING_JOBS)
        work += finish_score(&hunt->scoring, hunt->pool.worst_miss, hunt->unmet[i]);
    hunt->scoring_work[job] = work;
}

/* Taking in the results. */

static void note_nearest(struct hunt *hunt, struct hunt_nearest nearest, int miss)
{
    if (nearest.kind > hunt->nearest.kind ||
        (nearest.kind == hunt->nearest.kind && miss < hunt->nearest_miss)) {
        hunt->nearest = nearest;
        hunt->nearest_miss = miss;
    }
}

static void note_missed(struct hunt *hunt, const struct member *member, struct rating rating,
                        int miss)
{
    if (miss < hunt->climb.least_miss) {
        hunt->climb.least_miss = miss;
        hunt->climb.last_gain = hunt->work;
    }
    note_nearest(hunt,
                 (struct hunt_nearest){miss ? NEAREST_PUZZLE : NEAREST_REPEAT, .rating = rating,
                                       .spare_clues = member->spare_clues},
                 miss);
}

static void take_ratings(struct hunt *hunt)
{
    for (struct rating_job *job = hunt->ratings; job < hunt->ratings + hunt->rating_count; job++) {
        hunt->work += job->work;
        hunt->rating_work += job->work;
        int miss = miss_by_rating(hunt->goal, job->rating, 0);
        if (miss) {
            note_missed(hunt, &job->member, job->rating, miss);
            correct_aim(&hunt->scoring, job->member.hardness, job->rating);
        } else if (!finds_have_relative(&hunt->finds, &job->member.puzzle, job->member.family)) {
            finds_add(&hunt->finds, &job->member.puzzle);
            finds_end_family(&hunt->finds, job->member.family);
        }
    }
    for (size_t i = 0; hunt->rating_count && i < hunt->pool.count; i++)
        hunt->pool.members[i].miss = miss_by_hardness(&hunt->scoring, &hunt->pool.members[i]);
}

/* Lists the newcomers that the hunt has not met, in random order. */
static void weed(struct hunt *hunt)
{
    if (hunt->met_count > MOST_MET)
        forget_met(hunt);
    hunt->unmet_count = 0;
    for (struct hunt_job *job = hunt->jobs; job < hunt->jobs + hunt->job_count; job++) {
        hunt->work += job->work;
        size_t count = job->newcomers.size / sizeof(struct newcomer);
        hunt->unmet =
            reallocate(hunt->unmet, hunt->unmet_count + count + 1, sizeof(struct newcomer *));
        for (size_t i = 0; i < count; i++) {
            struct newcomer *newcomer = (struct newcomer *)job->newcomers.bytes + i;
            uint64_t earlier;
            board_set_add(hunt->met, &newcomer->key, 1, &earlier);
            if (earlier)
                continue;
            hunt->met_count++;
            size_t place = (size_t)random_below(&hunt->random, (int)hunt->unmet_count + 1);
            hunt->unmet[hunt->unmet_count] = newcomer;
            hunt->unmet[hunt->unmet_count++] = hunt->unmet[place];
            hunt->unmet[place] = newcomer;
        }
    }
}

static void take_newcomer(struct hunt *hunt, struct newcomer *newcomer)
{
    struct member *member = &newcomer->member;
    member->serial = ++hunt->serial;
    bool is_start = member->family == NO_FAMILY;
    if (is_start)
        member->family = member->serial;
    if (member->is_rated && !member->miss &&
        !finds_have_relative(&hunt->finds, &member->puzzle, member->family) &&
        finds_claim(&hunt->finds, newcomer->key)) {
        finds_add(&hunt->finds, &member->puzzle);
        if (!is_start)
            finds_end_family(&hunt->finds, member->family);
        return;
    }
    if (member->is_rated)
        note_missed(hunt, member, newcomer->rating, member->miss);
    if (member->hardness > hunt->climb.hardness && hunt->climb.hardness < HARDNESS_STALLED) {
        hunt->climb.hardness = member->hardness;
        hunt->climb.last_gain = hunt->work;
    }
    pool_add(&hunt->pool, member);
}

static void note_annealers(struct hunt *hunt)
{
    for (size_t i = 0; i < hunt->width; i++) {
        const struct annealer *annealer = hunt->jobs[i].source.annealer;
        uint64_t solutions = annealer ? annealer_fewest_solutions(annealer) : 0;
        if (solutions)
            note_nearest(hunt, (struct hunt_nearest){NEAREST_AMBIGUOUS, .solutions = solutions},
                         (int)solutions);
    }
}

size_t hunt_round(struct hunt *hunt, const struct board **finds)
{
    finds_start_round(&hunt->finds);
    plan_round(hunt);
    hunt->run(hunt->rating_count + hunt->job_count, do_job, hunt);
    take_ratings(hunt);
    weed(hunt);

    size_t jobs = hunt->unmet_count < SCORING_JOBS ? hunt->unmet_count : SCORING_JOBS;
    hunt->run(jobs, finish_scores, hunt);
    for (size_t i = 0; i < jobs; i++)
        hunt->work += hunt->scoring_work[i];
    for (size_t i = 0; i < hunt->unmet_count; i++)
        take_newcomer(hunt, hunt->unmet[i]);
    const uint64_t *ended = (const uint64_t *)hunt->finds.ended_families.bytes;
    for (size_t i = 0; i < hunt->finds.ended_families.size / sizeof *ended; i++)
        pool_drop_family(&hunt->pool, ended[i]);
    pool_sort(&hunt->pool);
    note_annealers(hunt);

    *finds = (const struct board *)hunt->finds.puzzles.bytes;
    size_t count = hunt->finds.puzzles.size / sizeof **finds;
    hunt->starts_are_due = count > 0;
    if (count) {
        hunt->work_at_last_find = hunt->work;
        begin_climb(hunt);
        hunt->nearest.kind = NEAREST_NOTHING;
    }
    return count;
}

bool hunt_is_over(const struct hunt *hunt)
{
    bool is_close = hunt->scoring.by_hardness && hunt->nearest.kind == NEAREST_PUZZLE &&
                    hunt->nearest_miss <= CLOSE_MISS;
    uint64_t usual = USUAL_WORK * (uint64_t)(is_close ? CLOSE_FACTOR : 1);
    return hunt->work - hunt->work_at_last_find >= usual / USUAL_EFFORT * hunt->goal->effort;
}

const struct hunt_nearest *hunt_nearest(const struct hunt *hunt)
{
    return &hunt->nearest;
}
