#include "tools/search/stubborn.h"

enum { HOUSES = 27 }; /* boxes, rows, columns */

static unsigned house_cell(unsigned house, unsigned i)
{
    if (house < 9)
        return (unsigned)box_cell((int)house, (int)i);
    return house < 18 ? (house - 9) * 9 + i : i * 9 + house - 18;
}

/* A matching of a house's cells with its digits, grown by augmenting paths. */
struct matching {
    unsigned holder[9]; /* the candidates of the cell that now has each digit */
    unsigned free;      /* digits that no cell has yet */
    unsigned untried;   /* digits whose holders have not been asked to move */
};

/* Gives a cell one of its candidates: a free one, or one whose holder can move on to another. */
static bool seat(struct matching *m, unsigned candidates)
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
        if (seat(m, m->holder[d])) {
            m->holder[d] = candidates;
            return true;
        }
    }
    return false;
}

bool has_overfull_house(const struct node *node, struct suspicion *suspicion)
{
    for (unsigned done = 0; done < HOUSES; done++) {
        unsigned house = (suspicion->house + done) % HOUSES;
        struct matching m = {.free = ALL_DIGITS};
        for (unsigned i = 0; i < 9; i++) {
            m.untried = ALL_DIGITS;
            if (!seat(&m, node_digits(node, house_cell(house, i)))) {
                suspicion->house = house;
                return true;
            }
        }
    }
    return false;
}

unsigned most_blamed_cell(const struct node *node, const struct suspicion *suspicion,
                          unsigned fallback)
{
    unsigned best = fallback;
    uint64_t best_blame = 0, best_digits = 1;
    for (unsigned cell = 0; cell < CELLS; cell++) {
        uint64_t blame = suspicion->blame[cell];
        if (blame * best_digits <= best_blame * 2)
            continue; /* it could not win even with two candidates */
        uint64_t digits = (unsigned)__builtin_popcount(node_digits(node, cell));
        if (digits > 1 && blame * best_digits > best_blame * digits) {
            best = cell;
            best_blame = blame;
            best_digits = digits;
        }
    }
    return best;
}
