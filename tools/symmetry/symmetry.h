/* symmetry.h: boards that are the same puzzle in disguise.
 *
 * An arrangement moves the cells and keeps the rules: it may transpose the board, and it reorders
 * the bands, the stacks and the lines within each. There are 2 * 6^8 of them. An isomorph of a
 * board is an arrangement of it with the digits relabelled. */
#ifndef SYMMETRY_H
#define SYMMETRY_H

#include "common/board.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Sets forms[i] to the minlex of boards[i]: its smallest isomorph in reading order, with holes as
 * 0. Sets automorphisms[i] to the number of arrangements that give the minlex.
 *
 * A board whose clues clash gets 0 automorphisms, and itself as its form. No other board has that
 * form, so forms can go into a set unchecked.
 *
 * `forms` may be `boards`, and `automorphisms` may be null. Any thread may call this. It is
 * quickest with 16 boards or more at a time. */
void symmetry_minlex(const struct board *boards, size_t count, struct board *forms,
                     uint32_t *automorphisms);

enum { ARRANGEMENTS = 3359232, RELABELLINGS = 362880 };

/* One arrangement and one relabelling, each by a number from 0. Zeros change nothing. */
struct isomorphism {
    uint32_t arrangement, relabelling;
};

/* Draws an isomorphism from a state of tools/base/random.h. All are equally likely. */
struct isomorphism symmetry_draw(uint64_t *random);

/* Sets isomorphs[i] to what isomorphisms[i] makes of boards[i], whose clues may clash. `isomorphs`
 * may be `boards`. Any thread may call this. */
void symmetry_shuffle(const struct board *boards, const struct isomorphism *isomorphisms,
                      size_t count, struct board *isomorphs);

/* An exact set of boards, which remembers a number for each. Past its first 50 kB, it takes less
 * than 50 bytes a board, even while it grows. */
struct board_set;

/* A board's 81 cells as one decimal number in five parts, and the caller's number for it. */
struct set_entry {
    uint64_t part[4];
    uint64_t last_part : 17, number : 47;
};

/* Any thread may call this. `number` is from 1 to 2^47 - 1. */
struct set_entry set_entry_of(const struct board *board, uint64_t number);

struct board_set *board_set_new(void);
void board_set_free(struct board_set *set);

/* Adds the boards in order. Sets earlier[i] to 0 if board i is new, or else to the number that it
 * was first added with. One thread at a time may add, and many boards at once are quickest.
 *
 * Returns false, having done only some of the boards, if the set would pass BOARD_SET_MOST. */
enum { BOARD_SET_MOST = 2000000000 };
bool board_set_add(struct board_set *set, const struct set_entry *boards, size_t count,
                   uint64_t *earlier);

#endif
