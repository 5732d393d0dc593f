/* links.c: building the graph of candidates, and taking out those that go. */
#include "tools/logic/links.h"

#include "common/program.h"

#include <stdlib.h>
#include <string.h>

static void add_node(struct links *links, int cell, int digit)
{
    int x = links->count++;
    struct node *node = &links->node[x];
    links->number[cell][digit] = x;
    node->cell = cell;
    node->digit = digit;
    node->group[0] = cell;
    for (int kind = 0; kind < HOUSE_KINDS; kind++)
        node->group[1 + kind] = house_group(geometry.house_of[cell][kind], digit);
    for (int i = 0; i <= HOUSE_KINDS; i++) {
        struct digest *digest = &links->digest[node->group[i]];
        links->member[node->group[i]][digest->size++] = x;
        digest->mix ^= x;
    }
}

static void list_weak_links(struct links *links, int x)
{
    struct node *node = &links->node[x];
    int count = 0;
    for (int i = 0; i <= HOUSE_KINDS; i++) {
        int group = node->group[i];
        for (int m = 0; m < links->digest[group].size; m++) {
            int y = links->member[group][m];
            bool met_in_box = i > 1 + BOX && links->node[y].group[1 + BOX] == node->group[1 + BOX];
            if (y != x && !met_in_box)
                node->weak[count++] = y;
        }
        if (i == 0)
            node->in_cell = count;
    }
    node->weak_count = count;
}

static void build(struct links *links, const struct marks *marks)
{
    links->count = 0;
    memset(links->digest, 0, sizeof links->digest);
    for (int cell = 0; cell < CELLS; cell++)
        FOR_BITS (digit, marks->digits[cell])
            add_node(links, cell, digit);
    for (int x = 0; x < links->count; x++)
        list_weak_links(links, x);
}

static void strike(uint16_t *list, int count, int x)
{
    for (int i = 0, kept = 0; i < count; i++) {
        int y = list[kept] = list[i];
        kept += y != x;
    }
}

static void remove_node(struct links *links, int x)
{
    struct node *node = &links->node[x];
    for (int i = 0; i < node->weak_count; i++) {
        struct node *neighbour = &links->node[node->weak[i]];
        strike(neighbour->weak, neighbour->weak_count--, x);
        neighbour->in_cell -= neighbour->cell == node->cell;
    }
    node->weak_count = node->in_cell = 0;
    for (int i = 0; i <= HOUSE_KINDS; i++) {
        struct digest *digest = &links->digest[node->group[i]];
        strike(links->member[node->group[i]], digest->size--, x);
        digest->mix ^= x;
    }
}

const struct links *links_of(struct position *position)
{
    const struct marks *marks = &position->marks;
    bool afresh = !position->links || position->plain;
    if (!position->links)
        position->links = reallocate(NULL, 1, sizeof *position->links);
    struct links *links = position->links;

    if (afresh)
        build(links, marks);
    else
        for (int digit = 0; digit < 9; digit++)
            FOR_CELLS (cell, links->spots[digit] & ~marks->spots[digit])
                remove_node(links, links->number[cell][digit]);
    memcpy(links->spots, marks->spots, sizeof links->spots);
    return links;
}

void links_free(struct links *links)
{
    free(links);
}
