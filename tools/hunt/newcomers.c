/* newcomers.c: the moves of a hunt. They keep the goal's pattern and range of clues. */
#include "tools/hunt/newcomers.h"

#include <stdlib.h>

enum { EXPANSION_WORK = 600 };

static void add_neighbour(void *context, size_t parent, const struct board *neighbour)
{
    struct newcomer_job *job = context;
    buffer_append(&job->puzzles, neighbour, sizeof *neighbour);
    buffer_append(&job->families, &job->parent_families[parent], sizeof(uint64_t));
}

static void expand(const struct hunt_goal *goal, struct newcomer_job *job)
{
    struct move change = goal->pattern ? (struct move){2, 2, true} : (struct move){1, 1, false};
    list_neighbours(job->parents, job->parent_count, change, add_neighbour, job);
    job->work = EXPANSION_WORK * job->parent_count;

    /* A parent with more clues than the goal needs may also lose one. */
    size_t kept = 0;
    for (size_t i = 0; i < job->parent_count; i++) {
        job->parents[kept] = job->parents[i];
        job->parent_families[kept] = job->parent_families[i];
        kept += board_clues(&job->parents[i]) > goal->min_clues;
    }
    list_neighbours(job->parents, kept, (struct move){1, 0, false}, add_neighbour, job);
}

void make_newcomers(struct newcomer_job *job, const struct scoring *scoring, int worst_miss)
{
    job->puzzles.size = job->families.size = job->newcomers.size = 0;
    if (job->parent_count)
        expand(scoring->goal, job);
    else
        job->work = draw_starts(&job->source, &job->puzzles);
    size_t count = job->puzzles.size / sizeof(struct board);
    while (job->families.size < count * sizeof(uint64_t))
        buffer_append(&job->families, &(uint64_t){NO_FAMILY}, sizeof(uint64_t));
    if (count)
        job->work += admit_puzzles(scoring, worst_miss, (struct board *)job->puzzles.bytes,
                                   (uint64_t *)job->families.bytes, count, &job->newcomers);
}

void newcomer_job_free(struct newcomer_job *job)
{
    free(job->source.annealer);
    free(job->puzzles.bytes);
    free(job->families.bytes);
    free(job->newcomers.bytes);
}
