/* search.c: share the rounds among the tasks, and grow each task's tree.
 *
 * A task keeps its waiting nodes on a stack. Each round it gives the top few, its width, and gets
 * their children back in the same order. It starts one node wide, which is plain depth-first
 * search and wastes nothing on a board with many solutions. It widens with every leaf it meets,
 * so that a hard board, or a long count, soon fills a round by itself. */
#include "tools/search/search.h"

#include "common/program.h"
#include "tools/search/stubborn.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAVES_PER_LANE = 2,

    /* A task is wider than one node only while that cannot take its stack past this size. From
     * there it is depth first, where each waiting node lies under one with a further cell solved.
     * So a stack never holds more than WIDE_STACK + CELLS nodes. */
    WIDE_STACK = 1 << 14,

    /* After this many dead ends with no solution between them, which even the hardest puzzles
     * seldom meet, a task is stubborn. Its nodes then cost far more, so it takes few at a time. */
    PATIENCE = 400,
    STUBBORN_WIDTH = 32,

    BLOCK_NODES = 4096,
};

struct tree {
    struct node *stack;
    uint32_t waiting;  /* nodes on the stack */
    uint32_t in_round; /* nodes in the coming round */
    uint64_t leaves;
    uint64_t dead_ends; /* since the last solution */
    struct search_answer answer;
    struct search_task task;
    struct suspicion suspicion; /* only while stubborn */
};

struct block {
    struct block *older;
    _Alignas(16) struct node nodes[BLOCK_NODES];
};

struct search {
    const struct round_kernel *kernel;
    struct node *free_nodes;
    struct block *block;
    size_t block_used;

    /* The trees under way come first, oldest first; then the spare ones. */
    struct tree *trees[SEARCH_MAX_TASKS];
    size_t tree_count;

    /* The coming round, tree by tree. The round before it is in the other array. */
    struct node **lanes;
    size_t lane_count;
    struct node *lane_arrays[2][ROUND_NODES];

    struct search_answer answers[SEARCH_MAX_TASKS];
    struct tree tree_store[SEARCH_MAX_TASKS];
};

struct search *search_new(void)
{
    struct search *search = reallocate(NULL, 1, sizeof *search);
    memset(search, 0, offsetof(struct search, lane_arrays));
    search->kernel = KERNEL_PICK(round_kernel);
    search->block_used = BLOCK_NODES;
    search->lanes = search->lane_arrays[0];
    for (size_t i = 0; i < SEARCH_MAX_TASKS; i++)
        search->trees[i] = &search->tree_store[i];
    return search;
}

void search_free(struct search *search)
{
    for (struct block *block = search->block, *older; block; block = older) {
        older = block->older;
        free(block);
    }
    free(search);
}

static struct node *new_node(struct search *search)
{
    struct node *node = search->free_nodes;
    if (node) {
        search->free_nodes = node->next;
        return node;
    }
    if (search->block_used == BLOCK_NODES) {
        struct block *block = reallocate(NULL, 1, sizeof *block);
        block->older = search->block;
        search->block = block;
        search->block_used = 0;
    }
    return &search->block->nodes[search->block_used++];
}

static void free_node(struct search *search, struct node *node)
{
    node->next = search->free_nodes;
    search->free_nodes = node;
}

static void push(struct tree *tree, struct node *node)
{
    node->next = tree->stack;
    tree->stack = node;
    tree->waiting++;
}

static struct node *pop(struct tree *tree)
{
    struct node *node = tree->stack;
    tree->stack = node->next;
    tree->waiting--;
    return node;
}

bool search_has_room(const struct search *search)
{
    return search->lane_count < ROUND_NODES && search->tree_count < SEARCH_MAX_TASKS;
}

bool search_is_busy(const struct search *search)
{
    return search->tree_count > 0;
}

void search_start(struct search *search, const struct search_task *task)
{
    struct node *root = new_node(search);
    search->kernel->from_board(root, task->puzzle);
    if (task->banned_digit)
        node_set_digits(root, task->banned_cell, ALL_DIGITS & ~(1U << (task->banned_digit - 1)));
    search->lanes[search->lane_count++] = root;

    struct tree *tree = search->trees[search->tree_count++];
    tree->stack = NULL;
    tree->waiting = 0;
    tree->in_round = 1;
    tree->leaves = tree->dead_ends = 0;
    tree->answer = (struct search_answer){.tag = task->tag};
    tree->task = *task;
}

static bool is_stubborn(const struct tree *tree)
{
    return tree->dead_ends >= PATIENCE;
}

static void note_dead_end(struct tree *tree, const struct node *node)
{
    if (is_stubborn(tree))
        tree->suspicion.blame[node->guessed]++;
    if (++tree->dead_ends == PATIENCE)
        tree->suspicion = (struct suspicion){0};
}

/* Splits a node in two: a cell holds one of its digits, or it holds another. */
static void guess(struct search *search, struct tree *tree, struct node *node)
{
    unsigned cell = is_stubborn(tree) ? most_blamed_cell(node, &tree->suspicion) : node->guess_cell;
    unsigned digits = node_digits(node, cell);
    unsigned first = digits & -digits;
    if (tree->task.guide) {
        unsigned wanted = 1U << tree->task.guide->cell[cell] >> 1;
        first = digits & wanted ? wanted : first;
    }
    struct node *other = new_node(search);
    memcpy(other, node, NODE_BYTES);
    node_set_digits(other, cell, digits ^ first);
    node_set_digits(node, cell, first);
    other->guessed = node->guessed = (uint8_t)cell;
    push(tree, other);
    push(tree, node);
}

static void note_solution(struct search *search, struct tree *tree, const struct node *node)
{
    const struct search_task *task = &tree->task;
    if (tree->answer.found == task->limit)
        return;
    if (task->solution && !tree->answer.found)
        search->kernel->to_board(task->solution, node);
    if (task->sink) {
        struct board solution;
        search->kernel->to_board(&solution, node);
        task->sink(task->context, task->tag, &solution);
    }
    tree->answer.found++;
    tree->dead_ends = 0;
}

/* Takes back a tree's nodes, the last first, so that the stack keeps its order. */
static void take_back(struct search *search, struct tree *tree, struct node **nodes)
{
    tree->answer.steps += tree->in_round;
    for (size_t i = tree->in_round; i-- > 0;) {
        struct node *node = nodes[i];
        if (is_stubborn(tree) && node->outcome == STALLED &&
            has_overfull_house(node, &tree->suspicion))
            node->outcome = DEAD;
        if (node->outcome == STALLED) {
            guess(search, tree, node);
        } else if (node->outcome == ADVANCED) {
            push(tree, node);
        } else {
            if (node->outcome == SOLVED)
                note_solution(search, tree, node);
            else
                note_dead_end(tree, node);
            tree->leaves++;
            free_node(search, node);
        }
    }
}

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* A tree enters the round at its full width or waits: a share of what happens to be free would
 * make its tree depend on its neighbours. The oldest tree always fits. */
static void enter_round(struct search *search, struct tree *tree)
{
    uint64_t width = smaller(1 + tree->leaves / LEAVES_PER_LANE, tree->waiting);
    width = smaller(width, is_stubborn(tree) ? STUBBORN_WIDTH : ROUND_NODES);
    if (tree->waiting + width > WIDE_STACK)
        width = tree->waiting < WIDE_STACK ? WIDE_STACK - tree->waiting : 1;
    tree->in_round = search->lane_count + width <= ROUND_NODES ? (uint32_t)width : 0;
    for (size_t i = 0; i < tree->in_round; i++)
        search->lanes[search->lane_count++] = pop(tree);
}

size_t search_round(struct search *search, const struct search_answer **answers)
{
    struct node **nodes = search->lanes;
    search->kernel->deduce(nodes, search->lane_count);
    search->lanes = search->lane_arrays[nodes == search->lane_arrays[0]];
    search->lane_count = 0;

    size_t kept = 0, ended = 0;
    for (size_t i = 0; i < search->tree_count; i++) {
        struct tree *tree = search->trees[i];
        take_back(search, tree, nodes);
        nodes += tree->in_round;
        if (tree->waiting && tree->answer.found < tree->task.limit) {
            enter_round(search, tree);
            search->trees[i] = search->trees[kept];
            search->trees[kept++] = tree;
        } else {
            while (tree->waiting)
                free_node(search, pop(tree));
            search->answers[ended++] = tree->answer;
        }
    }
    search->tree_count = kept;
    *answers = search->answers;
    return ended;
}
