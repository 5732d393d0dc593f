/* search.c: share the rounds among the tasks, and grow each task's tree.
 *
 * A tree keeps its waiting nodes on a stack. Each round takes the top few, the tree's width, and
 * gives back their children. A tree starts one node wide, which is plain depth-first search and
 * wastes nothing on a board with many solutions. It widens with every leaf, so that a hard board,
 * or a long count, soon fills a round by itself. */
#include "tools/search/search.h"

#include "tools/search/pool.h"
#include "tools/search/stubborn.h"

enum {
    /* More passes a round waste time on lanes that have stalled; fewer spend it on transposing.
     * A tree that fills a round is counting, and its nodes have little left to deduce. */
    PASSES = 4,
    PASSES_ALONE = 2,

    /* A tree is wider than one node only while that cannot take its stack past this size. From
     * there it is depth first, where each new waiting node lies under one with a further cell
     * solved. So a stack never holds more than WIDE_STACK + CELLS nodes. */
    WIDE_STACK = 1 << 14,

    /* After this many dead ends with no solution between them, which even the hardest puzzles
     * seldom meet, a tree is stubborn. Its nodes then cost far more, so it takes few at a time. */
    PATIENCE = 400,
    STUBBORN_WIDTH = 32,
};

/* A task under way. */
struct tree {
    struct stack waiting;
    uint32_t half_widths; /* its width, doubled: each leaf adds half a lane */
    uint32_t dead_ends;   /* since the last solution, up to PATIENCE */
    struct board *solution;
    struct search_answer answer;
    uint64_t limit;
    const struct board *guide;
    search_sink *sink;
    void *context;
};

struct search {
    struct tree tree_store[SEARCH_MAX_TASKS];
    struct tree *trees[SEARCH_MAX_TASKS]; /* those under way, oldest first; then the spare ones */
    size_t tree_count;
    struct suspicion *suspicions; /* beside tree_store; allocated for the first stubborn tree */

    struct round round; /* the coming one */
    struct tree *owner[ROUND_NODES];
    struct pool pool;
    const struct round_kernel *kernel;

    struct search_answer answers[SEARCH_MAX_TASKS];
};

struct search *search_new(void)
{
    struct search *search = allocate(1, sizeof *search);
    search->kernel = KERNEL_PICK(round_kernel);
    search->round.passes = PASSES;
    for (size_t i = 0; i < SEARCH_MAX_TASKS; i++)
        search->trees[i] = &search->tree_store[i];
    pool_reserve(&search->pool, 4 * ROUND_NODES);
    return search;
}

void search_free(struct search *search)
{
    pool_free(&search->pool);
    free(search->suspicions);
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

void search_start(struct search *search, const struct search_task *task)
{
    struct tree *tree = search->trees[search->tree_count++];
    *tree = (struct tree){.half_widths = 2,
                          .solution = task->solution,
                          .answer = {.tag = task->tag, .steps = 1},
                          .limit = task->limit,
                          .guide = task->guide,
                          .sink = task->sink,
                          .context = task->context};
    uint32_t id = pop(&search->pool, &search->pool.spare);
    search->owner[search->round.count] = tree;
    search->round.id[search->round.count++] = id;

    struct node *root = &search->pool.nodes[id];
    if (task->marks)
        node_from_marks(root, task->marks);
    else
        search->kernel->from_board(root, task->puzzle);
    if (task->banned_digit)
        node_set_digits(root, task->banned_cell, ALL_DIGITS & ~(1U << (task->banned_digit - 1)));
}

static bool is_stubborn(const struct tree *tree)
{
    return tree->dead_ends == PATIENCE;
}

static struct suspicion *suspicion_of(struct search *search, const struct tree *tree)
{
    if (!search->suspicions)
        search->suspicions = allocate(SEARCH_MAX_TASKS, sizeof *search->suspicions);
    return &search->suspicions[tree - search->tree_store];
}

static inline void end_branch(struct search *search, struct tree *tree, uint32_t id)
{
    tree->half_widths += tree->half_widths < 2 * ROUND_NODES;
    push(&search->pool, &search->pool.spare, id);
}

static inline void take_dead(struct search *search, size_t lane)
{
    struct tree *tree = search->owner[lane];
    uint32_t id = search->round.id[lane];
    if (is_stubborn(tree))
        suspicion_of(search, tree)->blame[search->pool.nodes[id].guessed]++;
    else if (++tree->dead_ends == PATIENCE)
        *suspicion_of(search, tree) = (struct suspicion){0};
    end_branch(search, tree, id);
}

static inline void take_solved(struct search *search, size_t lane)
{
    struct tree *tree = search->owner[lane];
    uint32_t id = search->round.id[lane];
    if (tree->solution && !tree->answer.found)
        search->kernel->to_board(tree->solution, &search->pool.nodes[id]);
    if (tree->sink && tree->answer.found < tree->limit) {
        struct board solution;
        search->kernel->to_board(&solution, &search->pool.nodes[id]);
        tree->sink(tree->context, tree->answer.tag, &solution);
    }
    tree->answer.found += tree->answer.found < tree->limit;
    tree->dead_ends = 0;
    end_branch(search, tree, id);
}

/* Splits a node in two: a cell holds one of its digits, or it holds another. */
static inline void take_stalled(struct search *search, size_t lane)
{
    struct pool *pool = &search->pool;
    struct tree *tree = search->owner[lane];
    uint32_t id = search->round.id[lane];
    struct node *node = &pool->nodes[id];
    unsigned cell = search->round.guess_cell[lane];
    if (is_stubborn(tree)) {
        if (has_overfull_house(node, suspicion_of(search, tree))) {
            take_dead(search, lane);
            return;
        }
        cell = most_blamed_cell(node, suspicion_of(search, tree), cell);
    }
    unsigned digits = node_digits(node, cell);
    unsigned favoured = tree->guide ? digits & 1U << tree->guide->cell[cell] >> 1 : 0;
    unsigned first = favoured ? favoured : digits & -digits;

    uint32_t other_id = pop(pool, &pool->spare);
    struct node *other = &pool->nodes[other_id];
    *other = *node;
    node_set_digits(other, cell, digits ^ first);
    node_set_digits(node, cell, first);
    other->guessed = node->guessed = (uint8_t)cell;
    push(pool, &tree->waiting, other_id);
    push(pool, &tree->waiting, id);
}

static inline void take_advanced(struct search *search, size_t lane)
{
    push(&search->pool, &search->owner[lane]->waiting, search->round.id[lane]);
}

/* Nodes come back one outcome at a time, as the processor could not predict which is next. */
static inline void take_back(struct search *search, enum outcome outcome,
                             void take(struct search *search, size_t lane))
{
    for (size_t word = 0; word < ROUND_NODES / 64; word++)
        for (uint64_t lanes = search->round.with_outcome[outcome][word]; lanes; lanes &= lanes - 1)
            take(search, 64 * word + (size_t)__builtin_ctzll(lanes));
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* A tree enters the round at its full width or waits: a share of what happens to be free would
 * make it depend on its neighbours. The oldest tree always fits. */
static void enter_round(struct search *search, struct tree *tree)
{
    uint32_t waiting = tree->waiting.size, width = smaller(tree->half_widths / 2, waiting);
    if (is_stubborn(tree))
        width = smaller(width, STUBBORN_WIDTH);
    if (waiting + width > WIDE_STACK)
        width = waiting < WIDE_STACK ? WIDE_STACK - waiting : 1;
    size_t first = search->round.count, lane = first + width;
    if (lane > ROUND_NODES)
        return;
    search->round.count = lane;
    if (width == ROUND_NODES)
        search->round.passes = PASSES_ALONE;
    tree->answer.steps += width;
    do { /* the top node gets the last lane, so that its children are pushed last */
        search->owner[--lane] = tree;
        search->round.id[lane] = pop(&search->pool, &tree->waiting);
    } while (lane > first);
}

size_t search_round(struct search *search, const struct search_answer **answers)
{
    struct pool *pool = &search->pool;
    search->kernel->deduce(&search->round, pool->nodes);
    pool_reserve(pool, 2 * ROUND_NODES); /* a guess in each lane, and then a new task in each */
    take_back(search, DEAD, take_dead);
    take_back(search, SOLVED, take_solved);
    take_back(search, STALLED, take_stalled);
    take_back(search, ADVANCED, take_advanced);

    /* Each tree is written to both lists and counted in one, which needs no branch. */
    struct tree *ended[SEARCH_MAX_TASKS];
    size_t kept = 0, ended_count = 0;
    for (size_t i = 0; i < search->tree_count; i++) {
        struct tree *tree = search->trees[kept] = ended[ended_count] = search->trees[i];
        bool goes_on = (tree->waiting.size > 0) & (tree->answer.found < tree->limit);
        kept += goes_on;
        ended_count += !goes_on;
    }
    search->tree_count = kept;
    search->round.count = 0;
    search->round.passes = PASSES;
    for (size_t i = 0; i < kept; i++)
        enter_round(search, search->trees[i]);
    for (size_t i = 0; i < ended_count; i++) {
        struct tree *tree = search->trees[kept + i] = ended[i];
        while (tree->waiting.size)
            push(pool, &pool->spare, pop(pool, &tree->waiting));
        search->answers[i] = tree->answer;
    }
    *answers = search->answers;
    return ended_count;
}
