/* position.c: the two effects that a step can have. */
#include "tools/logic/position.h"

void place_digit(struct position *position, int cell, int digit)
{
    cells here = geometry.cell[cell];
    if (position->explanation)
        explanation_place(position->explanation, cell, digit);
    position->empty &= ~here;
    position->spots[digit] &= ~geometry.peers[cell];
    for (int other = 0; other < 9; other++)
        position->spots[other] &= ~here;
}

void remove_digits(struct position *position, unsigned digits, cells from)
{
    FOR_BITS (digit, digits) {
        if (position->explanation)
            explanation_remove(position->explanation, position->spots[digit] & from, digit);
        position->spots[digit] &= ~from;
    }
}
