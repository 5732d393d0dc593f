/* proof.c: the proofs of a run, put into words.
 *
 *     r1c2=5 -> r1c7<>5 -> r3c9=5 (box 3); r1c2=5 -> r1c2<>8; r1c2<>8 & r4c2<>8 -> r7c2=8 (column
 * 2)
 *
 * Each literal follows from what stands before its arrow. A true one names the cell or house in
 * which it is the last candidate. */
#include "tools/logic/run.h"

struct telling {
    struct story *story;
    const struct run *run;
    bool told[2 * MOST_NODES];
    int last;
};

void tell_literal(struct story *story, const struct links *links, int literal)
{
    const struct node *node = &links->node[node_of(literal)];
    tell(story, state_of(literal) == ON ? "%c=%d" : "%c<>%d", node->cell, 1u << node->digit);
}

static void tell_cause(struct story *story, const struct run *run, int literal)
{
    const struct lock *lock = run_lock(run, literal);
    int group = run->cause[literal] - FIRST_CAUSE;
    if (lock) {
        tell(story, " (");
        tell_lock(story, lock);
        tell(story, ")");
    } else if (state_of(literal) == ON && group < CELLS) {
        tell(story, " (cell)");
    } else if (state_of(literal) == ON) {
        tell(story, " (%h)", 1u << house_of_group(group));
    }
}

static void tell_after_parents(struct telling *telling, int literal)
{
    if (telling->told[literal])
        return;
    const struct links *links = telling->run->workspace->links;
    int parent[MOST_PARENTS], parents = run_parents(telling->run, literal, parent);
    for (int p = 0; p < parents; p++)
        tell_after_parents(telling, parent[p]);

    if (parents > 1 || parent[0] != telling->last) {
        for (int p = 0; p < parents; p++) {
            tell(telling->story, p == 0 ? "; " : " & ");
            tell_literal(telling->story, links, parent[p]);
        }
    }
    tell(telling->story, " -> ");
    tell_literal(telling->story, links, literal);
    tell_cause(telling->story, telling->run, literal);
    telling->told[literal] = true;
    telling->last = literal;
}

void tell_proof(struct story *story, const struct run *run, const int *literal, int literals)
{
    if (!story)
        return;
    struct telling telling = {story, run, .last = run->assumption};
    telling.told[run->assumption] = true;
    tell(story, "if ");
    tell_literal(story, run->workspace->links, run->assumption);
    for (int i = 0; i < literals; i++)
        tell_after_parents(&telling, literal[i]);
}
