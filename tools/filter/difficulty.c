/* difficulty.c: the options that ask for a difficulty, which several tools share. */
#include "tools/filter/filter.h"
#include "tools/logic/logic.h"

#include <ctype.h>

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
        range = level_ratings[parse_choice("--level", level, level_names)];
    if (rating) {
        struct rating_range asked = parse_ratings(rating);
        range.min = asked.min > range.min ? asked.min : range.min;
        range.max = asked.max < range.max ? asked.max : range.max;
        if (range.min > range.max)
            die("--rating %s lies outside --level %s", rating, level);
    }
    return range;
}
