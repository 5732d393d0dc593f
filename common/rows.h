/* rows.h: where boards of rows begin and end.
 *
 * Rows are held until their run ends, so that a tenth row spoils a board instead of following it.
 * A run that goes on gives up its first nine rows whenever it has eighteen. Two kinds of line are
 * held as rows until the count shows what they are: doubtful ones, which may be titles, and a
 * sheet's empty ones, which may be padding. */
#ifndef ROWS_H
#define ROWS_H

#include "common/line.h"
#include "common/records.h"

enum { MAX_ROWS = 18 };

/* Starts as all zeros. */
struct rows {
    struct row row[MAX_ROWS];
    int count;
    struct run {
        int64_t line;        /* where it starts */
        uint64_t rows_taken; /* by boards that only a count has parted from what follows */
        bool is_counted;     /* and that count was of rows, not of bands */
        bool is_ruled;       /* a rule has followed every row, so it ends nothing */
        bool is_spaced;      /* so has an empty line, which then ends nothing either */
        int band_gap;        /* the width of the gap after a band */
        int number;          /* its title, in a sheet that numbers its boards */
        enum { UNTOLD, GAPLESS, SPACED } sheet; /* whether empty rows part a sheet's boards */
    } run;
    int gap; /* the width of the rules and empty lines since the last row */
    bool after_comment, after_text;
    char hole_rule; /* the mark of a LINE_HOLE_RULE that may yet prove to be a first row */
};

/* Takes a line of any kind, and adds to `records` the boards that it ends. */
void rows_take(struct rows *rows, enum line_kind kind, const struct row *row,
               struct records *records);

/* Whether the lines so far can no longer affect those to come. */
static inline bool rows_are_idle(const struct rows *rows)
{
    return !rows->count && !rows->run.rows_taken && !rows->run.number && !rows->hole_rule;
}

#endif
