/* fault.c: put in words why a puzzle lacks exactly one solution. */
#include "tools/search/search.h"

#include <stdio.h>

static int box_of(int cell)
{
    return cell / 27 * 3 + cell % 9 / 3;
}

static bool see_each_other(int a, int b)
{
    return a / 9 == b / 9 || a % 9 == b % 9 || box_of(a) == box_of(b);
}

bool search_clash(const struct board *puzzle, int *first, int *second)
{
    unsigned rows[9] = {0}, columns[9] = {0}, boxes[9] = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        unsigned digit = 1U << puzzle->cell[cell] >> 1; /* no bit for a hole */
        if ((rows[cell / 9] | columns[cell % 9] | boxes[box_of(cell)]) & digit) {
            *first = 0;
            *second = cell;
            while (puzzle->cell[*first] != puzzle->cell[cell] || !see_each_other(*first, cell))
                ++*first;
            return true;
        }
        rows[cell / 9] |= digit;
        columns[cell % 9] |= digit;
        boxes[box_of(cell)] |= digit;
    }
    return false;
}

const char *search_fault(const struct board *puzzle, enum verdict verdict)
{
    static _Thread_local char text[80];
    int a, b;
    if (verdict == SEVERAL_SOLUTIONS)
        return "several solutions";
    if (!search_clash(puzzle, &a, &b))
        return "no solution";
    snprintf(text, sizeof text, "no solution (r%dc%d and r%dc%d both hold %d)", a / 9 + 1,
             a % 9 + 1, b / 9 + 1, b % 9 + 1, puzzle->cell[a]);
    return text;
}
