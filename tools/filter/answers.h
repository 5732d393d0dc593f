/* answers.h: read a file of puzzles beside somebody's answers to them, for sdk-check --against. */
#ifndef ANSWERS_H
#define ANSWERS_H

#include "tools/check/check.h"
#include "tools/filter/filter.h"

/* Gets up to MOST_ROWS rows, and the layout of the answers. */
typedef void take_rows_fn(void *context, const struct answered_puzzle *rows, size_t count,
                          enum layout layout);

/* Hands `take` every puzzle with its answer, in order. With `keeps_lines`, the answers come with
 * their text. Unreadable records are reported. Where it cannot be told which puzzle an answer is
 * for, the program ends with a message. */
struct answer_counts read_answers(const char *puzzle_file, char **answer_files, bool keeps_lines,
                                  take_rows_fn *take, void *context);

#endif
