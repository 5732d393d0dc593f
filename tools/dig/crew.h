/* crew.h: run the descents and walks of many boards on one search. */
#ifndef DIG_CREW_H
#define DIG_CREW_H

#include "tools/dig/site.h"

/* Digs each site until it meets the goal, or its effort is spent. */
void crew_dig(const struct dig_goal *goal, const struct pattern *pattern, const struct site *sites,
              size_t count);

#endif
