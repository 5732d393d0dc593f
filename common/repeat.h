/* repeat.h: the quick way to read. A file's boards nearly always differ only in their cells, so
 * the text of one that the rules have read becomes a stencil for those that follow. */
#ifndef REPEAT_H
#define REPEAT_H

#include "common/records.h"
#include "common/stencil.h"

/* Starts as all zeros. */
struct repeat {
    struct stencil stencil;
    struct origin origin; /* of the board, from the start of its text */
    int64_t lines;
    enum layout layout;
};

/* A point in a piece where the reader was between boards. */
struct bookmark {
    size_t at;
    int64_t line;
};

/* The text between the two bookmarks gave the last board of `records`, and nothing else. Learns
 * from it if the rules would read it alike whatever its cells were. */
void repeat_learn(struct repeat *repeat, const char *text, struct bookmark from, struct bookmark to,
                  const struct records *records);

/* Reads the boards that fit from the bookmark on, and moves it past them. */
void repeat_read(const struct repeat *repeat, const struct buffer *text, struct bookmark *here,
                 struct records *records);

#endif
