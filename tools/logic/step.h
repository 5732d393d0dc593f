/* step.h: a step of a solution as data, and steps and ratings as text. Part of logic.h. */
#ifndef STEP_H
#define STEP_H

#include "common/board.h"
#include "common/buffer.h"

struct rating;

struct candidate {
    uint8_t cell, digit; /* the digit is 1 to 9, as on a board */
};

/* A step places one digit or removes candidates. It does neither if its rating is a lower bound,
 * which ends an explanation. Masks of digits have bit d - 1 for the digit d. */
struct logic_step {
    const struct rating *rating; /* with the technique's name */
    const char *variant;         /* such as "type 2" or "Skyscraper"; may be null */
    const char *reason;          /* one line of printable ASCII */

    const struct candidate *effect;
    int effects;
    bool places; /* the effect is placed, not removed */

    /* By cell, the digits that the reason relies on. It holds under any pencil marks that agree
     * with the position's on whether each of these is a candidate. */
    uint16_t relied_on[CELLS];

    /* Where a player should look: these houses, numbered as in cells.h, or else this cell. */
    uint32_t houses;
    int cell;
};

/* Returns false to hear no more. The step lasts only until then. */
typedef bool step_listener(void *context, const struct logic_step *step);

/* Appends a line "# rating technique: reason => effect" for each step of a puzzle's solution. */
void write_explanation(struct buffer *text, const struct board *puzzle);

/* What a line of JSON says about a puzzle. The members that are null or false are left out. */
struct rated_puzzle {
    const struct board *puzzle, *solution;
    const struct rating *rating, *ep, *ed;
    const struct span *input;
    bool with_steps;
};

/* Both append one object and a newline. In `cause` and `input`, what is not UTF-8 becomes U+FFFD.
 * A failure's `puzzle` and `input` may be null. */
void write_json_rating(struct buffer *text, const struct rated_puzzle *rated);
void write_json_failure(struct buffer *text, struct span cause, const struct board *puzzle,
                        const struct span *input);

#endif
