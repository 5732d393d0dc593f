/* survey.h: the cells on a line, and which of them make boards.
 *
 * A group is cells with nothing between them. A stretch is groups of one size with no word between
 * them. One rule then finds 81 cells in a run, in nine groups, or one by one, among anything else:
 *
 *     Day 12: 530070000 600195000 ... 000080079, rated 2.3
 *         --  ---------------------------------        ---     three stretches */
#ifndef SURVEY_H
#define SURVEY_H

#include "common/buffer.h"
#include "common/span.h"

#include <stdint.h>

/* What else may stand for a hole, on a line that has no use for 0 or the dot. */
#define OTHER_HOLES "-_*xX?"

/* Cells that are a board or, if `is_damaged`, are too like one to pass over. */
struct find {
    uint32_t first, count;
    bool is_damaged;
};

/* Starts as all zeros, and keeps its memory from line to line. */
struct survey {
    struct buffer cells; /* 0 to 9 */
    struct buffer finds; /* of struct find */
    size_t boards;       /* the finds that are not damaged */
    size_t letters;
    size_t nines, nine_first, nine_group; /* stretches of nine cells, and the last of them */
    size_t likely_cells;                  /* in stretches that look like part of a board */
    size_t decimals;                      /* cells written like 5.0 */
    bool has_minus, has_dot; /* some cell is written like -1; some group starts with a dot */
    char hole;               /* one of OTHER_HOLES, or 0 */
};

/* With `decimals`, 5.0 is one cell and not three. The line needs TEXT_SLACK bytes after it. */
void survey_line(struct survey *survey, struct span line, char hole, bool decimals);

void survey_add(struct survey *survey, size_t first, size_t count, bool is_damaged);

/* The number of clues from cell `first` up to `end`. */
size_t survey_clues(const struct survey *survey, size_t first, size_t end);

/* Where the tail of a whole number ends, if `after` starts one: ".", ".0" or ".000e+00". */
const char *skip_decimal_zeros(struct span after);

#endif
