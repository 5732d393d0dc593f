/* score.h: how far a puzzle of the right shape is from the rest of the goal.
 *
 * A newcomer is scored in two stages, and the hunt weeds out between them the puzzles that it has
 * met before. Any thread may do either stage. Both return their work, in units of about a
 * microsecond on a fast core, which are counted and never measured. */
#ifndef SCORE_H
#define SCORE_H

#include "common/buffer.h"
#include "tools/hunt/candidates.h"
#include "tools/hunt/hunt.h"
#include "tools/hunt/pool.h"
#include "tools/symmetry/symmetry.h"

struct scoring {
    const struct hunt_goal *goal;
    bool by_hardness; /* the ratings wanted are too dear to work out for every puzzle */
    int aim;          /* then the hardness that is likeliest to have them */
};

struct scoring scoring_for(const struct hunt_goal *goal);

struct newcomer {
    struct member member;
    struct set_entry key; /* equal for isomorphs, and for puzzles whose trials stall alike */
    struct rating rating; /* if the member is rated */
    struct board solution;
    struct candidates after_trials;
};

/* Appends a newcomer for each puzzle that may yet miss by less than `worst_miss`. */
uint64_t admit_puzzles(const struct scoring *scoring, int worst_miss, const struct board *puzzles,
                       const uint64_t *families, size_t count, struct buffer *newcomers);

/* Sets the member's miss. If it is rated and that is 0, it meets the goal. */
uint64_t finish_score(const struct scoring *scoring, int worst_miss, struct newcomer *newcomer);

/* Rates a puzzle as far as the goal needs. */
uint64_t rate_puzzle(const struct hunt_goal *goal, const struct board *puzzle,
                     struct rating *rating);

/* The miss of a puzzle with this rating. */
int miss_by_rating(const struct hunt_goal *goal, struct rating rating, int spare_clues);

/* The rest is for scoring by hardness. */

int miss_by_hardness(const struct scoring *scoring, const struct member *member);

/* Moves the aim away from a hardness whose rating was not the one wanted. */
void correct_aim(struct scoring *scoring, int hardness, struct rating rating);

#endif
