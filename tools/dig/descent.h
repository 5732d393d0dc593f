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
    cells needed, spare; /* the untried clues that are known to be needed, or to be spare */

    const struct orbits *orbits;
    struct unavoidable_sets *known; /* for each cell; may be null */
    int surplus;                    /* clues above the target */
    int unanswered;                 /* questions that the search still has */
    int axis_ahead;                 /* clues of the axis that are still to be tried */
    bool is_counted;                /* the target is not MINIMAL */
    bool has_places;                /* `places` is filled in */

    /* The `count` clues, in the order in which they are tried. The first `old` are the origin's,
     * and those before `next` have been tried. */
    int next, old, count;
    uint8_t order[CELLS];

    struct board puzzle, grid;
    struct digit_places places;
};

void descent_begin(struct descent *descent, const struct orbits *orbits, const struct board *grid,
                   struct unavoidable_sets *known, struct dig_move move);

/* Goes on as far as is possible without the search. Returns whether the descent has ended. */
bool descent_advance(struct descent *descent);

/* Asks the search about the next clue, and about later ones until `width` questions are open. The
 * search must have room. Each task is tagged with `tag` plus its cell, so `tag` must be a multiple
 * of DESCENT_TAGS. */
enum { DESCENT_TAGS = 128 };
void descent_ask(struct descent *descent, struct search *search, size_t tag, int width);

/* Takes in an answer. Returns whether all have come, so that the descent can advance. */
bool descent_take_answer(struct descent *descent, const struct search_answer *answer);

#endif
