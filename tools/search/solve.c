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

/* The puzzles that were opened last: those from number `first` to `end`. */
struct opened {
    struct node roots[ROUND_NODES];
    size_t first, end;

    /* The lanes that need a task, and how many of those have one. */
    struct {
        uint16_t lane;
        uint8_t outcome;
    } left[ROUND_NODES];
    size_t left_count, started;
};

/* Opens the next round's worth of puzzles, and answers those that need no search. */
static void open_more(struct opened *opened, const struct board *puzzles, size_t count,
                      struct request request)
{
    size_t first = opened->first = opened->end;
    size_t size = count - first < ROUND_NODES ? count - first : ROUND_NODES, left = 0;
    opened->end += size;
    outcome_sets with_outcome;
    KERNEL_PICK(round_kernel)->open(puzzles + first, size, opened->roots, with_outcome);

    FOR_LANES (lane, with_outcome[DEAD])
        record(&request, first + lane, 0);
    FOR_LANES (lane, with_outcome[SOLVED]) {
        record(&request, first + lane, 1);
        if (request.solutions)
            node_to_board(&request.solutions[first + lane], &opened->roots[lane]);
        if (request.sink) {
            struct board solution;
            node_to_board(&solution, &opened->roots[lane]);
            request.sink(request.context, first + lane, &solution);
        }
    }
    static const uint8_t unfinished[] = {STALLED, ADVANCED, CUT_SHORT};
    for (size_t i = 0; i < sizeof unfinished; i++) {
        FOR_LANES (lane, with_outcome[unfinished[i]]) {
            opened->left[left].lane = (uint16_t)lane;
            opened->left[left++].outcome = unfinished[i];
        }
    }
    opened->left_count = left;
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
                size_t lane = opened.left[opened.started].lane;
                task.tag = opened.first + lane;
                task.puzzle = &puzzles[task.tag];
                task.solution = request.solutions ? &request.solutions[task.tag] : NULL;
                search_resume(search, &task, &opened.roots[lane],
                              opened.left[opened.started++].outcome);
            } else if (opened.end < count) {
                open_more(&opened, puzzles, count, request);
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
