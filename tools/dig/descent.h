/* descent.h: try each clue of a puzzle once, in random order, and take out those that can go.
 *
 * With a symmetry, read "orbit" for "clue". A descent may ask the search about several clues at
 * once, because a needed clue stays needed, and a spare one stays spare until another goes. It ends
 * on the same puzzle however many it asks about. */
#ifndef DIG_DESCENT_H
#define DIG_DESCENT_H

#include "tools/dig/job.h"
#include "tools/dig/unavoidable.h"
#include "tools/search/search.h"

struct descent {
    cells clues;
    cells origin;        /* the move's puzzle, which has one solution */
    cells needed, spare; /* what is known of the clues ahead */

    const struct orbits *orbits;
    struct unavoidable_sets *known; /* for each cell; may be null */
    int surplus;                    /* clues above the target */
    int unanswered;
    int axis_ahead; /* clues of the axis that are still to be tried */
    int next, old, count;
    bool is_counted, has_places;
    uint8_t order[CELLS]; /* the first `old` of them are the origin's */

    struct board puzzle, grid;
    struct digit_places places;
};

void descent_begin(struct descent *descent, const struct orbits *orbits, const struct board *grid,
                   struct unavoidable_sets *known, struct dig_move move);

/* Goes on as far as is possible without the search. Returns whether the descent has ended. */
bool descent_advance(struct descent *descent);

/* Asks about the next clue, and about more up to `width`. The search must have room. A task's tag
 * is `tag` plus its cell, which is below DESCENT_TAGS. */
enum { DESCENT_TAGS = 128 };
void descent_ask(struct descent *descent, struct search *search, size_t tag, int width);

/* Takes in an answer. Returns whether all have come, so that the descent can advance. */
bool descent_hear(struct descent *descent, const struct search_answer *answer);

#endif
