/* level.c: the five levels, and ratings as the user reads and writes them. */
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

char *format_rating(char *text, struct rating rating)
{
    if (rating.tenths >= 100)
        *text++ = (char)('0' + rating.tenths / 100);
    *text++ = (char)('0' + rating.tenths / 10 % 10);
    *text++ = '.';
    *text++ = (char)('0' + rating.tenths % 10);
    return stpcpy(text, rating.at_least ? "+" : "");
}
