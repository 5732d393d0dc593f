/* page.h: draw boards on stdout, as a PDF booklet or an SVG picture. */
#ifndef PAGE_H
#define PAGE_H

#include "common/board.h"

#include <stdbool.h>
#include <stddef.h>

enum paper { PAPER_A4, PAPER_LETTER };

enum { PAGE_TOP_GRADE = 5, PAGE_LONGEST_TITLE = 500 };

struct page_puzzle {
    struct board board, solution;
    const char *label; /* lower-case ASCII; PDF only */
    int grade;         /* shown as so many marks out of PAGE_TOP_GRADE, unless it is 0 */
};

struct page_style {
    const char *title; /* from page_title, or null */
    bool answers;
    enum paper paper; /* PDF only */
    int per_page;     /* 1, 2, 4 or 6; PDF only */
};

/* Turns UTF-8 into the fonts' encoding, or dies naming what cannot be printed. The result lasts
 * until the next call. */
const char *page_title(const char *utf8);

/* `count` is at least 1. */
void page_write_pdf(const struct page_puzzle *puzzles, size_t count,
                    const struct page_style *style);

/* With `answers`, the picture is of the solution. */
void page_write_svg(const struct page_puzzle *puzzle, const struct page_style *style);

#endif
