/* stream.h: run a function over batches of boards on several threads.
 *
 * Batch k is written only after batch k - 1, so the output is the same bytes at any thread count,
 * provided that a board's answer does not depend on its batch: where batches are cut varies from
 * run to run. Memory is bounded: a slow consumer stalls the workers, and they stop reading. */
#ifndef STREAM_H
#define STREAM_H

#include "common/batch.h"

#include <stdbool.h>

struct job {
    /* Runs on any thread, with 8 MiB of stack. */
    void (*work)(struct batch *batch);

    /* Batches start at `least` boards (default 1), and grow towards `most` (default 4096) while
     * they take only milliseconds. Both are aims, not bounds: size arrays by batch->count. */
    size_t least, most;

    /* Leaves all `#!` lines out of the output. They still count in the exit status. */
    bool omit_failed;
};

/* Runs the job over `files`, which end with a null pointer; none means stdin. Returns the number
 * of boards read, good or failed. All is written by then, and the tool may go on with stdio. */
uint64_t stream_filter(const struct job *job, char **files);

/* Runs the job over `count` boards that it makes itself: batch->board is room for batch->count of
 * them, and batch_position(batch, 0) is the number of the first. */
void stream_generate(const struct job *job, uint64_t count);

#endif
