/* pool.h: the best puzzles that a hunt has met since it last started afresh. */
#ifndef HUNT_POOL_H
#define HUNT_POOL_H

#include "common/board.h"

#include <stdbool.h>
#include <stddef.h>

enum { POOL_MEMBERS = 1024 };

struct member {
    struct board puzzle;
    uint64_t serial; /* later members have higher ones */
    uint64_t family; /* the serial of the start that it descends from */
    int miss;        /* how far it is from the goal */
    int hardness;    /* where the hunt climbs by hardness */
    uint8_t spare_clues;
    bool is_expanded, is_rated;
};

struct member_pool {
    struct member members[2 * POOL_MEMBERS]; /* the second half is for newcomers */
    size_t count;
    int worst_miss; /* a newcomer must miss by less; INT_MAX while there is room */
};

/* A new pool needs this too. */
void pool_empty(struct member_pool *pool);

void pool_add(struct member_pool *pool, const struct member *member);

/* Puts the least miss first, and among equals the oldest, and keeps POOL_MEMBERS. A plateau thus
 * cannot keep a pool going: soon all its members have been expanded. */
void pool_sort(struct member_pool *pool);

void pool_drop_family(struct member_pool *pool, uint64_t family);

#endif
