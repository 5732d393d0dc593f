/* links.c: building the graph of candidates, and taking out those that go. */
#include "tools/logic/links.h"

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
        int group = node->group[i], box = i > 1 + BOX ? node->group[1 + BOX] : -1;
        for (int m = 0; m < links->digest[group].size; m++) {
            int y = node->weak[count] = links->member[group][m];
            count += (y != x) & (links->node[y].group[1 + BOX] != box);
        }
    }
    node->weak_count = count;
    node->weak_in_cell = links->digest[node->cell].size - 1;
}

/* A box and a line may give the same link; it is listed once. */
static void list_strong_links(struct links *links, int x)
{
    struct node *node = &links->node[x];
    int count = 0, last = -1;
    for (int i = 0; i <= HOUSE_KINDS; i++) {
        struct digest digest = links->digest[node->group[i]];
        int y = node->strong[count] = digest.mix ^ x;
        count += (digest.size == 2) & (y != last);
        if (i == 1 + BOX)
            last = digest.size == 2 ? y : -1;
    }
    node->strong_count = count;
    node->strong_in_cell = links->digest[node->cell].size == 2;
}

static void file_by_strong_links(struct links *links, int x)
{
    const struct node *node = &links->node[x];
    set_put(&links->strong_in_cell, x, node->strong_in_cell);
    set_put(&links->strong_in_house, x, node->strong_count > node->strong_in_cell);
}

static void make_sets(struct links *links)
{
    node_set group[GROUPS];
    memset(group, 0, sizeof group);
    memset(links->of_digit, 0, sizeof links->of_digit);
    memset(links->only, 0, links->count * sizeof *links->only);
    links->strong_in_cell = links->strong_in_house = (node_set){0};
    for (int x = 0; x < links->count; x++) {
        set_put(&links->only[x], x, true);
        file_by_strong_links(links, x);
    }
    for (int x = 0; x < links->count; x++) {
        links->of_digit[links->node[x].digit] |= links->only[x];
        for (int i = 0; i <= HOUSE_KINDS; i++)
            group[links->node[x].group[i]] |= links->only[x];
    }
    for (int x = 0; x < links->count; x++) {
        const uint16_t *in = links->node[x].group;
        links->weak[x] =
            (group[in[0]] | group[in[1]] | group[in[2]] | group[in[3]]) ^ links->only[x];
    }
}

static void build(struct links *links, const struct position *position)
{
    links->count = 0;
    memset(links->digest, 0, sizeof links->digest);
    FOR_CELLS (cell, position->empty)
        FOR_BITS (digit, position->marks.digits[cell])
            add_node(links, cell, digit);
    for (int x = 0; x < links->count; x++) {
        list_weak_links(links, x);
        list_strong_links(links, x);
    }
    links->has_sets = links->count <= SET_SIZE && !position->plain;
    if (links->has_sets)
        make_sets(links);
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
    for (int i = 0; i <= HOUSE_KINDS; i++) {
        struct digest *digest = &links->digest[node->group[i]];
        strike(links->member[node->group[i]], digest->size--, x);
        digest->mix ^= x;
    }
    for (int i = 0; i < node->weak_count; i++) {
        int y = node->weak[i];
        struct node *neighbour = &links->node[y];
        strike(neighbour->weak, neighbour->weak_count--, x);
        neighbour->weak_in_cell -= neighbour->cell == node->cell;
        links->weak[y] &= ~links->only[x];
        list_strong_links(links, y);
        file_by_strong_links(links, y);
    }
    node->weak_count = node->weak_in_cell = node->strong_count = node->strong_in_cell = 0;
    links->weak[x] = (node_set){0};
    file_by_strong_links(links, x);
}

const struct links *links_of(struct position *position)
{
    const struct marks *marks = &position->marks;
    struct links *links = position->links;
    if (links->count && links->has_sets)
        for (int digit = 0; digit < 9; digit++)
            FOR_CELLS (cell, links->spots[digit] & ~marks->spots[digit])
                remove_node(links, links->number[cell][digit]);
    else
        build(links, position);
    memcpy(links->spots, marks->spots, sizeof links->spots);
    return links;
}
