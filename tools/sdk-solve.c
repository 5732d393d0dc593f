/* sdk-solve: write each board's solution, or all its solutions, or their number. */
#include "tools/filter/filter.h"
#include "tools/search/search.h"

#include <inttypes.h>

enum { DEFAULT_LIMIT = 1000000 };

static bool all, count, pairs;
static const char *limit_text;

static const struct tool_option options[] = {
    {0, "all", NULL, "write every solution", .flag = &all},
    {0, "count", NULL, "write the number of solutions", .flag = &count},
    {0, "limit", "N", "stop at N solutions a board (default 1000000; 0: never)",
     .text = &limit_text},
    {0, "pairs", NULL, "write lines of the form puzzle,solution", .flag = &pairs},
    {0},
};

static const struct tool tool = {
    .name = "sdk-solve",
    .operands = "[file...]",
    .about =
        "Solve Sudoku boards. A board with several solutions gets one of them, always\n"
        "the same, and a remark on stderr. A board with none fails.\n",
    .examples =
        "sdk-gen 1000 | sdk-dig 30 | sdk-solve\n"
        "sdk-solve --pairs puzzles.txt > data.csv\n"
        "sdk-solve --count --limit 100 draft.txt\n",
    .options = options,
    .writes_boards = true,
};

static uint64_t limit = DEFAULT_LIMIT;
static struct tally ambiguous, cut_short;

static void put_solution(struct batch *batch, size_t i, const struct board *solution)
{
    if (pairs)
        batch_put_pair(batch, i, &batch->board[i], solution);
    else
        batch_put(batch, i, solution);
}

static void fail_unsolvable(struct batch *batch, size_t i)
{
    batch_fail(batch, i, "%s", search_fault(&batch->board[i], NO_SOLUTION));
}

static void solve(struct batch *batch)
{
    enum verdict *verdicts = batch_scratch(batch, batch->count, sizeof *verdicts);
    struct board *solutions =
        pairs ? batch_scratch(batch, batch->count, sizeof *solutions) : batch->board;
    search_solve(batch->board, batch->count, verdicts, solutions);

    for (size_t i = 0, run; i < batch->count; i += run) {
        run = 1;
        if (verdicts[i] == NO_SOLUTION) {
            fail_unsolvable(batch, i);
            continue;
        }
        if (verdicts[i] == SEVERAL_SOLUTIONS)
            batch_tally(batch, i, &ambiguous);
        if (pairs) {
            put_solution(batch, i, &solutions[i]);
            continue;
        }
        while (i + run < batch->count && verdicts[i + run] == ONE_SOLUTION)
            run++;
        batch_put_run(batch, i, &solutions[i], run);
    }
}

static void count_solutions(struct batch *batch)
{
    uint64_t *counts = batch_scratch(batch, batch->count, sizeof *counts);
    search_count(batch->board, batch->count, limit, counts);
    for (size_t i = 0; i < batch->count; i++) {
        if (counts[i] < 10 && counts[i] < limit) /* the usual case, where printf would dominate */
            batch_write(batch, i, (char[]){(char)('0' + counts[i]), '\n'}, 2);
        else
            batch_printf(batch, i, "%" PRIu64 "%s\n", counts[i], counts[i] == limit ? "+" : "");
    }
}

struct listing {
    struct batch *batch;
    uint64_t found; /* for the board being listed */
};

/* The search goes one solution past the limit, to tell a list that is cut from a whole one. */
static void list_solution(void *context, size_t i, const struct board *solution)
{
    struct listing *listing = context;
    if (solution) {
        if (listing->found++ < limit)
            put_solution(listing->batch, i, solution);
        return;
    }
    if (listing->found == 0)
        fail_unsolvable(listing->batch, i);
    if (listing->found > limit)
        batch_tally(listing->batch, i, &cut_short);
    listing->found = 0;
}

static void list_solutions(struct batch *batch)
{
    search_list(batch->board, batch->count, limit + (limit < UINT64_MAX), list_solution,
                &(struct listing){.batch = batch});
}

static void remark(const struct tally *tally, const char *what)
{
    if (tally->count == 1)
        say("%s:%" PRIu64 ": 1 board has %s", tally->first.file, tally->first.line, what);
    else if (tally->count)
        say("%s:%" PRIu64 ": %" PRIu64 " boards have %s; this is the first", tally->first.file,
            tally->first.line, tally->count, what);
}

int main(int argc, char **argv)
{
    char **files = parse_options(&tool, argc, argv);
    if (count && (all || pairs))
        die("--count does not go with %s", all ? "--all" : "--pairs");
    if (limit_text && !all && !count)
        die("--limit needs --all or --count");
    if (limit_text)
        limit = parse_number("--limit", limit_text, 0, UINT64_MAX);
    if (limit == 0)
        limit = UINT64_MAX;

    if (all || count)
        stream_filter(&(struct job){.work = all ? list_solutions : count_solutions}, files);
    else
        stream_filter(&(struct job){.work = solve, .least = 512, .most = 16384}, files);

    remark(&ambiguous, "several solutions");
    remark(&cut_short, "solutions left out by --limit");
    if (cut_short.count && !limit_text)
        raise_status(STATUS_FAILED);
    return finish();
}
