/* search.h: find and count solutions, for many boards at once. */
#ifndef SEARCH_H
#define SEARCH_H

#include "common/board.h"

#include <stddef.h>

enum verdict { NO_SOLUTION, ONE_SOLUTION, SEVERAL_SOLUTIONS };

/* Gives each puzzle its verdict and, unless `solutions` is null, its first solution. `solutions`
 * may be `puzzles`; where there is none, the entry is left as it was. */
void search_solve(const struct board *puzzles, size_t count, enum verdict *verdicts,
                  struct board *solutions);

/* Why a puzzle lacks exactly one solution: "no solution", with the cells if two clues clash, or
 * "several solutions". The text lasts until the thread's next call. */
const char *search_fault(const struct board *puzzle, enum verdict verdict);

#endif
