/* rating.h: ratings, levels and techniques, and the difficulty that a user can ask for. It is part
 * of logic.h.
 *
 * Ratings are whole tenths on the scale of Sudoku Explainer 1.2.1, so 26 is 2.6. */
#ifndef RATING_H
#define RATING_H

#include <stdbool.h>
#include <stddef.h>

enum {
    RATING_BOTTOM = 10, /* only a full grid rates lower */
    RATING_NAKED_SINGLE = 23,
    RATING_TOP = 120, /* no known puzzle rates this high, so a range that reaches it has no top */
};

struct rating {
    int tenths;
    bool at_least;         /* `tenths` is only a lower bound */
    const char *technique; /* of the hardest step */
};

/* Writes "7.2" or "9.5+", and returns the end of the text, as stpcpy does. */
enum { RATING_TEXT_SIZE = sizeof "10.0+" };
char *format_rating(char *text, struct rating rating);

struct rating_range {
    int min, max;
};

enum level { EASY, MEDIUM, HARD, EXPERT, EXTREME, LEVELS };
extern const char *const level_names[];
extern const struct rating_range level_ratings[LEVELS];

enum level level_of(int tenths);

/* Every technique that a step can have, and the ratings of each. A null ends the names. */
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

#endif
