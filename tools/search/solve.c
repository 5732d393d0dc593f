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

/* Tries the short cut on a round's worth of puzzles at a time, for as long as it solves most of
 * them. Lists the puzzles that are left, and returns their number. */
static size_t sift(const struct board *puzzles, size_t count, const struct request *request,
                   size_t *left)
{
    size_t left_count = 0;
    bool pays = !request->sink;
    for (size_t first = 0; first < count; first += ROUND_NODES) {
        size_t size = count - first < ROUND_NODES ? count - first : ROUND_NODES;
        size_t left_before = left_count;
        uint64_t solved[ROUND_NODES / 64] = {0};
        if (pays)
            KERNEL_PICK(round_kernel)
                ->solve_easy(puzzles + first, size,
                             request->solutions ? request->solutions + first : NULL, solved);
        for (size_t i = 0; i < size; i++) {
            record(request, first + i, 1); /* the search will correct those that are left */
            left[left_count] = first + i;
            left_count += ~solved[i / 64] >> i % 64 & 1;
        }
        pays = left_count - left_before < size / 2;
    }
    return left_count;
}

static void ask_each(const struct board *puzzles, size_t count, struct request request)
{
    size_t *left = reallocate(NULL, count, sizeof *left);
    size_t left_count = sift(puzzles, count, &request, left), started = 0;
    struct search *search = search_new();
    struct search_task task = {
        .limit = request.limit, .sink = request.sink, .context = request.context};
    while (started < left_count || search_is_busy(search)) {
        while (started < left_count && search_has_room(search)) {
            task.tag = left[started++];
            task.puzzle = &puzzles[task.tag];
            task.solution = request.solutions ? &request.solutions[task.tag] : NULL;
            search_start(search, &task);
        }
        const struct search_answer *answers;
        for (size_t i = search_round(search, &answers); i-- > 0;)
            record(&request, answers[i].tag, answers[i].found);
    }
    search_free(search);
    free(left);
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
