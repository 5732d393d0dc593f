/* finds.h: a hunt's finds, kept distinct and unrelated.
 *
 * From random starts, each family gives one find. The user's own starts may be few, so their
 * families go on; a find must then be more than a move away from the recent ones. */
#ifndef FINDS_H
#define FINDS_H

#include "common/buffer.h"
#include "tools/hunt/hunt.h"
#include "tools/symmetry/symmetry.h"

enum { RECENT_FINDS = 256 };

struct finds {
    struct board_set *claimed; /* the minlexes that cannot be finds any more */
    bool keeps_families;
    struct board recent[RECENT_FINDS]; /* a ring */
    uint64_t count;

    /* Of this round. */
    struct buffer puzzles, ended_families;
};

void finds_init(struct finds *finds, const struct hunt_goal *goal);
void finds_free(struct finds *finds);
void finds_start_round(struct finds *finds);

/* The key of a puzzle in a set of minlexes. */
struct set_entry minlex_key(const struct board *puzzle);

/* True only the first time for each key, and never for one of the goal's own puzzles. */
bool finds_claim(struct finds *finds, struct set_entry key);

/* Whether the puzzle's family has ended in this round, or the puzzle is next to a recent find. */
bool finds_have_relative(const struct finds *finds, const struct board *puzzle, uint64_t family);

void finds_add(struct finds *finds, const struct board *puzzle);

/* Does nothing where families go on. */
void finds_end_family(struct finds *finds, uint64_t family);

#endif
