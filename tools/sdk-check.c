/* sdk-check: copy the boards that pass some tests, and say why the others fail. */
#include "tools/filter/filter.h"
#include "tools/search/search.h"
#include "tools/symmetry/seen.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static bool solved, solvable, minimal, distinct, invert, quiet, count_only, report;
static const char *against;

static const struct tool_option options[] = {
    {0, "solved", NULL, "test: the board is full and valid", .flag = &solved},
    {0, "solvable", NULL, "test: it has at least one solution", .flag = &solvable},
    {0, "minimal", NULL, "test: it has one solution, and no clue to spare", .flag = &minimal},
    {0, "distinct", NULL, "test: it has not come before", .flag = &distinct},
    {0, "against", "FILE", "test: board N solves puzzle N of FILE", .text = &against},
    {'v', "invert", NULL, "copy the boards that fail instead", .flag = &invert},
    {'q', "quiet", NULL, "give only the exit status", .flag = &quiet},
    {'c', "count", NULL, "write only the number of boards copied", .flag = &count_only},
    {0, "report", NULL, "write each board, its verdict and its clue count", .flag = &report},
    {0},
};

static const struct tool tool = {
    .name = "sdk-check",
    .operands = "[file...]",
    .about =
        "Copy the Sudoku boards that pass every test named, and say why the others fail.\n"
        "With no test named, a board passes if it has exactly one solution.\n",
    .examples =
        "sdk-check collection.txt > sound.txt\n"
        "my-solver < puzzles.txt | sdk-check -c --against puzzles.txt\n",
    .options = options,
    .writes_boards = true,
};

static bool unique; /* the default test, and part of --minimal */
static struct source *puzzles;
static uint64_t puzzles_read;
static _Atomic uint64_t copied;

/* What is known of a batch's boards. An array is filled only if a test needs it. */
struct findings {
    enum verdict *verdict;
    uint8_t *spare_cell;
    uint64_t *earlier;
};

static struct findings examine(struct batch *batch)
{
    size_t count = batch->count;
    struct findings found = {batch_scratch(batch, count, sizeof *found.verdict),
                             batch_scratch(batch, count, sizeof *found.spare_cell),
                             batch_scratch(batch, count, sizeof *found.earlier)};
    if (unique || solved || solvable || report)
        search_solve(batch->board, count, found.verdict, NULL);
    if (minimal)
        search_spare_clues(batch->board, count, found.verdict, found.spare_cell);
    if (distinct) {
        struct sighting *sightings = batch_scratch(batch, count, sizeof *sightings);
        for (size_t i = 0; i < count; i++)
            sightings[i] = seen_pack(&batch->board[i], batch_position(batch, i) + 1);
        batch_await_turn(batch);
        seen_add(sightings, count, found.earlier);
    }
    if (against)
        batch_await_turn(batch);
    return found;
}

/* Fails board i, with a message unless an option has silenced them. Returns false. */
PRINTF_LIKE(3) static bool refuse(struct batch *batch, size_t i, const char *format, ...)
{
    if (invert)
        return false;
    raise_status(STATUS_FAILED);
    if (quiet || count_only || report)
        return false;
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    batch_fail(batch, i, "%s", cause);
    return false;
}

/* Reads on to puzzle `number`, which counts from 1. False if the file has too few. */
static bool read_puzzle(uint64_t number, struct source_entry *puzzle)
{
    while (puzzles_read < number && source_next(puzzles, puzzle))
        puzzles_read++;
    return puzzles_read == number;
}

/* The first cell where `board` lacks the puzzle's clue, or CELLS. */
static int first_lost_clue(const struct board *puzzle, const struct board *board)
{
    uint8_t lost = 0;
    for (int c = 0; c < CELLS - 1; c++) /* whole vectors, for the usual case that none is lost */
        lost |= (puzzle->cell[c] != 0) & (puzzle->cell[c] != board->cell[c]);
    int cell = lost ? 0 : CELLS - 1;
    while (cell < CELLS && (!puzzle->cell[cell] || puzzle->cell[cell] == board->cell[cell]))
        cell++;
    return cell;
}

static bool keeps_its_clues(struct batch *batch, size_t i)
{
    struct source_entry puzzle = {0};
    uint64_t number = batch_position(batch, i) + 1;
    if (!read_puzzle(number, &puzzle))
        return refuse(batch, i, "%s has no puzzle %" PRIu64, against, number);
    if (!puzzle.board)
        return refuse(batch, i, "no puzzle at %s:%" PRIu64 ": %s", against, puzzle.place.line,
                      puzzle.fault);
    int cell = first_lost_clue(puzzle.board, &batch->board[i]);
    if (cell < CELLS)
        return refuse(batch, i, "r%dc%d holds %d, but the puzzle at %s:%" PRIu64 " has %d there",
                      cell / 9 + 1, cell % 9 + 1, batch->board[i].cell[cell], against,
                      puzzle.place.line, puzzle.board->cell[cell]);
    return true;
}

static bool passes(struct batch *batch, size_t i, const struct findings *found)
{
    const struct board *board = &batch->board[i];
    int holes = solved ? CELLS - board_clues(board) : 0;
    if (holes)
        return refuse(batch, i, "not solved: %d %s empty", holes, holes > 1 ? "cells" : "cell");
    if ((unique && found->verdict[i] != ONE_SOLUTION) ||
        ((solved || solvable) && found->verdict[i] == NO_SOLUTION))
        return refuse(batch, i, "%s", search_fault(board, found->verdict[i]));
    if (minimal && found->spare_cell[i] < CELLS)
        return refuse(batch, i, "not minimal: the clue at r%dc%d can go",
                      found->spare_cell[i] / 9 + 1, found->spare_cell[i] % 9 + 1);
    if (distinct && found->earlier[i])
        return refuse(batch, i, "same as board %" PRIu64, found->earlier[i]);
    return !against || keeps_its_clues(batch, i);
}

static void put_report(struct batch *batch, size_t i, enum verdict verdict)
{
    const struct board *board = &batch->board[i];
    int clues = board_clues(board), a, b;
    const char *word = verdict == SEVERAL_SOLUTIONS  ? "multiple"
                       : verdict == ONE_SOLUTION     ? (clues == CELLS ? "solved" : "unique")
                       : search_clash(board, &a, &b) ? "clash"
                                                     : "unsolvable";
    batch_printf(batch, i, "%s\t%s\t%d\n", board_line(board).text, word, clues);
}

static void check(struct batch *batch)
{
    struct findings found = examine(batch);
    uint64_t chosen = 0;
    for (size_t i = 0; i < batch->count; i++) {
        bool choose = passes(batch, i, &found) != invert;
        chosen += choose;
        if (quiet || count_only)
            continue;
        if (report && (choose || !invert))
            put_report(batch, i, found.verdict[i]);
        else if (choose)
            batch_copy(batch, i);
    }
    copied += chosen;
}

static void compare_counts(uint64_t boards)
{
    read_puzzle(UINT64_MAX, &(struct source_entry){0});
    source_close(puzzles);
    if (puzzles_read == boards)
        return;
    raise_status(STATUS_FAILED);
    if (!quiet)
        say("the counts differ: %" PRIu64 " in %s, %" PRIu64 " in the input", puzzles_read, against,
            boards);
}

static bool reads_stdin(char **files)
{
    bool found = !*files;
    for (; *files; files++)
        found |= strcmp(*files, "-") == 0;
    return found;
}

int main(int argc, char **argv)
{
    char **files = parse_options(&tool, argc, argv);
    if (report && count_only)
        die("--report does not go with --count");
    if (against && strcmp(against, "-") == 0 && reads_stdin(files))
        die("the boards and --against cannot both come from stdin");
    unique = minimal || !(solved || solvable || distinct || against);
    solved |= against != NULL;
    if (against)
        puzzles = source_open((char *)against);

    struct job job = {.work = check, .most = 16384, .omit_failed = true};
    uint64_t boards = stream_filter(&job, files);

    if (against)
        compare_counts(boards);
    if (invert && !copied)
        raise_status(STATUS_FAILED);
    if (count_only && !quiet)
        printf_out("%" PRIu64 "\n", (uint64_t)copied);
    return finish();
}
