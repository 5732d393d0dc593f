/* report.c: findings in words. */
#include "common/write.h"
#include "tools/check/check.h"
#include "tools/search/search.h"

#include <inttypes.h>
#include <stdio.h>

struct flaw_text flaw_text(struct finding finding, const struct board *board,
                           const struct board *claim)
{
    struct flaw_text words = {""};
    int cell = finding.cell, holes = CELLS - board_clues(board), other = 0;
    bool is_seen = finding.earlier >= FIRST_SEEN_NUMBER;
    switch ((enum flaw)finding.flaw) {
    case NO_FLAW:
    case WRONG_ANSWER: /* only the caller knows where the puzzle stands */
        break;
    case NO_CLAIM:
        snprintf(words.text, sizeof words.text, "no solution stands beside the puzzle");
        break;
    case LOST_CLUE:
        snprintf(words.text, sizeof words.text,
                 "wrong solution: r%dc%d holds %d, but the puzzle has %d there", cell / 9 + 1,
                 cell % 9 + 1, claim->cell[cell], board->cell[cell]);
        break;
    case BROKEN_CLAIM:
        search_clash(claim, &cell, &other);
        snprintf(words.text, sizeof words.text, "wrong solution: r%dc%d and r%dc%d both hold %d",
                 cell / 9 + 1, cell % 9 + 1, other / 9 + 1, other % 9 + 1, claim->cell[cell]);
        break;
    case HOLES_LEFT:
        snprintf(words.text, sizeof words.text, "not solved: %d %s empty", holes,
                 holes > 1 ? "cells" : "cell");
        break;
    case NOT_ONE_SOLUTION:
        snprintf(words.text, sizeof words.text, "%s", search_fault(board, finding.verdict));
        break;
    case SPARE_CLUE:
        snprintf(words.text, sizeof words.text, "not minimal: the clue at r%dc%d can go",
                 cell / 9 + 1, cell % 9 + 1);
        break;
    case REPEAT:
        snprintf(words.text, sizeof words.text, "same as board %" PRIu64 "%s",
                 is_seen ? finding.earlier - FIRST_SEEN_NUMBER + 1 : finding.earlier,
                 is_seen ? " of --seen" : "");
        break;
    }
    return words;
}

static const char *verdict_word(struct finding finding, const struct board *board)
{
    int first, second;
    if (finding.is_wrong)
        return "wrong";
    if (finding.verdict == SEVERAL_SOLUTIONS)
        return "multiple";
    if (finding.verdict == ONE_SOLUTION)
        return board_clues(board) == CELLS ? "solved" : "unique";
    return search_clash(board, &first, &second) ? "clash" : "unsolvable";
}

void report_board(struct buffer *text, const struct board *board, struct finding finding,
                  uint64_t line)
{
    layout_write(LAYOUT_LINE, board, 1, text);
    text->bytes[text->size - 1] = '\t';
    buffer_printf(text, "%s\t%d\t%s\t%" PRIu64 "\n", verdict_word(finding, board),
                  board_clues(board), finding.flaw == NO_FLAW ? "pass" : "fail", line);
}

void report_no_board(struct buffer *text, const char *cause, bool is_unreadable, uint64_t line)
{
    buffer_printf(text, "#! %s\t%s\t0\tfail\t%" PRIu64 "\n", cause,
                  is_unreadable ? "unreadable" : "missing", line);
}
