/* conflicts.h: slower and stronger reasoning, for a search that is getting nowhere.
 *
 * A sparse board can hide a contradiction in a few cells, which plain search proves again under
 * every guess that it makes elsewhere. About one random sparse board in 2,500 does. Both functions
 * take a node's candidates as a mask for each cell. */
#ifndef CONFLICTS_H
#define CONFLICTS_H

#include "common/board.h"

#include <stdbool.h>

/* Where a search has met contradictions. It starts as all zeros. */
struct conflict_counts {
    unsigned house;          /* the last one found overfull */
    uint32_t at_cell[CELLS]; /* dead ends, by the cell of the guess before them */
};

/* Whether the cells of some row, column or box cannot get nine different digits, as when four
 * digits have three places between them. The kernel sees that only after guesses there. */
bool has_overfull_house(const uint16_t digits[CELLS], struct conflict_counts *conflicts);

/* The open cell with the most conflicts for each candidate, or `fallback` if none has any. A
 * contradiction that spans several houses collects the conflicts, and guessing there first ends
 * each waiting node in a few steps. */
unsigned most_conflicted_cell(const uint16_t digits[CELLS], const struct conflict_counts *conflicts,
                              unsigned fallback);

#endif
