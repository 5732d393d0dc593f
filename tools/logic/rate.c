/* rate.c: the scale. Take a step from the first technique that has one, and start again from the
 * top, until the grid is full. The rating is that of the hardest step. */
#include "tools/logic/chains.h"
#include "tools/logic/singles.h"

#include <limits.h>

enum {
    BOX_SINGLE = 12,
    LINE_SINGLE = 15,
    NAKED_SINGLE = 23,
    POINTING = 26,
    HIDDEN_PAIR = 34,
    HIDDEN_TRIPLE = 40,

    /* The steps up to here stay true, or give way to easier ones, whatever else is removed. So in
     * any order they stall at the same position, and they can be taken in bulk. */
    LAST_IN_ANY_ORDER = 44,

    DEEPEST_CHAINS = 110,
};

/* Direct claiming (1.9) is left out: where it has a step, so has a technique before it. */
static const struct rung {
    int tenths; /* of its easiest step; these only rise */
    const char *name;
    technique *find;
    int order;
    int needless_from; /* in a puzzle this hard, other steps do its work at no cost to the rating */
    bool without_marks;
} scale[] = {
    {10, "last cell", last_cell, 1, BOX_SINGLE, true},
    {BOX_SINGLE, "hidden single in box", hidden_single_in_box, 1, BOX_SINGLE, true},
    {LINE_SINGLE, "hidden single in line", hidden_single_in_line, 1, LINE_SINGLE, true},
    {17, "direct pointing", direct_pointing, 1, POINTING, false},
    {20, "direct hidden pair", direct_hidden_set, 2, HIDDEN_PAIR, false},
    {NAKED_SINGLE, "naked single", naked_single, 1, NAKED_SINGLE, true},
    {25, "direct hidden triple", direct_hidden_set, 3, HIDDEN_TRIPLE, false},
    {POINTING, "pointing", .find = pointing},
    {28, "claiming", .find = claiming},
    {30, "naked pair", naked_set, .order = 2},
    {32, "X-wing", fish, .order = 2},
    {HIDDEN_PAIR, "hidden pair", hidden_set, .order = 2},
    {36, "naked triple", naked_set, .order = 3},
    {38, "swordfish", fish, .order = 3},
    {HIDDEN_TRIPLE, "hidden triple", hidden_set, .order = 3},
    {42, "XY-wing", .find = xy_wing},
    {44, "XYZ-wing", .find = xyz_wing},
    {45, "unique rectangle", .find = unique_loop},
    {50, "naked quad", naked_set, .order = 4},
    {52, "jellyfish", fish, .order = 4},
    {54, "hidden quad", hidden_set, .order = 4},
    {56, "BUG", .find = bivalue_grave},
    {62, "aligned pair exclusion", .find = aligned_pair},
    {65, "chain", take_chain, .order = SIMPLE_CHAINS},
    {AFTER_SIMPLE_CHAINS, "aligned triplet exclusion", .find = aligned_triplet},
    {75, "Nishio", take_chain, .order = NISHIO},
    {80, "cell or region forcing chains", take_chain, .order = MULTIPLE_CHAINS},
    {85, "dynamic chains", take_chain, .order = DYNAMIC_CHAINS},
    {90, "dynamic plus chains", take_chain, .order = DYNAMIC_PLUS},
    {95, "nested chains", take_chain, .order = NESTED_SIMPLE},
    {100, "nested chains", take_chain, .order = NESTED_MULTIPLE},
    {105, "nested chains", take_chain, .order = NESTED_DYNAMIC},
    {DEEPEST_CHAINS, "nested chains", take_chain, .order = NESTED_TWICE},
};
enum { RUNGS = sizeof scale / sizeof *scale };

static void set_up(struct position *position, const struct board *puzzle)
{
    uint32_t holding[10][4] = {{0}};
    for (int bit = 0; bit < 27; bit++)
        for (int band = 0; band < 3; band++)
            holding[puzzle->cell[27 * band + bit]][band] |= 1u << bit;
    position->empty = (cells){holding[0][0], holding[0][1], holding[0][2]};
    for (int digit = 0; digit < 9; digit++) {
        const uint32_t *clues = holding[digit + 1];
        position->spots[digit] =
            position->empty & ~in_sight_of((cells){clues[0], clues[1], clues[2]});
    }
    for (int cell = 0; position->first_marks && cell < CELLS; cell++)
        FOR_BITS (digit, ALL_NINE & ~position->first_marks[cell])
            position->spots[digit] &= ~geometry.cell[cell];
}

/* Takes the next step and returns its rating. With `at_least`, no step was taken, and that is the
 * least that it could rate. `needed` is the rating that the puzzle is known to need, as far as
 * short cuts may use it. */
static struct rating take_step(struct position *position, struct changes unseen[RUNGS], int needed)
{
    bool marked = false;
    for (int r = 0; r < RUNGS; r++) {
        const struct rung *rung = &scale[r];
        if (rung->needless_from && needed >= rung->needless_from)
            continue;
        if (rung->tenths > position->ceiling)
            return (struct rating){rung->tenths, true, rung->name};
        if (!marked && !rung->without_marks) {
            struct changes changes = marks_follow(&position->marks, position->spots);
            for (int i = 0; i < RUNGS; i++)
                changes_add(&unseen[i], changes);
            marked = true;
        }
        position->order = rung->order;
        position->step = (struct rating){rung->tenths, false, rung->name};
        position->unseen = position->plain ? ALL_CHANGED : unseen[r];
        position->in_bulk = needed && rung->tenths <= LAST_IN_ANY_ORDER;
        bool found = rung->find(position);
        unseen[r] = found && !position->in_bulk ? position->unseen : NO_CHANGES;
        if (found)
            return position->step;
    }
    return (struct rating){DEEPEST_CHAINS, true, "nested chains"};
}

/* Takes a step into account in the rating of the steps so far. */
static void add_step(struct rating *hardest, struct rating step)
{
    if (step.tenths > hardest->tenths)
        *hardest = step;
    if (step.at_least) {
        hardest->at_least = true;
        hardest->technique = step.technique;
    }
}

struct rating position_rate(struct position *position, const struct board *puzzle)
{
    struct changes unseen[RUNGS] = {NO_CHANGES};
    struct rating hardest = {0, false, "none"};
    struct trial trial = {0};
    struct opening *opening = position->opening; /* null once a digit has been placed */
    if (opening)
        *opening = (struct opening){hardest, hardest};
    if (position->ceiling >= RATING_TOP)
        position->ceiling = INT_MAX;

    geometry_prepare();
    sets_prepare();
    set_up(position, puzzle);
    while (any(position->empty) && !hardest.at_least) {
        int needed = position->plain || position->explanation || opening ? 0 : hardest.tenths;
        if (needed >= BOX_SINGLE) {
            (*KERNEL_PICK(fill_singles))(position->spots, &position->empty, needed >= LINE_SINGLE,
                                         needed >= NAKED_SINGLE);
            if (!any(position->empty) || is_sure_to_finish(position, needed, &trial))
                break;
        }
        cells empty = position->empty;
        struct rating step = take_step(position, unseen, needed);
        if (step.at_least)
            tell(position->explanation, "no step was found here, so the explanation ends");
        if (position->explanation && !explanation_end_step(position->explanation, step))
            break;
        add_step(&hardest, step);
        hardest.at_least |= step.tenths > position->ceiling;
        if (opening) {
            *opening = (struct opening){hardest, opening->ed.tenths ? opening->ed : step};
            if (any(empty ^ position->empty))
                opening = NULL;
        }
    }
    release_chains(position);
    return hardest;
}

struct rating logic_rate_opening(const struct board *puzzle, int ceiling, struct opening *opening)
{
    struct position position = {.ceiling = ceiling, .opening = opening};
    return position_rate(&position, puzzle);
}

struct rating logic_rate(const struct board *puzzle, int ceiling)
{
    return logic_rate_opening(puzzle, ceiling, NULL);
}

void logic_explain(const struct board *puzzle, const uint16_t *marks, step_listener *hear,
                   void *context)
{
    struct explanation explanation = {.hear = hear, .context = context};
    struct position position = {
        .ceiling = RATING_TOP, .explanation = &explanation, .first_marks = marks};
    position_rate(&position, puzzle);
    explanation_free(&explanation);
}
