/* explanation.c: recording a step, and the phrases that techniques share. */
#include "tools/logic/explanation.h"

#include <stdlib.h>

void explanation_rely(struct explanation *explanation, cells where, unsigned digits)
{
    FOR_CELLS (cell, where)
        explanation->step.relied_on[cell] |= digits;
}

void tell_places(struct explanation *explanation, unsigned digits, uint32_t houses, cells places)
{
    write_words(&explanation->reason,
                several_cells(places) ? "the only places for %d in %h are %C"
                                      : "the only place for %d in %h is %C",
                digits, houses, places);
    explanation_rely(explanation, cells_in(houses), digits);
}

void tell_marks(struct explanation *explanation, const uint16_t digits[CELLS], cells where)
{
    int left = count_cells(where);
    FOR_CELLS (cell, where) {
        write_words(&explanation->reason, "%c %m", cell, digits[cell]);
        if (--left)
            write_words(&explanation->reason, left == 1 ? " and " : ", ");
    }
    explanation_rely(explanation, where, ALL_NINE);
}

void tell_common_peers(struct explanation *explanation, cells holders, unsigned digit)
{
    write_words(&explanation->reason, "no cell that sees %s can be %d",
                count_cells(holders) == 2 ? "both" : "them all", digit);
}

void explanation_place(struct explanation *explanation, int cell, int digit)
{
    explanation->effect[explanation->step.effects++] = (struct candidate){cell, digit + 1};
    explanation->step.places = true;
}

void explanation_remove(struct explanation *explanation, cells from, int digit)
{
    FOR_CELLS (cell, from)
        explanation->effect[explanation->step.effects++] = (struct candidate){cell, digit + 1};
}

bool explanation_end_step(struct explanation *explanation, struct rating rating)
{
    buffer_append(&explanation->reason, "", 1);
    explanation->step.rating = &rating;
    explanation->step.reason = explanation->reason.bytes;
    explanation->step.effect = explanation->effect;
    bool more = explanation->listener(explanation->context, &explanation->step);

    explanation->step = (struct logic_step){0};
    explanation->reason.size = 0;
    return more;
}

void explanation_free(struct explanation *explanation)
{
    free(explanation->reason.bytes);
}
