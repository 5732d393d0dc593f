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

    /* The candidates as they were when the technique was called. Singles do without. */
    struct marks marks;

    /* What the chains keep from step to step; null until one is needed. */
    struct chains *chains;
    const struct chain_kernel *chain_kernel;

    /* The technique's row of the scale. One whose steps vary sets `step` anew. */
    int order; /* 2 for a pair, 3 for a triple, and so on; for chains, which technique */
    struct rating step;

    struct changes unseen; /* where the technique may have a step */
    bool in_bulk;          /* it may take all the steps that it sees, not only the first */
    int ceiling;           /* steps that rate higher are all alike to the caller */

    /* Leaves out every short cut and follows the scale to the letter, so that tests can show that
     * the short cuts change nothing. */
    bool plain;

    struct opening *opening;         /* null unless it is wanted */
    struct explanation *explanation; /* null unless the steps are being explained */
    const uint16_t *first_marks;     /* null, or by cell the only candidates to start with */
};

/* Rates a puzzle. The caller sets `ceiling` and any of the members after it, and zeroes the rest.
 */
struct rating position_rate(struct position *position, const struct board *puzzle);

void place_digit(struct position *position, int cell, int digit);
void remove_digits(struct position *position, unsigned digits, cells from);

typedef bool technique(struct position *position);

technique last_cell, hidden_single_in_box, hidden_single_in_line, naked_single; /* singles.c */
technique direct_pointing, pointing, claiming;            /* intersections.c */
technique direct_hidden_set, naked_set, hidden_set, fish; /* sets.c */
technique xy_wing, xyz_wing;                              /* wings.c */
technique unique_loop;                                    /* unique_loops.c */
technique bivalue_grave;                                  /* bivalue_grave.c */
technique aligned_pair, aligned_triplet;                  /* aligned.c */

/* Fills in the tables of sets.c, if that is still to do. It needs `geometry`. */
void sets_prepare(void);

#endif
