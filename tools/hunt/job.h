/* job.h: one thread's share of the new puzzles of a round. */
#ifndef JOB_H
#define JOB_H

#include "tools/hunt/score.h"
#include "tools/hunt/starts.h"

enum { PARENTS_A_JOB = 4, NO_FAMILY = 0 /* that of a start, until the hunt gives it one */ };

/* It starts as all zeros, apart from its source, and is used again in every round. */
struct hunt_job {
    struct start_source source;
    struct board parents[PARENTS_A_JOB];
    uint64_t parent_families[PARENTS_A_JOB];
    size_t parent_count;

    struct buffer puzzles, families;

    /* The results. */
    struct buffer newcomers;
    uint64_t work;
};

/* Lists the neighbours of the job's parents, or draws starts if it has none. Those that get through
 * the first stage of scoring are its newcomers. */
void run_job(struct hunt_job *job, const struct scoring *scoring, int worst_miss);

void free_job(struct hunt_job *job);

#endif
