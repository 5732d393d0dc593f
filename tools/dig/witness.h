/* witness.h: remembered proofs that a clue is needed.
 *
 * A witness is the set of cells in which some other grid differs from ours. Every puzzle with one
 * solution has a clue there, so the only clue in a witness cannot go. The puzzles of a walk are so
 * alike that witnesses answer most of its questions. */
#ifndef DIG_WITNESS_H
#define DIG_WITNESS_H

#include "tools/dig/cells.h"

#include <string.h>

enum { WITNESSES_A_CLUE = 16 };

/* Those found for one clue, the last used first. */
struct witnesses {
    int count;
    cells set[WITNESSES_A_CLUE];
};

static inline void witness_to_front(struct witnesses *known, int place, cells set)
{
    memmove(known->set + 1, known->set, (size_t)place * sizeof set);
    known->set[0] = set;
}

static inline void witness_add(struct witnesses *known, cells set)
{
    known->count += known->count < WITNESSES_A_CLUE;
    witness_to_front(known, known->count - 1, set);
}

/* Whether a witness shows that these clues leave a second solution. */
static inline bool witness_refutes(struct witnesses *known, cells clues)
{
    for (int i = 0; i < known->count; i++)
        if (!cells_meet(known->set[i], clues)) {
            if (i)
                witness_to_front(known, i, known->set[i]);
            return true;
        }
    return false;
}

#endif
