/* difficulty.h: the options that ask for a difficulty, which several tools share. */
#ifndef DIFFICULTY_H
#define DIFFICULTY_H

#include "tools/logic/logic.h"

/* The values of --level, --rating and --technique; null where one was not given. */
struct difficulty_options {
    const char *level, *rating, *technique;
};

/* What the options ask for together; with none, ANY_DIFFICULTY. A technique narrows the ratings to
 * its own. A wrong value, or values that no puzzle can meet, end the program with a message. */
struct difficulty choose_difficulty(struct difficulty_options options);

#endif
