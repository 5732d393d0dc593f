/* check.h: the tests of sdk-check. */
#ifndef CHECK_H
#define CHECK_H

#include "common/board.h"
#include "common/buffer.h"
#include "tools/symmetry/symmetry.h"

#include <stdbool.h>

struct tests {
    bool unique, solved, solvable, minimal;
    bool pairs;    /* a record must come with a solution */
    bool verdicts; /* is no test, but asks for each board's verdict */
};

enum flaw {
    NO_FLAW,
    NO_CLAIM,
    LOST_CLUE,    /* the solution differs from a clue of its puzzle */
    BROKEN_CLAIM, /* the claimed solution breaks a rule */
    WRONG_ANSWER, /* the board is a valid grid, but not its puzzle's solution */
    HOLES_LEFT,
    NOT_ONE_SOLUTION,
    SPARE_CLUE,
    REPEAT,
};

struct finding {
    uint8_t flaw;
    uint8_t verdict;  /* of the search, if a test needed it */
    uint8_t cell;     /* the lost or spare clue */
    bool is_wrong;    /* the claim or the answer does not solve its puzzle */
    uint64_t earlier; /* the number of the board that it repeats */
};

/* Finds the first flaw of each board. claims[i] is the solution that came with board i, or null.
 * A wrong claim is a flaw under any tests. */
void check_boards(const struct tests *tests, const struct board *boards,
                  const struct board *const *claims, size_t count, struct finding *findings);

/* Adds to the finding of an answer that was tested as `solved`. It is wrong if it has no puzzle, if
 * it lacks one of the puzzle's clues, or if the caller knows it to be. */
void check_answer(const struct board *puzzle, const struct board *answer, bool is_known_wrong,
                  struct finding *finding);

/* Repeats are found in two steps. Any thread may make the keys: the boards, or their minlexes, for
 * which clues must not clash. The caller then numbers each key, from 1 or, for boards that only
 * count as earlier ones, from FIRST_SEEN_NUMBER. One thread at a time adds them to the set, which
 * fails if that is full. A board that has a flaw is not added, so that it cannot cost a sound copy.
 */
#define FIRST_SEEN_NUMBER ((uint64_t)1 << 46)
void check_keys(const struct board *boards, size_t count, bool as_minlex, struct set_entry *keys,
                struct finding *findings);
bool check_repeats(struct board_set *set, struct set_entry *keys, size_t count,
                   struct finding *findings);

/* A flaw in words, for "%s": flaw_text(...).text. */
struct flaw_text {
    char text[80];
};
struct flaw_text flaw_text(struct finding finding, const struct board *board,
                           const struct board *claim);

/* Append a row of the report, for a board and for a record that has none. */
void report_board(struct buffer *text, const struct board *board, struct finding finding,
                  uint64_t line);
void report_no_board(struct buffer *text, const char *cause, bool is_unreadable, uint64_t line);

/* How many of the puzzle's clues the board lacks. */
int count_lost_clues(const struct board *puzzle, const struct board *board);

#endif
