/* scheduler.h: run the descents of many boards on one search. */
#ifndef DIG_SCHEDULER_H
#define DIG_SCHEDULER_H

#include "tools/dig/job.h"

/* Digs each job until it meets the goal or its effort is spent. Once the call has taken long,
 * each job that misses again is POSTPONED, except the one that reports to `first`. */
void run_jobs(const struct dig_goal *goal, const struct orbits *orbits, const struct dig_job *jobs,
              size_t count, const struct dig_report *first);

#endif
