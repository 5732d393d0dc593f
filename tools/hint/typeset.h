/* typeset.h: paragraphs and grids of pencil marks, within 80 columns. */
#ifndef TYPESET_H
#define TYPESET_H

#include "common/board.h"
#include "common/buffer.h"

/* Appends the words as indented lines, and empties `words`. The first letter becomes a capital,
 * unless it starts a cell's name. Each case or branch of a chain starts a line, and an inner chain,
 * in square brackets, is indented further. */
void write_paragraph(struct buffer *text, struct buffer *words, int indent);

/* Draws each filled cell's digit and each empty cell's candidates, in a form that the tools read
 * back. The board must have one solution. */
void draw_marks(struct buffer *text, const struct board *board, const uint16_t marks[CELLS]);

#endif
