/* logic.h: how hard a puzzle is for a person, on the scale of Sudoku Explainer 1.2.1.
 *
 * Ratings are whole tenths: 26 is 2.6. Every puzzle given must have exactly one solution. Any
 * thread may call any of these. */
#ifndef LOGIC_H
#define LOGIC_H

#include "common/board.h"

#include <stdbool.h>

enum {
    RATING_BOTTOM = 10, /* only a full grid rates lower */
    RATING_TOP = 120,   /* no known puzzle rates this high, so a range that reaches it has no top */
};

struct rating {
    int tenths;
    bool at_least;         /* `tenths` is only a lower bound */
    const char *technique; /* of the hardest step */
};

/* Rates a puzzle. Once it is known to be above `ceiling`, the result is a lower bound that is above
 * `ceiling` too; the lower the ceiling, the less is tried. A puzzle that needs nested chains gets a
 * lower bound of 9.5 or more. */
struct rating logic_rate(const struct board *puzzle, int ceiling);

/* Passes each step of a puzzle's solution to `hear`, with its reason and effect in words. Where
 * nested chains are needed, the last step is a lower bound that says so. */
typedef void step_listener(void *context, struct rating step, const char *words);
void logic_explain(const struct board *puzzle, step_listener *hear, void *context);

/* Writes "7.2" or "9.5+", and returns the end of the text, as stpcpy does. */
enum { RATING_TEXT_SIZE = sizeof "10.0+" };
char *format_rating(char *text, struct rating rating);

enum level { EASY, MEDIUM, HARD, EXPERT, EXTREME, LEVELS };
extern const char *const level_names[];

enum level level_of(int tenths);

/* A puzzle's level, for less work than its rating. */
enum level logic_level(const struct board *puzzle);

struct rating_range {
    int min, max;
};

extern const struct rating_range level_ratings[LEVELS];

/* Whether the puzzle is sure to be in the range: a lower bound needs a range with no top. */
static inline bool rating_within(struct rating rating, struct rating_range range)
{
    return rating.tenths >= range.min &&
           (range.max >= RATING_TOP || (!rating.at_least && rating.tenths <= range.max));
}

#endif
