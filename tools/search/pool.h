/* pool.h: the nodes of a search, known by number, and stacks of them.
 *
 * The links stand apart from the nodes, so moving a node between stacks does not fetch it. */
#ifndef POOL_H
#define POOL_H

#include "common/buffer.h"
#include "tools/search/node.h"

#include <stdlib.h>
#include <string.h>

struct stack {
    uint32_t top, size;
};

/* It starts as all zeros. */
struct pool {
    struct node *nodes;
    uint32_t *below; /* for each node, the next in its stack */
    uint32_t capacity;
    struct stack spare;
};

static inline void push(struct pool *pool, struct stack *stack, uint32_t id)
{
    pool->below[id] = stack->top;
    stack->top = id;
    stack->size++;
}

static inline uint32_t pop(struct pool *pool, struct stack *stack)
{
    uint32_t id = stack->top;
    stack->top = pool->below[id];
    stack->size--;
    return id;
}

/* Sees to it that `count` nodes are spare. All nodes may move. */
static inline void pool_reserve(struct pool *pool, uint32_t count)
{
    if (pool->spare.size >= count)
        return;
    uint32_t old = pool->capacity;
    pool->capacity += old / 2 + count;
    struct node *nodes = allocate(pool->capacity, sizeof *nodes);
    if (old)
        memcpy(nodes, pool->nodes, old * sizeof *nodes);
    free(pool->nodes);
    pool->nodes = nodes;
    pool->below = reallocate(pool->below, pool->capacity, sizeof *pool->below);
    for (uint32_t id = pool->capacity; id-- > old;)
        push(pool, &pool->spare, id);
}

static inline void pool_free(struct pool *pool)
{
    free(pool->nodes);
    free(pool->below);
}

#endif
