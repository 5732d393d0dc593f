/* newcomers.h: one thread's share of the new puzzles of a round. */
#ifndef NEWCOMERS_H
#define NEWCOMERS_H

#include "tools/hunt/score.h"
#include "tools/hunt/starts.h"

enum {
    PARENTS_A_JOB = 4,
    NO_FAMILY = 0, /* a start has this until the hunt gives it a family */
};

/* A job starts as all zeros, apart from its source, and is used again in every round. */
struct newcomer_job {
    struct start_source source;
    struct board parents[PARENTS_A_JOB];
    uint64_t parent_families[PARENTS_A_JOB];
    size_t parent_count;

    struct buffer puzzles, families; /* scratch: each new board, and its family as a uint64_t */

    /* The results. */
    struct buffer newcomers;
    uint64_t work;
};

/* Lists the neighbours of the job's parents, or draws starts if it has none. Those that get through
 * the first stage of scoring are its newcomers. */
void make_newcomers(struct newcomer_job *job, const struct scoring *scoring, int worst_miss);

void newcomer_job_free(struct newcomer_job *job);

#endif
