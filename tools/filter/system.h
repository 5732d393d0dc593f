/* system.h: clocks, and the two things that POSIX has no call for. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <time.h>

double seconds_on(clockid_t clock);

/* The CPUs that this process may run on; at least 1. */
int usable_cpus(void);

/* If `fd` is a pipe, tries to make it hold a thousand boards or more, so that its two ends seldom
 * wait. */
void widen_pipe(int fd);

#endif
