/* plain-grid.h: the rules of a full grid, for the tests of the generator. */
#ifndef PLAIN_GRID_H
#define PLAIN_GRID_H

#include <stdbool.h>

#include "common/board.h"

static inline bool is_full_grid(const uint8_t *cell)
{
    int rows[9] = {0}, columns[9] = {0}, boxes[9] = {0};
    for (int r = 0; r < 9; r++) {
        for (int c = 0; c < 9; c++) {
            int digit = cell[r * 9 + c], box = r / 3 * 3 + c / 3;
            if (digit < 1 || digit > 9 || (rows[r] | columns[c] | boxes[box]) & 1 << digit)
                return false;
            rows[r] |= 1 << digit;
            columns[c] |= 1 << digit;
            boxes[box] |= 1 << digit;
        }
    }
    return true;
}

#endif
