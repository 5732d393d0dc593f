/* solve.c: the common questions, asked of a whole array of puzzles. */
#include "tools/search/search.h"

#include "common/buffer.h"
#include "tools/search/node.h"

#include <stdlib.h>

/* What to ask of each puzzle, and where the answers go. Any pointer may be null. */
struct request {
    uint64_t limit;
    enum verdict *verdicts;
    uint64_t *counts;
    struct board *solutions;
    search_sink *sink;
    void *context;
};

static void record(const struct request *request, size_t index, uint64_t found)
{
    if (request->verdicts)
        request->verdicts[index] = (enum verdict)found;
    if (request->counts)
        request->counts[index] = found;
}

/* The puzzles that were opened last, from number `first` on. */
struct opened {
    struct node roots[ROUND_NODES];
    outcome_sets with_outcome;
    size_t first, end;
    uint16_t
        left[ROUND_NODES]; /* those that are yet to get a task: the stalled ones, then the rest */
    size_t stalled, left_count, started;
};

static size_t list_lanes(uint16_t *list, const uint64_t set[ROUND_NODES / 64])
{
    size_t count = 0;
    for (size_t word = 0; word < ROUND_NODES / 64; word++)
        for (uint64_t lanes = set[word]; lanes; lanes &= lanes - 1)
            list[count++] = (uint16_t)(64 * word + (size_t)lowest(lanes));
    return count;
}

/* Opens the next round's worth of puzzles, and answers those that need no search. */
static void open_more(struct opened *opened, const struct board *puzzles, size_t count,
                      const struct request *request)
{
    size_t first = opened->first = opened->end;
    opened->end = count - first < ROUND_NODES ? count : first + ROUND_NODES;
    KERNEL_PICK(round_kernel)
        ->open(puzzles + first, opened->end - first, opened->roots, opened->with_outcome);

    uint16_t *lanes = opened->left;
    for (size_t i = list_lanes(lanes, opened->with_outcome[DEAD]); i-- > 0;)
        record(request, first + lanes[i], 0);
    for (size_t i = 0, solved = list_lanes(lanes, opened->with_outcome[SOLVED]); i < solved; i++) {
        size_t index = first + lanes[i];
        struct board unkept, *solution = request->solutions ? &request->solutions[index] : &unkept;
        node_to_board(solution, &opened->roots[lanes[i]]);
        if (request->sink)
            request->sink(request->context, index, solution);
        record(request, index, 1);
    }
    opened->stalled = list_lanes(lanes, opened->with_outcome[STALLED]);
    opened->left_count =
        opened->stalled + list_lanes(lanes + opened->stalled, opened->with_outcome[ADVANCED]);
    opened->started = 0;
}

static void ask_each(const struct board *puzzles, size_t count, struct request request)
{
    _Alignas(NODE_BYTES) struct opened opened;
    opened.end = opened.left_count = opened.started = 0;
    struct search *search = search_new();
    struct search_task task = {
        .limit = request.limit, .sink = request.sink, .context = request.context};
    for (;;) {
        while (search_has_room(search)) {
            if (opened.started < opened.left_count) {
                size_t lane = opened.left[opened.started];
                task.tag = opened.first + lane;
                task.solution = request.solutions ? &request.solutions[task.tag] : NULL;
                search_resume(search, &task, &opened.roots[lane],
                              opened.started++ < opened.stalled);
            } else if (opened.end < count) {
                open_more(&opened, puzzles, count, &request);
            } else {
                break;
            }
        }
        if (!search_is_busy(search))
            break;
        const struct search_answer *answers;
        for (size_t i = search_round(search, &answers); i-- > 0;)
            record(&request, answers[i].tag, answers[i].found);
    }
    search_free(search);
}

void search_solve(const struct board *puzzles, size_t count, enum verdict *verdicts,
                  struct board *solutions)
{
    ask_each(puzzles, count, (struct request){2, .verdicts = verdicts, .solutions = solutions});
}

void search_count(const struct board *puzzles, size_t count, uint64_t limit, uint64_t *counts)
{
    ask_each(puzzles, count, (struct request){limit, .counts = counts});
}

/* Puzzles that are searched together give their solutions mixed up. So count them first, which
 * gives each its place on a shelf, and then search as many together as the shelf holds. A puzzle
 * with MANY solutions fills the rounds alone, and needs no shelf. */
enum { MANY = 4096, SHELF = 4 * MANY };

struct listing {
    search_sink *sink;
    void *context;
    size_t first; /* the index of the first puzzle being searched */
    struct board *shelf;
    size_t *place; /* where each puzzle's next solution goes */
};

static void shelve(void *context, size_t index, const struct board *solution)
{
    struct listing *listing = context;
    listing->shelf[listing->place[listing->first + index]++] = *solution;
}

static void hand_over(void *context, size_t index, const struct board *solution)
{
    struct listing *listing = context;
    listing->sink(listing->context, listing->first + index, solution);
}

void search_list(const struct board *puzzles, size_t count, uint64_t limit, search_sink *sink,
                 void *context)
{
    uint64_t *counts = reallocate(NULL, count, sizeof *counts);
    search_count(puzzles, count, limit < MANY ? limit : MANY, counts);
    struct listing listing = {sink, context, 0, reallocate(NULL, SHELF, sizeof(struct board)),
                              reallocate(NULL, count, sizeof(size_t))};
    for (size_t first = 0, end; first < count; first = end) {
        bool alone = counts[first] == MANY;
        size_t used = 0;
        for (end = first; end < count && counts[end] < MANY && used + counts[end] <= SHELF; end++) {
            listing.place[end] = used;
            used += counts[end];
        }
        end += alone;
        listing.first = first;
        ask_each(puzzles + first, end - first,
                 (struct request){limit, .sink = alone ? hand_over : shelve, .context = &listing});
        const struct board *solution = listing.shelf;
        for (size_t i = first; i < end; i++) {
            for (uint64_t left = alone ? 0 : counts[i]; left; left--)
                sink(context, i, solution++);
            sink(context, i, NULL);
        }
    }
    free(counts);
    free(listing.shelf);
    free(listing.place);
}
