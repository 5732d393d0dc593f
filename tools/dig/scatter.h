/* scatter.h: make many holes in a full grid at once.
 *
 * While holes are few, most random sets of them leave a puzzle that naked singles solve. With the
 * solution at hand, that proof of uniqueness costs less than one step of the search. A set that
 * fails is thrown away whole, so no cell is favoured. */
#ifndef DIG_SCATTER_H
#define DIG_SCATTER_H

#include "common/kernel.h"
#include "tools/dig/pattern.h"

/* Beyond this, singles would turn down a fair share of good puzzles. */
enum { MOST_SCATTERED = 40 };

struct scattering {
    uint64_t random;
    uint8_t on_axis, off_axis; /* how many orbits to take */
    bool done; /* false if the board is no valid full grid, or had no luck in several draws */
};

enum { SCATTER_BOARDS = 1024 }; /* the most in one call */

/* The puzzle of a board that is not done holds nothing of use. */
typedef void scatter_fn(const struct pattern *pattern, const struct board *boards, size_t count,
                        struct scattering *scatterings, struct board *puzzles);
KERNEL_DECLARE(scatter_fn, scatter);

#endif
