/* layout.h: the four layouts that the tools write, and a quick way to read just those. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include "common/board.h"
#include "common/buffer.h"

enum layout { LAYOUT_GRID, LAYOUT_COMPACT, LAYOUT_LINE, LAYOUT_PRETTY, LAYOUT_UNKNOWN };

extern const char *const layout_names[];

/* Call once, before any thread starts and after the kernel is chosen. */
void layout_prepare(void);

/* Appends `count` boards to `text`. */
void layout_write(enum layout layout, const struct board *boards, size_t count,
                  struct buffer *text);

/* A board in the line layout as a string, for "%s": board_line(&board).text. */
struct board_line {
    char text[CELLS + 1 + TEXT_SLACK];
};
struct board_line board_line(const struct board *board);

/* The text of one board, the same for each board of a run. */
struct layout_shape {
    enum layout layout;
    size_t size;
    unsigned lines, lines_above; /* in all, and above the first row */
};

/* Reads boards from the start of `text` for as long as they are exactly in one of the layouts, but
 * for either kind of hole and of line end. Returns their number and, if any, sets *shape.
 * `boards` needs room for size / CELLS + 2, and `text` TEXT_SLACK bytes after its end. */
size_t layout_read(const char *text, size_t size, struct board *boards, struct layout_shape *shape);

#endif
