/* answers.h: puzzles and their answers, read from two inputs and kept in step. */
#ifndef ANSWERS_H
#define ANSWERS_H

#include "tools/filter/filter.h"

/* A puzzle or an answer. */
struct held_record {
    enum {
        HAS_BOARD,
        FAILED_EARLIER, /* a `#!` line */
        UNREADABLE,
        SKIPPED_LINE, /* prose or an empty line in an answer's place */
        PAST_THE_END,
    } kind;
    struct board board; /* of an answer that repeats its puzzle, the solution alone */
    bool is_pair;
    char *text; /* the answer's own line, or the cause of a failure; may be null */
    struct place place;
};

struct answered_puzzle {
    struct held_record puzzle, answer;
};

/* Hands `take` every puzzle with its answer, in order and up to MOST_ROWS at a time, with the
 * layout of the answers. Where it cannot be told which puzzle an answer is for, the program ends
 * with a message. With `keeps_lines`, the answers come with their text. Unreadable records are
 * reported. */
enum { MOST_ROWS = 1024 };
struct answer_counts {
    uint64_t puzzles, answers; /* lines in an answer's place count as answers */
};
typedef void answer_taker(const struct answered_puzzle *rows, size_t count, enum layout layout);
struct answer_counts pair_answers(char *puzzle_file, char **answer_files, bool keeps_lines,
                                  answer_taker *take);

/* Says that the answer has no puzzle, or differs from it in this cell. */
void complain_of_mismatch(const struct answered_puzzle *row, int cell);

#endif
