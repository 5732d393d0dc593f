/* place.h: a line of the input, as messages name it. */
#ifndef PLACE_H
#define PLACE_H

#include <stdint.h>

struct place {
    const char *file;
    uint64_t line;
};

#endif
