/* arena.c: an arena is a list of blocks. */
#include "tools/logic/arena.h"

#include "common/buffer.h"

#include <stdint.h>
#include <stdlib.h>

struct arena_block {
    struct arena_block *next;
    char bytes[ARENA_BLOCK + ARENA_ALIGNMENT];
};

void arena_next_block(struct arena *arena)
{
    struct arena_block **link = arena->current ? &arena->current->next : &arena->first;
    if (!*link) {
        *link = reallocate(NULL, 1, sizeof **link);
        (*link)->next = NULL;
    }
    arena->current = *link;
    arena->next = arena->current->bytes + -(uintptr_t)arena->current->bytes % ARENA_ALIGNMENT;
    arena->left = ARENA_BLOCK;
}

void arena_free(struct arena *arena)
{
    for (struct arena_block *block = arena->first, *next; block; block = next) {
        next = block->next;
        free(block);
    }
}
