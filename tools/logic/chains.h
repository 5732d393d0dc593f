/* chains.h: the techniques that rest on chains of links between candidates.
 *
 * One engine serves them all, on the real grid and inside nested chains. Its files are kernels, and
 * each uses only those before it:
 *
 *     links           the candidates as a graph
 *     propagate       a run: all that follows from one assumption
 *     implications    what runs can show, found quickly and without proofs
 *     chain_lengths   how long the simple chains from each candidate are
 *     proof           why a literal of a run holds, and the size of that proof
 *     simple_chains   the search for cycles and forcing chains
 *     forcing         the search for steps that rest on whole runs
 *     nested          what a run does when its links are used up: locked sets, and inner searches
 *     argument        a step's proofs as plain data, which chain_words.c puts into words
 *     chains          taking the best step */
#ifndef CHAINS_H
#define CHAINS_H

#include "common/kernel.h"
#include "tools/logic/position.h"

enum chain_technique {
    SIMPLE_CHAINS,
    NISHIO,
    MULTIPLE_CHAINS,
    DYNAMIC_CHAINS,
    DYNAMIC_PLUS,
    NESTED_SIMPLE, /* these four are named for the hardest technique that they use inside a run */
    NESTED_MULTIPLE,
    NESTED_DYNAMIC,
    NESTED_TWICE,
    CHAIN_TECHNIQUES,
};

enum { AFTER_SIMPLE_CHAINS = 75 }; /* the least rating of the techniques that follow them */

/* The technique that the position's `order` names. If a nested search takes too much effort, it
 * makes no change and calls its rating a lower bound. */
KERNEL_DECLARE(technique, take_chain);

/* Releases the position's `chains`, which take_chain makes. */
typedef void free_chains_function(struct chains *chains);
KERNEL_DECLARE(free_chains_function, free_chains);

#endif
