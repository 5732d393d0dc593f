/* proof.h: why a literal of a run holds. Its proof is all the literals that its cause rests on. */
#ifndef PROOF_H
#define PROOF_H

#include "tools/logic/chain_search.h"

/* The literals that a step rests on, each in its run. A contradiction has two in one run. */
struct proofs {
    int count;
    struct run *run[9];
    int literal[9];
};

/* Counts the literals of the proofs, and adds the sizes of the distinct inner steps that they use.
 * If the total is more than `most`, it may stop early and return any number above `most`. */
#define proofs_size KERNEL_NAME(proofs_size)
int proofs_size(struct chain_search *search, const struct proofs *proofs, int most);

/* Lists the literals that a literal follows from, in rising order, and returns their number. */
enum { PREMISE_ROOM = MOST_NODES + LIST_SLACK };
#define list_premises KERNEL_NAME(list_premises)
int list_premises(struct chain_search *search, const struct run *run, int literal,
                  uint16_t premise[PREMISE_ROOM]);

/* The two literals of a run's clash, the ON first. */
static inline struct proofs clash_proofs(struct run *run)
{
    int x = node_of(run->clash);
    return (struct proofs){2, {run, run}, {literal_of(x, ON), literal_of(x, OFF)}};
}

/* Finds what a cycle removes, given the run from its start. That is nothing if the path to its end
 * already has its closing literal. */
#define cycle_removals KERNEL_NAME(cycle_removals)
void cycle_removals(const struct run *run, const struct chain_step *cycle, node_set *removed);

/* Makes a step's runs again, in a search with the graph and technique that found it. */
#define prove_again KERNEL_NAME(prove_again)
struct proofs prove_again(struct chain_search *search, const struct chain_step *step);

#endif
