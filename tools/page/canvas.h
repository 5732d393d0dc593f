/* canvas.h: the three marks that PDF and SVG both make, and the figures drawn with them.
 *
 * Lengths are whole tenths of a point, so every machine gives the same bytes. The origin is the
 * top left corner, and y grows downwards. */
#ifndef CANVAS_H
#define CANVAS_H

#include "common/board.h"
#include "tools/page/font.h"

enum { POINT = 10 };

/* In per cent of white. */
enum shade { BLACK = 0, DARK_GREY = 35, MID_GREY = 78, LIGHT_GREY = 89 };

/* A line has square ends that overhang by half its width, so two make a clean corner. */
struct pen {
    int width;
    enum shade shade;
};

/* The values count the halves of the text's width that lie left of x. */
enum align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT };

struct type {
    enum face face;
    int size;
    enum shade shade;
    enum align align;
};

struct canvas {
    void (*line)(struct pen pen, int x0, int y0, int x1, int y1);
    void (*square)(enum shade shade, int x, int y, int side);
    void (*text)(struct type type, int x, int baseline, const char *text, size_t length);
};

static inline int text_width(struct type type, const char *text, size_t length)
{
    return font_width(type.face, text, length) * type.size / FONT_EM;
}

/* Draws a board in the middle of a square. With a solution, the holes are filled from it and the
 * clues are set apart. */
void draw_board(const struct canvas *canvas, int x, int y, int side, const struct board *board,
                const struct board *solution);

/* A title, set as large as fits a width, in several lines if one would be too small to read. */
struct heading {
    const char *text;
    int width, height, size;
};
struct heading heading_fit(const char *text, int width);
void draw_heading(const struct canvas *canvas, int x, int y, const struct heading *heading);

#endif
