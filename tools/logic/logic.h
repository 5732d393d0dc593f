/* logic.h: how hard a puzzle is for a person, on the scale of Sudoku Explainer 1.2.1.
 *
 * Ratings are whole tenths: 26 is 2.6. Every puzzle given must have exactly one solution. Any
 * thread may call any of these. */
#ifndef LOGIC_H
#define LOGIC_H

#include "common/board.h"
#include "tools/logic/histogram.h"
#include "tools/logic/step.h"

#include <stdbool.h>
#include <stddef.h>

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
 * `ceiling` too; the lower the ceiling, the less is tried, and RATING_TOP is none. A puzzle that
 * the deepest nested chains cannot solve, within a fixed effort, also gets a lower bound. */
struct rating logic_rate(const struct board *puzzle, int ceiling);

/* How hard a puzzle is to start. */
struct opening {
    struct rating ep; /* the hardest step up to the first that places a digit */
    struct rating ed; /* the first step */
};

/* Like logic_rate, and also rates the opening unless that is null. */
struct rating logic_rate_opening(const struct board *puzzle, int ceiling, struct opening *opening);

/* Passes each step of a puzzle's solution to `hear`, until that returns false. If no technique has
 * a step, the last one is a lower bound that says so. Unless `marks` is null, each empty cell
 * starts with only the candidates in its mask, which must include its true digit. */
void logic_explain(const struct board *puzzle, const uint16_t *marks, step_listener *hear,
                   void *context);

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

/* Every name that a rating's `technique` can have, then a null; and the ratings of each. */
extern const char *const technique_names[];
extern const struct rating_range technique_ratings[];

/* What a user asks of a puzzle. */
struct difficulty {
    struct rating_range ratings;
    const char *technique; /* of the hardest step; null for any */
};
#define ANY_DIFFICULTY ((struct difficulty){{0, RATING_TOP}, NULL})

static inline bool difficulty_is_any(struct difficulty wanted)
{
    return wanted.ratings.min == 0 && wanted.ratings.max >= RATING_TOP && !wanted.technique;
}

/* Returns 0 if a rating is sure to be as wanted, and otherwise by how many tenths it misses. The
 * wrong technique misses by at least 1, and a lower bound that may be too high by RATING_TOP. */
int difficulty_miss(struct difficulty wanted, struct rating rating);

/* Rates a puzzle only as far as difficulty_miss needs. The result may be a lower bound if it is
 * more than `margin` tenths too high, or if it reaches the bottom of a range that has no top. */
struct rating logic_rate_for(const struct board *puzzle, struct difficulty wanted, int margin);

#endif
