/* anneal.h: make puzzles with a given number or pattern of clues, by simulated annealing. */
#ifndef ANNEAL_H
#define ANNEAL_H

#include "common/buffer.h"
#include "tools/hunt/hunt.h"

/* An annealer heeds the goal's pattern, clues and puzzles to start from. What it makes depends on
 * those and on its own seed. It belongs to one thread at a time, and free() releases it. */
struct annealer *annealer_new(const struct hunt_goal *goal, uint64_t seed);

/* Goes on for a millisecond or two, appends the puzzles that it made, as boards, and returns the
 * work. Each puzzle has one solution, and comes from a start of its own. */
uint64_t anneal(struct annealer *annealer, struct buffer *puzzles);

/* The fewest solutions among the ambiguous boards that came nearest to being puzzles, counted up to
 * NEAREST_MOST_SOLUTIONS. It is 0 if there has been none. */
uint64_t annealer_fewest_solutions(const struct annealer *annealer);

#endif
