/* starts.c: take starts from the user's puzzles, or dig them, or anneal them. */
#include "tools/hunt/starts.h"

#include "tools/base/random.h"
#include "tools/dig/dig.h"
#include "tools/grids/grids.h"
#include "tools/hunt/anneal.h"
#include "tools/hunt/tridagon.h"

enum {
    STARTS_AT_ONCE = 512,
    DIG_WORK = 5 * STARTS_AT_ONCE,
    USUAL_FEWEST_CLUES = 24, /* in a puzzle that is dug until no clue can go */
    USUAL_MOST_CLUES = 26,
    TRIDAGON_RATING = 95, /* where nested chains begin */
};

static bool has_shape(const struct hunt_goal *goal, const struct board *puzzle)
{
    for (int cell = 0; goal->pattern && cell < CELLS; cell++)
        if (!puzzle->cell[cell] != !goal->pattern->cell[cell])
            return false;
    int clues = board_clues(puzzle);
    return clues >= goal->min_clues && clues <= goal->max_clues;
}

static void keep_in_shape(const struct hunt_goal *goal, const struct board *boards, size_t count,
                          struct buffer *puzzles)
{
    for (size_t i = 0; i < count; i++)
        if (has_shape(goal, &boards[i]))
            buffer_append(puzzles, &boards[i], sizeof boards[i]);
}

static void dig_starts(struct start_source *source, struct buffer *puzzles)
{
    struct board boards[STARTS_AT_ONCE], dug[STARTS_AT_ONCE];
    uint64_t seed = random_word(&source->random), positions[STARTS_AT_ONCE] = {0};
    size_t count = STARTS_AT_ONCE;
    if (source->goal->difficulty.ratings.min >= TRIDAGON_RATING)
        count = make_tridagons(seed, boards, count);
    else
        grids_make((struct grid_sequence){.seed = seed}, 0, boards, count);
    struct dig_report reports[STARTS_AT_ONCE];
    dig_boards(&(struct dig_goal){.symmetry = NO_SYMMETRY, .seed = seed}, boards, positions, count,
               dug, reports);
    keep_in_shape(source->goal, dug, count, puzzles);
}

uint64_t draw_starts(struct start_source *source, struct buffer *puzzles)
{
    const struct hunt_goal *goal = source->goal;
    if (source->own_left) {
        for (size_t i = 0; i < STARTS_AT_ONCE && source->own_left; i++, source->own_left--)
            keep_in_shape(goal, &goal->from[source->next_own++ % goal->from_count], 1, puzzles);
        return 0;
    }
    if (!goal->pattern && !goal->from_count && goal->min_clues <= USUAL_MOST_CLUES &&
        goal->max_clues >= USUAL_FEWEST_CLUES) {
        dig_starts(source, puzzles);
        return DIG_WORK;
    }
    if (!source->annealer)
        source->annealer = annealer_new(goal, random_word(&source->random));
    return anneal(source->annealer, puzzles);
}
