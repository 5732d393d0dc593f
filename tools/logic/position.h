/* position.h: a puzzle part-way solved, and the techniques that take it further.
 *
 * A technique looks for a step. If it has one, it tells the reason, places or removes digits, and
 * returns true. It may rely on every technique before it having found nothing. */
#ifndef POSITION_H
#define POSITION_H

#include "tools/logic/explanation.h"
#include "tools/logic/logic.h"
#include "tools/logic/marks.h"

struct position {
    cells spots[9]; /* the cells where a digit is a candidate */
    cells empty;

    /* The candidates as they were when the technique was called. Singles do not use these. */
    struct marks marks;

    /* What the chains keep from step to step; null until one is needed. */
    struct chains *chains;
    const struct chain_kernel *chain_kernel;

    /* These come from the technique's entry in the scale. A technique whose steps differ in rating
     * or name overwrites `step`. */
    int order; /* 2 for a pair, 3 for a triple, and so on; for chains, which technique */
    struct rating step;

    struct changes unchecked; /* what has changed since the technique last searched */
    bool in_bulk;             /* it may take all the steps that it sees, not only the first */
    int ceiling;              /* the caller needs no exact rating above this */

    /* Leaves out every short cut and follows the scale to the letter, so that tests can show that
     * the short cuts change nothing. */
    bool exhaustive;

    struct opening *opening;         /* null unless it is wanted */
    struct explanation *explanation; /* null unless the steps are being explained */
    const uint16_t *first_marks;     /* null, or by cell the only candidates to start with */
};

/* Rates a puzzle. The position must be all zeros, but for `ceiling` and the members after it. */
struct rating position_rate(struct position *position, const struct board *puzzle);

void place_digit(struct position *position, int cell, int digit);
void remove_digits(struct position *position, unsigned digits, cells from);

typedef bool technique_function(struct position *position);

technique_function last_cell, hidden_single_in_box, hidden_single_in_line,
    naked_single;                                                  /* singles.c */
technique_function direct_pointing, pointing, claiming;            /* intersections.c */
technique_function direct_hidden_set, naked_set, hidden_set, fish; /* sets.c */
technique_function xy_wing, xyz_wing;                              /* wings.c */
technique_function unique_loop;                                    /* unique_loops.c */
technique_function bivalue_grave;                                  /* bivalue_grave.c */
technique_function aligned_pair, aligned_triplet;                  /* aligned.c */

/* Fills in the tables of sets.c, if that is still to do. It needs `geometry`. */
void sets_prepare(void);

#endif
