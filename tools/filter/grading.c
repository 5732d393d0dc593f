#include "tools/filter/grading.h"

#include "tools/filter/answers.h"

#include <inttypes.h>
#include <stdlib.h>

struct grader {
    struct check_run *run;
    const char *puzzle_file;
    uint64_t rows_done;
    struct buffer text;

    /* For those of the rows in hand whose answer is a board. */
    struct board boards[MOST_ROWS];
    const struct answered_puzzle *row_of[MOST_ROWS];
    const struct board *claims[MOST_ROWS];
    struct set_entry keys[MOST_ROWS];
    struct finding findings[MOST_ROWS];
};

void find_repeats(struct check_run *run, struct set_entry *keys, size_t count,
                  struct finding *findings)
{
    if (!check_repeats(run->earlier_boards, keys, count, findings))
        die("cannot remember more than %d boards", BOARD_SET_MOST);
}

/* Makes a finding for each answer that is a board. */
static void test_answers(struct grader *grader, const struct answered_puzzle *rows,
                         size_t row_count)
{
    struct check_run *run = grader->run;
    size_t count = 0;
    for (const struct answered_puzzle *row = rows; row < rows + row_count; row++) {
        if (row->answer.kind == HAS_BOARD) {
            grader->row_of[count] = row;
            grader->boards[count] = row->answer.board;
            grader->claims[count++] = row->answer.is_pair ? &row->answer.board : NULL;
        }
    }
    check_boards(&run->tests, grader->boards, grader->claims, count, grader->findings);
    for (size_t i = 0; i < count; i++)
        check_answer(grader->row_of[i], &grader->findings[i]);
    if (run->earlier_boards) {
        check_keys(&run->tests, grader->boards, count, grader->keys, grader->findings);
        for (size_t i = 0; i < count; i++)
            grader->keys[i].number = grader->rows_done + (uint64_t)(grader->row_of[i] - rows) + 1;
        find_repeats(run, grader->keys, count, grader->findings);
    }
    grader->rows_done += row_count;
}

static void give_reason(const char *puzzle_file, const struct answered_puzzle *row,
                        struct finding finding)
{
    const struct input_record *puzzle = &row->puzzle, *answer = &row->answer;
    int cell = finding.cell;
    if (finding.flaw != WRONG_ANSWER)
        complain(answer->place, "%s", flaw_text(finding, &answer->board, NULL).text);
    else if (puzzle->kind == PAST_THE_END)
        complain(answer->place, "no puzzle is left for this answer");
    else if (puzzle->kind != HAS_BOARD)
        complain(answer->place, "no puzzle at %s:%" PRIu64 ": %s", puzzle_file, puzzle->place.line,
                 puzzle->text);
    else if (cell == CELLS)
        complain(answer->place, "wrong solution: it lacks a clue of the puzzle beside it");
    else
        complain(answer->place, "r%dc%d holds %d, but the puzzle at %s:%" PRIu64 " has %d there",
                 cell / 9 + 1, cell % 9 + 1, answer->board.cell[cell], puzzle_file,
                 puzzle->place.line, puzzle->board.cell[cell]);
}

static void write_board(struct grader *grader, const struct answered_puzzle *row,
                        struct finding finding, enum layout layout)
{
    const struct input_record *answer = &row->answer;
    struct check_output output =
        finding.flaw == NO_FLAW ? grader->run->on_pass : grader->run->on_failure;
    if (output.report_row)
        report_board(&grader->text, &answer->board, finding, answer->place.line);
    if (output.copy && answer->text)
        buffer_printf(&grader->text, "%s\n", answer->text);
    else if (output.copy)
        layout_write(layout, &answer->board, 1, &grader->text);
    if (output.reason)
        give_reason(grader->puzzle_file, row, finding);
}

/* Only a stand-in gets a reason. Unreadable text and `#!` lines have been reported already, and the
 * counts tell of answers past the end. */
static void write_no_board(struct grader *grader, const struct input_record *answer)
{
    const char *cause = answer->text ? answer->text : "no answer";
    if (grader->run->on_failure.report_row)
        report_no_board(&grader->text, cause, answer->kind == UNREADABLE, answer->place.line);
    if (grader->run->on_failure.reason && answer->kind == STAND_IN)
        complain(answer->place, "%s", cause);
}

static void grade_rows(void *context, const struct answered_puzzle *rows, size_t count,
                       enum layout layout)
{
    struct grader *grader = context;
    test_answers(grader, rows, count);
    const struct finding *finding = grader->findings;
    size_t passed = 0;
    grader->text.size = 0;
    for (size_t i = 0; i < count; i++) {
        if (rows[i].answer.kind == HAS_BOARD) {
            passed += finding->flaw == NO_FLAW;
            write_board(grader, &rows[i], *finding++, layout);
        } else {
            write_no_board(grader, &rows[i].answer);
        }
    }
    write_out(grader->text.bytes, grader->text.size);
    grader->run->passed += passed;
    grader->run->failed += count - passed;
}

struct answer_counts grade_answers(struct check_run *run, const char *puzzle_file, char **files)
{
    struct grader *grader = allocate(1, sizeof *grader);
    grader->run = run;
    grader->puzzle_file = puzzle_file;
    bool keeps_lines =
        (run->on_pass.copy || run->on_failure.copy) && option_layout == LAYOUT_UNKNOWN;
    struct answer_counts counts = read_answers(puzzle_file, files, keeps_lines, grade_rows, grader);
    end_complaints();
    free(grader->text.bytes);
    free(grader);
    return counts;
}
