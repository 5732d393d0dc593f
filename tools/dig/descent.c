#include "tools/dig/descent.h"

#include "tools/base/random.h"

/* A descent with a smaller surplus asks too little to repay finding the swaps. */
enum { LONG_DESCENT = 11 };

void descent_begin(struct descent *descent, const struct pattern *pattern, const struct board *grid,
                   struct witnesses *witnesses, struct move move)
{
    descent->clues = move.from | move.added;
    cells_keep(&descent->puzzle, grid, descent->clues);
    descent->surplus = cells_count(descent->clues) - move.target;
    descent->grid = grid;
    descent->pattern = pattern;
    descent->witnesses = witnesses;
    descent->is_counted = move.target != MINIMAL;
    descent->origin = move.from;
    descent->needed = descent->spare = (cells){0, 0};
    descent->unanswered = descent->next = 0;
    descent->axis_ahead = cells_count(descent->clues & pattern->axis);

    descent->has_swaps = descent->surplus >= LONG_DESCENT && cells_empty(move.added);
    if (descent->has_swaps)
        swaps_find(&descent->swaps, grid, &descent->puzzle);

    int old = cells_list(move.from & pattern->leaders, descent->order);
    int added = cells_list(move.added & pattern->leaders, descent->order + old);
    random_shuffle(&move.random, descent->order, old);
    random_shuffle(&move.random, descent->order + old, added);
    descent->old = old;
    descent->count = old + added;
}

static void toggle_in_swaps(struct descent *descent, unsigned cell)
{
    for (int left = descent->pattern->size_of[cell]; left; left--) {
        swaps_toggle(&descent->swaps, cell);
        cell = descent->pattern->next[cell];
    }
}

static bool would_bare_a_swap(struct descent *descent, unsigned cell)
{
    bool is_bare = false;
    toggle_in_swaps(descent, cell);
    for (int left = descent->pattern->size_of[cell]; left; left--) {
        is_bare |= swaps_are_bare(&descent->swaps, cell);
        cell = descent->pattern->next[cell];
    }
    toggle_in_swaps(descent, cell);
    return is_bare;
}

/* Whether the clue is known to be needed. */
static bool must_stay(struct descent *descent, int clue)
{
    cells orbit = descent->pattern->orbit[clue];
    if (cells_meet(descent->needed, orbit))
        return true;
    if ((descent->has_swaps && would_bare_a_swap(descent, clue)) ||
        (descent->witnesses &&
         witness_refutes(&descent->witnesses[clue], descent->clues & ~orbit))) {
        descent->needed |= orbit;
        return true;
    }
    return false;
}

static bool can_go(const struct descent *descent, int clue)
{
    cells orbit = descent->pattern->orbit[clue];
    return cells_meet(descent->spare, orbit) ||
           cells_within(descent->origin, descent->clues & ~orbit);
}

static void clear_orbit(const struct pattern *pattern, struct board *puzzle, int cell)
{
    for (int i = 0; i < pattern->size; i++, cell = pattern->next[cell])
        puzzle->cell[cell] = 0;
}

bool descent_advance(struct descent *descent)
{
    const struct pattern *pattern = descent->pattern;
    for (; descent->next < descent->count && descent->surplus > 0; descent->next++) {
        int clue = descent->order[descent->next], size = pattern->size_of[clue];
        int axis_after = descent->axis_ahead - (size < pattern->size);

        /* A clue stays if the target could not be hit exactly without it. */
        bool fits =
            !descent->is_counted || pattern_can_give(pattern, descent->surplus - size, axis_after);
        if (fits && can_go(descent, clue)) {
            clear_orbit(pattern, &descent->puzzle, clue);
            descent->clues &= ~pattern->orbit[clue];
            descent->surplus -= size;
            if (descent->has_swaps)
                toggle_in_swaps(descent, clue);
            descent->spare = (cells){0, 0};
        } else if (fits && !must_stay(descent, clue)) {
            return false;
        }
        descent->axis_ahead = axis_after;
    }
    return true;
}

static void learn(void *context, size_t tag, const struct board *solution)
{
    struct descent *descent = context;
    cells witness = cells_differing(solution, descent->grid);
    if (!cells_empty(witness))
        witness_add(&descent->witnesses[tag % DESCENT_TAGS], witness);
}

/* One cell is needed if some solution has another digit there. A larger orbit is needed if there
 * are two solutions without it. */
static uint64_t solutions_if_needed(const struct descent *descent, int clue)
{
    return descent->pattern->size_of[clue] == 1 ? 1 : 2;
}

static void ask(struct descent *descent, struct search *search, size_t tag, int clue)
{
    struct board rest;
    struct search_task task = {
        .puzzle = &descent->puzzle,
        .limit = solutions_if_needed(descent, clue),
        .guide = descent->grid,
        .sink = descent->witnesses ? learn : NULL,
        .context = descent,
        .tag = tag + (size_t)clue,
    };
    if (task.limit == 1) {
        task.banned_cell = (uint8_t)clue;
        task.banned_digit = descent->grid->cell[clue];
    } else {
        rest = descent->puzzle;
        clear_orbit(descent->pattern, &rest, clue);
        task.puzzle = &rest;
    }
    search_start(search, &task);
    descent->unanswered++;
}

void descent_ask(struct descent *descent, struct search *search, size_t tag, int width)
{
    ask(descent, search, tag, descent->order[descent->next]);

    /* The added clues wait for their turn: most often they go again with no question. */
    for (int i = descent->next + 1;
         i < descent->old && descent->unanswered < width && search_has_room(search); i++)
        if (!must_stay(descent, descent->order[i]))
            ask(descent, search, tag, descent->order[i]);
}

bool descent_hear(struct descent *descent, const struct search_answer *answer)
{
    int clue = (int)(answer->tag % DESCENT_TAGS);
    bool is_needed = answer->found == solutions_if_needed(descent, clue);
    *(is_needed ? &descent->needed : &descent->spare) |= descent->pattern->orbit[clue];
    return --descent->unanswered == 0;
}
