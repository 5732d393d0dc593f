/* short-cuts: shows that the rater's short cuts change nothing.
 *
 * For each puzzle on stdin, in the `line` layout, it compares the rater with itself following the
 * scale to the letter: every step, the rating, and the outcome under every ceiling. It prints the
 * number of puzzles, or the first difference. */
#include "tools/filter/filter.h"
#include "tools/logic/position.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 9 * CELLS };

struct record {
    const struct position *position;
    int steps;
    struct {
        struct rating rating;
        cells spots[9];
    } step[MOST_STEPS];
};

static char line[128];

static void require(bool holds, const char *what, int which)
{
    if (!holds) {
        printf("%s %d differs: %s", what, which, line);
        exit(1);
    }
}

static bool same(struct rating a, struct rating b)
{
    return a.tenths == b.tenths && a.at_least == b.at_least && !strcmp(a.technique, b.technique);
}

static bool note_step(void *context, const struct logic_step *step)
{
    struct record *record = context;
    require(*step->reason, "the reason of step", record->steps);
    record->step[record->steps].rating = *step->rating;
    memcpy(record->step[record->steps++].spots, record->position->spots, sizeof(cells[9]));
    return true;
}

static struct rating record_steps(struct record *record, const struct board *puzzle, bool plain)
{
    struct explanation explanation = {.hear = note_step, .context = record};
    struct position position = {.ceiling = RATING_TOP, .plain = plain, .explanation = &explanation};
    record->position = &position;
    record->steps = 0;
    struct rating rating = position_rate(&position, puzzle);
    record->position = NULL;
    explanation_free(&explanation);
    return rating;
}

static void compare(const struct board *puzzle)
{
    static struct record plain, quick;
    struct rating rating = record_steps(&plain, puzzle, true);
    record_steps(&quick, puzzle, false);
    require(plain.steps == quick.steps, "the number of steps", plain.steps);
    for (int i = 0; i < plain.steps; i++) {
        require(same(plain.step[i].rating, quick.step[i].rating), "the rating of step", i);
        for (int digit = 0; digit < 9; digit++)
            require(!any(plain.step[i].spots[digit] ^ quick.step[i].spots[digit]), "step", i);
    }

    require(same(rating, logic_rate(puzzle, RATING_TOP)), "the rating", rating.tenths);
    for (int ceiling = 0; ceiling <= rating.tenths; ceiling++) {
        struct rating bound = logic_rate(puzzle, ceiling);
        require(ceiling == rating.tenths
                    ? same(bound, rating)
                    : bound.at_least && bound.tenths > ceiling && bound.tenths <= rating.tenths,
                "the outcome under ceiling", ceiling);
    }
    require(logic_level(puzzle) == level_of(rating.tenths), "the level of", rating.tenths);
}

int main(void)
{
    kernel_choose();
    int count = 0;
    for (; fgets(line, sizeof line, stdin); count++) {
        struct board puzzle;
        for (int cell = 0; cell < CELLS; cell++)
            puzzle.cell[cell] = line[cell] == '.' ? 0 : line[cell] - '0';
        compare(&puzzle);
    }
    printf("%d\n", count);
    return 0;
}
