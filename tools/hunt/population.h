/* population.h: the best puzzles that a hunt has seen since it last started afresh. */
#ifndef POPULATION_H
#define POPULATION_H

#include "common/board.h"

#include <stdbool.h>
#include <stddef.h>

enum { MOST_MEMBERS = 1024 };

struct member {
    struct board puzzle;
    uint64_t serial; /* later members have higher ones */
    uint64_t family; /* the serial of the start that it descends from */
    int miss;        /* how far it is from the goal */
    int hardness;    /* set only if the hunt scores by hardness */
    uint8_t spare_clues;
    bool is_expanded, is_rated;
};

struct population {
    struct member members[2 * MOST_MEMBERS]; /* the second half is for newcomers */
    size_t count;
    int worst_miss; /* a newcomer must miss by less; INT_MAX while there is room */
};

/* Also prepares a new population for use. */
void population_empty(struct population *population);

void population_add(struct population *population, const struct member *member);

/* Sorts by miss and then by age, oldest first, and keeps the first MOST_MEMBERS. A newcomer never
 * displaces an equal member, so on a plateau all are soon expanded and the hunt starts afresh. */
void population_sort(struct population *population);

void population_drop_family(struct population *population, uint64_t family);

#endif
