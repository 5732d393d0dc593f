/* walk.c: a best-first search among the puzzles of one grid.
 *
 * The camp holds the most promising puzzles found. Each move starts from the one of least cost, and
 * adds to that cost. So a puzzle that leads nowhere gives way to its equals, and then to worse
 * ones, from which the walk can find a new way down. */
#include "tools/dig/walk.h"

#include "common/buffer.h"
#include "tools/base/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    CAMP = 32,
    SEEN_BITS = 1 << 14,
    CLUE_COST = 150, /* in moves: this many from a puzzle make it as poor as one a clue larger */
    HALF_MISS = 10,  /* the miss in rating that costs half of that */
    MOST_ADDED = 4,
    MOST_AHEAD = 256,
    MOST_EFFORT = 1000000, /* a few seconds */
};

struct walk {
    const struct dig_goal *goal;
    const struct pattern *pattern;
    const struct site *site;
    uint64_t random;
    struct find best;
    int effort;

    int campers;
    cells camper[CAMP];
    int cost[CAMP];
    int admitted;
    uint8_t seen[SEEN_BITS / 8]; /* a bit for each puzzle that has camped, by hash */

    /* Counts of moves. Move n waits in plan[n % MOST_AHEAD]. */
    int noted, given, planned;
    cells plan[MOST_AHEAD];
};

struct walk *walk_new(const struct dig_goal *goal, const struct pattern *pattern,
                      const struct site *site)
{
    struct walk *walk = reallocate(NULL, 1, sizeof *walk);
    memset(walk, 0, offsetof(struct walk, plan));
    walk->goal = goal;
    walk->pattern = pattern;
    walk->site = site;
    walk->random = ~site->random;
    walk->given = walk->planned = 1; /* the first descent */
    return walk;
}

void walk_free(struct walk *walk)
{
    free(walk);
}

/* From best to worst: the right rating with too few clues, a wrong rating, too many clues. */
static int cost_of(struct find find)
{
    if (find.surplus > 0)
        return CLUE_COST * find.surplus;
    return find.miss ? CLUE_COST * find.miss / (find.miss + HALF_MISS)
                     : -CLUE_COST * (CELLS + find.surplus);
}

/* A clash of hashes costs only a find, and the table is emptied before it fills. */
static bool is_new(struct walk *walk, cells clues)
{
    uint64_t state = clues[0] + clues[1] * 0xd1342543de82ef95;
    int place = random_below(&state, SEEN_BITS), bit = 1 << place % 8;
    if (walk->seen[place / 8] & bit)
        return false;
    if (++walk->admitted % (SEEN_BITS / 4) == 0)
        memset(walk->seen, 0, sizeof walk->seen);
    walk->seen[place / 8] |= bit;
    return true;
}

enum extreme { CHEAPEST = 1, DEAREST = -1 };

static int camper_by_cost(const struct walk *walk, enum extreme extreme)
{
    int best = 0;
    for (int i = 1; i < walk->campers; i++)
        if (extreme * walk->cost[i] < extreme * walk->cost[best])
            best = i;
    return best;
}

static void admit(struct walk *walk, struct find find)
{
    int cost = cost_of(find), place = walk->campers;
    if (place == CAMP) {
        place = camper_by_cost(walk, DEAREST);
        if (walk->cost[place] < cost)
            return;
    }
    if (!is_new(walk, find.clues))
        return;
    walk->campers += walk->campers < CAMP;
    walk->camper[place] = find.clues;
    walk->cost[place] = cost;
}

/* A find with too few clues is only a rung on the way. */
static bool is_nearer(struct find a, struct find b)
{
    return a.surplus >= 0 && (a.surplus != b.surplus ? a.surplus < b.surplus : a.miss < b.miss);
}

/* The first moves repeat the first descent in other orders. A common rating comes soonest that way,
 * as puzzles that are alike tend to miss alike. */
static int fresh_moves(const struct walk *walk)
{
    return walk->goal->has_rating ? 64 : 4;
}

/* Among many clues a rating beyond hidden singles is too rare to steer to. So now and then a run of
 * moves dives to few clues, and the walk climbs back an orbit at a time, keeping the rating. */
enum { DIVE_CLUES = 30, DIVE_EVERY = 2048, DIVE_FROM = 256, DIVE_MOVES = 32 };

static bool may_dive(const struct walk *walk)
{
    return walk->goal->ratings.min > HIDDEN_SINGLES && walk->site->target > DIVE_CLUES;
}

static bool is_dive(const struct walk *walk, int move)
{
    int phase = move % DIVE_EVERY - DIVE_FROM;
    return may_dive(walk) && phase >= 0 && phase < DIVE_MOVES;
}

/* The lowest count from `clues` up that is whole orbits short of the target. */
static int rung_from(const struct walk *walk, int clues)
{
    int target = walk->site->target, size = walk->pattern->size;
    return clues < target ? target - (target - clues) / size * size : target;
}

void walk_note(struct walk *walk, struct find find)
{
    if (!walk->noted++ || is_nearer(find, walk->best))
        walk->best = find;
    walk->effort += find.effort;
    admit(walk, find);

    /* A move planned early cannot gain from the latest finds, so the lead grows only slowly; the
     * more so for a rating, where it is not the search that takes the time. */
    int ahead = 4 + walk->noted / (walk->goal->has_rating ? 32 : 4);
    int end = walk->noted + (ahead < MOST_AHEAD ? ahead : MOST_AHEAD);
    for (; walk->planned < end || walk->planned < fresh_moves(walk); walk->planned++) {
        int from = camper_by_cost(walk, CHEAPEST);
        walk->cost[from] += walk->planned >= fresh_moves(walk);
        walk->plan[walk->planned % MOST_AHEAD] = walk->camper[from];
    }
}

static cells some_holes(struct walk *walk, cells clues)
{
    uint8_t holes[CELLS];
    int count = cells_list(walk->site->allowed & ~clues & walk->pattern->leaders, holes);
    int wanted = 1 + random_below(&walk->random, MOST_ADDED);
    cells chosen = {0, 0};
    for (int i = 0; i < wanted && count; i++)
        chosen |= walk->pattern->orbit[holes[random_below(&walk->random, count)]];
    return chosen;
}

bool walk_next(struct walk *walk, struct move *move)
{
    if (walk->given == walk->planned)
        return false;
    int number = walk->given++;
    *move = (struct move){.from = walk->site->start,
                          .target = walk->site->target,
                          .random = random_word(&walk->random)};
    if (is_dive(walk, number)) {
        move->target = rung_from(walk, DIVE_CLUES);
    } else if (number >= fresh_moves(walk)) {
        move->from = walk->plan[number % MOST_AHEAD];
        move->added = some_holes(walk, move->from);
        move->target = rung_from(walk, cells_count(move->from) + 1);
    }
    return true;
}

bool walk_is_steering(const struct walk *walk)
{
    return walk->noted >= fresh_moves(walk);
}

/* Where few of the allowed clues can be left out there are few puzzles, and they are soon seen. */
bool walk_is_spent(const struct walk *walk)
{
    int spare = cells_count(walk->site->allowed & ~walk->best.clues & walk->pattern->leaders);
    return walk->effort >= MOST_EFFORT || (spare < 16 && walk->noted > 256 * ((1 << spare) - 1));
}

struct find walk_best(const struct walk *walk)
{
    return walk->best;
}
