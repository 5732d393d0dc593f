#include "tools/dig/result.h"

#include <limits.h>

/* Roughly how many descents cost as much as rating a puzzle this far. Nested chains lie above
 * 9.5. */
static int effort_to_rate(int tenths)
{
    static const struct {
        int below, effort;
    } steps[] = {{26, 3}, {62, 10}, {75, 60}, {90, 300}, {96, 2000}, {INT_MAX, 20000}};
    size_t i = 0;
    while (tenths >= steps[i].below)
        i++;
    return steps[i].effort;
}

struct dig_result assess_result(const struct dig_goal *goal, const struct dig_job *job,
                                const struct descent *descent, int margin)
{
    struct dig_result result = {.clues = descent->clues, .effort = 1};
    if (job->target != MINIMAL)
        result.surplus = count_cells(result.clues) - job->target;
    if (result.surplus > 0 || !goal->has_difficulty)
        return result;

    struct rating rating = logic_rate_for(&descent->puzzle, goal->difficulty, margin);
    result.miss = difficulty_miss(goal->difficulty, rating);

    /* The cost goes by where the rater stopped, which is no higher than its ceiling. */
    int ceiling = difficulty_ceiling(goal->difficulty, margin);
    result.effort += effort_to_rate(rating.tenths < ceiling ? rating.tenths : ceiling);
    return result;
}
