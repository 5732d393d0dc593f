/* progress.h: a line on the terminal during a long run into a file. One caller at a time. */
#ifndef PROGRESS_H
#define PROGRESS_H

#include <stdint.h>

void progress_start(void);

/* `share` is the part of the whole job that the boards were, or 0 if that is not known. */
void progress_add(uint64_t boards, double share);
void progress_end(void);

#endif
