/* canvas.h: lines, squares and text, which PDF and SVG both draw.
 *
 * The origin is the top left corner, and y grows downwards. */
#ifndef CANVAS_H
#define CANVAS_H

#include "tools/page/font.h"
#include "tools/page/sink.h"

/* Print-on-demand services ask for type of 7 points and rules of 0.75. */
enum { SMALLEST_TYPE = 7 * PAGE_POINT, THINNEST_RULE = 8 };

/* In per cent of white. */
enum shade { BLACK = 0, DARK_GREY = 35, MID_GREY = 78, LIGHT_GREY = 89 };

/* A line has square ends that overhang by half its width, so two make a clean corner. */
struct pen {
    int width;
    enum shade shade;
};

/* Each value is how many halves of the text's width lie to the left of its x. */
enum align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT };

/* Text is always black. */
struct type {
    enum face face;
    int size;
    enum align align;
};

struct canvas {
    struct sink *sink;
    void (*line)(struct canvas *canvas, struct pen pen, int x0, int y0, int x1, int y1);
    void (*square)(struct canvas *canvas, enum shade shade, int x, int y, int side);
    void (*text)(struct canvas *canvas, struct type type, int x, int baseline, const uint32_t *text,
                 size_t length);
};

static inline int text_width(struct type type, const uint32_t *text, size_t length)
{
    int64_t width = 0;
    for (size_t i = 0; i < length; i++)
        width += font_width(type.face, text[i]);
    return (int)(width * type.size / FONT_EM);
}

static inline int line_height(int type_size)
{
    return type_size * 5 / 4;
}

static inline int larger(int a, int b)
{
    return a > b ? a : b;
}

static inline int smaller(int a, int b)
{
    return a < b ? a : b;
}

#endif
