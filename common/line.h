/* line.h: what one line is, judged by itself. */
#ifndef LINE_H
#define LINE_H

#include "common/layout.h"
#include "common/survey.h"

enum line_kind {
    LINE_EMPTY,
    LINE_RULE,      /* neither cells nor letters */
    LINE_HOLE_RULE, /* nine of one of OTHER_HOLES: a rule, or a row with no clue */
    LINE_COMMENT,
    LINE_FAILED, /* `#!` */
    LINE_TITLE,  /* any other text, and the lone `_` */
    LINE_FIELDS, /* fields with text and no cell: a title, or a spoilt row of a sheet */
    LINE_ROW,    /* a row, good or bad */
    LINE_BOARDS, /* the survey has finds */
};

enum { MAX_FIELDS = 32, FAULT_SIZE = 64 };

struct row {
    uint8_t cell[MAX_FIELDS];
    int width;       /* in fields: more than 9 in a sheet with margins */
    uint32_t filled; /* bit i: field i is not empty. 0 for an empty row of a sheet. */
    char hole;       /* one of OTHER_HOLES, '0' for the usual ones, or 0 if it shows none */
    char frame;      /* one of OTHER_HOLES that stands between its nine clues, or 0 */
    enum layout layout;
    bool is_spelt_out; /* none of its nine cells is an empty field */
    bool is_doubtful;  /* it may as well be a title or a count */
    bool is_last;      /* `_` or the end of a list of lists follows it */
    char fault[FAULT_SIZE];

    int64_t line;                  /* set by the reader */
    bool after_gap, after_comment; /* and these by rows.c */
};

/* Fills in `row` for LINE_ROW, LINE_FIELDS and LINE_HOLE_RULE, and `survey` for LINE_BOARDS. */
enum line_kind line_judge(struct span line, struct survey *survey, struct row *row);

/* Why some cells on the line are not the `expected` number. */
void line_fault(struct span line, size_t cells, int expected, char fault[FAULT_SIZE]);

/* For a line that is split into fields, sets *kind as line_judge would, and returns true. */
bool fields_judge(struct span line, struct survey *survey, struct row *row, enum line_kind *kind);

#endif
