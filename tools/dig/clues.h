/* clues.h: convert between boards and sets of cells. */
#ifndef DIG_CLUES_H
#define DIG_CLUES_H

#include "tools/base/cells.h"

/* Writes the cells of a set in rising order, and returns their count. */
int list_cells(cells set, uint8_t *list);

cells differing_cells(const struct board *a, const struct board *b);
cells clues_of(const struct board *board);

/* Copies these cells of a board, and makes the rest holes. */
void keep_clues(struct board *puzzle, const struct board *board, cells clues);

#endif
