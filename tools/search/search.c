/* search.c: share the rounds among the tasks, and grow each task's tree.
 *
 * A tree keeps its waiting nodes on a stack. Each round takes the top few, the tree's width, and
 * gives back their children. A tree starts one node wide, which is plain depth-first search and
 * wastes nothing on a board with many solutions. It widens with every leaf, so that a hard board,
 * or a long count, soon fills a round by itself. */
#include "tools/search/search.h"

#include "common/buffer.h"
#include "tools/base/unroll.h"
#include "tools/search/conflicts.h"
#include "tools/search/node.h"

#include <stdlib.h>

enum {
    /* A tree is wider than one node only while its stack is below this size. From there it is depth
     * first, which adds no more than eight nodes for each cell. */
    WIDE_STACK = 1 << 14,
    SMALL_STACK = 42, /* most stacks never outgrow this, and need no allocation */

    /* After this many dead ends with no solution between them, which even the hardest puzzles
     * seldom meet, a tree counts its conflicts. Its nodes then cost far more, so it takes few at a
     * time. */
    PATIENCE = 400,
    CAREFUL_WIDTH = 32,
};

/* A task under way. */
struct tree {
    uint32_t *stack; /* the numbers of its waiting nodes */
    uint32_t waiting, capacity;
    uint16_t half_widths;              /* its width, doubled: each leaf adds half a lane */
    uint16_t dead_ends;                /* since the last solution, up to PATIENCE */
    uint8_t banned_cell, banned_digit; /* until the root is split */
    uint64_t found, limit, steps;
    const struct board *guide;
    struct board *solution;

    size_t tag;
    search_sink *sink;
    void *context;
    uint32_t small_stack[SMALL_STACK];
};

/* Nodes are known by their numbers, as they move when the pool grows. */
struct node_pool {
    struct node *nodes;
    uint32_t *spare; /* a stack of numbers */
    size_t spare_count, capacity;
};

struct search {
    struct tree trees[SEARCH_MAX_TASKS];
    uint16_t order[SEARCH_MAX_TASKS]; /* the trees under way, oldest first; then the spare ones */
    size_t tree_count;
    struct conflict_counts *conflicts; /* beside `trees`; null until a tree needs them */

    struct round round; /* the coming one */
    struct node_pool pool;
    struct search_answer answers[SEARCH_MAX_TASKS];
};

/* Makes `count` more nodes spare, at the least. All nodes move. */
static void grow_pool(struct node_pool *pool, size_t count)
{
    size_t old = pool->capacity;
    pool->capacity += old / 2 + count;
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
        grow_pool(pool, ROUND_NODES);
    return pool->spare[--pool->spare_count];
}

static void free_stack(struct tree *tree)
{
    if (tree->stack != tree->small_stack)
        free(tree->stack);
}

static void grow_stack(struct tree *tree)
{
    tree->capacity *= 8;
    uint32_t *stack = reallocate(NULL, tree->capacity, sizeof *stack);
    memcpy(stack, tree->stack, tree->waiting * sizeof *stack);
    free_stack(tree);
    tree->stack = stack;
}

/* Leaves room for the nine children of a guess, or for reading a block past the top. */
static inline void make_room(struct tree *tree)
{
    if (tree->waiting + 9 + LANE_BLOCK > tree->capacity)
        grow_stack(tree);
}

/* Copies whole blocks, so that the loop seldom repeats and its branch is predicted. */
static inline void copy_numbers(uint32_t *to, const uint32_t *from, size_t count)
{
    size_t done = 0;
    do
        memcpy(to + done, from + done, LANE_BLOCK * sizeof *to);
    while ((done += LANE_BLOCK) < count);
}

struct search *search_new(void)
{
    geometry_prepare();
    struct search *search = allocate(1, sizeof *search);
    for (size_t i = 0; i < SEARCH_MAX_TASKS; i++)
        search->order[i] = (uint16_t)i;
    grow_pool(&search->pool, 4 * ROUND_NODES);
    return search;
}

void search_free(struct search *search)
{
    for (size_t i = 0; i < search->tree_count; i++)
        free_stack(&search->trees[search->order[i]]);
    free(search->pool.nodes);
    free(search->pool.spare);
    free(search->conflicts);
    free(search->round.marks);
    free(search);
}

bool search_has_room(const struct search *search)
{
    return search->round.count < ROUND_NODES && search->tree_count < SEARCH_MAX_TASKS;
}

bool search_is_busy(const struct search *search)
{
    return search->tree_count > 0;
}

/* Once any task has marks, the tasks without get marks that allow everything. */
static void keep_marks(struct round *round, size_t number, const uint16_t *marks)
{
    if (!round->marks) {
        round->marks = reallocate(NULL, SEARCH_MAX_TASKS, sizeof *round->marks);
        memset(round->marks, 0xff, SEARCH_MAX_TASKS * sizeof *round->marks);
    }
    if (marks)
        pack_marks(&round->marks[number], marks);
    else
        memset(&round->marks[number], 0xff, sizeof *round->marks);
}

static const struct board empty_board;

/* Gives a task a tree with no nodes yet. */
static inline struct tree *new_tree(struct search *search, const struct search_task *task)
{
    struct tree *tree = &search->trees[search->order[search->tree_count++]];
    tree->stack = tree->small_stack;
    tree->waiting = 0;
    tree->capacity = SMALL_STACK;
    tree->half_widths = 2;
    tree->dead_ends = 0;
    tree->banned_cell = task->banned_cell;
    tree->banned_digit = task->banned_digit;
    tree->found = 0;
    tree->limit = task->limit;
    tree->steps = 1;
    tree->guide = task->guide ? task->guide : &empty_board;
    tree->solution = task->solution;
    tree->tag = task->tag;
    tree->sink = task->sink;
    tree->context = task->context;
    if (task->marks || search->round.marks)
        keep_marks(&search->round, (size_t)(tree - search->trees), task->marks);
    return tree;
}

static inline void take_one_lane(struct search *search, uint32_t id)
{
    struct round *round = &search->round;
    round->task[round->count] = search->order[search->tree_count - 1];
    round->id[round->count++] = id;
}

void search_start(struct search *search, const struct search_task *task)
{
    new_tree(search, task);
    uint32_t id = new_node(&search->pool);
    take_one_lane(search, id);
    struct node *root = &search->pool.nodes[id];
    node_from_board(root, task->marks ? &empty_board : task->puzzle);
    if (task->banned_digit)
        node_clear_cell(root, task->banned_cell);
}

static bool counts_conflicts(const struct tree *tree)
{
    return tree->dead_ends == PATIENCE;
}

static struct conflict_counts *conflicts_of(struct search *search, const struct tree *tree)
{
    if (!search->conflicts)
        search->conflicts = allocate(SEARCH_MAX_TASKS, sizeof *search->conflicts);
    return &search->conflicts[tree - search->trees];
}

static inline void end_branch(struct search *search, struct tree *tree, uint32_t id)
{
    tree->half_widths += tree->half_widths < 2 * ROUND_NODES;
    search->pool.spare[search->pool.spare_count++] = id;
}

static inline void take_dead(struct search *search, struct tree *tree, uint32_t id)
{
    if (counts_conflicts(tree))
        conflicts_of(search, tree)->at_cell[cell_of_spot(search->pool.nodes[id].guess)]++;
    else if (++tree->dead_ends == PATIENCE)
        *conflicts_of(search, tree) = (struct conflict_counts){0};
    end_branch(search, tree, id);
}

static inline void take_solved(struct search *search, struct tree *tree, uint32_t id)
{
    const struct node *node = &search->pool.nodes[id];
    bool is_wanted =
        (tree->found < tree->limit) & (node_cell(node, tree->banned_cell) != tree->banned_digit);
    if (tree->solution && is_wanted && !tree->found)
        node_to_board(tree->solution, node);
    if (tree->sink && is_wanted) {
        struct board solution;
        node_to_board(&solution, node);
        tree->sink(tree->context, tree->tag, &solution);
    }
    tree->found += is_wanted;
    tree->dead_ends = 0;
    end_branch(search, tree, id);
}

static inline unsigned allowed_digits(const struct search *search, const struct tree *tree,
                                      unsigned cell)
{
    const struct packed_marks *marks = search->round.marks;
    return marks ? marked_digits(&marks[tree - search->trees], cell) : ALL_NINE;
}

/* Gives a node a child for each of `digits` at a spot. The node itself becomes the child that is
 * tried first: the one with the guide's digit, or else with the lowest. */
INLINE void split(struct search *search, struct tree *tree, uint32_t id, unsigned spot,
                  unsigned digits)
{
    struct node_pool *pool = &search->pool;
    unsigned cell = cell_of_spot(spot), box = spot / 16;
    digits &= allowed_digits(search, tree, cell);
    if (!digits) {
        take_dead(search, tree, id);
        return;
    }
    make_room(tree);
    if (pool->spare_count < 8)
        grow_pool(pool, ROUND_NODES);
    unsigned guided = digits & 1U << tree->guide->cell[cell] >> 1;
    unsigned first = guided | (digits & -digits & -(unsigned)!guided), rest = digits ^ first;
    struct node *nodes = pool->nodes, parent = nodes[id];
    uint64_t word = box_word(&nodes[id], box), others = other_triads(spot);
    uint32_t *top = tree->stack + tree->waiting, *spare = pool->spare + pool->spare_count;
    do { /* Siblings are made two at a time, and counted only if real: that branch is predicted. */
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++) {
            uint32_t sibling = *top = spare[-1];
            nodes[sibling] = parent;
            set_box_word(&nodes[sibling], box, word & ~(others * (rest & -rest)));
            top += rest != 0;
            spare -= rest != 0;
            rest &= rest - 1;
        }
    } while (rest);
    *top++ = id;
    set_box_word(&nodes[id], box, word & ~(others * first));
    tree->waiting = (uint32_t)(top - tree->stack);
    pool->spare_count = (size_t)(spare - pool->spare);
}

/* The kernel knows nothing of a ban. It is enforced by making the root's guess in that cell. */
static inline void split_at_ban(struct search *search, struct tree *tree, uint32_t id)
{
    unsigned spot = spot_of(tree->banned_cell), banned = 1U << (tree->banned_digit - 1);
    tree->banned_digit = 0;
    split(search, tree, id, spot, cell_digits(&search->pool.nodes[id], spot) & ~banned);
}

static void split_with_care(struct search *search, struct tree *tree, uint32_t id)
{
    struct node *node = &search->pool.nodes[id];
    struct conflict_counts *conflicts = conflicts_of(search, tree);
    uint16_t digits[CELLS];
    for (unsigned cell = 0; cell < CELLS; cell++)
        digits[cell] =
            (uint16_t)(cell_digits(node, spot_of(cell)) & allowed_digits(search, tree, cell));
    if (has_overfull_house(digits, conflicts)) {
        take_dead(search, tree, id);
        return;
    }
    unsigned cell = most_conflicted_cell(digits, conflicts, cell_of_spot(node->guess));
    node->guess = (uint8_t)spot_of(cell);
    split(search, tree, id, node->guess, digits[cell]);
}

static inline void take_stalled(struct search *search, struct tree *tree, uint32_t id)
{
    const struct node *node = &search->pool.nodes[id];
    if (tree->banned_digit)
        split_at_ban(search, tree, id);
    else if (counts_conflicts(tree))
        split_with_care(search, tree, id);
    else
        split(search, tree, id, node->guess, open_cell_digits(node, node->guess));
}

static inline void take_advanced(struct search *search, struct tree *tree, uint32_t id)
{
    if (tree->banned_digit) {
        split_at_ban(search, tree, id);
        return;
    }
    make_room(tree);
    tree->stack[tree->waiting++] = id;
}

void search_resume(struct search *search, const struct search_task *task, const struct node *root,
                   bool is_stalled)
{
    struct tree *tree = new_tree(search, task);
    uint32_t id = new_node(&search->pool);
    search->pool.nodes[id] = *root;
    if (is_stalled) {
        split(search, tree, id, root->guess, open_cell_digits(root, root->guess));
        tree->waiting--;
    }
    take_one_lane(search, id);
}

/* Nodes come back one outcome at a time, as the processor could not predict which is next. */
static inline void take_back(struct search *search, enum node_outcome outcome,
                             void take(struct search *search, struct tree *tree, uint32_t id))
{
    const struct round *round = &search->round;
    for (size_t word = 0; word < ROUND_NODES / 64; word++) {
        for (uint64_t lanes = round->with_outcome[outcome][word]; lanes; lanes &= lanes - 1) {
            size_t lane = 64 * word + (size_t)lowest(lanes);
            take(search, &search->trees[round->task[lane]], round->id[lane]);
        }
    }
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* A tree enters the round at its full width or waits: a share of what happens to be free would
 * make it depend on its neighbours. The oldest tree always fits. Its top node gets its last lane,
 * so that this node's children are pushed last. Returns the number of lanes now in use. */
static inline size_t enter_round(struct round *round, size_t used, struct tree *tree,
                                 uint16_t number)
{
    uint32_t waiting = tree->waiting, width = smaller(tree->half_widths / 2U, waiting);
    if (counts_conflicts(tree))
        width = smaller(width, CAREFUL_WIDTH);
    if (waiting > WIDE_STACK)
        width = 1;
    if (used + width > ROUND_NODES)
        return used;
    tree->steps += width;
    tree->waiting = waiting - width;
    copy_numbers(&round->id[used], tree->stack + waiting - width, width);
    size_t lane = 0;
    do {
        for (size_t i = 0; i < LANE_BLOCK; i++)
            round->task[used + lane + i] = number;
    } while ((lane += LANE_BLOCK) < width);
    return used + width;
}

size_t search_round(struct search *search, const struct search_answer **answers)
{
    struct node_pool *pool = &search->pool;
    KERNEL_PICK(round_kernel)->deduce(&search->round, pool->nodes);
    take_back(search, DEAD, take_dead);
    take_back(search, SOLVED, take_solved);
    take_back(search, STALLED, take_stalled);
    take_back(search, ADVANCED, take_advanced);

    /* Each tree is written to both lists and counted in one, which needs no branch. */
    uint16_t kept[SEARCH_MAX_TASKS], ended[SEARCH_MAX_TASKS];
    size_t kept_count = 0, ended_count = 0, used = 0;
    for (size_t i = 0; i < search->tree_count; i++) {
        uint16_t number = kept[kept_count] = ended[ended_count] = search->order[i];
        const struct tree *tree = &search->trees[number];
        bool goes_on = (tree->waiting > 0) & (tree->found < tree->limit);
        kept_count += goes_on;
        ended_count += !goes_on;
    }
    for (size_t i = 0; i < kept_count; i++)
        used = enter_round(&search->round, used, &search->trees[kept[i]], kept[i]);
    memcpy(search->order, kept, kept_count * sizeof *kept);
    memcpy(search->order + kept_count, ended, ended_count * sizeof *ended);
    search->tree_count = kept_count;
    search->round.count = used;
    for (size_t i = 0; i < ended_count; i++) {
        struct tree *tree = &search->trees[ended[i]];
        copy_numbers(pool->spare + pool->spare_count, tree->stack, tree->waiting);
        pool->spare_count += tree->waiting;
        free_stack(tree);
        search->answers[i] = (struct search_answer){tree->tag, tree->found, tree->steps};
    }
    *answers = search->answers;
    return ended_count;
}
