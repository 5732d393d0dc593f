/* bivalue_grave.c: the bivalue universal grave, or BUG.
 *
 * If every empty cell had two candidates, and every digit two places or none in every house, any
 * solution could be turned into a second by taking the other candidate everywhere. So where only a
 * few extra candidates keep the grid from that state, one of them is true. */
#include "tools/logic/locked_sets.h"

struct grave {
    cells where;           /* the cells with extras */
    unsigned digits;       /* all the extras */
    uint16_t extra[CELLS]; /* by cell */
};

/* In a house where a digit has too many places, the only one that is not in a pair is an extra. */
static bool find_extras(const struct marks *marks, int digit, cells *extras)
{
    cells spots = marks->spots[digit];
    *extras = NO_CELLS;
    for (int house = 0; house < HOUSES; house++) {
        if (size_of(marks->places[house][digit]) <= 2)
            continue;
        cells crowded = spots & geometry.house[house] & ~marks->pairs;
        if (!any(crowded))
            return false;
        if (!several_cells(crowded))
            *extras |= crowded;
    }
    if (any(alone_in_a_house(spots & ~*extras)))
        return false;
    for (int house = 0; house < HOUSES; house++) {
        if (count_cells(spots & ~*extras & geometry.house[house]) > 2)
            return false;
    }
    return true;
}

static bool find_grave(const struct position *position, struct grave *grave)
{
    cells extras[9];
    for (int digit = 0; digit < 9; digit++)
        if (!find_extras(&position->marks, digit, &extras[digit]))
            return false;
    *grave = (struct grave){.where = NO_CELLS};
    for (int digit = 0; digit < 9; digit++) {
        FOR_CELLS (cell, extras[digit]) {
            grave->extra[cell] |= 1u << digit;
            grave->where |= geometry.cell[cell];
            grave->digits |= 1u << digit;
        }
    }
    FOR_CELLS (cell, position->empty)
        if (size_of(position->marks.digits[cell] & ~grave->extra[cell]) != 2)
            return false;
    return any(grave->where);
}

static void announce(struct position *position, const struct grave *grave, int type, int tenths)
{
    position->step.tenths = tenths;
    tell(position->explanation,
         "type %n: with two candidates in every cell and two places for every "
         "digit, no solution is unique, so ",
         type);
    const char *joint = "";
    FOR_CELLS (cell, grave->where) {
        FOR_BITS (digit, grave->extra[cell]) {
            tell(position->explanation, "%s%c=%d", joint, cell, 1u << digit);
            joint = " or ";
        }
    }
}

/* Type 1: the only cell with extras holds one of them. */
static bool try_one_cell(struct position *position, const struct grave *grave)
{
    if (several_cells(grave->where))
        return false;
    announce(position, grave, 1, 56);
    remove_digits(position, ALL_NINE & ~grave->digits, grave->where);
    return true;
}

/* Type 2: the extras are all one digit, which leaves the cells that see them all. */
static bool try_one_digit(struct position *position, const struct grave *grave)
{
    cells victims = common_peers(grave->where) & spots_of(&position->marks, grave->digits);
    if (several(grave->digits) || !any(victims))
        return false;
    announce(position, grave, 2, 57);
    remove_digits(position, grave->digits, victims);
    return true;
}

/* Type 4: two cells with extras share a house and one other digit, which fits only them there. One
 * takes that digit, so the other takes an extra. */
static bool try_two_cells(struct position *position, const struct grave *grave)
{
    int one = first_cell(grave->where), other = first_cell(grave->where ^ geometry.cell[one]);
    unsigned common = position->marks.digits[one] & position->marks.digits[other] & ~grave->digits;
    uint32_t houses = geometry.houses_of[one] & geometry.houses_of[other];
    if (count_cells(grave->where) != 2 || !houses || size_of(common) != 1)
        return false;
    announce(position, grave, 4, 57);
    tell(position->explanation, "; in %h, %d fits only %C", houses & -houses, common, grave->where);
    FOR_CELLS (cell, grave->where)
        remove_digits(position, ALL_NINE & ~(common | grave->extra[cell]), geometry.cell[cell]);
    return true;
}

/* Type 3: the cells with extras lie in one house, where they act as one cell that holds the extras,
 * and make a naked set of n with n - 1 other cells. */
static bool try_naked_set(struct position *position, const struct grave *grave,
                          enum house_kind kind)
{
    int house = geometry.house_of[first_cell(grave->where)][kind];
    if (!several(grave->digits) || any(grave->where & ~geometry.house[house]))
        return false;
    uint16_t digits[9];
    house_digits(&position->marks, house, digits);
    unsigned among = with_several(digits);
    FOR_CELLS (cell, grave->where)
        among &= ~(1u << geometry.slot_of[cell][kind]);

    for (int n = 2; n <= 6; n++) {
        struct subset set[MOST_SUBSETS];
        for (int i = 0, sets = find_subsets(digits, among, 0, n - 1, n, set); i < sets; i++) {
            cells victims = cells_at(house, among & ~set[i].members) &
                            spots_of(&position->marks, set[i].joined);
            if ((grave->digits & ~set[i].joined) || !any(victims))
                continue;
            announce(position, grave, 3, 57 + n - 1);
            tell(position->explanation, "; in %h, that cell and %C use up %d", 1u << house,
                 cells_at(house, set[i].members), set[i].joined);
            remove_digits(position, set[i].joined, victims);
            return true;
        }
    }
    return false;
}

bool bivalue_grave(struct position *position)
{
    struct grave grave;
    return find_grave(position, &grave) &&
           (try_one_cell(position, &grave) || try_one_digit(position, &grave) ||
            try_two_cells(position, &grave) || try_naked_set(position, &grave, BOX) ||
            try_naked_set(position, &grave, ROW) || try_naked_set(position, &grave, COLUMN));
}
