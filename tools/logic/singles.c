/* singles.c: a cell that can take only one digit, or a digit that can take only one cell. */
#include "tools/logic/position.h"

static inline cells alone_in(enum house_kind kind, cells set)
{
    return set & ~census_of(kind, set).twice;
}

static inline cells with_one_candidate(const cells spots[9])
{
    struct census count = {NO_CELLS, NO_CELLS};
    for (int digit = 0; digit < 9; digit++)
        count = census_add(count, (struct census){spots[digit], NO_CELLS});
    return count.once & ~count.twice;
}

/* Fills a cell that has one candidate. */
static bool fill(struct position *position, int cell)
{
    for (int digit = 0; digit < 9; digit++) {
        if (has(position->spots[digit], cell)) {
            place_digit(position, cell, digit);
            return true;
        }
    }
    return false;
}

/* A house with one empty cell takes its missing digit there. */
bool last_cell(struct position *position)
{
    for (int kind = 0; kind < HOUSE_KINDS; kind++) {
        FOR_CELLS (cell, alone_in(kind, position->empty)) {
            tell(position->explanation, "%c is the only empty cell of %h", cell,
                 1u << geometry.house_of[cell][kind]);
            return fill(position, cell);
        }
    }
    return false;
}

/* A digit that fits only one cell of a house goes there. */
static inline bool hidden_single(struct position *position, enum house_kind kind)
{
    for (int digit = 0; digit < 9; digit++) {
        FOR_CELLS (cell, alone_in(kind, position->spots[digit])) {
            tell(position->explanation, "in %h, %d fits only %c",
                 1u << geometry.house_of[cell][kind], 1u << digit, cell);
            place_digit(position, cell, digit);
            return true;
        }
    }
    return false;
}

bool hidden_single_in_box(struct position *position)
{
    return hidden_single(position, BOX);
}

bool hidden_single_in_line(struct position *position)
{
    return hidden_single(position, COLUMN) || hidden_single(position, ROW);
}

/* A cell with one candidate takes it. */
bool naked_single(struct position *position)
{
    FOR_CELLS (cell, with_one_candidate(position->spots)) {
        tell(position->explanation, "%c has one candidate left", cell);
        return fill(position, cell);
    }
    return false;
}

/* Each sweep places all of a digit's singles at once. They cannot clash, as there is a solution. */
void fill_singles(struct position *position, bool in_lines, bool naked)
{
    cells *spots = position->spots, empty = position->empty, before;
    do {
        before = empty;
        cells lone = naked ? with_one_candidate(spots) : alone_in_a_house(empty);
        for (int digit = 0; digit < 9; digit++) {
            cells open = spots[digit] & empty;
            cells singles =
                (in_lines ? alone_in_a_house(open) : alone_in(BOX, open)) | (open & lone);
            spots[digit] = open & ~in_sight_of(singles);
            empty &= ~singles;
        }
    } while (any(before ^ empty) && any(empty));
    position->empty = empty;
}
