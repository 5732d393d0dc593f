/* task.h: all that stands behind a batch. The stream fills it in, and batch.c works from it. */
#ifndef TASK_H
#define TASK_H

#include "common/reader.h"
#include "tools/filter/filter.h"
#include "tools/filter/output.h"

enum { MAX_SCRATCHES = 16 };

/* Each worker has one, and uses it for batch after batch. It starts as all zeros. */
struct task {
    struct batch batch; /* first, so that its address is the task's */
    struct reader reader;
    struct output *output;
    uint64_t position; /* of the first record in the whole input */
    enum layout layout;

    /* For batch.c alone. */
    bool omit_failed;
    size_t failures_done;
    struct tally *tally, tally_share; /* the one used last, and what is yet to be added to it */
    struct buffer cause;
    struct buffer scratch[MAX_SCRATCHES];
    size_t scratches;
};

/* Has the job answer the task's records, into its output. */
void task_run(struct task *task, const struct job *job);

void task_free(struct task *task);

#endif
