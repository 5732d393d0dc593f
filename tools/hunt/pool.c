/* pool.c: a short list that is sorted once a round. */
#include "tools/hunt/pool.h"

#include <limits.h>
#include <stdlib.h>

static int compare_members(const void *first, const void *second)
{
    const struct member *a = first, *b = second;
    if (a->miss != b->miss)
        return a->miss < b->miss ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

void pool_sort(struct member_pool *pool)
{
    qsort(pool->members, pool->count, sizeof *pool->members, compare_members);
    pool->count = pool->count < POOL_MEMBERS ? pool->count : POOL_MEMBERS;
    pool->worst_miss = pool->count == POOL_MEMBERS ? pool->members[POOL_MEMBERS - 1].miss : INT_MAX;
}

void pool_add(struct member_pool *pool, const struct member *member)
{
    if (member->miss >= pool->worst_miss)
        return;
    pool->members[pool->count++] = *member;
    if (pool->count == 2 * (size_t)POOL_MEMBERS)
        pool_sort(pool);
}

void pool_drop_family(struct member_pool *pool, uint64_t family)
{
    size_t kept = 0;
    for (size_t i = 0; i < pool->count; i++)
        if (pool->members[i].family != family)
            pool->members[kept++] = pool->members[i];
    pool->count = kept;
    pool->worst_miss = INT_MAX;
}

void pool_empty(struct member_pool *pool)
{
    pool->count = 0;
    pool->worst_miss = INT_MAX;
}
