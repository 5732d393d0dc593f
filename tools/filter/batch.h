/* batch.h: a task as the tool sees it. The rest of the batch's functions are in filter.h. */
#ifndef BATCH_H
#define BATCH_H

#include "tools/filter/queue.h"

/* Has the job answer the task's boards, puts the failed records between the answers, and returns
 * the number of both. */
size_t batch_answer(struct task *task);

#endif
