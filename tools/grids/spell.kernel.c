/* spell.kernel.c: from numbers to grids, as tables.h lays out.
 *
 * The tables outgrow the nearest caches. So all numbers take one step before any takes the next,
 * each step asks ahead for what the next will read, and hardly a branch depends on a number.
 *
 * sdk-gen(1) promises that a seed's sequence never changes, so a number's grid may not. */
#include "tools/grids/nine.h"
#include "tools/grids/numbers.h"
#include "tools/grids/tables.h"

static const struct grid_tables *const tables = &grid_tables;

/* One of the two lower bands. */
struct lower {
    unsigned left_move;
    unsigned middle;       /* what is seen in the middle */
    const uint16_t *right; /* where, in `seen`, to look on the right */
    const struct recipe *recipe;
    unsigned pair;
};

/* What is known so far of a grid's pattern. */
struct plan {
    const struct family *family;
    const struct top *top;
    const uint16_t *hint;
    const uint32_t *run_starts;
    uint32_t choice; /* within the family, and later within the run */
    struct lower lower[2];
};

/* The numbers' variants and corners, taken apart. */
struct variants {
    uint32_t second[NUMBERS]; /* which lower band is the grid's second */
    uint32_t form[2]
                 [NUMBERS]; /* of the second and third: the order of rows * 2 + which of a pair */
    uint32_t columns[NUMBERS]; /* to add to the top's */
    uint32_t name_head[NUMBERS], name_tail[NUMBERS];
};

static inline void find_top(struct plan *plan, uint64_t pattern)
{
    size_t f = tables->family_hints[pattern / PATTERNS_PER_HINT];
    while (pattern >= tables->families[f + 1].first_pattern)
        f++;
    const struct family *family = &tables->families[f];
    pattern -= family->first_pattern;

    plan->family = family;
    plan->top = &tables->tops[family->first_top + pattern % family->tops];
    plan->choice = (uint32_t)(pattern / family->tops);
    plan->hint = &tables->run_hints[family->first_hint + plan->choice / CHOICES_PER_HINT];
    plan->run_starts = tables->run_starts[f];
    __builtin_prefetch(plan->top);
    __builtin_prefetch(plan->hint);
}

static inline void fetch_runs(const struct plan *plan)
{
    __builtin_prefetch(plan->run_starts + *plan->hint);
    __builtin_prefetch(plan->run_starts + *plan->hint + HINT_REACH);
}

static inline void see(struct lower *lower, const struct family *family, size_t left, size_t middle,
                       size_t right)
{
    lower->left_move = left;
    lower->middle = tables->seen[family->middle][left][middle];
    lower->right = &tables->seen[family->right][left][right];
    __builtin_prefetch(lower->right);
}

static inline void find_run(struct plan *plan)
{
    uint32_t run = *plan->hint;
    const uint32_t *later = plan->run_starts + run + 1;
    for (int i = 0; i < HINT_REACH; i++)
        run += later[i] <= plan->choice;
    plan->choice -= plan->run_starts[run];

    size_t right = run % (MOVES / RUN) * RUN, middle = run / (MOVES / RUN) % MOVES;
    size_t left = run / (MOVES / RUN * MOVES);
    see(&plan->lower[0], plan->family, left, middle, right);
    see(&plan->lower[1], plan->family, MOVES - 1 - left, MOVES - 1 - middle, MOVES - 1 - right);
}

/* Each move of the run has as many choices as the product of the two bands' pairs. Take them
 * from the grid's choice, move by move, and count the steps in four spare bits. Past the grid's
 * own move the unsigned rest wraps round and is huge, so the least rest is the one wanted:
 *
 *     choices            200       120       300
 *     rest, steps  250,0     50,1   huge,2    huge,3     choice 50 of move 1
 */
static inline void find_pairs(struct plan *plan)
{
    _Static_assert(RUN <= 16, "steps fit four bits");
    struct lower *one = &plan->lower[0], *other = &plan->lower[1];
    const uint8_t *pairs = tables->pairs[seen_split(one->middle)];
    const uint8_t *other_pairs = tables->pairs[seen_split(other->middle)];
    uint32_t rest = plan->choice * 16, least = rest;
#pragma GCC unroll 16
    for (int i = 0; i < RUN - 1; i++) {
        rest -=
            pairs[seen_split(one->right[i])] * other_pairs[seen_split(other->right[-i])] * 16 - 1;
        least = rest < least ? rest : least;
    }
    one->right += least % 16;
    other->right -= least % 16;
    plan->choice = least / 16;
}

static inline void find_recipes(struct plan *plan)
{
    struct lower *lower = plan->lower;
    unsigned pairs = tables->pairs[seen_split(lower->middle)][seen_split(*lower->right)];
    lower[0].pair = plan->choice % pairs;
    lower[1].pair = plan->choice / pairs;
#pragma GCC unroll 2
    for (int b = 0; b < 2; b++) {
        lower[b].recipe =
            &tables->recipes[seen_split(lower[b].middle)][seen_split(*lower[b].right)];
        __builtin_prefetch(lower[b].recipe);
    }
}

/* Takes the next digit, of this base, from a number of mixed bases. */
static inline uint32_t take(uint32_t *number, uint32_t base)
{
    uint32_t digit = *number % base;
    *number /= base;
    return digit;
}

static inline void take_apart(const struct grid_numbers *numbers, struct variants *variants)
{
    for (int i = 0; i < NUMBERS; i++) {
        uint32_t variant = numbers->variant[i];
        variants->second[i] = take(&variant, 2);
        variants->form[0][i] = take(&variant, 12);
        variants->form[1][i] = take(&variant, 12);
        uint32_t stacks_swapped = take(&variant, 2);
        variants->columns[i] = stacks_swapped * 6 * 6 * 6 + take(&variant, 6 * 6);
        variants->name_tail[i] = take(&variant, 720);
        variants->name_head[i] = numbers->corner[i] * 8 * 7 + variant;
    }
}

/* A row may spill over the next, so bands must be written from the top down. */
static inline void write_band(uint8_t *cells, size_t band, size_t rows, nine columns, nine names)
{
    const uint8_t *stored = (const uint8_t *)tables->bands + band * BAND_CELLS;
#pragma GCC unroll 3
    for (size_t r = 0; r < 3; r++) {
        nine row = load_nine(stored + (size_t)three_orders[rows][r] * 9);
        store_nine(cells + r * 9, look_up(names, look_up(row, columns)));
    }
}

/* `columns` and `names` are as for the top band. They go through what is seen, to what is stored.
 */
static inline void write_lower(uint8_t *cells, const struct lower *lower, unsigned form,
                               nine columns, nine names)
{
    struct recipe recipe = *lower->recipe;
    unsigned order = seen_order(lower->middle) * 6 + seen_order(*lower->right);
    columns = look_up(load_nine(tables->column_orders[order]), columns);
    columns = look_up(load_nine(tables->column_orders[recipe.columns]), columns);
    names = look_up(names, load_nine(tables->unsee[lower->left_move]));
    names = look_up(names, load_nine(tables->column_orders[recipe.renaming]));
    size_t band = tables->first_band[recipe.kind] + lower->pair * 2 + form % 2;
    write_band(cells, band, form / 2, columns, names);
}

static inline void write_grid(struct board *grid, const struct plan *plan,
                              const struct variants *variants, size_t i)
{
    struct top top = *plan->top;
    nine columns = load_nine(tables->column_orders[top.columns + variants->columns[i]]);
    nine names = look_up(load_nine(tables->name_heads[variants->name_head[i]]),
                         load_nine(tables->name_tails[variants->name_tail[i]]));

    /* The first name is the corner's. Turn the list until it falls on the digit that lies there. */
    static const uint8_t turns[9 + 16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 1, 2, 3, 4, 5, 6, 7, 8};
    names = look_up(names, load_nine(turns + 9 - top.corner));

    uint8_t *cells = (uint8_t *)grid; /* the last row spills into the padding */
    write_band(cells, top.band, top.rows, columns, names);
#pragma GCC unroll 2
    for (size_t b = 0; b < 2; b++)
        write_lower(cells + (b + 1) * BAND_CELLS, &plan->lower[b ^ variants->second[i]],
                    variants->form[b][i], columns, names);
}

void KERNEL_NAME(spell_grids)(const struct grid_numbers *numbers, struct board *grids, size_t count)
{
    struct plan plans[NUMBERS];
    struct variants variants;
    for (size_t i = 0; i < count; i++)
        find_top(&plans[i], numbers->pattern[i]);
    for (size_t i = 0; i < count; i++)
        fetch_runs(&plans[i]);
    take_apart(numbers, &variants);
    for (size_t i = 0; i < count; i++)
        find_run(&plans[i]);
    for (size_t i = 0; i < count; i++)
        find_pairs(&plans[i]);
    for (size_t i = 0; i < count; i++)
        find_recipes(&plans[i]);
    for (size_t i = 0; i < count; i++)
        write_grid(&grids[i], &plans[i], &variants, i);
}
