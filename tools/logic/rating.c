/* rating.c: ratings, levels and techniques as the user names them. */
#include "tools/logic/rating.h"

#include <string.h>

const char *const level_names[LEVELS + 1] = {"easy", "medium", "hard", "expert", "extreme"};
const struct rating_range level_ratings[LEVELS] = {
    {0, 15}, {17, 25}, {26, 44}, {45, 74}, {75, RATING_TOP},
};

enum level level_of(int tenths)
{
    enum level level = EASY;
    while (level < EXTREME && tenths > level_ratings[level].max)
        level++;
    return level;
}

/* Each technique, with its lowest and highest rating. For a chain, the highest is what a step would
 * rate if it used every literal that the technique can reach. */
#define EACH_TECHNIQUE(X)                                                                          \
    X("last cell", 10, 10)                                                                         \
    X("hidden single in box", 12, 12)                                                              \
    X("hidden single in line", 15, 15)                                                             \
    X("direct pointing", 17, 17)                                                                   \
    X("direct hidden pair", 20, 20)                                                                \
    X("naked single", 23, 23)                                                                      \
    X("direct hidden triple", 25, 25)                                                              \
    X("pointing", 26, 26)                                                                          \
    X("claiming", 28, 28)                                                                          \
    X("naked pair", 30, 30)                                                                        \
    X("X-wing", 32, 32)                                                                            \
    X("hidden pair", 34, 34)                                                                       \
    X("naked triple", 36, 36)                                                                      \
    X("swordfish", 38, 38)                                                                         \
    X("hidden triple", 40, 40)                                                                     \
    X("XY-wing", 42, 42)                                                                           \
    X("XYZ-wing", 44, 44)                                                                          \
    X("unique rectangle", 45, 48)                                                                  \
    X("unique loop", 46, 53)                                                                       \
    X("naked quad", 50, 50)                                                                        \
    X("jellyfish", 52, 52)                                                                         \
    X("hidden quad", 54, 54)                                                                       \
    X("BUG", 56, 62)                                                                               \
    X("aligned pair exclusion", 62, 62)                                                            \
    X("X-cycle", 65, 76)                                                                           \
    X("Y-cycle", 65, 78)                                                                           \
    X("X-chain", 66, 77)                                                                           \
    X("XY-cycle", 70, 87)                                                                          \
    X("XY-chain", 70, 87)                                                                          \
    X("aligned triplet exclusion", 75, 75)                                                         \
    X("Nishio", 75, 88)                                                                            \
    X("cell forcing chains", 80, 104)                                                              \
    X("region forcing chains", 80, 104)                                                            \
    X("dynamic double chains", 85, 109)                                                            \
    X("dynamic cell chains", 85, 109)                                                              \
    X("dynamic region chains", 85, 109)                                                            \
    X("dynamic contradiction", 85, 109)                                                            \
    X("dynamic plus double chains", 90, 114)                                                       \
    X("dynamic plus cell chains", 90, 114)                                                         \
    X("dynamic plus region chains", 90, 114)                                                       \
    X("dynamic plus contradiction", 90, 114)                                                       \
    X("nested chains", 95, RATING_TOP)

#define NAME(name, min, max) name,
#define RATINGS_OF(name, min, max) {min, max},
const char *const technique_names[] = {EACH_TECHNIQUE(NAME) NULL};
const struct rating_range technique_ratings[] = {EACH_TECHNIQUE(RATINGS_OF)};

/* Whether the puzzle is sure to be in the range: a lower bound needs a range with no top. */
static bool rating_within(struct rating rating, struct rating_range range)
{
    return rating.tenths >= range.min &&
           (range.max >= RATING_TOP || (!rating.at_least && rating.tenths <= range.max));
}

int difficulty_miss(struct difficulty wanted, struct rating rating)
{
    if (rating_within(rating, wanted.ratings))
        return wanted.technique && strcmp(wanted.technique, rating.technique) != 0;
    if (rating.at_least)
        return RATING_TOP;
    return rating.tenths < wanted.ratings.min ? wanted.ratings.min - rating.tenths
                                              : rating.tenths - wanted.ratings.max;
}

char *format_rating(char *text, struct rating rating)
{
    if (rating.tenths >= 100)
        *text++ = (char)('0' + rating.tenths / 100);
    *text++ = (char)('0' + rating.tenths / 10 % 10);
    *text++ = '.';
    *text++ = (char)('0' + rating.tenths % 10);
    return stpcpy(text, rating.at_least ? "+" : "");
}
