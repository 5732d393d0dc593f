/* traces.h: signs that a line was meant as a puzzle or a row, though it cannot be read as one.
 * Without them it would pass for a title, or the solution beside it for the puzzle. */
#ifndef TRACES_H
#define TRACES_H

#include "common/survey.h"

/* Whether the line has a number such as 5.3007E+80: what a spreadsheet makes of 81 digits. */
bool has_rounded_board(struct span line);

/* How often the line repeats a mark that may be meant for holes, such as O, NA or a bullet. */
size_t count_stand_ins(struct span line);

/* Whether the clues of a puzzle stand beside the survey's first find, which is its solution. */
bool has_clues_of_first_find(struct span line, const struct survey *survey);

#endif
