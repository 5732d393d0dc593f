/* diagram.h: the drawing of one board. */
#ifndef DIAGRAM_H
#define DIAGRAM_H

#include "tools/page/canvas.h"

/* The smallest cell that holds a digit in SMALLEST_TYPE. */
enum { SMALLEST_CELL = 10 * PAGE_POINT };

/* The side of a diagram with such cells, to the outside of its frame. */
int diagram_side(int cell);

/* The largest cell whose diagram fits in a square of this side. */
int diagram_cell(int side);

/* With a solution, the holes are filled from it and the clues are bold on grey. */
void draw_diagram(struct canvas *canvas, int x, int y, int cell, const struct board *board,
                  const struct board *solution);

#endif
