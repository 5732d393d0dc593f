/* story.h: a step put into words. Given a null story, the telling does nothing. */
#ifndef STORY_H
#define STORY_H

#include "tools/logic/logic.h"

#include <stddef.h>

/* Starts as all zeros, but for `hear` and `context`. */
struct story {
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
void story_add(struct story *story, const char *format, ...);
#define tell(story, ...) ((story) ? story_add(story, __VA_ARGS__) : (void)0)

/* Adds a digit placed or removed, after the reason. */
void story_start_effect(struct story *story);
#define tell_effect(story, ...)                                                                    \
    ((story) ? story_start_effect(story), story_add(story, __VA_ARGS__) : (void)0)

/* Hands the step over, and starts the next. */
void story_end_step(struct story *story, struct rating step);

void story_free(struct story *story);

#endif
