/* level.c: ratings, levels and techniques as the user names them. */
#include "tools/logic/logic.h"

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

enum level logic_level(const struct board *puzzle)
{
    return level_of(logic_rate(puzzle, level_ratings[EXPERT].max).tenths);
}

/* A chain's top rating is that of a step which uses every literal open to it. */
const struct named_technique named_techniques[] = {
    {"last cell", {10, 10}},
    {"hidden single in box", {12, 12}},
    {"hidden single in line", {15, 15}},
    {"direct pointing", {17, 17}},
    {"direct hidden pair", {20, 20}},
    {"naked single", {23, 23}},
    {"direct hidden triple", {25, 25}},
    {"pointing", {26, 26}},
    {"claiming", {28, 28}},
    {"naked pair", {30, 30}},
    {"X-wing", {32, 32}},
    {"hidden pair", {34, 34}},
    {"naked triple", {36, 36}},
    {"swordfish", {38, 38}},
    {"hidden triple", {40, 40}},
    {"XY-wing", {42, 42}},
    {"XYZ-wing", {44, 44}},
    {"unique rectangle", {45, 48}},
    {"unique loop", {46, 53}},
    {"naked quad", {50, 50}},
    {"jellyfish", {52, 52}},
    {"hidden quad", {54, 54}},
    {"BUG", {56, 62}},
    {"aligned pair exclusion", {62, 62}},
    {"X-cycle", {65, 76}},
    {"Y-cycle", {65, 78}},
    {"X-chain", {66, 77}},
    {"XY-cycle", {70, 87}},
    {"XY-chain", {70, 87}},
    {"aligned triplet exclusion", {75, 75}},
    {"Nishio", {75, 88}},
    {"cell forcing chains", {80, 104}},
    {"region forcing chains", {80, 104}},
    {"dynamic double chains", {85, 109}},
    {"dynamic cell chains", {85, 109}},
    {"dynamic region chains", {85, 109}},
    {"dynamic contradiction", {85, 109}},
    {"dynamic plus double chains", {90, 114}},
    {"dynamic plus cell chains", {90, 114}},
    {"dynamic plus region chains", {90, 114}},
    {"dynamic plus contradiction", {90, 114}},
    {"nested chains", {95, RATING_TOP}},
    {0},
};

int difficulty_miss(struct difficulty wanted, struct rating rating)
{
    if (rating_within(rating, wanted.ratings))
        return wanted.technique && strcmp(wanted.technique, rating.technique) != 0;
    if (rating.at_least)
        return RATING_TOP;
    return rating.tenths < wanted.ratings.min ? wanted.ratings.min - rating.tenths
                                              : rating.tenths - wanted.ratings.max;
}

struct rating logic_rate_for(const struct board *puzzle, struct difficulty wanted, int margin)
{
    if (wanted.ratings.max < RATING_TOP)
        return logic_rate(puzzle, wanted.ratings.max + margin);
    return logic_rate(puzzle, wanted.technique ? RATING_TOP : wanted.ratings.min - 1);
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
