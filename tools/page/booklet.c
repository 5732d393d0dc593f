/* booklet.c: where things go on the pages. */
#include "tools/page/page.h"
#include "tools/page/pdf.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* No ink comes nearer to an edge than 15 mm, which home printers can reach. */
enum {
    MARGIN = 48 * POINT,
    FOOTER_BASELINE = 45 * POINT,
    FOOTER_HEIGHT = 58 * POINT,
    SECTION_HEIGHT = 22 * POINT,
};

/* Each number of puzzles on a page divides this, so a page's answers are on one page too. */
enum { ANSWERS_A_PAGE = 12 };

static const struct size {
    int width, height;
} papers[] = {[PAPER_A4] = {5953, 8419}, [PAPER_LETTER] = {612 * POINT, 792 * POINT}};

/* By the number of boards on a page. */
static const struct arrangement {
    int columns, caption_size, least_gap;
} arrangements[] = {
    [1] = {1, 16 * POINT, 24 * POINT},
    [2] = {1, 13 * POINT, 18 * POINT},
    [4] = {2, 12 * POINT, 27 * POINT},
    [6] = {2, 11 * POINT, 14 * POINT},
    [ANSWERS_A_PAGE] = {3, 9 * POINT, 10 * POINT},
};

struct booklet {
    const struct page_puzzle *puzzles;
    size_t count, per_page, puzzle_pages;
    struct size paper;
    struct heading heading;
    bool has_answers;
};

static const struct canvas *const canvas = &pdf_canvas;

static void draw_string(struct type type, int x, int baseline, const char *text)
{
    canvas->text(type, x, baseline, text, strlen(text));
}

static void draw_number(struct type type, int x, int baseline, const char *words, size_t number)
{
    char text[64];
    snprintf(text, sizeof text, "%s%zu", words, number);
    draw_string(type, x, baseline, text);
}

/* The number on the left; on the right the label, and a row of marks for the grade. */
static void draw_caption(int left, int right, int baseline, int size, size_t number,
                         const struct page_puzzle *puzzle)
{
    draw_number((struct type){FACE_BOLD, size, BLACK, ALIGN_LEFT}, left, baseline, "", number);

    int mark = size / 2, pitch = size * 2 / 3;
    for (int grade = PAGE_TOP_GRADE; puzzle->grade && grade > 0; grade--, right -= pitch)
        canvas->square(grade <= puzzle->grade ? BLACK : MID_GREY, right - mark,
                       baseline - mark - size / 20, mark);

    char label[32];
    snprintf(label, sizeof label, "%c%s", toupper(puzzle->label[0]), puzzle->label + 1);
    draw_string((struct type){FACE_REGULAR, size * 5 / 6, BLACK, ALIGN_RIGHT},
                right - (puzzle->grade ? mark / 2 : 0), baseline, label);
}

/* Fills the page from `top` to the footer with boards, as large as they can be. */
static void draw_boards(const struct booklet *booklet, int top, size_t first, bool answers)
{
    int places = answers ? ANSWERS_A_PAGE : (int)booklet->per_page;
    struct arrangement plan = arrangements[places];
    int rows = places / plan.columns, caption = plan.caption_size * 5 / 4;
    int width = booklet->paper.width - 2 * MARGIN;
    int height = booklet->paper.height - FOOTER_HEIGHT - top;

    int widest = (width - (plan.columns - 1) * plan.least_gap) / plan.columns;
    int tallest = (height - (rows + 1) * plan.least_gap) / rows - caption;
    int side = widest < tallest ? widest : tallest;

    /* Room to spare goes evenly between the boards and around them. */
    int gutter = width / plan.columns - side;
    gutter = gutter > plan.least_gap ? gutter : plan.least_gap;
    int left = MARGIN + (width - plan.columns * (side + gutter) + gutter) / 2;
    int gap = (height - rows * (caption + side)) / (rows + 1);

    for (int i = 0; i < places && first + i < booklet->count; i++) {
        const struct page_puzzle *puzzle = &booklet->puzzles[first + i];
        int x = left + i % plan.columns * (side + gutter);
        int y = top + gap + caption + i / plan.columns * (gap + caption + side);
        draw_caption(x, x + side, y - plan.caption_size / 2, plan.caption_size, first + i + 1,
                     puzzle);
        draw_board(canvas, x, y, side, &puzzle->board, answers ? &puzzle->solution : NULL);
    }
}

/* Pages count from 0 here, and from 1 in print. */
static void draw_page(const struct booklet *booklet, size_t page)
{
    bool answers = page >= booklet->puzzle_pages;
    size_t first =
        answers ? (page - booklet->puzzle_pages) * ANSWERS_A_PAGE : page * booklet->per_page;
    int middle = booklet->paper.width / 2, right = booklet->paper.width - MARGIN;
    int top = MARGIN - 5 * POINT, foot = booklet->paper.height - FOOTER_BASELINE;

    draw_heading(canvas, MARGIN, top, &booklet->heading);
    if (booklet->heading.height) {
        top += booklet->heading.height + 6 * POINT;
        canvas->line((struct pen){POINT / 2, BLACK}, MARGIN, top, right, top);
    }
    if (answers) {
        top += SECTION_HEIGHT;
        draw_string((struct type){FACE_BOLD, 13 * POINT, BLACK, ALIGN_CENTRE}, middle, top,
                    "Answers");
    }

    draw_boards(booklet, top, first, answers);

    draw_number((struct type){FACE_REGULAR, 10 * POINT, BLACK, ALIGN_CENTRE}, middle, foot, "",
                page + 1);
    if (booklet->has_answers && !answers)
        draw_number((struct type){FACE_REGULAR, 8 * POINT, DARK_GREY, ALIGN_RIGHT}, right, foot,
                    "Answers on page ", booklet->puzzle_pages + first / ANSWERS_A_PAGE + 1);
}

static size_t pages_for(size_t count, size_t per_page)
{
    return (count + per_page - 1) / per_page;
}

void page_write_pdf(const struct page_puzzle *puzzles, size_t count, const struct page_style *style)
{
    struct size paper = papers[style->paper];
    struct booklet booklet = {
        .puzzles = puzzles,
        .count = count,
        .per_page = style->per_page,
        .puzzle_pages = pages_for(count, style->per_page),
        .paper = paper,
        .heading = heading_fit(style->title ? style->title : "Sudoku", paper.width - 2 * MARGIN),
        .has_answers = style->answers,
    };
    size_t pages = booklet.puzzle_pages + (style->answers ? pages_for(count, ANSWERS_A_PAGE) : 0);

    pdf_begin(booklet.heading.text, paper.width, paper.height, pages);
    for (size_t page = 0; page < pages; page++) {
        pdf_begin_page();
        draw_page(&booklet, page);
        pdf_end_page();
    }
    pdf_end();
}
