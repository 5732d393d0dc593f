/* parallel.c: a loop on several threads, for work that is not a stream of boards. */
#include "tools/filter/filter.h"
#include "tools/filter/system.h"

#include <stdatomic.h>
#include <stdlib.h>

struct parallel_loop {
    void (*work)(void *context, size_t i);
    void *context;
    size_t count;
    atomic_size_t next;
};

static void *run_share(void *argument)
{
    struct parallel_loop *loop = argument;
    for (size_t i; (i = loop->next++) < loop->count;)
        loop->work(loop->context, i);
    return NULL;
}

void run_parallel(size_t count, void (*work)(void *context, size_t i), void *context)
{
    struct parallel_loop loop = {work, context, count, 0};
    size_t wanted = count < (size_t)option_jobs ? count : (size_t)option_jobs, started = 0;
    pthread_t *threads = allocate(wanted, sizeof *threads);
    while (started < wanted && start_thread(&threads[started], run_share, &loop))
        started++;
    if (!started)
        run_share(&loop);
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
}
