/* logic.h: how hard a puzzle is for a person, and the steps that solve it.
 *
 * Every puzzle given must have exactly one solution. Any thread may call any of these. */
#ifndef LOGIC_H
#define LOGIC_H

#include "common/board.h"
#include "common/buffer.h"
#include "tools/logic/histogram.h"
#include "tools/logic/rating.h"
#include "tools/logic/step.h"

/* Rates a puzzle. Work stops once the puzzle is known to rate above `ceiling`, and the result is
 * then a lower bound above `ceiling`. RATING_TOP sets no ceiling. A puzzle that the deepest nested
 * chains cannot solve within a fixed effort also gets a lower bound. */
struct rating logic_rate(const struct board *puzzle, int ceiling);

/* How hard a puzzle is to start. */
struct opening {
    struct rating ep; /* the hardest step up to the first that places a digit */
    struct rating ed; /* the first step */
};

/* Like logic_rate, and also rates the opening unless that is null. */
struct rating logic_rate_opening(const struct board *puzzle, int ceiling, struct opening *opening);

/* Rates a puzzle only as far as difficulty_miss needs. The result may be a lower bound if it is
 * more than `margin` tenths too high, or if it reaches the bottom of a range that has no top. */
struct rating logic_rate_for(const struct board *puzzle, struct difficulty wanted, int margin);

/* The ceiling that logic_rate_for rates with. */
int difficulty_ceiling(struct difficulty wanted, int margin);

/* Finds a puzzle's level, which takes less work than its rating. */
enum level logic_level(const struct board *puzzle);

/* Passes each step of a puzzle's solution to `listener`, until that returns false. If the
 * techniques get no further, the last step says so and its rating is a lower bound. Unless `marks`
 * is null, each empty cell starts with only the candidates in its mask, which must include its true
 * digit. */
void logic_explain(const struct board *puzzle, const uint16_t *marks, step_listener *listener,
                   void *context);

/* What a line of output says about a puzzle. The members that are null or false are left out. */
struct rated_puzzle {
    const struct board *puzzle, *solution;
    const struct rating *rating, *ep, *ed;
    const struct span *input;
    bool with_steps;
};

/* Appends a line of fields with tabs between them, which leaves the solution out. Each step follows
 * as a line "# rating technique: reason => effect". */
void write_rating_fields(struct buffer *text, const struct rated_puzzle *rated);

/* Both append one object and a newline. In `cause` and `input`, what is not UTF-8 becomes U+FFFD.
 * A rating needs its `solution`, and a failure's `puzzle` and `input` may be null. */
void write_json_rating(struct buffer *text, const struct rated_puzzle *rated);
void write_json_failure(struct buffer *text, struct span cause, const struct board *puzzle,
                        const struct span *input);

#endif
