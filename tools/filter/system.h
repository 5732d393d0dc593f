/* system.h: clocks, threads, and the two things that POSIX has no call for. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <pthread.h>
#include <stdbool.h>
#include <time.h>

double seconds_on(clockid_t clock);

/* Starts a thread with 8 MiB of stack, whatever the user's limit on the main thread's. */
bool start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

/* As pthread_cond_wait, but false if it gave up after `seconds`. */
bool wait_at_most(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds);

/* The CPUs that this process may run on; at least 1. */
int usable_cpus(void);

/* If `fd` is a pipe, tries to make it hold a thousand boards or more, so that its two ends seldom
 * wait. */
void widen_pipe(int fd);

#endif
