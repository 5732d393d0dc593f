/* unique_loops.c: unique rectangles and loops.
 *
 * Take cells that all have the candidates a and b, such that each house they touch holds two of
 * them, one at an odd and one at an even place of a closed path. If they held only a and b, the two
 * could swap and the puzzle would have two solutions. So some roof, a cell of the loop with more
 * candidates, holds one of its extra digits. */
#include "tools/logic/locked_sets.h"

#include <limits.h>

enum { LONGEST_LOOP = 18 }; /* two cells in each row */
enum { REMEMBERED = 16 };

struct loop {
    unsigned pair;
    cells body, roofs;
    unsigned extras;
    int length;
};

struct deduction {
    struct loop loop;
    int tenths, type;
    struct block removed;
    int house;        /* types 3 and 4 */
    struct block set; /* type 3: the other cells and the digits; type 4: the digit that is locked */
    bool hidden;
};

struct search {
    const struct marks *marks;
    int a, b;
    unsigned pair;
    cells viable;        /* the cells that may lie on a loop */
    uint32_t with_pairs; /* the houses that hold a viable pair, the start aside */
    uint8_t path[LONGEST_LOOP];
    cells tried[REMEMBERED];
    int tried_count;
    struct deduction best;
    int best_key;
};

static int loop_tenths(int length)
{
    return length >= 10 ? 50 : 45 + (length - 4) / 2;
}

/* Keeps the lowest rating, then the lowest type, then the first start. The deduction comes with
 * only the tenths that its type adds. */
static void offer(struct search *search, struct deduction deduction)
{
    if (!any(spots_of(search->marks, deduction.removed.digits) & deduction.removed.where))
        return;
    deduction.tenths += loop_tenths(deduction.loop.length);
    /* The scale adds in floating point, where 4.6 + 0.1 is just under 4.7. */
    bool just_under = deduction.loop.length == 6 && deduction.tenths == 47;
    int key = (8 * deduction.tenths + (just_under ? 0 : deduction.type)) * CELLS + search->path[0];
    if (key < search->best_key) {
        search->best_key = key;
        search->best = deduction;
    }
}

/* Type 3, naked: the two roofs act as one cell that holds the extras, and make a naked set of n
 * with n - 1 other cells of their house. */
static void try_naked_set(struct search *search, const struct loop *loop, int house,
                          unsigned roof_slots, int n)
{
    uint16_t digits[9];
    struct subset set[MOST_SUBSETS];
    house_digits(search->marks, house, digits);
    unsigned in_both = loop->extras;
    FOR_BITS (slot, roof_slots)
        in_both &= digits[slot];

    int sets =
        find_subsets(digits, with_several(digits) & ~roof_slots, loop->extras, n - 1, n, set);
    for (int i = 0; i < sets; i++) {
        unsigned held = in_both;
        FOR_BITS (slot, set[i].members)
            held |= digits[slot];
        if (held != set[i].joined)
            continue;
        cells others = cells_at(house, set[i].members);
        cells rest = geometry.house[house] & ~others & ~loop->roofs;
        offer(search,
              (struct deduction){*loop, n - 1, 3, {rest, held}, house, {others, held}, false});
    }
}

/* Type 3, hidden: at most one roof holds a or b. If a, b and n - 2 digits that no roof has fit only
 * n - 1 other cells of the house, they fill them. */
static void try_hidden_set(struct search *search, const struct loop *loop, int house,
                           unsigned roof_slots, int n)
{
    uint16_t places[9];
    struct subset set[MOST_SUBSETS];
    unsigned further = 0, pair_places = 0;
    for (int digit = 0; digit < 9; digit++) {
        places[digit] = search->marks->places[house][digit] & ~roof_slots;
        if (loop->pair >> digit & 1)
            pair_places |= places[digit];
        else if (places[digit] && !(loop->extras >> digit & 1))
            further |= 1u << digit;
    }
    for (int i = 0, sets = find_subsets(places, further, pair_places, n - 2, n - 1, set); i < sets;
         i++) {
        struct block locked = {cells_at(house, set[i].joined), set[i].members | loop->pair};
        struct block removed = {locked.where, ALL_NINE & ~locked.digits};
        offer(search, (struct deduction){*loop, n - 2, 3, removed, house, locked, true});
    }
}

static void try_two_roofs(struct search *search, const struct loop *loop, int one, int other)
{
    const struct marks *marks = search->marks;
    int house[HOUSE_KINDS], shared = 0;
    unsigned slots[HOUSE_KINDS];
    for (int kind = 0; kind < HOUSE_KINDS; kind++) {
        house[shared] = geometry.house_of[one][kind];
        slots[shared] = 1u << geometry.slot_of[one][kind] | 1u << geometry.slot_of[other][kind];
        shared += house[shared] == geometry.house_of[other][kind];
    }

    for (int n = size_of(loop->extras); n >= 2 && n <= 4; n++) {
        for (int i = 0; i < shared; i++) {
            if (marks->holes[house[i]] >= 2 * n)
                try_naked_set(search, loop, house[i], slots[i], n);
            if (marks->holes[house[i]] > 2 * n)
                try_hidden_set(search, loop, house[i], slots[i], n);
        }
    }

    /* Type 4: a fits only the roofs of their house, so one of them is a, and the other is not b. */
    FOR_BITS (digit, loop->pair) {
        for (int i = 0; i < shared; i++) {
            if (marks->places[house[i]][digit] != slots[i])
                continue;
            struct block removed = {loop->roofs, loop->pair & ~(1u << digit)};
            offer(search, (struct deduction){*loop, 0, 4, removed, house[i],
                                             .set = {loop->roofs, 1u << digit}});
            return;
        }
    }
}

static void try_loop(struct search *search, int length)
{
    const struct marks *marks = search->marks;
    struct loop loop = {search->pair, .length = length};
    int roof[LONGEST_LOOP] = {0}, roofs = 0;
    for (int i = 0; i < length; i++) {
        int cell = roof[roofs] = search->path[i];
        roofs += marks->digits[cell] != loop.pair;
        loop.body |= geometry.cell[cell];
        loop.extras |= marks->digits[cell] & ~loop.pair;
    }
    loop.roofs = loop.body & ~marks->pairs;

    /* A loop is met from each of its pairs, and both ways round. */
    for (int i = 0; i < search->tried_count; i++)
        if (!any(search->tried[i] ^ loop.body))
            return;
    if (search->tried_count < REMEMBERED)
        search->tried[search->tried_count++] = loop.body;

    if (roofs == 1) /* Type 1: the only roof holds neither a nor b. */
        offer(search, (struct deduction){loop, 0, 1, .removed = {loop.roofs, loop.pair}});
    else if (size_of(loop.extras) == 1) /* Type 2: the only extra is in one of the roofs. */
        offer(search,
              (struct deduction){loop, 0, 2, .removed = {common_peers(loop.roofs), loop.extras}});
    if (roofs == 2)
        try_two_roofs(search, &loop, roof[0], roof[1]);
}

/* Makes the path longer in every way. `same` are the houses that hold a cell of its last cell's
 * parity, and `other` the rest. A third roof may join only while `extras` is one digit; as in the
 * scale, that also counts the cells that were tried before and given up. */
static void extend(struct search *search, int length, int last_move, uint32_t same, uint32_t other,
                   int roofs, unsigned extras)
{
    const struct marks *marks = search->marks;
    int last = search->path[length - 1];
    if (same == other && (geometry.houses_of[last] & geometry.houses_of[search->path[0]]))
        try_loop(search, length);

    for (int kind = 0; kind < HOUSE_KINDS; kind++) {
        if (kind == last_move)
            continue;
        int house = geometry.house_of[last][kind];
        const uint16_t *places = marks->places[house];
        FOR_BITS (slot,
                  places[search->a] & places[search->b] & ~(1u << geometry.slot_of[last][kind])) {
            int cell = geometry.cell_at[house][slot];
            uint32_t houses = geometry.houses_of[cell];
            bool is_roof = marks->digits[cell] != search->pair;
            extras |= marks->digits[cell] & ~search->pair;
            bool no_more_roofs = (roofs + is_roof >= 2) & several(extras);

            /* Once no roof can join, each house that still lacks its second cell needs a pair. */
            uint32_t stranded = ((other | houses) ^ same) & ~search->with_pairs;
            uint32_t faults = (other & houses) | !has(search->viable, cell) |
                              (no_more_roofs ? stranded | (is_roof & (roofs >= 2)) : 0);
            if (faults)
                continue;
            search->path[length] = cell;
            extend(search, length + 1, kind, other | houses, same, roofs + is_roof, extras);
        }
    }
}

/* A cell with no partner in one of its houses is on no loop, and is no partner itself. */
static cells without_loose_ends(cells set, cells wanted)
{
    for (cells loose; any(set & wanted) && any(loose = alone_in_a_house(set));)
        set &= ~loose;
    return set;
}

/* The cells that may be on a loop. One with a single pair has three roofs or more, and so these
 * have one extra each. */
static cells viable_cells(const struct marks *marks, cells holders)
{
    cells viable = without_loose_ends(holders, marks->pairs);
    if (several_cells(viable & marks->pairs))
        return viable;
    return without_loose_ends(viable & (marks->pairs | marks->triples), marks->pairs);
}

static void tell_deduction(struct explanation *explanation, const struct deduction *d)
{
    tell(explanation, "type %n: %C cannot all hold only %d, so ", d->type, d->loop.body,
         d->loop.pair);
    if (d->type == 1)
        tell(explanation, "%C is neither", d->loop.roofs);
    else
        tell(explanation, "one of %C is %s%d", d->loop.roofs, several(d->loop.extras) ? "in " : "",
             d->loop.extras);
    if (d->type == 3 && d->hidden)
        tell(explanation, "; in %h, that leaves %d only the other and %C", 1u << d->house,
             d->set.digits, d->set.where);
    else if (d->type == 3)
        tell(explanation, "; in %h, it and %C use up %d", 1u << d->house, d->set.where,
             d->set.digits);
    else if (d->type == 4)
        tell(explanation, "; in %h, %d fits only these two, so it is the other", 1u << d->house,
             d->set.digits);
}

/* Finds the loops on the digits a and b. Those through one start need not be sought from the next,
 * unless the order of search can decide, which it does only for three roofs or more. */
static void search_pair(struct search *search, cells holders, bool plain)
{
    const struct marks *marks = search->marks;
    search->viable = plain ? holders : viable_cells(marks, holders);
    search->tried_count = 0;
    FOR_CELLS (start, search->viable & marks->pairs) {
        if (!has(search->viable, start))
            continue;
        cells others = search->viable & ~geometry.cell[start];
        search->path[0] = start;
        search->with_pairs = plain ? ALL_HOUSES : 0;
        FOR_CELLS (cell, others & marks->pairs)
            search->with_pairs |= geometry.houses_of[cell];
        extend(search, 1, HOUSE_KINDS, geometry.houses_of[start], 0, 0, 0);
        if (!plain && count_cells(others & marks->triples) < 3)
            search->viable = viable_cells(marks, others);
    }
}

bool unique_loop(struct position *position)
{
    const struct marks *marks = &position->marks;
    struct search search = {.marks = marks, .best_key = INT_MAX};
    for (cells left = marks->pairs; any(left);) {
        search.pair = marks->digits[first_cell(left)];
        search.a = lowest(search.pair);
        search.b = lowest(search.pair & (search.pair - 1));
        cells holders = marks->spots[search.a] & marks->spots[search.b];
        left &= ~holders;
        search_pair(&search, holders, position->plain);
    }
    if (search.best_key == INT_MAX)
        return false;

    if (position->explanation)
        tell_deduction(position->explanation, &search.best);
    remove_digits(position, search.best.removed.digits, search.best.removed.where);
    position->step.tenths = search.best.tenths;
    if (search.best.loop.length > 4)
        position->step.technique = "unique loop";
    return true;
}
