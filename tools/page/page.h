/* page.h: draw boards as a PDF booklet or an SVG picture.
 *
 * Lengths are whole tenths of a point, so every machine gives the same bytes. */
#ifndef PAGE_H
#define PAGE_H

#include "common/board.h"
#include "common/buffer.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    PAGE_POINT = 10,
    PAGE_INCH = 72 * PAGE_POINT,
    PAGE_LONGEST_SIDE = 200 * PAGE_INCH, /* the most that PDF readers must accept */
    PAGE_LONGEST_TITLE = 500,            /* in characters */
    PAGE_TOP_GRADE = 5,

    /* Up to these, captions and footers have room for their numbers. */
    PAGE_MOST_PUZZLES = 1000000,
    PAGE_LAST_FIRST_PAGE = 1000000,
    PAGE_LAST_FIRST_NUMBER = 999999999,
};

/* To the nearest tenth of a point. An inch is 25.4 mm. */
#define PAGE_MILLIMETRES(count) (((count)*PAGE_INCH * 10 + 127) / 254)

/* Takes the next bytes of the file, at most 64 KiB at a time. */
typedef void page_writer(const void *bytes, size_t size);

struct page_title {
    uint32_t text[PAGE_LONGEST_TITLE]; /* code points */
    size_t length;
};

/* An SVG may use any script, but a PDF only what its fonts have. */
enum page_format { PAGE_PDF, PAGE_SVG };

/* Decodes a title. If it cannot be printed, returns false and adds the cause to `why`. */
bool page_read_title(struct page_title *title, const char *utf8, enum page_format format,
                     struct buffer *why);

struct page_puzzle {
    struct board board, solution;
    const char *label; /* lower-case ASCII */
    int grade;         /* from 1 to PAGE_TOP_GRADE, drawn as filled squares; 0 for none */
};

struct paper {
    int width, height;
};

/* Reads "0.25in", "6mm" or "0". Anything else gives -1. */
int page_read_length(const char *text);

/* Reads "6x9in", "148x210mm", or a name from paper_names, a list that ends with a null pointer. */
extern const char *const paper_names[];
bool page_read_paper(struct paper *paper, const char *text);

struct booklet_style {
    const struct page_title *title;
    struct paper paper;
    int gutter;           /* extra margin, on the left of odd pages and on the right of even ones */
    int puzzles_per_page; /* 1, 2, 4 or 6 */
    int answers_per_page; /* 0 for no answers */
    bool sections;        /* each change of grade starts a page, headed with its label */
    int first_number, first_page;
};

/* Whether the style leaves room for puzzles with cells of 4.5 mm, and for type of 7 points. */
bool booklet_fits(const struct booklet_style *style);

/* Lowers the numbers of puzzles and answers on a page until the style fits, or they reach 1. */
struct booklet_style booklet_reduce(struct booklet_style style);

/* The size in millimetres of a paper on which the style fits, no larger than it need be, and on
 * neither side smaller than the style's own. */
struct paper booklet_needs(struct booklet_style style);

/* The style must fit, and `count` is at least 1. Memory use is 24 bytes a page. */
void page_write_pdf(const struct page_puzzle *puzzles, size_t count,
                    const struct booklet_style *style, page_writer *write);

/* With a solution, the picture is of the answer. */
void page_write_svg(const struct board *board, const struct board *solution,
                    const struct page_title *title, page_writer *write);

#endif
