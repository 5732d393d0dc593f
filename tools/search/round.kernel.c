/* round.kernel.c: one round of deductions on a vector's worth of nodes. */
#include "tools/search/convert.h"
#include "tools/search/guess.h"
#include "tools/search/transpose.h"

/* More passes a round waste time on lanes that have stalled; fewer spend it on transposing. */
enum { PASSES = 4 };

/* Points the lanes past `count`, to the end of their group, at `filler`. Returns the groups. */
static size_t fill_last_group(uint8_t **lanes, size_t count, uint8_t *filler)
{
    size_t groups = (count + GROUP - 1) / GROUP;
    for (size_t i = count; i < groups * GROUP; i++)
        lanes[i] = filler;
    return groups;
}

static void load_nodes(struct lanes *l, uint8_t *const *nodes, size_t count, size_t groups)
{
    slice(l->node.byte, NODE_BYTES, nodes, groups);
    plane *is_board = &l->node.byte[offsetof(struct node, is_board)][0];
    if (any_lane(*is_board))
        boards_to_triads(&l->node, *is_board);
    *is_board = (plane){0};
    l->alive = first_lanes(count);
    l->has_marks = false;
}

static void load_marks(struct lanes *l, const struct packed_marks *marks, const uint16_t *trees,
                       size_t count)
{
    uint8_t *lanes[LANES], filler[MARK_BYTES] = {0};
    for (size_t i = 0; i < count; i++)
        lanes[i] = (uint8_t *)marks[trees[i]].bits;
    slice(l->marks.byte, MARK_BYTES, lanes, fill_last_group(lanes, count, filler));
    l->has_marks = true;
    narrow_by_marks(l);
}

/* Sorts the lanes by outcome, and writes each back: a stalled node with its guess, and a solved
 * node as a board. */
static void store_nodes(struct lanes *l, uint8_t *const *nodes, size_t first, size_t count,
                        size_t groups, outcome_sets with_outcome)
{
    find_lost_digits(l);
    plane unfinished = has_open_cell(l) & l->alive;
    const plane outcomes[] = {[ADVANCED] = unfinished & l->moved,
                              [STALLED] = unfinished & ~l->moved,
                              [SOLVED] = l->alive & ~unfinished,
                              [DEAD] = ~l->alive};
    for (size_t outcome = 0; outcome < OUTCOMES; outcome++)
        add_lanes(with_outcome[outcome], first, count, outcomes[outcome]);
    if (any_lane(outcomes[STALLED]))
        choose_guesses(l, outcomes[STALLED]);
    if (any_lane(outcomes[SOLVED]))
        triads_to_boards(&l->node, outcomes[SOLVED]);
    unslice(nodes, groups, l->node.byte);
}

/* Takes the lanes of one vector, from `first` on, through the round. */
static void deduce_vector(struct round *round, struct node *pool, const struct packed_marks *marks,
                          size_t first)
{
    uint8_t *nodes[LANES], filler[NODE_BYTES] = {0};
    size_t count = round->count - first < LANES ? round->count - first : LANES;
    for (size_t i = 0; i < count; i++)
        nodes[i] = (uint8_t *)&pool[round->id[first + i]];
    size_t groups = fill_last_group(nodes, count, filler);

    struct lanes l;
    load_nodes(&l, nodes, count, groups);
    if (marks)
        load_marks(&l, marks, round->tree + first, count);
    find_open_cells(&l);
    for (int pass = 0; pass < PASSES; pass++)
        make_pass(&l);
    store_nodes(&l, nodes, first, count, groups, round->with_outcome);
}

static void deduce(struct round *round, struct node *pool, const struct packed_marks *marks)
{
    memset(round->with_outcome, 0, sizeof round->with_outcome);
    for (size_t first = 0; first < round->count; first += LANES)
        deduce_vector(round, pool, marks, first);
}

/* A second round here costs as much as giving tasks to one board in this many. */
enum { TASK_SHARE = 6 };

static void open_vector(const struct board *puzzles, struct node *roots, size_t first, size_t count,
                        outcome_sets with_outcome)
{
    uint8_t *nodes[LANES], filler[NODE_BYTES] = {0};
    for (size_t i = 0; i < count; i++) {
        node_from_board(&roots[first + i], &puzzles[first + i]);
        nodes[i] = (uint8_t *)&roots[first + i];
    }
    size_t groups = fill_last_group(nodes, count, filler);

    struct lanes l;
    load_nodes(&l, nodes, count, groups);
    find_open_cells(&l);
    for (int passes = 1; passes <= 2 * PASSES; passes++) {
        make_pass(&l);
        size_t left = (size_t)count_lanes(has_open_cell(&l) & l.alive);
        if (!left || (passes == PASSES && left <= count / TASK_SHARE)) {
            l.moved = ~(plane){0};
            break;
        }
    }
    store_nodes(&l, nodes, first, count, groups, with_outcome);
}

static void open_roots(const struct board *puzzles, size_t count, struct node *roots,
                       outcome_sets with_outcome)
{
    memset(with_outcome, 0, sizeof(outcome_sets));
    for (size_t first = 0; first < count; first += LANES)
        open_vector(puzzles, roots, first, count - first < LANES ? count - first : LANES,
                    with_outcome);
}

const struct round_kernel KERNEL_NAME(round_kernel) = {deduce, open_roots};
