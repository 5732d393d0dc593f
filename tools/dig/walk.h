/* walk.h: choose the moves for a board whose first descent has missed the goal.
 *
 * Moves are planned some way ahead of the results, so that many can be under way at once. A move
 * is planned at a fixed point in the sequence of results, and results are taken in the order of
 * their moves. So the walk is the same however many run side by side. */
#ifndef DIG_WALK_H
#define DIG_WALK_H

#include "tools/dig/find.h"

struct walk;

struct walk *walk_new(const struct dig_goal *goal, const struct pattern *pattern,
                      const struct site *site);
void walk_free(struct walk *walk);

/* Takes the result of the oldest move that has none, or of the first descent. */
void walk_note(struct walk *walk, struct find find);

/* Gives the next move, unless that must wait for a result. */
bool walk_next(struct walk *walk, struct move *move);

/* Whether the walk has moved on from repeating the first descent to improving on its finds. */
bool walk_is_steering(const struct walk *walk);

bool walk_is_spent(const struct walk *walk);

/* The find that came nearest to the goal. */
struct find walk_best(const struct walk *walk);

#endif
