/* heading.h: fit a title to a width. */
#ifndef HEADING_H
#define HEADING_H

#include "tools/page/canvas.h"

struct heading {
    const struct page_title *title;
    int width, height; /* an empty title has no height */
    int type_size;
};

/* A title that is too wide at `type_size` is set down to half that size, and then in several lines.
 * The width must hold any one character. */
struct heading heading_fit(const struct page_title *title, int width, int type_size);

void draw_heading(struct canvas *canvas, int x, int y, const struct heading *heading);

#endif
