/* explanation.h: a step put into words. Given a null explanation, the telling does nothing. */
#ifndef EXPLANATION_H
#define EXPLANATION_H

#include "tools/logic/logic.h"

#include <stddef.h>

/* Starts as all zeros, but for `hear` and `context`. */
struct explanation {
    step_listener *hear;
    void *context;
    char *text;
    size_t length, room;
    bool has_effect;
};

/* Adds to the step's reason. The format knows
 *
 *     %c  a cell, as an int      r4c7
 *     %C  a set of cells         r4c7,r4c9
 *     %d  a mask of digits       5, or {2,5}
 *     %h  a mask of houses       row 4, or rows 4,6
 *     %n  an int below 10
 *     %s  a string */
void explanation_add(struct explanation *explanation, const char *format, ...);
#define tell(explanation, ...) ((explanation) ? explanation_add(explanation, __VA_ARGS__) : (void)0)

/* Adds a digit placed or removed, after the reason. */
void explanation_start_effect(struct explanation *explanation);
#define tell_effect(explanation, ...)                                                              \
    ((explanation)                             ? explanation_start_effect(explanation),            \
     explanation_add(explanation, __VA_ARGS__) : (void)0)

/* Hands the step over, and starts the next. */
void explanation_end_step(struct explanation *explanation, struct rating step);

void explanation_free(struct explanation *explanation);

#endif
