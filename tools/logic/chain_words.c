/* chain_words.c: an argument put into words. Each case is a chain of implications:
 *
 *     if r1c2=5 -> r1c7<>5 & r1c2<>8; r1c7<>5 -> r3c9=5 (box 3) -> r3c9<>8; r1c2<>8 & ...
 *
 * What stands after an arrow follows from what stands before it. A true candidate names the cell or
 * house in which it is the last choice. False ones may name the locked set that rules them out, in
 * round brackets, or an inner argument, in square ones. */
#include "tools/logic/argument.h"

#include <string.h>

enum { MOST_INFERENCES = 2 * 9 * CELLS };

static void tell_whole_argument(struct explanation *explanation, const struct argument *argument);

static void tell_literal(struct explanation *explanation, const struct inference *inference)
{
    tell(explanation, inference->is_true ? "%c=%d" : "%c<>%d", inference->cell,
         1u << inference->digit);
}

/* Says "r1c2 is 5" or "r1c2 is not 5": the inference if it `holds`, and otherwise its opposite. */
static void tell_fact(struct explanation *explanation, const struct inference *inference,
                      bool holds)
{
    tell(explanation, inference->is_true == holds ? "%c is %d" : "%c is not %d", inference->cell,
         1u << inference->digit);
}

/* The run may have removed candidates from the body of an intersection or a fish that are no
 * premise of it. The reader would not know of those, so only the houses are named. */
static void tell_set(struct explanation *explanation, const struct locked_set *set)
{
    if (set->base && set->cover) {
        tell(explanation, "%h can have %d only in %h", set->base, set->body.digits, set->cover);
        explanation_rely(explanation, set->absent.where, set->absent.digits);
    } else {
        tell_locked_set(explanation, set);
    }
}

static void tell_cause(struct explanation *explanation, const struct inference *inference)
{
    if (inference->inner) {
        tell(explanation, " [");
        tell_whole_argument(explanation, inference->inner);
        tell(explanation, "]");
    } else if (inference->set) {
        tell(explanation, " (");
        tell_set(explanation, inference->set);
        tell(explanation, ")");
    } else if (inference->is_true && inference->group < CELLS) {
        tell(explanation, " (cell)");
        explanation_rely(explanation, geometry.cell[inference->cell], ALL_NINE);
    } else if (inference->is_true) {
        int house = house_of_group(inference->group);
        tell(explanation, " (%h)", 1u << house);
        explanation_rely(explanation, geometry.house[house], 1u << inference->digit);
    }
}

static bool is_same_set(const struct locked_set *a, const struct locked_set *b)
{
    if (!a || !b)
        return a == b;
    return a->base == b->base && a->cover == b->cover && a->body.digits == b->body.digits &&
           !any(a->body.where ^ b->body.where);
}

/* Whether two candidates are false for the same reason, and so can follow one arrow. */
static bool fall_together(const struct inference *a, const struct inference *b)
{
    return !a->is_true && !b->is_true && a->premises == b->premises &&
           memcmp(a->premise, b->premise, (size_t)a->premises * sizeof *a->premise) == 0 &&
           a->inner == b->inner && is_same_set(a->set, b->set);
}

/* The arrows of a case are numbered from 1 as they are told. The assumption counts as the first. */
struct arrows {
    uint16_t of_inference[MOST_INFERENCES]; /* the arrow that it follows; 0 until it is told */
    int last, after_last;                   /* the latest arrow, and how many follow it */
};

/* Whether the premises are just what was told last, so that the chain can run on. */
static bool runs_on(const struct arrows *arrows, const struct inference *inference)
{
    for (int p = 0; p < inference->premises; p++)
        if (arrows->of_inference[inference->premise[p]] != arrows->last)
            return false;
    return inference->premises == arrows->after_last;
}

static void tell_case(struct explanation *explanation, const struct argument_case *chain)
{
    struct arrows arrows = {.of_inference = {1}, .last = 1, .after_last = 1};
    tell_literal(explanation, chain->inference);
    for (int i = 1; i < chain->inferences; i++) {
        const struct inference *inference = &chain->inference[i];
        if (arrows.of_inference[i])
            continue;
        bool branches = !runs_on(&arrows, inference);
        for (int p = 0; branches && p < inference->premises; p++) {
            tell(explanation, p == 0 ? "; " : " & ");
            tell_literal(explanation, &chain->inference[inference->premise[p]]);
        }
        arrows.last++;
        arrows.after_last = 0;
        for (int j = i; j < chain->inferences; j++) {
            if (j > i && !fall_together(inference, &chain->inference[j]))
                continue;
            tell(explanation, arrows.after_last++ ? " & " : " -> ");
            tell_literal(explanation, &chain->inference[j]);
            arrows.of_inference[j] = arrows.last;
        }
        tell_cause(explanation, inference);
    }
}

/* Says why one of several cases must be true. */
static void tell_choices(struct explanation *explanation, const struct argument *argument)
{
    cells places = NO_CELLS;
    unsigned digits = 0;
    for (int i = 0; i < argument->cases; i++) {
        places |= geometry.cell[argument->in_case[i].inference->cell];
        digits |= 1u << argument->in_case[i].inference->digit;
    }
    if (argument->kind == REGION_CASES) {
        tell_places(explanation, digits, 1u << house_of_group(argument->group), places);
    } else if (argument->kind == CELL_CASES) {
        tell(explanation, "%C can hold only %d", places, digits);
        explanation_rely(explanation, places, ALL_NINE);
    } else {
        tell(explanation, "%C either is %d or is not", places, digits);
    }
}

static void tell_cycle_ending(struct explanation *explanation, const struct argument *cycle)
{
    cells holders[9][2] = {{NO_CELLS}};
    for (int i = 0; i < cycle->in_case->inferences; i++) {
        const struct inference *each = &cycle->in_case->inference[i];
        if (any(geometry.peers[each->cell] & cycle->removed[each->digit]))
            holders[each->digit][each->is_true] |= geometry.cell[each->cell];
    }
    tell(explanation,
         ". That closes a loop. With the start true, every link is true. With it false, "
         "the loop read backwards makes every link false");
    for (int digit = 0; digit < 9; digit++) {
        cells if_true = holders[digit][true], if_false = holders[digit][false];
        if (any(cycle->removed[digit]))
            tell(explanation, ". So %d is in %C, or else in %C, and no cell that sees %s can be %d",
                 1u << digit, if_true, if_false,
                 count_cells(if_true | if_false) == 2 ? "both" : "one from each list", 1u << digit);
    }
}

static void tell_ending(struct explanation *explanation, const struct argument *argument)
{
    const struct argument_case *chain = argument->in_case;
    const struct inference *last = &chain->inference[chain->inferences - 1];
    if (argument->kind == CYCLE) {
        tell_cycle_ending(explanation, argument);
    } else if (argument->kind == FORCING_CHAIN) {
        tell(explanation, ". That contradicts the start, so ");
        tell_fact(explanation, last, true);
    } else if (argument->kind == CONTRADICTION) {
        tell(explanation, ". But %c=%d and %c<>%d contradict each other, so ", last->cell,
             1u << last->digit, last->cell, 1u << last->digit);
        tell_fact(explanation, chain->inference, false);
    } else {
        tell(explanation, argument->cases == 2 ? ". Either way, " : ". In every case, ");
        tell_fact(explanation, last, true);
    }
}

static void tell_whole_argument(struct explanation *explanation, const struct argument *argument)
{
    bool has_choices = argument->kind < CONTRADICTION;
    if (has_choices)
        tell_choices(explanation, argument);
    for (int i = 0; i < argument->cases; i++) {
        tell(explanation, has_choices ? ". If " : "if ");
        tell_case(explanation, &argument->in_case[i]);
    }
    tell_ending(explanation, argument);
}

/* The rest of this file finds the names that players give to short forcing chains. In those, link 0
 * is the candidate that goes, and the even links after it are true. */

static bool has_one_digit(const struct inference *link, int count)
{
    for (int i = 1; i < count; i++)
        if (link[i].digit != link[0].digit)
            return false;
    return true;
}

/* The kind of house in which a true link is the digit's last place. */
static enum house_kind kind_of_link(const struct inference *link)
{
    int house = house_of_group(link->group);
    return house >= FIRST_ROW ? ROW : house >= FIRST_COLUMN ? COLUMN : BOX;
}

static bool share(enum house_kind kind, const struct inference *a, const struct inference *b)
{
    return geometry.house_of[a->cell][kind] == geometry.house_of[b->cell][kind];
}

/* Two houses each have two places for a digit, and a place of one sees a place of the other. */
static const char *name_turbot_fish(const struct inference link[6])
{
    enum house_kind first = kind_of_link(&link[2]), second = kind_of_link(&link[4]);
    if (first != BOX && first == second && share(first == ROW ? COLUMN : ROW, &link[2], &link[3]))
        return "Skyscraper";
    if (first != BOX && second != BOX && first != second && share(BOX, &link[2], &link[3]))
        return "Two-String Kite";
    return "Turbot Fish";
}

/* Two cells hold the same two digits, and each sees one of the two places for one of those digits
 * in a house. The other digit leaves the cells that see both. */
static bool is_w_wing(const struct inference link[8])
{
    return link[2].group < CELLS && link[6].group < CELLS && has_one_digit(&link[2], 4) &&
           link[1].digit == link[0].digit && link[6].digit == link[0].digit;
}

static const char *players_name(const struct argument *argument)
{
    const struct inference *link = argument->in_case->inference;
    int links = argument->in_case->inferences;
    if (argument->kind != FORCING_CHAIN)
        return NULL;
    if (links == 6 && has_one_digit(link, links))
        return link->is_true ? name_turbot_fish(link) : "Turbot Fish";
    return links == 8 && link->is_true && is_w_wing(link) ? "W-Wing" : NULL;
}

void tell_argument(struct explanation *explanation, const struct argument *argument)
{
    tell_whole_argument(explanation, argument);
    explanation->step.variant = players_name(argument);
    explanation->step.cell = argument->in_case->inference->cell;
    if (argument->kind == REGION_CASES)
        explanation->step.houses = 1u << house_of_group(argument->group);
}
