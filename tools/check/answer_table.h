/* answer_table.h: a table with a row for each puzzle, whose answers are filled in from the top
 * down.
 *
 * Puzzles are read as they are needed, and rows are dropped after the caller has taken them. So the
 * table holds only a window of the input. */
#ifndef ANSWER_TABLE_H
#define ANSWER_TABLE_H

#include "tools/check/check.h"

/* Answers drift when one was left out or added with no line to show it. They then fit the puzzles
 * some rows from their own. */
struct drift {
    int offset;         /* from its own puzzle to the one that the last answer fits, or 0 */
    struct place start; /* of the answers that have had this offset */
    bool is_confirmed;  /* by a second answer; after that, nothing here changes */
};

/* Starts as all zeros but for the first two members. */
struct answer_table {
    read_puzzle_fn *read_puzzle;
    void *context;

    struct answered_puzzle *row;
    size_t taken, answered, count, capacity; /* each is at most the next */
    struct answer_counts counts;             /* in all the rows answered so far */
    struct drift drift;
};

/* The puzzle that comes n rows after the first unanswered one, or null if there is none. The
 * pointer lasts until the next call on this table. */
const struct input_record *table_puzzle(struct answer_table *table, size_t n);

/* The number of that puzzle's clues that the answer lacks. The answer fits the puzzle if this is at
 * most a third of them. Otherwise, or if either is no board, the result is NO_FIT. */
enum { NO_FIT = CELLS };
int table_misfit(struct answer_table *table, size_t n, const struct input_record *answer);

/* Gives the first unanswered puzzle this answer. Either of them may be PAST_THE_END. */
void table_answer(struct answer_table *table, const struct input_record *answer);

/* Points to the next answered rows, and returns their number, which is at most MOST_ROWS. */
size_t table_take(struct answer_table *table, const struct answered_puzzle **rows);

#endif
