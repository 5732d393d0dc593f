#include "tools/dig/find.h"

static int miss_of(struct rating rating, struct rating_range range)
{
    if (rating_within(rating, range))
        return 0;
    if (rating.tenths < range.min)
        return range.min - rating.tenths;
    return rating.at_least ? RATING_TOP : rating.tenths - range.max;
}

/* Roughly what it takes to follow a puzzle up to this rating. */
static int effort_to_rate(int tenths)
{
    return tenths < 26 ? 3 : tenths < 62 ? 10 : tenths < 75 ? 60 : tenths < 90 ? 300 : 2000;
}

struct find find_assess(const struct dig_goal *goal, const struct site *site,
                        const struct descent *descent, int margin)
{
    struct find find = {.clues = descent->clues, .effort = 1};
    if (site->target != MINIMAL)
        find.surplus = cells_count(find.clues) - site->target;
    if (find.surplus > 0 || !goal->has_rating)
        return find;

    /* For a range with no top, it is enough to know that a puzzle is not below it. */
    struct rating_range range = goal->ratings;
    int ceiling = range.max < RATING_TOP ? range.max + margin : range.min - 1;
    struct rating rating = logic_rate(&descent->puzzle, ceiling);
    find.miss = miss_of(rating, range);
    find.effort += effort_to_rate(rating.tenths < ceiling ? rating.tenths : ceiling);
    return find;
}
