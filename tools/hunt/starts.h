/* starts.h: the puzzles that a hunt starts from. They have the goal's pattern and clue count. */
#ifndef STARTS_H
#define STARTS_H

#include "common/buffer.h"
#include "tools/hunt/hunt.h"

/* One of a hunt's several sources of starts. It belongs to one thread at a time. */
struct start_source {
    const struct hunt_goal *goal;
    uint64_t random;
    size_t next_own, own_left; /* its share of `goal->from`, which may wrap round */
    struct annealer *annealer; /* null until it is needed; free() releases it */
};

/* Appends some puzzles with one solution, as boards, and returns the work that it took. The puzzles
 * of `goal->from` come first. */
uint64_t draw_starts(struct start_source *source, struct buffer *puzzles);

#endif
