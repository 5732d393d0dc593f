/* reader.h: pieces of text to boards, by the rules in sdk(5).
 *
 *     line.h     judges each line by itself, with survey.h and fields.c
 *     rows.h     makes boards of the lines that are rows, with assemble.h
 *     repeat.h   spares both the work, for a board whose text is like the one before
 *
 * All that one line means for the next is in a struct position, so where the pieces were cut
 * changes nothing. */
#ifndef READER_H
#define READER_H

#include "common/repeat.h"
#include "common/rows.h"

struct piece {
    struct buffer text;
    const char *file; /* as messages name it */
    bool overlong;    /* stands for a line over MAX_LINE, less its line end, and has no text */
    bool is_last;     /* of its file; only then may the last line lack its end */
    bool had_nul;     /* set by the reader, which removes them */
    int error;        /* the errno that ended the file, or 0 */
};

/* All zeros at the start of a file. */
struct position {
    int64_t line_base, line; /* their sum is the number of the last line read */
    bool after_cr;           /* so an LF that comes next ends no line of its own */
    bool owes_empty_line;    /* between two CRs, unless they prove to be CR CR LF */
    bool doubles_cr;         /* the rows in hand end so */
    struct rows rows;
};

/* Starts as all zeros. */
struct reader {
    struct repeat repeat;
    struct survey survey;
    struct piece piece;       /* what to read */
    struct records records;   /* what it holds */
    struct position position; /* at its end */
};

/* Reads the piece, which follows `start`, and removes its NUL bytes. */
void reader_read(struct reader *reader, const struct position *start);

/* The piece was read as the start of a file, but really follows `before`. If that is between
 * boards, only line numbers change; if not, the piece is read again. */
void reader_settle(struct reader *reader, const struct position *before);

void reader_free(struct reader *reader);

#endif
