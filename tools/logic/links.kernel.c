/* links.kernel.c: building the graph of candidates, and taking out those that go. */
#include "tools/logic/links.h"

#include <string.h>

/* Lists the groups of two, and returns their number. */
static int list_groups_of_two(const struct graph *graph, uint16_t *two)
{
    int count = 0;
#ifdef __AVX512F__
    for (int first = 0; first < GROUPS; first += 32) {
        __mmask32 there = _bzhi_u32(~0u, GROUPS - first < 32 ? GROUPS - first : 32);
        __m512i sizes =
            _mm512_maskz_loadu_epi16(there, graph->tally + first) & _mm512_set1_epi16(15);
        count +=
            list_bits(_mm512_cmpeq_epi16_mask(sizes, _mm512_set1_epi16(2)), first, two + count);
    }
#else
    for (int group = 0; group < GROUPS; group++) {
        two[count] = group;
        count += group_size(graph, group) == 2;
    }
#endif
    return count;
}

void list_strong_links(const struct graph *graph, struct strong_links *strong)
{
    const struct links *links = graph->links;
    uint16_t two[GROUPS + LIST_SLACK];
    int count = 0, in_cells = 0;
    for (int i = 0, groups = list_groups_of_two(graph, two); i < groups; i++) {
        int a = first_node((node_set[]){links->of_group[two[i]] & graph->alive});
        int b = partner_in(graph, two[i], a), box = links->node[a].group[1 + BOX];
        strong->link[count] = (struct strong_link){a, b};

        /* Two nodes may be strongly linked both in a line and in a box. The two groups then have
         * equal tallies, and only the box's link is kept. */
        count += (box == two[i]) | (two[i] < CELLS) | (graph->tally[box] != graph->tally[two[i]]);
        in_cells += two[i] < CELLS;
    }
    strong->count = count;
    strong->in_cells = in_cells;
}

int common_group(const struct graph *graph, int x, int y, bool alone)
{
    const uint16_t *of_x = graph->links->node[x].group, *of_y = graph->links->node[y].group;
    int i = 0;
    while (of_x[i] != of_y[i] || (alone && group_size(graph, of_x[i]) != 2))
        i++;
    return of_x[i];
}

void cells_of_nodes(const struct links *links, const node_set *nodes, cells where[9])
{
    memset(where, 0, 9 * sizeof *where);
    FOR_NODES (x, *nodes)
        where[links->node[x].digit] |= geometry.cell[links->node[x].cell];
}

static void add_node(struct links *links, struct graph *graph, int cell, int digit)
{
    int x = links->count++;
    struct link_node *node = &links->node[x];
    links->number[cell][digit] = x;
    *node = (struct link_node){{cell}, cell, digit, 0};
    for (int kind = 0; kind < HOUSE_KINDS; kind++)
        node->group[1 + kind] = house_group(geometry.house_of[cell][kind], digit);
    for (int i = 0; i < GROUPS_OF_NODE; i++) {
        links->member[node->group[i]][links->members[node->group[i]]++] = x;
        graph->tally[node->group[i]] += tally_of(x);
    }
    links->only[x] = NO_NODES;
    links->only[x][x / 64] = UINT64_C(1) << x % 64;
}

/* The scale takes a node's weak links group by group. A neighbour that shares both its box and a
 * line is listed only once. */
static void list_weak_links(struct links *links, int x)
{
    struct link_node *node = &links->node[x];
    node_set unlisted = ~links->only[x];
    int count = 0;
    for (int i = 0; i < GROUPS_OF_NODE; i++) {
        int group = node->group[i];
        count += filter_nodes(links->member[group], links->members[group], &unlisted,
                              links->weak_list[x] + count);
        unlisted &= ~links->of_group[group];
    }
    node->weak_count = count;
    links->weak[x] = ~unlisted ^ links->only[x];
}

void links_build(struct links *links, struct graph *graph, const struct marks *marks)
{
    *graph = (struct graph){.links = links};
    links->count = 0;
    memset(links->members, 0, sizeof links->members);
    memset(links->of_group, 0, sizeof links->of_group);
    memset(links->of_digit, 0, sizeof links->of_digit);
    FOR_CELLS (cell, spots_of(marks, ALL_NINE))
        FOR_BITS (digit, marks->digits[cell])
            add_node(links, graph, cell, digit);

    for (int x = 0; x < links->count; x++) {
        node_set only = links->only[x];
        graph->alive |= only;
        links->of_digit[links->node[x].digit] |= only;
        for (int i = 0; i < GROUPS_OF_NODE; i++)
            links->of_group[links->node[x].group[i]] |= only;
    }
    links->all = graph->alive;
    for (int x = 0; x < links->count; x++)
        list_weak_links(links, x);
}

void graph_follow(struct graph *graph, const cells before[9], const cells after[9])
{
    const struct links *links = graph->links;
    for (int digit = 0; digit < 9; digit++) {
        FOR_CELLS (cell, before[digit] & ~after[digit]) {
            int x = links->number[cell][digit];
            graph->alive &= ~links->only[x];
            for (int i = 0; i < GROUPS_OF_NODE; i++)
                graph->tally[links->node[x].group[i]] -= tally_of(x);
        }
    }
}
