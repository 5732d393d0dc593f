#include "tools/search/conflicts.h"

#include "tools/base/cells.h"

/* A matching of a house's cells with its digits, grown by augmenting paths. */
struct matching {
    unsigned holder[9]; /* the candidates of the cell that now has each digit */
    unsigned free;      /* digits that no cell has yet */
    unsigned untried;   /* digits whose holders have not been asked to move */
};

/* Gives a cell one of its candidates: a free one, or one whose holder can move on to another. */
static bool match_cell(struct matching *m, unsigned candidates)
{
    if (candidates & m->free) {
        int d = __builtin_ctz(candidates & m->free);
        m->free ^= 1U << d;
        m->holder[d] = candidates;
        return true;
    }
    while (candidates & m->untried) {
        int d = __builtin_ctz(candidates & m->untried);
        m->untried ^= 1U << d;
        if (match_cell(m, m->holder[d])) {
            m->holder[d] = candidates;
            return true;
        }
    }
    return false;
}

bool has_overfull_house(const uint16_t digits[CELLS], struct conflict_counts *conflicts)
{
    for (unsigned done = 0; done < HOUSES; done++) {
        unsigned house = (conflicts->house + done) % HOUSES;
        struct matching m = {.free = ALL_NINE};
        for (unsigned i = 0; i < 9; i++) {
            m.untried = ALL_NINE;
            if (!match_cell(&m, digits[geometry.cell_at[house][i]])) {
                conflicts->house = house;
                return true;
            }
        }
    }
    return false;
}

unsigned most_conflicted_cell(const uint16_t digits[CELLS], const struct conflict_counts *conflicts,
                              unsigned fallback)
{
    unsigned best = fallback;
    uint64_t best_count = 0, best_size = 1;
    for (unsigned cell = 0; cell < CELLS; cell++) {
        uint64_t count = conflicts->at_cell[cell], size = (unsigned)size_of(digits[cell]);
        if (size > 1 && count * best_size > best_count * size) {
            best = cell;
            best_count = count;
            best_size = size;
        }
    }
    return best;
}
