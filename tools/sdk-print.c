/* sdk-print: make a PDF booklet of puzzles, or an SVG picture of one. */
#include "common/buffer.h"
#include "tools/filter/filter.h"
#include "tools/logic/logic.h"
#include "tools/page/page.h"
#include "tools/search/search.h"

#include <unistd.h>

enum { MOST_BOARDS = 1000000 };

static struct page_style style = {.paper = PAPER_A4, .per_page = 4};
static bool svg, page_chosen;

static void take_per_page(const char *value)
{
    parse_choice("--per-page", value, (const char *const[]){"1", "2", "4", "6", NULL});
    style.per_page = value[0] - '0';
}

static void take_paper(const char *value)
{
    style.paper = parse_choice("--paper", value, (const char *const[]){"a4", "letter", NULL});
}

static void take_title(const char *value)
{
    style.title = page_title(value);
}

static const struct tool_option options[] = {
    {0, "per-page", "N", "put 1, 2, 4 or 6 puzzles on a page (default: 4)", .flag = &page_chosen,
     .take = take_per_page},
    {0, "paper", "SIZE", "a4 or letter (default: a4)", .flag = &page_chosen, .take = take_paper},
    {0, "title", "TEXT", "head each page with TEXT", .take = take_title},
    {0, "answers", NULL, "add the solutions at the end", .flag = &style.answers},
    {0, "svg", NULL, "draw one board as SVG; with --answers, its solution", .flag = &svg},
    {0},
};

static const struct tool tool = {
    .name = "sdk-print",
    .operands = "[file...] > book.pdf",
    .about =
        "Write a PDF booklet of Sudoku puzzles, each with its number and level.\n"
        "A board without exactly one solution is reported and left out.\n",
    .examples =
        "sdk-gen 24 | sdk-dig --level hard | sdk-print --answers > book.pdf\n"
        "sdk-print --title 'Large print' --per-page 1 puzzles.txt > large.pdf\n"
        "sdk-gen | sdk-dig | sdk-print --svg > puzzle.svg\n",
    .options = options,
};

/* The page_puzzles to print, in input order. */
static struct buffer collected;

static size_t collected_count(void)
{
    return collected.size / sizeof(struct page_puzzle);
}

static void label(struct page_puzzle *puzzle)
{
    if (board_clues(&puzzle->board) == CELLS) {
        puzzle->label = "solved";
        return;
    }
    enum level level = logic_level(&puzzle->board);
    puzzle->label = level_names[level];
    puzzle->grade = 1 + (int)level;
}

static void collect(struct batch *batch)
{
    enum verdict *verdicts = batch_scratch(batch, batch->count, sizeof *verdicts);
    struct board *solutions = batch_scratch(batch, batch->count, sizeof *solutions);
    struct page_puzzle *puzzles = batch_scratch(batch, batch->count, sizeof *puzzles);
    search_solve(batch->board, batch->count, verdicts, solutions);

    /* A picture without its answer claims nothing about the board. */
    bool any_will_do = svg && !style.answers;
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        if (verdicts[i] != ONE_SOLUTION && !any_will_do) {
            batch_fail(batch, i, "%s", search_fault(&batch->board[i], verdicts[i]));
            continue;
        }
        puzzles[count] = (struct page_puzzle){batch->board[i], solutions[i], NULL, 0};
        if (!svg)
            label(&puzzles[count]);
        count++;
    }

    batch_await_turn(batch);
    buffer_append(&collected, puzzles, count * sizeof *puzzles);
    if (svg && collected_count() > 1)
        die("--svg draws one board, and the input has more");
    if (collected_count() > MOST_BOARDS)
        die("a booklet holds at most %d boards, and the input has more", MOST_BOARDS);
}

int main(int argc, char **argv)
{
    char **files = parse_options(&tool, argc, argv);
    if (svg && page_chosen)
        die("--svg has no pages, so it takes neither --per-page nor --paper");
    if (!svg && isatty(STDOUT_FILENO))
        die("will not write a PDF to a terminal; add '> book.pdf'");

    stream_filter(&(struct job){.work = collect, .omit_failed = true}, files);

    const struct page_puzzle *puzzles = (const void *)collected.bytes;
    if (collected_count() == 0) {
        say("no boards to print");
        raise_status(STATUS_FAILED);
    } else if (svg) {
        page_write_svg(puzzles, &style);
    } else {
        page_write_pdf(puzzles, collected_count(), &style);
    }
    return finish();
}
