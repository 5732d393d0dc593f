/* proof.c: measuring the proofs of a run, and putting them into words. */
#include "tools/logic/proof.h"

#include <string.h>

int proof_parents(const struct run *run, int literal, int parent[MOST_PARENTS])
{
    const struct links *links = run->workspace->links;
    const struct locked_set *lock = run_lock(run, literal);
    int cause = run->cause[literal] - FIRST_CAUSE, count = 0;
    if (literal == run->assumption)
        return 0;
    if (state_of(literal) == ON) {
        for (int m = 0; m < links->digest[cause].size; m++) {
            parent[count] = literal_of(links->member[cause][m], OFF);
            count += parent[count] != opposite(literal);
        }
    } else if (lock) {
        FOR_BITS (digit, lock->absent.digits)
            FOR_CELLS (cell, lock->absent.where & links->spots[digit])
                parent[count++] = literal_of(links->number[cell][digit], OFF);
    } else {
        parent[count++] = literal_of(cause, ON);
    }
    return count;
}

int proof_size(const struct run *run, int literal)
{
    if (run->count[literal])
        return run->count[literal];
    int parent[MOST_PARENTS];
    if (proof_parents(run, literal, parent) == 1)
        return run->count[literal] = proof_size(run, parent[0]) + 1;

    bool met[2 * MOST_NODES];
    uint16_t proof[2 * MOST_NODES + 1];
    memset(met, 0, 2 * (size_t)run->workspace->links->count);
    proof[0] = literal;
    int count = 1;
    for (int i = 0; i < count; i++) {
        for (int p = 0, parents = proof_parents(run, proof[i], parent); p < parents; p++) {
            proof[count] = parent[p];
            count += !met[parent[p]];
            met[parent[p]] = true;
        }
    }
    return run->count[literal] = count;
}

/* The largest size that adds `extra` tenths: 2 more than 4, 6, 8, 12, 16, 24 and so on. */
static int longest_adding(int extra)
{
    return 2 + ((extra % 2 ? 6 : 4) << extra / 2);
}

int chain_tenths(int base, int size)
{
    int extra = 0;
    while (size > longest_adding(extra))
        extra++;
    return base + extra;
}

void conclude(struct position *position, int literal)
{
    const struct node *node = &position->links->node[node_of(literal)];
    if (state_of(literal) == ON)
        place_digit(position, node->cell, node->digit);
    else
        remove_digits(position, 1u << node->digit, geometry.cell[node->cell]);
}

struct telling {
    struct explanation *explanation;
    const struct run *run;
    bool told[2 * MOST_NODES];
    int last;
};

void tell_literal(struct explanation *explanation, const struct links *links, int literal)
{
    const struct node *node = &links->node[node_of(literal)];
    tell(explanation, state_of(literal) == ON ? "%c=%d" : "%c<>%d", node->cell, 1u << node->digit);
}

void tell_last_of(struct explanation *explanation, int group)
{
    if (group < CELLS)
        tell(explanation, " (cell)");
    else
        tell(explanation, " (%h)", 1u << house_of_group(group));
}

static void tell_cause(struct explanation *explanation, const struct run *run, int literal)
{
    const struct locked_set *lock = run_lock(run, literal);
    if (lock) {
        tell(explanation, " (");
        tell_lock(explanation, lock);
        tell(explanation, ")");
    } else if (state_of(literal) == ON) {
        tell_last_of(explanation, run->cause[literal] - FIRST_CAUSE);
    }
}

static void tell_after_parents(struct telling *telling, int literal)
{
    if (telling->told[literal])
        return;
    const struct links *links = telling->run->workspace->links;
    int parent[MOST_PARENTS], parents = proof_parents(telling->run, literal, parent);
    for (int p = 0; p < parents; p++)
        tell_after_parents(telling, parent[p]);

    if (parents != 1 || parent[0] != telling->last) {
        for (int p = 0; p < parents; p++) {
            tell(telling->explanation, p == 0 ? "; " : " & ");
            tell_literal(telling->explanation, links, parent[p]);
        }
    }
    tell(telling->explanation, " -> ");
    tell_literal(telling->explanation, links, literal);
    tell_cause(telling->explanation, telling->run, literal);
    telling->told[literal] = true;
    telling->last = literal;
}

void tell_proof(struct explanation *explanation, const struct run *run, const int *literal,
                int literals)
{
    struct telling telling = {explanation, run, .last = run->assumption};
    telling.told[run->assumption] = true;
    tell(explanation, "if ");
    tell_literal(explanation, run->workspace->links, run->assumption);
    for (int i = 0; i < literals; i++)
        tell_after_parents(&telling, literal[i]);
}
