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
        STAND_IN, /* prose or an empty line in an answer's place */
        PAST_THE_END,
    } kind;
    struct board board;              /* of an answer that repeats its puzzle, the solution alone */
    bool is_pair, differs_from_pair; /* it repeats a puzzle; and lacks a clue of that */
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
    uint64_t puzzles, answers; /* stand-ins count as answers */
};
typedef void answer_taker(const struct answered_puzzle *rows, size_t count, enum layout layout);
struct answer_counts pair_answers(char *puzzle_file, char **answer_files, bool keeps_lines,
                                  answer_taker *take);

#endif
