/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _GNU_SOURCE /* for sched_getaffinity and F_SETPIPE_SZ */

#include "tools/filter/system.h"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

double seconds_on(clockid_t clock)
{
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    bool is_started = pthread_attr_setstacksize(&attributes, 8 << 20) == 0 &&
                      pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return is_started;
}

bool wait_at_most(pthread_cond_t *condition, pthread_mutex_t *lock, double seconds)
{
    double end = seconds_on(CLOCK_REALTIME) + seconds;
    struct timespec until = {.tv_sec = (time_t)end};
    until.tv_nsec = (long)((end - (double)until.tv_sec) * 1e9);
    return pthread_cond_timedwait(condition, lock, &until) == 0;
}

int usable_cpus(void)
{
    long count = 1;
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
#ifdef _SC_NPROCESSORS_ONLN
    count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return count > 1 ? (int)count : 1;
}

void widen_pipe(int fd)
{
#ifdef F_SETPIPE_SZ
    enum { SIZE = 1 << 18 }; /* more is slower: its pages no longer stay in the cache */
    if (fcntl(fd, F_GETPIPE_SZ) < SIZE)
        fcntl(fd, F_SETPIPE_SZ, SIZE);
#else
    (void)fd;
#endif
}
