/* proof.h: why a literal of a run holds: its proof is all the literals that its cause rests on. */
#ifndef PROOF_H
#define PROOF_H

#include "tools/logic/run.h"

/* Lists the literals that a literal follows from, and returns their number. */
enum { MOST_PARENTS = 18 };
int proof_parents(const struct run *run, int literal, int parent[MOST_PARENTS]);

/* The number of literals in a literal's proof, with itself and the assumption. */
int proof_size(const struct run *run, int literal);

/* A step's rating, from its technique's base and its size. */
int chain_tenths(int base, int size);

/* Tells the proofs of some literals, as implications from the assumption:
 *
 *     if r1c2=5 -> r1c7<>5 -> r3c9=5 (box 3) -> r3c9<>8; r1c2=5 -> r1c2<>8; r1c2<>8 & ...
 *
 * Each follows from what stands before its arrow. An ON names the group that it is the last of. */
void tell_proof(struct explanation *explanation, const struct run *run, const int *literal,
                int literals);
void tell_literal(struct explanation *explanation, const struct links *links, int literal);
void tell_last_of(struct explanation *explanation, int group);

/* Places or removes the literal's candidate. */
void conclude(struct position *position, int literal);

#endif
