#include "tools/filter/output.h"

#include "tools/filter/filter.h"
#include "tools/filter/progress.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MESSAGES = 20, PARKED_BYTES_PER_JOB = 2 << 20, LEAST_PARKED_BYTES = 4096 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t turn_passed = PTHREAD_COND_INITIALIZER;
static uint64_t turn;
static struct output *parked; /* by rising number */
static size_t parked_bytes;
static struct output *spare; /* the last used first, as it is still in the cache */

static uint64_t complaints; /* belongs to whoever has the turn */

struct output *output_open(uint64_t number)
{
    pthread_mutex_lock(&lock);
    struct output *output = spare ? spare : allocate(1, sizeof *output);
    spare = output->next;
    pthread_mutex_unlock(&lock);
    output->number = number;
    output->text.size = output->messages.size = output->notice.size = output->complaints = 0;
    return output;
}

void output_complain(struct output *output, struct place place, const char *cause)
{
    if (output->complaints++ < MAX_MESSAGES)
        buffer_printf(&output->messages, "%s:%" PRIu64 ": %s%c", place.file, place.line, cause, 0);
}

void output_flush(struct output *output)
{
    pthread_mutex_lock(&lock);
    while (turn != output->number)
        pthread_cond_wait(&turn_passed, &lock);
    pthread_mutex_unlock(&lock);
    write_out(output->text.bytes, output->text.size);
    output->text.size = 0;
}

static void write_whole(const struct output *output)
{
    write_out(output->text.bytes, output->text.size);
    const char *message = output->messages.bytes;
    for (uint64_t i = 0; i < output->complaints && complaints + i < MAX_MESSAGES; i++) {
        say("%s", message);
        message += strlen(message) + 1;
    }
    complaints += output->complaints;
    if (output->notice.size)
        say("%s", output->notice.bytes);
    progress_add(output->boards, output->share);
}

static size_t weight(const struct output *output)
{
    return output->text.capacity + LEAST_PARKED_BYTES;
}

void output_close(struct output *output)
{
    pthread_mutex_lock(&lock);
    while (turn != output->number && parked_bytes > (size_t)option_jobs * PARKED_BYTES_PER_JOB)
        pthread_cond_wait(&turn_passed, &lock);

    struct output **link = &parked;
    while (*link && (*link)->number < output->number)
        link = &(*link)->next;
    output->next = *link;
    *link = output;
    parked_bytes += weight(output);

    /* While an output is being written it is off the list, so nobody else finds the turn there. */
    while (parked && parked->number == turn) {
        struct output *due = parked;
        parked = due->next;
        parked_bytes -= weight(due);
        pthread_mutex_unlock(&lock);
        write_whole(due);
        pthread_mutex_lock(&lock);
        due->next = spare;
        spare = due;
        turn++;
        pthread_cond_broadcast(&turn_passed);
    }
    pthread_mutex_unlock(&lock);
}

void output_end(void)
{
    if (complaints > MAX_MESSAGES) {
        uint64_t more = complaints - MAX_MESSAGES;
        say("%" PRIu64 " more %s failed", more, more == 1 ? "board" : "boards");
    }
}
