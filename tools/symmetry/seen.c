/* seen.c: a list of the distinct boards, and an open hash table that points into it. */
#include "tools/symmetry/seen.h"

#include "tools/filter/filter.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BOARDS = 2000000000, LOOK_AHEAD = 16 };

struct slot {
    uint32_t hash;  /* its top bits give the slot's home, so growing reads no board */
    uint32_t entry; /* 1 + the index in the list; 0 for an empty slot */
};

static struct sighting *list;
static size_t listed;
static struct slot *table; /* at most half full */
static uint64_t table_size;

struct sighting seen_pack(const struct board *board, uint64_t number)
{
    struct sighting sighting = {.last_cell = board->cell[CELLS - 1], .number = number};
    uint64_t words[10];
    memcpy(words, board->cell, sizeof words);
    for (int i = 0; i < 5; i++)
        sighting.cells[i] = words[i] | words[i + 5] << 4;
    return sighting;
}

static uint32_t hash_of(const struct sighting *sighting)
{
    uint64_t hash = sighting->last_cell;
    for (int i = 0; i < 5; i++) {
        hash = (hash + sighting->cells[i]) * 0x9e3779b97f4a7c15; /* carries every bit upwards */
        hash ^= hash >> 32;                                      /* and this, back down */
    }
    return (uint32_t)(hash * 0x9e3779b97f4a7c15 >> 32);
}

static bool same_board(const struct sighting *a, const struct sighting *b)
{
    return a->last_cell == b->last_cell && memcmp(a->cells, b->cells, sizeof a->cells) == 0;
}

static size_t home(uint32_t hash)
{
    return (size_t)(hash * table_size >> 32);
}

static size_t after(size_t slot)
{
    return (size_t)((slot + 1) & (table_size - 1));
}

static void grow(void)
{
    struct slot *old = table;
    uint64_t old_size = table_size;
    table_size = old_size ? 2 * old_size : 1024;
    table = allocate(table_size, sizeof *table);
    list = reallocate(list, table_size / 2, sizeof *list);
    for (size_t i = 0; i < old_size; i++) {
        if (!old[i].entry)
            continue;
        size_t slot = home(old[i].hash);
        while (table[slot].entry)
            slot = after(slot);
        table[slot] = old[i];
    }
    free(old);
}

static uint64_t find_or_add(const struct sighting *sighting)
{
    uint32_t hash = hash_of(sighting);
    size_t slot = home(hash);
    for (; table[slot].entry; slot = after(slot))
        if (table[slot].hash == hash && same_board(&list[table[slot].entry - 1], sighting))
            return list[table[slot].entry - 1].number;
    if (listed == MOST_BOARDS)
        die("cannot remember more than %d boards", MOST_BOARDS);
    list[listed++] = *sighting;
    table[slot] = (struct slot){hash, (uint32_t)listed};
    return 0;
}

void seen_add(const struct sighting *sightings, size_t count, uint64_t *earlier)
{
    for (size_t i = 0; i < count; i++) {
        if (listed == table_size / 2)
            grow();
        if (i + LOOK_AHEAD < count)
            __builtin_prefetch(&table[home(hash_of(&sightings[i + LOOK_AHEAD]))]);
        earlier[i] = find_or_add(&sightings[i]);
    }
}
