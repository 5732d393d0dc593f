/* step.h: a step of a solution as data. It is part of logic.h. */
#ifndef STEP_H
#define STEP_H

#include "common/board.h"
#include "tools/logic/rating.h"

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

    /* For each cell, the digits that the reason relies on. The reason holds under any pencil marks
     * that agree with the position's about these. */
    uint16_t relied_on[CELLS];

    /* Where a player should look: these houses, numbered as in cells.h, or else this cell. */
    uint32_t houses;
    int cell;
};

/* Returns false to stop the explanation. The step is valid only during the call. */
typedef bool step_listener(void *context, const struct logic_step *step);

#endif
