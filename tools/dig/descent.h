/* descent.h: try each clue of a puzzle once, in random order, and take out those that can go.
 *
 * With a symmetry, read "orbit" for "clue". A descent may ask about several clues at once: one
 * that is needed stays so, and one that is spare stays so until another goes. It ends on the same
 * puzzle however many it asks. */
#ifndef DIG_DESCENT_H
#define DIG_DESCENT_H

#include "tools/dig/site.h"
#include "tools/dig/swaps.h"
#include "tools/dig/witness.h"
#include "tools/search/search.h"

struct descent {
    struct board puzzle;
    cells clues;
    int surplus; /* clues above the target */

    const struct board *grid;
    const struct pattern *pattern;
    struct witnesses *witnesses; /* one for each cell; may be null */
    bool is_counted, has_swaps;

    cells origin;        /* the move's puzzle, which has one solution */
    cells needed, spare; /* what the answers say of the clues ahead */
    int unanswered;
    int axis_ahead; /* clues of the axis that are still to be tried */
    int next, old, count;
    uint8_t order[CELLS]; /* the first `old` of them are the origin's */
    struct swaps swaps;
};

void descent_begin(struct descent *descent, const struct pattern *pattern, const struct board *grid,
                   struct witnesses *witnesses, struct move move);

/* Goes on as far as is possible without the search. Returns whether the descent has ended. */
bool descent_advance(struct descent *descent);

/* Starts one task, and more up to `width`. The search must have room. A task's tag is `tag`
 * plus a number below DESCENT_TAGS. */
enum { DESCENT_TAGS = 128 };
void descent_ask(struct descent *descent, struct search *search, size_t tag, int width);

/* Takes in an answer. Returns whether all have come, so that the descent can advance. */
bool descent_hear(struct descent *descent, const struct search_answer *answer);

#endif
