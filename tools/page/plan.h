/* plan.h: the sizes and places of things on a booklet's pages. */
#ifndef PLAN_H
#define PLAN_H

#include "tools/page/heading.h"

/* No ink comes within 15 mm of an edge, where a home printer may not reach or a binder may trim. */
enum { MARGIN = 43 * PAGE_POINT };

/* The boards of a page, in rows. Each has a caption above it. */
struct board_places {
    int columns;
    int cell, caption_size;
    int left, top;    /* of the first board; `left` counts from the left margin */
    int across, down; /* from one board to the next */
};

struct page_plan {
    int width; /* between the margins */
    struct heading title;
    int title_rule; /* its y */
    int subhead_size, subhead_baseline;
    int footer_size, footer_baseline;
    struct board_places puzzles, answers;
};

/* False if the style does not fit. */
bool plan_pages(struct page_plan *plan, const struct booklet_style *style);

#endif
