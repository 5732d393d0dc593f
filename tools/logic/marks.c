/* marks.c: keeping the indexes of the pencil marks up to date. */
#include "tools/logic/marks.h"

struct changes marks_follow(struct marks *marks, const cells spots[9])
{
    struct changes changes = NO_CHANGES;
    for (int digit = 0; digit < 9; digit++)
        FOR_CELLS (cell, marks->spots[digit] ^ spots[digit])
            changes_add(&changes, marks_toggle(marks, cell, digit));

    /* The cells with at least one candidate, at least two, and so on. */
    cells one = NO_CELLS, two = NO_CELLS, three = NO_CELLS, four = NO_CELLS;
    for (int digit = 0; digit < 9; digit++) {
        four |= three & spots[digit];
        three |= two & spots[digit];
        two |= one & spots[digit];
        one |= spots[digit];
    }
    marks->pairs = two & ~three;
    marks->triples = three & ~four;

    FOR_BITS (house, changes.houses) {
        unsigned empty = 0;
        for (int digit = 0; digit < 9; digit++)
            empty |= marks->places[house][digit];
        marks->holes[house] = size_of(empty);
    }
    FOR_BITS (digit, changes.digits) {
        int missing = 0;
        for (int row = FIRST_ROW; row < HOUSES; row++)
            missing += marks->places[row][digit] != 0;
        marks->missing[digit] = missing;
    }
    return changes;
}
