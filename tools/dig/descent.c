#include "tools/dig/descent.h"

#include "tools/base/random.h"

void descent_begin(struct descent *descent, const struct orbits *orbits, const struct board *grid,
                   struct unavoidable_sets *known, struct dig_move move)
{
    descent->clues = move.from | move.added;
    descent->grid = *grid;
    keep_clues(&descent->puzzle, grid, descent->clues);
    descent->surplus = count_cells(descent->clues) - move.target;
    descent->orbits = orbits;
    descent->known = known;
    descent->is_counted = move.target != MINIMAL;
    descent->origin = move.from;
    descent->needed = descent->spare = NO_CELLS;
    descent->unanswered = descent->next = 0;
    descent->axis_ahead = count_cells(descent->clues & orbits->axis);

    /* The places serve to find swaps: see unavoidable.h. A move that adds clues does without, as
     * the unavoidable sets that its job remembers soon include the swaps. */
    descent->has_places = !any(move.added);
    if (descent->has_places)
        find_digit_places(&descent->places, grid);

    int old = list_cells(move.from & orbits->leaders, descent->order);
    int added = list_cells(move.added & orbits->leaders, descent->order + old);
    random_shuffle(&move.random, descent->order, old);
    random_shuffle(&move.random, descent->order + old, added);
    descent->old = old;
    descent->count = old + added;
}

/* Loops over an orbit. A cell on the axis comes more than once, which does no harm here. */
#define FOR_ORBIT(cell, orbits, clue)                                                              \
    for (int cell = (clue), cell##_left = (orbits)->size; cell##_left--;                           \
         cell = (orbits)->next[cell])

static inline void clear_orbit(struct descent *descent, int clue)
{
    FOR_ORBIT (cell, descent->orbits, clue)
        descent->puzzle.cell[cell] = 0;
}

static inline void restore_orbit(struct descent *descent, int clue)
{
    FOR_ORBIT (cell, descent->orbits, clue)
        descent->puzzle.cell[cell] = descent->grid.cell[cell];
}

/* Whether the clue is known to be spare: the search has said so, or the other clues include the
 * whole origin, which has one solution by itself. */
static inline bool can_go(const struct descent *descent, int clue)
{
    cells orbit = descent->orbits->of[clue], rest = descent->clues & ~orbit;
    return any(descent->spare & orbit) || !any(descent->origin & ~rest);
}

/* Whether the clue is known to be needed. */
static inline bool must_stay(struct descent *descent, int clue)
{
    cells orbit = descent->orbits->of[clue];
    if (any(descent->needed & orbit))
        return true;
    bool is_needed = descent->known && misses_a_set(&descent->known[clue], descent->clues & ~orbit);
    if (!is_needed && descent->has_places) {
        clear_orbit(descent, clue);
        FOR_ORBIT (cell, descent->orbits, clue)
            is_needed |=
                is_in_unclued_swap(&descent->places, &descent->grid, &descent->puzzle, cell);
        restore_orbit(descent, clue);
    }
    if (is_needed)
        descent->needed |= orbit;
    return is_needed;
}

bool descent_advance(struct descent *descent)
{
    const struct orbits *orbits = descent->orbits;
    for (; descent->next < descent->count && descent->surplus > 0; descent->next++) {
        int clue = descent->order[descent->next], size = orbits->size_of[clue];
        int axis_after = descent->axis_ahead - (size < orbits->size);

        /* A clue stays if the target could not be hit exactly without it. */
        bool fits =
            !descent->is_counted || orbits_can_give(orbits, descent->surplus - size, axis_after);
        if (fits && can_go(descent, clue)) {
            clear_orbit(descent, clue);
            descent->clues &= ~orbits->of[clue];
            descent->surplus -= size;
            descent->spare = NO_CELLS;
        } else if (fits && !must_stay(descent, clue)) {
            return false;
        }
        descent->axis_ahead = axis_after;
    }
    return true;
}

static void learn_set(void *context, size_t tag, const struct board *solution)
{
    struct descent *descent = context;
    cells set = differing_cells(solution, &descent->grid);
    if (any(set))
        remember_set(&descent->known[tag % DESCENT_TAGS], set);
}

/* One cell is needed if some solution has another digit there. A larger orbit is needed if there
 * are two solutions without it. */
static uint64_t solutions_if_needed(const struct descent *descent, int clue)
{
    return descent->orbits->size_of[clue] == 1 ? 1 : 2;
}

static inline void ask(struct descent *descent, struct search *search, size_t tag, int clue)
{
    struct search_task task = {
        .puzzle = &descent->puzzle,
        .limit = solutions_if_needed(descent, clue),
        .guide = &descent->grid,
        .sink = descent->known ? learn_set : NULL,
        .context = descent,
        .tag = tag + (size_t)clue,
    };
    if (task.limit == 1) {
        task.banned_cell = (uint8_t)clue;
        task.banned_digit = descent->grid.cell[clue];
        search_start(search, &task);
    } else {
        clear_orbit(descent, clue);
        search_start(search, &task);
        restore_orbit(descent, clue);
    }
    descent->unanswered++;
}

void descent_ask(struct descent *descent, struct search *search, size_t tag, int width)
{
    ask(descent, search, tag, descent->order[descent->next]);

    /* Only old clues are asked about early. Most added ones turn out to go with no question. */
    for (int i = descent->next + 1;
         i < descent->old && descent->unanswered < width && search_has_room(search); i++)
        if (!must_stay(descent, descent->order[i]))
            ask(descent, search, tag, descent->order[i]);
}

bool descent_take_answer(struct descent *descent, const struct search_answer *answer)
{
    int clue = (int)(answer->tag % DESCENT_TAGS);
    bool is_needed = answer->found == solutions_if_needed(descent, clue);
    *(is_needed ? &descent->needed : &descent->spare) |= descent->orbits->of[clue];
    return --descent->unanswered == 0;
}
