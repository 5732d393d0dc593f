/* dig.h: take clues out of boards, so that each keeps exactly one solution.
 *
 * A board goes through up to three stages, and leaves as soon as it meets its goal:
 *
 *     scatter   the first 40 holes of a full grid, all at once and with no search
 *     descent   one clue after another, in random order, for as long as any can go
 *     walk      more descents, each from a good earlier result with a few clues put back
 *
 * Invariant: a result depends on the goal, the board's cells and its position, and on nothing else.
 * The search is asked only whether a clue can go, which has one right answer. So the order and the
 * number of the questions may follow the load, and never show in the result. */
#ifndef DIG_H
#define DIG_H

#include "common/board.h"
#include "tools/logic/logic.h"

#include <stdbool.h>
#include <stddef.h>

enum { MOST_HOLES = CELLS - FEWEST_CLUES };

enum symmetry { ROTATE, ROTATE4, MIRROR, FLIP, DIAGONAL, NO_SYMMETRY };

struct dig_goal {
    bool has_count; /* if not, dig until no clue can go */
    int min_holes, max_holes;
    enum symmetry symmetry;
    bool has_rating;
    struct rating_range ratings;
    uint64_t seed;
};

enum dig_outcome {
    DUG,
    UNSOLVABLE,
    AMBIGUOUS,
    LOPSIDED,      /* the holes that would make its own symmetric make it ambiguous */
    PAST_COUNT,    /* it has too many holes already, or the centre's where the count needs a clue */
    MISSED_COUNT,  /* the puzzle is the one with the fewest clues */
    MISSED_RATING, /* the puzzle is the nearest in rating */
};

struct dig_report {
    uint8_t outcome;
    uint8_t holes; /* the count drawn for this board, if the goal has one */
};

/* Whether the symmetry can give any of the goal's counts. If not, the goal must not be dug for. */
bool dig_is_possible(const struct dig_goal *goal);

/* How many boards to bring at a time: enough to fill the search, but not so many that slow boards
 * queue on one thread. */
size_t dig_batch_size(const struct dig_goal *goal);

/* Gives each board a report and, if that says DUG, PAST_COUNT or MISSED, a puzzle. */
void dig_boards(const struct dig_goal *goal, const struct board *boards, const uint64_t *positions,
                size_t count, struct board *puzzles, struct dig_report *reports);

#endif
