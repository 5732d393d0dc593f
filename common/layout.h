/* layout.h: the four layouts that the tools write. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include "common/board.h"

#include <stddef.h>

enum layout { LAYOUT_GRID, LAYOUT_COMPACT, LAYOUT_LINE, LAYOUT_PRETTY, LAYOUT_UNKNOWN };

/* Vector code may touch this many bytes past the end of a text. */
enum { TEXT_SLACK = 64 };

/* Call once, before any thread starts and after the kernel is chosen. */
void layout_prepare(void);

/* The bytes that one board takes. */
size_t layout_size(enum layout layout);

/* Writes `count` boards. `text` needs TEXT_SLACK bytes to spare. */
void layout_write(enum layout layout, const struct board *boards, size_t count, char *text);

/* A board in the line layout as a string, for "%s": board_line(&board).text. */
struct board_line {
    char text[CELLS + 1 + TEXT_SLACK];
};
struct board_line board_line(const struct board *board);

#endif
