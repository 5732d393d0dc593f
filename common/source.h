/* source.h: the boards of one file, one at a time, for a tool that has a second input. */
#ifndef SOURCE_H
#define SOURCE_H

#include "common/batch.h"

#include <stdbool.h>

/* Its pointers last until the next call. */
struct source_entry {
    const struct board *board; /* null for a failed board */
    const char *fault;         /* then the cause, which nobody has reported */
    struct place place;
};

/* "-" is stdin. A file that cannot be opened or read ends the program with a message. */
struct source *source_open(char *file);

/* False at the end of the file, and ever after. */
bool source_next(struct source *source, struct source_entry *entry);

void source_close(struct source *source);

#endif
