/* node_pool.h: the nodes of a search, and stacks of them. Part of search.c.
 *
 * Nodes are known by their numbers, as they move when the pool grows. */
#ifndef SEARCH_NODE_POOL_H
#define SEARCH_NODE_POOL_H

#include "common/buffer.h"
#include "tools/search/node.h"

#include <stdlib.h>

/* Copies whole blocks, so that the loop seldom repeats and its branch is predicted. Both arrays
 * need a block to spare. */
static inline void copy_numbers(uint32_t *to, const uint32_t *from, size_t count)
{
    size_t done = 0;
    do
        memcpy(to + done, from + done, LANE_BLOCK * sizeof *to);
    while ((done += LANE_BLOCK) < count);
}

/* An empty pool is all zeros. */
struct node_pool {
    struct node *nodes;
    uint32_t *spare; /* the numbers of the nodes that are not in use */
    size_t spare_count, capacity;
};

static void grow_pool(struct node_pool *pool)
{
    size_t old = pool->capacity;
    pool->capacity += old / 2 + 2 * ROUND_NODES;
    struct node *nodes = allocate(pool->capacity, sizeof *nodes);
    if (old)
        memcpy(nodes, pool->nodes, old * sizeof *nodes);
    free(pool->nodes);
    pool->nodes = nodes;
    pool->spare = reallocate(pool->spare, pool->capacity + LANE_BLOCK, sizeof *pool->spare);
    for (size_t id = pool->capacity; id-- > old;)
        pool->spare[pool->spare_count++] = (uint32_t)id;
}

static inline uint32_t new_node(struct node_pool *pool)
{
    if (!pool->spare_count)
        grow_pool(pool);
    return pool->spare[--pool->spare_count];
}

static inline void free_pool(struct node_pool *pool)
{
    free(pool->nodes);
    free(pool->spare);
}

/* Most stacks never outgrow their own array, and need no allocation. */
enum { SMALL_STACK = 26 };

struct node_stack {
    uint32_t *ids;
    uint32_t size, capacity;
    uint32_t small[SMALL_STACK];
};

static inline void start_stack(struct node_stack *stack)
{
    stack->ids = stack->small;
    stack->size = 0;
    stack->capacity = SMALL_STACK;
}

/* Gives the stack's nodes back to the pool, and frees its memory. */
static inline void drop_stack(struct node_stack *stack, struct node_pool *pool)
{
    copy_numbers(pool->spare + pool->spare_count, stack->ids, stack->size);
    pool->spare_count += stack->size;
    if (stack->ids != stack->small)
        free(stack->ids);
}

static void grow_stack(struct node_stack *stack)
{
    bool is_small = stack->ids == stack->small;
    stack->capacity *= is_small ? 16 : 2;
    stack->ids = reallocate(is_small ? NULL : stack->ids, stack->capacity, sizeof *stack->ids);
    if (is_small)
        memcpy(stack->ids, stack->small, sizeof stack->small);
}

/* Leaves room for the nine children of a guess, and a block to spare. */
static inline void make_room(struct node_stack *stack)
{
    if (stack->size + 9 + LANE_BLOCK > stack->capacity)
        grow_stack(stack);
}

#endif
