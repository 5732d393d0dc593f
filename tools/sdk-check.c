/* sdk-check: copy the boards that pass some tests, and say why the others fail. */
#include "tools/check/check.h"
#include "tools/filter/answers.h"
#include "tools/filter/filter.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static struct tests tests;
static bool distinct, nonisomorphic, invert, quiet, count_only, report;
static const char *against;
static char **seen_files; /* ends with a null pointer */

static void take_seen(const char *file)
{
    static size_t count;
    seen_files = reallocate(seen_files, count + 2, sizeof *seen_files);
    seen_files[count++] = (char *)file;
    seen_files[count] = NULL;
}

static const struct tool_option options[] = {
    {0, "solved", NULL, "test: the board is full and valid", .flag = &tests.solved},
    {0, "solvable", NULL, "test: it has at least one solution", .flag = &tests.solvable},
    {0, "minimal", NULL, "test: it has one solution, and no clue to spare", .flag = &tests.minimal},
    {0, "distinct", NULL, "test: it has not come before", .flag = &distinct},
    {0, "nonisomorphic", NULL, "test: nor has it come turned, shuffled or relabelled",
     .flag = &nonisomorphic},
    {0, "against", "FILE", "test: answer N solves puzzle N of FILE", .text = &against},
    {0, "seen", "FILE", "the boards of FILE count as having come before", .take = take_seen},
    {0, "pairs", NULL, "each puzzle must have its solution beside it", .flag = &tests.pairs},
    {'v', "invert", NULL, "copy the boards that fail instead", .flag = &invert},
    {'q', "quiet", NULL, "give only the exit status", .flag = &quiet},
    {'c', "count", NULL, "write only the number of boards copied", .flag = &count_only},
    {0, "report", NULL, "write board, verdict, clues, pass or fail, and line", .flag = &report},
    {0},
};

static const struct tool tool = {
    .name = "sdk-check",
    .operands = "[file...]",
    .about =
        "Copy the Sudoku boards that pass every test named, and say why the others fail.\n"
        "With no test named, a board passes if it has exactly one solution.\n",
    .examples =
        "sdk-check --nonisomorphic --seen test.csv all.csv > train.csv\n"
        "my-solver < puzzles.txt | sdk-check -c --against puzzles.txt\n",
    .options = options,
    .writes_boards = true,
};

static struct board_set *earlier_boards; /* null unless repeats fail */
static _Atomic uint64_t chosen_count;
static bool copies, gives_reasons;

static void find_repeats(struct set_entry *keys, size_t count, struct finding *findings)
{
    if (!check_repeats(earlier_boards, keys, count, findings))
        die("cannot remember more than %d boards", BOARD_SET_MOST);
}

/* The boards are numbered from `first_number` on. */
static void find_repeats_in_turn(struct batch *batch, uint64_t first_number,
                                 struct finding *findings)
{
    struct set_entry *keys = batch_scratch(batch, batch->count, sizeof *keys);
    check_keys(batch->board, batch->count, nonisomorphic, keys, findings);
    for (size_t i = 0; i < batch->count; i++)
        keys[i].number = first_number + batch_position(batch, i);
    batch_await_turn(batch);
    find_repeats(keys, batch->count, findings);
}

static void remember(struct batch *batch)
{
    struct finding *ignored = allocate(batch->count, sizeof *ignored);
    find_repeats_in_turn(batch, FIRST_SEEN_NUMBER, ignored);
    free(ignored);
}

/* Returns whether the record is of the kind that was asked for. */
static bool is_chosen(bool passes)
{
    if (!passes && !invert)
        raise_status(STATUS_FAILED);
    return passes != invert;
}

/* Boards by themselves. */

static void report_failed(struct buffer *text, const struct failed_record *record)
{
    report_no_board(text, record->cause, record->is_new, record->place.line);
}

static void check(struct batch *batch)
{
    size_t count = batch->count, chosen = 0;
    const struct board **claims = batch_scratch(batch, count, sizeof(const struct board *));
    struct finding *findings = batch_scratch(batch, count, sizeof *findings);
    for (size_t i = 0; i < count; i++)
        claims[i] = batch_claim(batch, i);
    check_boards(&tests, batch->board, claims, count, findings);
    if (earlier_boards)
        find_repeats_in_turn(batch, 1, findings);

    for (size_t i = 0; i < count; i++) {
        const struct board *board = &batch->board[i];
        bool passes = findings[i].flaw == NO_FLAW, choose = is_chosen(passes);
        chosen += choose;
        if (report && (choose || !invert))
            report_board(batch_text(batch, i), board, findings[i], batch_place(batch, i).line);
        if (copies && choose)
            batch_copy(batch, i);
        if (gives_reasons && !passes)
            batch_fail(batch, i, "%s", flaw_text(findings[i], board, claims[i]).text);
    }
    chosen_count += chosen;
}

/* Answers, against their puzzles. */

static void complain_of_answer(const struct answered_puzzle *row, struct finding finding)
{
    const struct held_record *puzzle = &row->puzzle, *answer = &row->answer;
    int cell = finding.cell;
    if (finding.flaw != WRONG_ANSWER)
        complain(answer->place, "%s", flaw_text(finding, &answer->board, NULL).text);
    else if (puzzle->kind == PAST_THE_END)
        complain(answer->place, "no puzzle is left for this answer");
    else if (puzzle->kind != HAS_BOARD)
        complain(answer->place, "no puzzle at %s:%" PRIu64 ": %s", against, puzzle->place.line,
                 puzzle->text);
    else if (cell == CELLS)
        complain(answer->place, "wrong solution: it lacks a clue of the puzzle beside it");
    else
        complain(answer->place, "r%dc%d holds %d, but the puzzle at %s:%" PRIu64 " has %d there",
                 cell / 9 + 1, cell % 9 + 1, answer->board.cell[cell], against, puzzle->place.line,
                 puzzle->board.cell[cell]);
}

static void grade_board(struct buffer *text, const struct answered_puzzle *row,
                        struct finding finding, enum layout layout)
{
    const struct held_record *answer = &row->answer;
    bool passes = finding.flaw == NO_FLAW, choose = is_chosen(passes);
    chosen_count += choose;
    if (report && (choose || !invert))
        report_board(text, &answer->board, finding, answer->place.line);
    if (copies && choose && answer->text)
        buffer_printf(text, "%s\n", answer->text);
    else if (copies && choose)
        layout_write(layout, &answer->board, 1, text);
    if (gives_reasons && !passes)
        complain_of_answer(row, finding);
}

static void grade_no_board(struct buffer *text, const struct held_record *answer)
{
    const char *cause = answer->text ? answer->text : "no answer";
    chosen_count += is_chosen(false);
    if (report)
        report_no_board(text, cause, answer->kind == UNREADABLE, answer->place.line);
    if (gives_reasons && answer->kind == STAND_IN)
        complain(answer->place, "%s", cause);
}

/* Gives a finding to each row that has a board. */
static void check_answers(const struct answered_puzzle *rows, size_t row_count,
                          struct finding *findings)
{
    static uint64_t rows_done;
    static struct board boards[MOST_ROWS];
    static const struct board *claims[MOST_ROWS];
    static struct set_entry keys[MOST_ROWS];
    size_t row_of[MOST_ROWS], count = 0;
    for (size_t i = 0; i < row_count; i++) {
        if (rows[i].answer.kind == HAS_BOARD) {
            row_of[count] = i;
            boards[count] = rows[i].answer.board;
            claims[count++] = rows[i].answer.is_pair ? &rows[i].answer.board : NULL;
        }
    }
    check_boards(&tests, boards, claims, count, findings);
    for (size_t i = 0; i < count; i++) {
        const struct answered_puzzle *row = &rows[row_of[i]];
        check_answer(row->puzzle.kind == HAS_BOARD ? &row->puzzle.board : NULL, &boards[i],
                     row->answer.differs_from_pair, &findings[i]);
    }
    if (earlier_boards) {
        check_keys(boards, count, nonisomorphic, keys, findings);
        for (size_t i = 0; i < count; i++)
            keys[i].number = rows_done + row_of[i] + 1;
        find_repeats(keys, count, findings);
    }
    rows_done += row_count;
}

static void grade(const struct answered_puzzle *rows, size_t count, enum layout layout)
{
    static struct finding findings[MOST_ROWS];
    static struct buffer text;
    check_answers(rows, count, findings);
    text.size = 0;
    for (size_t i = 0, boards = 0; i < count; i++) {
        if (rows[i].answer.kind == HAS_BOARD)
            grade_board(&text, &rows[i], findings[boards++], layout);
        else
            grade_no_board(&text, &rows[i].answer);
    }
    write_out(text.bytes, text.size);
}

static void grade_files(char **files)
{
    bool keeps_lines = copies && option_layout == LAYOUT_UNKNOWN;
    struct answer_counts counts = pair_answers((char *)against, files, keeps_lines, grade);
    end_complaints();
    if (counts.puzzles != counts.answers && !quiet)
        say("the counts differ: %" PRIu64 " in %s, %" PRIu64 " in the input", counts.puzzles,
            against, counts.answers);
    if (counts.puzzles != counts.answers)
        raise_status(STATUS_FAILED);
}

int main(int argc, char **argv)
{
    char **files = parse_options(&tool, argc, argv);
    if (report && count_only)
        die("--report does not go with --count");
    if (seen_files && !distinct && !nonisomorphic)
        die("--seen needs --distinct or --nonisomorphic");
    if ((against && strcmp(against, "-") == 0) + (seen_files && reads_stdin(seen_files)) +
            reads_stdin(files) >
        1)
        die("only one of the inputs can come from stdin");

    tests.unique =
        tests.minimal || !(tests.solved || tests.solvable || distinct || nonisomorphic || against);
    tests.solved |= against != NULL;
    tests.verdicts = report = report && !quiet;
    copies = !(quiet || count_only || report);
    gives_reasons = copies && !invert;

    if (distinct || nonisomorphic)
        earlier_boards = board_set_new();
    if (seen_files)
        stream_side_input(remember, seen_files);
    if (against)
        grade_files(files);
    else
        stream_filter(&(struct job){.work = check,
                                    .most = 16384,
                                    .omit_failed = !report,
                                    .write_failure = report_failed},
                      files);

    if (invert && !chosen_count)
        raise_status(STATUS_FAILED);
    if (count_only && !quiet)
        printf_out("%" PRIu64 "\n", (uint64_t)chosen_count);
    return finish();
}
