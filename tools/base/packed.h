/* packed.h: a board in half its bytes, to store, compare or hash. */
#ifndef PACKED_H
#define PACKED_H

#include "common/board.h"

#include <stdbool.h>
#include <string.h>

enum { PACKED_WORDS = 5 };

/* Word i holds cells 16i to 16i + 7 in the low halves of its bytes, and the next eight in the high
 * halves. */
struct packed_board {
    uint64_t words[PACKED_WORDS];
    uint8_t last_cell;
};

/* Quick code takes a board as words of eight cells. The last word runs into the padding. A word's
 * first cell is its lowest byte, on every CPU. */
enum { BOARD_WORDS = (CELLS + 7) / 8 };

static inline uint64_t little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

static inline uint64_t board_word(const struct board *board, size_t i)
{
    uint64_t word;
    memcpy(&word, (const uint8_t *)board + 8 * i, sizeof word);
    return little_endian(word);
}

static inline void set_board_word(struct board *board, size_t i, uint64_t word)
{
    word = little_endian(word);
    memcpy((uint8_t *)board + 8 * i, &word, sizeof word);
}

static inline struct packed_board pack_board(const struct board *board)
{
    struct packed_board packed = {.last_cell = board->cell[CELLS - 1]};
#pragma GCC unroll 5
    for (size_t i = 0; i < PACKED_WORDS; i++)
        packed.words[i] = board_word(board, 2 * i) | board_word(board, 2 * i + 1) << 4;
    return packed;
}

static inline bool packed_equal(const struct packed_board *a, const struct packed_board *b)
{
    return a->last_cell == b->last_cell && memcmp(a->words, b->words, sizeof a->words) == 0;
}

/* The last word is added and not mixed, so pass the result to random_word, as its state, before
 * using only some of its bits. The puzzles that sdk-dig makes from a seed depend on this value. */
static inline uint64_t packed_hash(const struct packed_board *packed)
{
    uint64_t hash = packed->last_cell;
#pragma GCC unroll 5
    for (size_t i = 0; i < PACKED_WORDS; i++)
        hash = (hash ^ hash >> 32) * 0xd1342543de82ef95 + packed->words[i];
    return hash;
}

#endif
