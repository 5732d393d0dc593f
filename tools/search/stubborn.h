/* stubborn.h: a slower, wiser way with the nodes of a search that is getting nowhere.
 *
 * A sparse board can hide a contradiction in a few cells, which plain search proves again under
 * every guess that it makes elsewhere. About one random sparse board in 2,500 does. */
#ifndef STUBBORN_H
#define STUBBORN_H

#include "tools/search/node.h"

#include <stdbool.h>

/* What a search has learnt. It starts as all zeros. */
struct suspicion {
    unsigned house;        /* the last one found overfull */
    uint32_t blame[CELLS]; /* dead ends, by the cell of the guess before them */
};

/* Whether the cells of some row, column or box cannot get nine different digits, as when four
 * digits have three places between them. The kernel sees that only after guesses there. */
bool has_overfull_house(const struct node *node, struct suspicion *suspicion);

/* The open cell with the most blame for each candidate, if any has some. A contradiction that
 * spans several houses collects the blame, and guessing there first ends each waiting node in a few
 * steps. */
unsigned most_blamed_cell(const struct node *node, const struct suspicion *suspicion,
                          unsigned fallback);

#endif
