/* reader.h: pieces of text to boards, by the rules in sdk(5).
 *
 * The reader goes line by line and keeps all that it knows in its struct, so where the pieces were
 * cut changes nothing. */
#ifndef READER_H
#define READER_H

#include "common/input.h"
#include "common/rows.h"

/* Starts each file as all zeros. */
struct reader {
    int64_t line_base, line; /* their sum is the number of the last line read */
    bool after_cr;           /* so an LF that comes next ends no line of its own */
    bool owes_empty_line;    /* between two CRs, unless they prove to be CR CR LF */
    bool doubles_cr;         /* the rows in hand end so */
    struct rows rows;
};

/* Replaces the records with the piece's. NUL bytes are removed from its text. */
void reader_read(struct reader *reader, struct piece *piece, struct records *records);

/* If `reader` is between boards, then `fresh`, a new reader that read the next piece into
 * `records`, found just what `reader` would have. In that case, makes it as if it had. */
bool reader_adopt(struct reader *reader, const struct reader *fresh, struct records *records);

#endif
