/* population.c: a short list that is sorted once a round. */
#include "tools/hunt/population.h"

#include <limits.h>
#include <stdlib.h>

static int compare_members(const void *first, const void *second)
{
    const struct member *a = first, *b = second;
    if (a->miss != b->miss)
        return a->miss < b->miss ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

void population_sort(struct population *population)
{
    qsort(population->members, population->count, sizeof *population->members, compare_members);
    population->count = population->count < MOST_MEMBERS ? population->count : MOST_MEMBERS;
    population->worst_miss =
        population->count == MOST_MEMBERS ? population->members[MOST_MEMBERS - 1].miss : INT_MAX;
}

void population_add(struct population *population, const struct member *member)
{
    if (member->miss >= population->worst_miss)
        return;
    population->members[population->count++] = *member;
    if (population->count == 2 * (size_t)MOST_MEMBERS)
        population_sort(population);
}

void population_drop_family(struct population *population, uint64_t family)
{
    size_t kept = 0;
    for (size_t i = 0; i < population->count; i++)
        if (population->members[i].family != family)
            population->members[kept++] = population->members[i];
    population->count = kept;
    population->worst_miss = INT_MAX;
}

void population_empty(struct population *population)
{
    population->count = 0;
    population->worst_miss = INT_MAX;
}
