/* pattern.c: a quick proof that a pattern has no puzzle. */
#include "tools/hunt/hunt.h"

bool find_empty_twin_lines(const struct board *pattern, int lines[2])
{
    bool has_clue[18] = {0};
    for (int cell = 0; cell < CELLS; cell++)
        if (pattern->cell[cell])
            has_clue[cell / 9] = has_clue[9 + cell % 9] = true;
    for (lines[0] = 0; lines[0] < 18; lines[0]++)
        for (lines[1] = lines[0] + 1; lines[1] % 3; lines[1]++)
            if (!has_clue[lines[0]] && !has_clue[lines[1]])
                return true;
    return false;
}
