/* read.h: text to records, by the rules in sdk(5). rules.h shows how it is done.
 *
 * A record is what one board came with, and gives one result: a board or a failure. A file is read
 * in pieces, which may be cut anywhere. All that one piece means for the next is in a struct
 * read_state. tests/programs/library.c is a whole program that reads and writes boards. */
#ifndef READ_H
#define READ_H

#include "common/rules.h"

struct piece {
    struct buffer text;
    const char *file; /* as messages name it */
    bool is_last;     /* of its file */
    int error;        /* the errno that ended the file, or 0 */
};

struct failure {
    struct origin origin;
    int32_t named_line;
    uint32_t boards_before;
    unsigned text : 31;  /* where its `#!` line starts in failure_texts */
    unsigned is_new : 1; /* unreadable text, not the failure of an earlier tool */
};

/* The results of one piece. They do not change until the next piece is read. */
struct records {
    struct board *board;
    size_t count;
    struct failure *failure;
    size_t failures;
    enum layout first_layout, last_layout; /* nearest to the text of the first and last board */
    bool has_text;                         /* besides white space */

    /* These are for the functions below. Claims and marks stop at the last board that has them. */
    struct origin *origin;
    size_t capacity;
    struct buffer claims, marks, failure_room, failure_texts;
    int64_t line_base; /* the number of lines before the piece */
};

/* Starts as all zeros. */
struct reader {
    struct shortcut shortcut;
    struct outline outline;
    struct cell_run run;
    int contexts_asked;         /* the AFTER_ bits on which the results of the piece depend */
    struct piece piece;         /* what to read */
    struct records records;     /* what it holds */
    struct read_state position; /* at its end */
};

/* Reads the piece, which follows `start`. A file starts at a position of all zeros. */
void reader_read(struct reader *reader, const struct read_state *start);

/* For reading in parallel: the piece was read as the start of a file, but follows `before`. If that
 * is between records, only line numbers change; if not, the piece is read again. */
void reader_settle(struct reader *reader, const struct read_state *before);

/* The number of lines in the file up to the end of the piece. */
static inline int64_t reader_lines(const struct reader *reader)
{
    return reader->position.line_base + reader->position.line;
}

void reader_free(struct reader *reader);

struct lines records_lines(const struct records *records, size_t i);
struct lines failure_lines(const struct records *records, const struct failure *failure);

/* The line that held this record and no other, without its end. The span is empty if there was no
 * such line, or if it began in an earlier piece. */
struct span records_text(const struct reader *reader, size_t i);
struct span failure_text(const struct reader *reader, const struct failure *failure);

/* The full grid that came with board i, right or wrong, or null. */
const struct board *records_claim(const struct records *records, size_t i);

/* The pencil marks that board i came as, or null. Bit d - 1 of a cell stands for digit d. */
const uint16_t *records_marks(const struct records *records, size_t i);

/* The failure's `#!` line, and what follows the `#!` in it. */
const char *failure_line(const struct records *records, const struct failure *failure);
const char *failure_cause(const struct records *records, const struct failure *failure);

void records_clear(struct records *records);
void records_reserve(struct records *records, size_t more_boards);

#endif
