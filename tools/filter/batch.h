/* batch.h: a task as the tool sees it. The rest of the batch's functions are in filter.h. */
#ifndef BATCH_H
#define BATCH_H

#include "tools/filter/queue.h"

/* Calls the job's work function on the task's boards, puts the failed records between the answers,
 * and returns the number of both. */
size_t batch_run(struct task *task);

#endif
