/* level.c: the five levels, and ratings as the user reads and writes them. */
#include "common/options.h"
#include "common/program.h"
#include "tools/logic/logic.h"

#include <ctype.h>
#include <string.h>

const char *const level_names[LEVELS + 1] = {"easy", "medium", "hard", "expert", "extreme"};
static const struct rating_range ranges[LEVELS] = {
    {0, 15}, {17, 25}, {26, 44}, {45, 74}, {75, RATING_TOP},
};

enum level level_of(int tenths)
{
    enum level level = EASY;
    while (level < EXTREME && tenths > ranges[level].max)
        level++;
    return level;
}

enum level logic_level(const struct board *puzzle)
{
    return level_of(logic_rate(puzzle, ranges[EXPERT].max).tenths);
}

char *spell_rating(char *text, struct rating rating)
{
    if (rating.tenths >= 100)
        *text++ = (char)('0' + rating.tenths / 100);
    *text++ = (char)('0' + rating.tenths / 10 % 10);
    *text++ = '.';
    *text++ = (char)('0' + rating.tenths % 10);
    return stpcpy(text, rating.at_least ? "+" : "");
}

/* Reads "7" or "7.2" and moves past it. Returns -1 if there is no number. */
static int read_tenths(const char **text)
{
    const char *p = *text;
    if (!isdigit((unsigned char)*p))
        return -1;
    int tenths = 0;
    for (; isdigit((unsigned char)*p); p++)
        if (tenths <= RATING_TOP)
            tenths = 10 * (tenths + *p - '0');
    if (p[0] == '.' && isdigit((unsigned char)p[1])) {
        tenths += p[1] - '0';
        for (p += 2; *p == '0';)
            p++;
    }
    *text = p;
    return tenths;
}

static struct rating_range parse_ratings(const char *text)
{
    const char *p = text;
    struct rating_range range;
    range.min = range.max = read_tenths(&p);
    if (*p == '-')
        range.max = *++p ? read_tenths(&p) : RATING_TOP;
    if (range.min < 0 || range.max < 0 || *p)
        die("--rating must be like 4.2, 4.2-6.5 or 9-, not '%s'", text);
    if (range.min >= RATING_TOP)
        die("--rating %s is off the scale, which ends at 11.9", text);
    if (range.min > range.max)
        die("--rating %s runs backwards", text);
    return range;
}

struct rating_range parse_difficulty(const char *level, const char *rating)
{
    struct rating_range range = {0, RATING_TOP};
    if (level)
        range = ranges[parse_choice("--level", level, level_names)];
    if (rating) {
        struct rating_range asked = parse_ratings(rating);
        range.min = asked.min > range.min ? asked.min : range.min;
        range.max = asked.max < range.max ? asked.max : range.max;
        if (range.min > range.max)
            die("--rating %s lies outside --level %s", rating, level);
    }
    return range;
}
