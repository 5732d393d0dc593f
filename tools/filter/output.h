/* output.h: what batches have to say, written in the order of their numbers.
 *
 * An output belongs to one worker from output_open to output_close. If it is closed before its
 * turn, it is parked, and whoever writes the one before it writes it too; so one slow batch does
 * not hold up the other workers until the parked bytes reach their limit. */
#ifndef OUTPUT_H
#define OUTPUT_H

#include "common/buffer.h"
#include "tools/filter/filter.h"

struct output {
    uint64_t number;
    struct buffer text;
    struct buffer messages; /* the first few about boards, each ended by a NUL */
    uint64_t complaints;    /* all of those, kept or not */
    struct buffer notice;   /* a message about a whole file */
    uint64_t boards;        /* these two are for progress_add */
    double share;
    struct output *next;
};

/* Numbers start at 0, and each must be opened and closed. */
struct output *output_open(uint64_t number);
void output_close(struct output *output);

/* Adds a message about a board. */
void output_complain(struct output *output, struct place place, const char *cause);

/* Waits for the output's turn, which lasts until it is closed, and writes the text so far. */
void output_flush(struct output *output);

/* Says how many messages were left out. */
void output_end(void);

#endif
