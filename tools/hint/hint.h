/* hint.h: help for a player who is stuck part-way, as lines of at most 80 columns.
 *
 * Any thread may call any of these. */
#ifndef HINT_H
#define HINT_H

#include "common/board.h"
#include "common/buffer.h"

#include <stdbool.h>

struct hint_request {
    const struct board *board;    /* the clues and the player's entries */
    const uint16_t *marks;        /* by cell, with bit d - 1 for the digit d; null if none */
    const struct board *solution; /* the puzzle's only solution */
    bool nudge;                   /* say where to look, and give no digit away */
};

/* Appends the steps to the next digit. The position must be free of mistakes, and the board must
 * have only one solution whatever the marks say, since uniqueness techniques rely on that. */
void write_hint(struct buffer *text, const struct hint_request *request);

/* Names each entry that differs from the solution, each true candidate that the marks lack and,
 * unless `puzzle` is null, each of its clues that the board lacks. Returns whether there is any. */
bool write_mistakes(struct buffer *text, const struct hint_request *request,
                    const struct board *puzzle);

/* For a board with no solution, names each cell whose digit, if rubbed out, would leave exactly one
 * solution. */
void write_suspects(struct buffer *text, const struct board *board);

#endif
