#include "tools/dig/pattern.h"

static int image(enum symmetry symmetry, int row, int column)
{
    switch (symmetry) {
    case ROTATE:
        return 9 * (8 - row) + 8 - column;
    case ROTATE4:
        return 9 * column + 8 - row;
    case MIRROR:
        return 9 * row + 8 - column;
    case FLIP:
        return 9 * (8 - row) + column;
    case DIAGONAL:
        return 9 * column + row;
    default:
        return 9 * row + column;
    }
}

static cells only(int cell)
{
    cells set = {0, 0};
    set[cell / 64] = UINT64_C(1) << cell % 64;
    return set;
}

void pattern_make(struct pattern *pattern, enum symmetry symmetry)
{
    *pattern = (struct pattern){.size = symmetry == NO_SYMMETRY ? 1 : symmetry == ROTATE4 ? 4 : 2};
    for (int cell = 0; cell < CELLS; cell++)
        pattern->next[cell] = (uint8_t)image(symmetry, cell / 9, cell % 9);

    for (int cell = 0; cell < CELLS; cell++) {
        bool leads = true;
        int member = cell;
        do {
            leads &= member >= cell;
            pattern->orbit[cell] |= only(member);
            pattern->size_of[cell]++;
            member = pattern->next[member];
        } while (member != cell);
        if (leads)
            pattern->leaders |= only(cell);
        if (pattern->size_of[cell] < pattern->size)
            pattern->axis |= only(cell);
    }
    pattern->on_axis = cells_list(pattern->axis, pattern->leader);
    pattern->orbits = pattern->on_axis + cells_list(pattern->leaders & ~pattern->axis,
                                                    pattern->leader + pattern->on_axis);
}

cells pattern_core(const struct pattern *pattern, cells set)
{
    cells core = {0, 0};
    for (int i = 0; i < pattern->orbits; i++)
        if (cells_within(pattern->orbit[pattern->leader[i]], set))
            core |= pattern->orbit[pattern->leader[i]];
    return core;
}
