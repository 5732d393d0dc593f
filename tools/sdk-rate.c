/* sdk-rate: say how hard each puzzle is for a person, and why. */
#include "tools/filter/difficulty.h"
#include "tools/filter/filter.h"
#include "tools/logic/histogram.h"
#include "tools/logic/logic.h"
#include "tools/search/search.h"

#include <stdlib.h>
#include <string.h>

static struct difficulty_options asked;
static bool explain, summary;

static const struct tool_option options[] = {
    {0, "level", "NAME", "keep only easy, medium, hard, expert or extreme", .text = &asked.level},
    {0, "rating", "MIN-MAX", "keep only these ratings, such as 4.2-6.5 or 9-",
     .text = &asked.rating},
    {0, "technique", "NAME", "keep only those whose hardest step is this, such as X-wing",
     .text = &asked.technique},
    {0, "explain", NULL, "list the steps under each puzzle", .flag = &explain},
    {0, "summary", NULL, "write only histograms of ratings and clue counts", .flag = &summary},
    {0},
};

static const struct tool tool = {
    .name = "sdk-rate",
    .operands = "[file...]",
    .about =
        "Rate Sudoku puzzles on the scale of Sudoku Explainer 1.2.1. Each line holds the\n"
        "puzzle, its rating, its level and the hardest technique that it needs.\n",
    .examples =
        "sdk-rate puzzles.txt | sort -k2n\n"
        "sdk-gen 1000 | sdk-dig | sdk-rate --level expert\n"
        "sdk-rate --explain stuck.txt\n",
    .options = options,
};

static struct difficulty wanted;
static struct histogram histogram;

static void put_rating(struct batch *batch, size_t i, struct rating rating)
{
    char line[256], *end = stpcpy(line, board_line(&batch->board[i]).text);
    end = format_rating(stpcpy(end, "\t"), rating);
    end = stpcpy(stpcpy(end, "\t"), level_names[level_of(rating.tenths)]);
    end = stpcpy(stpcpy(end, "\t"), rating.technique);
    *end++ = '\n';
    batch_write(batch, i, line, end - line);
}

static void put_steps(struct batch *batch, size_t i)
{
    struct buffer text = {0};
    write_explanation(&text, &batch->board[i]);
    batch_write(batch, i, text.bytes, text.size);
    free(text.bytes);
}

static void rate(struct batch *batch)
{
    enum verdict *verdicts = batch_scratch(batch, batch->count, sizeof *verdicts);
    struct rating *kept = batch_scratch(batch, batch->count, sizeof *kept);
    search_solve(batch->board, batch->count, verdicts, NULL);

    for (size_t i = 0; i < batch->count; i++) {
        kept[i].technique = NULL;
        if (verdicts[i] != ONE_SOLUTION) {
            batch_fail(batch, i, "%s", search_fault(&batch->board[i], verdicts[i]));
            continue;
        }
        struct rating rating = logic_rate(&batch->board[i], wanted.ratings.max);
        if (difficulty_miss(wanted, rating))
            continue;
        kept[i] = rating;
        if (!summary)
            put_rating(batch, i, rating);
        if (explain)
            put_steps(batch, i);
    }

    if (summary) {
        batch_await_turn(batch);
        for (size_t i = 0; i < batch->count; i++)
            if (kept[i].technique)
                histogram_add(&histogram, &batch->board[i], kept[i]);
    }
}

int main(int argc, char **argv)
{
    char **files = parse_options(&tool, argc, argv);
    if (explain && summary)
        die("--explain does not go with --summary");
    wanted = choose_difficulty(asked);

    stream_filter(&(struct job){.work = rate, .omit_failed = summary}, files);
    if (summary)
        histogram_print(&histogram);
    return finish();
}
