/* cells.h: a set of cells. The operators &, | and ~ work on it. */
#ifndef DIG_CELLS_H
#define DIG_CELLS_H

#include "common/board.h"

#include <stdbool.h>
#include <string.h>

/* Cell c is bit c % 64 of word c / 64. Aligned as its words are, so that any malloc will do. */
typedef uint64_t cells __attribute__((vector_size(16), aligned(8)));

static inline bool cells_empty(cells set)
{
    return !(set[0] | set[1]);
}

static inline bool cells_within(cells part, cells whole)
{
    return cells_empty(part & ~whole);
}

static inline bool cells_meet(cells a, cells b)
{
    return !cells_empty(a & b);
}

int cells_count(cells set);

/* Writes the cells in rising order, and returns their count. */
int cells_list(cells set, uint8_t *list);

cells cells_differing(const struct board *a, const struct board *b);
cells cells_with_clues(const struct board *board);

/* Copies these cells of a board, and makes the rest holes. */
void cells_keep(struct board *puzzle, const struct board *board, cells clues);

/* Quick code takes a board as words of eight cells. The last runs into the padding. */
enum { BOARD_WORDS = (CELLS + 7) / 8 };
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a word's first cell is its lowest byte");

static inline uint64_t board_word(const struct board *board, size_t i)
{
    uint64_t word;
    memcpy(&word, (const uint8_t *)board + 8 * i, sizeof word);
    return word;
}

static inline void set_board_word(struct board *board, size_t i, uint64_t word)
{
    memcpy((uint8_t *)board + 8 * i, &word, sizeof word);
}

#endif
