/* explanation.h: how a technique records its step: the reason in words, the candidates that the
 * reason relies on, and the effect. A digit is an int from 0 to 8 here, or a bit in an unsigned
 * mask. */
#ifndef EXPLANATION_H
#define EXPLANATION_H

#include "tools/base/words.h"
#include "tools/logic/step.h"

/* Starts as all zeros, but for `listener` and `context`. */
struct explanation {
    step_listener *listener;
    void *context;
    struct logic_step step;
    struct buffer reason;
    struct candidate effect[9 * CELLS];
};

/* Adds to the step's reason in a format of write_words, unless the explanation is null. */
#define tell(explanation, ...)                                                                     \
    ((explanation) ? write_words(&(explanation)->reason, __VA_ARGS__) : (void)0)

/* Records that the reason depends on which of these digits are candidates in these cells. */
void explanation_rely(struct explanation *explanation, cells where, unsigned digits);

/* These add a phrase to the reason, and record what it relies on. The first says "the only places
 * for 5 in box 2 are r1c4 and r1c5", and the second "r1c2 {3,4} and r1c5 {3,4,7}". */
void tell_places(struct explanation *explanation, unsigned digits, uint32_t houses, cells places);
void tell_marks(struct explanation *explanation, const uint16_t digits[CELLS], cells where);

/* Says "no cell that sees both can be 5". One of the `holders` must be that digit. */
void tell_common_peers(struct explanation *explanation, cells holders, unsigned digit);

/* These record the step's effect. */
void explanation_place(struct explanation *explanation, int cell, int digit);
void explanation_remove(struct explanation *explanation, cells from, int digit);

/* Hands the step to the listener and starts the next. Returns whether the listener wants more. */
bool explanation_end_step(struct explanation *explanation, struct rating rating);

void explanation_free(struct explanation *explanation);

#endif
