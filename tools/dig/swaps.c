#include "tools/dig/swaps.h"

/* The next line of the same band or stack, in a ring. */
static const uint8_t follower[LINES] = {1,  2,  0, 4,  5,  3,  7,  8,  6,
                                        10, 11, 9, 13, 14, 12, 16, 17, 15};

/* A tenth place, which always has a clue, stands in for a swap of more than three digits. */
enum { TOO_LONG = 1 << 9 };

/* A place's digit in the second line stands at another place in the first, and so on until the
 * trail closes: those places are a swap. */
static inline void find_between(uint16_t swap[9], const uint8_t *first, const uint8_t *second,
                                int step)
{
    uint8_t place_of[10], onward[9];
#pragma GCC unroll 9
    for (int place = 0; place < 9; place++)
        place_of[first[step * place]] = (uint8_t)place;
#pragma GCC unroll 9
    for (int place = 0; place < 9; place++)
        onward[place] = place_of[second[step * place]];
#pragma GCC unroll 9
    for (int place = 0; place < 9; place++) {
        static const uint16_t bit[9] = {1, 2, 4, 8, 16, 32, 64, 128, 256};
        unsigned one = onward[place], two = onward[one];
        unsigned trail = bit[one] | bit[two] | bit[onward[two]];
        swap[place] = (uint16_t)(trail | (~trail & bit[place]) << (9 - place));
    }
}

static inline uint16_t clues_along(const uint8_t *line, int step)
{
    unsigned clues = TOO_LONG;
#pragma GCC unroll 9
    for (int place = 0; place < 9; place++)
        clues |= (unsigned)(line[step * place] != 0) << place;
    return (uint16_t)clues;
}

void swaps_find(struct swaps *swaps, const struct board *grid, const struct board *puzzle)
{
    for (int i = 0; i < 9; i++) {
        find_between(swaps->swap[i], &grid->cell[9 * i], &grid->cell[9 * follower[i]], 1);
        find_between(swaps->swap[9 + i], &grid->cell[i], &grid->cell[follower[i]], 9);
        swaps->clues[i] = clues_along(&puzzle->cell[9 * i], 1);
        swaps->clues[9 + i] = clues_along(&puzzle->cell[i], 9);
    }
}

static bool is_bare_along(const struct swaps *swaps, unsigned line, unsigned place)
{
    unsigned after = follower[line], before = follower[after], own = swaps->clues[line];
    return !(swaps->swap[line][place] & (own | swaps->clues[after])) |
           !(swaps->swap[before][place] & (own | swaps->clues[before]));
}

bool swaps_are_bare(const struct swaps *swaps, unsigned cell)
{
    return is_bare_along(swaps, cell / 9, cell % 9) || is_bare_along(swaps, 9 + cell % 9, cell / 9);
}
