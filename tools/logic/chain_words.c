/* chain_words.c: an argument put into words, as implications from each assumption:
 *
 *     if r1c2=5 -> r1c7<>5 -> r3c9=5 (box 3) -> r3c9<>8; r1c2=5 -> r1c2<>8; r1c2<>8 & ...
 *
 * Each literal follows from what stands before its arrow. A true one names the group that it is the
 * last of. A false one may name a locked set in round brackets, or an inner argument in square. */
#include "tools/logic/argument.h"

static void tell_literal(struct explanation *explanation, const struct inference *inference)
{
    tell(explanation, inference->is_true ? "%c=%d" : "%c<>%d", inference->cell,
         1u << inference->digit);
}

/* An inner argument is told once, at the first literal that it gives. */
static void tell_inner(struct explanation *explanation, const struct inference *first,
                       const struct inference *inference)
{
    while (first->inner != inference->inner)
        first++;
    tell(explanation, " [");
    if (first == inference) {
        tell_argument(explanation, inference->inner);
    } else {
        tell(explanation, "as for ");
        tell_literal(explanation, first);
    }
    tell(explanation, "]");
}

static void tell_cause(struct explanation *explanation, const struct inference *first,
                       const struct inference *inference)
{
    if (inference->inner) {
        tell_inner(explanation, first, inference);
    } else if (inference->set) {
        tell(explanation, " (");
        tell_locked_set(explanation, inference->set);
        tell(explanation, ")");
    } else if (inference->is_true && inference->group < CELLS) {
        tell(explanation, " (cell)");
    } else if (inference->is_true) {
        tell(explanation, " (%h)", 1u << house_of_group(inference->group));
    }
}

static void tell_case(struct explanation *explanation, const struct argument_case *each)
{
    tell(explanation, "if ");
    tell_literal(explanation, each->inference);
    for (int i = 1; i < each->inferences; i++) {
        const struct inference *inference = &each->inference[i];
        if (inference->premises != 1 || inference->premise[0] != i - 1) {
            for (int p = 0; p < inference->premises; p++) {
                tell(explanation, p == 0 ? "; " : " & ");
                tell_literal(explanation, &each->inference[inference->premise[p]]);
            }
        }
        tell(explanation, " -> ");
        tell_literal(explanation, inference);
        tell_cause(explanation, each->inference, inference);
    }
}

/* Says why one of the assumptions of cell or region cases is true. */
static void tell_group(struct explanation *explanation, const struct argument *argument)
{
    cells places = NO_CELLS;
    unsigned digits = 0;
    for (int i = 0; i < argument->cases; i++) {
        places |= geometry.cell[argument->in_case[i].inference->cell];
        digits |= 1u << argument->in_case[i].inference->digit;
    }
    if (argument->kind == CELL_CASES)
        tell(explanation, "%C holds only %d: ", places, digits);
    else
        tell(explanation, "in %h, %d fits only %C: ", 1u << house_of_group(argument->group), digits,
             places);
}

static void tell_cycle_removals(struct explanation *explanation, const struct argument *cycle)
{
    cells holders[9][2] = {{NO_CELLS}};
    for (int i = 0; i < cycle->in_case->inferences; i++) {
        const struct inference *each = &cycle->in_case->inference[i];
        if (any(geometry.peers[each->cell] & cycle->removed[each->digit]))
            holders[each->digit][each->is_true] |= geometry.cell[each->cell];
    }
    tell(explanation, ", so these all hold or all fail");
    for (int digit = 0; digit < 9; digit++)
        if (any(cycle->removed[digit]))
            tell(explanation, "; %d is in %C or else in %C", 1u << digit, holders[digit][true],
                 holders[digit][false]);
}

void tell_argument(struct explanation *explanation, const struct argument *argument)
{
    if (argument->kind == CELL_CASES || argument->kind == REGION_CASES)
        tell_group(explanation, argument);
    for (int i = 0; i < argument->cases; i++) {
        tell(explanation, i ? " | " : "");
        tell_case(explanation, &argument->in_case[i]);
    }
    if (argument->kind == CYCLE)
        tell_cycle_removals(explanation, argument);
    if (argument->kind == CONTRADICTION) {
        tell(explanation, ", which contradicts ");
        tell_literal(explanation, &argument->in_case->inference[argument->in_case->denied]);
    }
}
