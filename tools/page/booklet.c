/* booklet.c: share puzzles and answers out among pages, and draw those. */
#include "tools/page/diagram.h"
#include "tools/page/pdf.h"
#include "tools/page/plan.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

struct booklet {
    const struct page_puzzle *puzzles;
    int count;
    const struct booklet_style *style;
    struct page_plan plan;
    int first_answer_page;

    /* The page that is being drawn. */
    struct canvas *canvas;
    int page, left, right;
};

/* A short ASCII text, such as a caption or a footer, as code points. */
struct phrase {
    uint32_t text[48];
    size_t length;
};

PRINTF_LIKE(1) static struct phrase phrase_of(const char *format, ...)
{
    struct phrase phrase = {0};
    char ascii[sizeof phrase.text / sizeof *phrase.text];
    va_list values;
    va_start(values, format);
    vsnprintf(ascii, sizeof ascii, format, values);
    va_end(values);
    for (; ascii[phrase.length]; phrase.length++)
        phrase.text[phrase.length] = (unsigned char)ascii[phrase.length];
    return phrase;
}

static struct phrase label_of(const struct page_puzzle *puzzle)
{
    return phrase_of("%c%s", toupper(puzzle->label[0]), puzzle->label + 1);
}

static int phrase_width(struct type type, const struct phrase *phrase)
{
    return text_width(type, phrase->text, phrase->length);
}

static void draw_phrase(const struct booklet *booklet, struct type type, int x, int baseline,
                        struct phrase phrase)
{
    booklet->canvas->text(booklet->canvas, type, x, baseline, phrase.text, phrase.length);
}

/* Puzzle i's number is on the left. Its label is on the right, and then marks for its grade, unless
 * a very long number leaves them no room. */
static void draw_caption(const struct booklet *booklet, int i, int left, int right, int baseline,
                         int size)
{
    const struct page_puzzle *puzzle = &booklet->puzzles[i];
    struct type bold = {FACE_BOLD, size, ALIGN_LEFT}, regular = {FACE_REGULAR, size, ALIGN_RIGHT};
    struct phrase number = phrase_of("%d", booklet->style->first_number + i);
    struct phrase label = label_of(puzzle);

    int mark = size / 2, pitch = size * 2 / 3, marks_width = PAGE_TOP_GRADE * pitch + size / 4;
    int spare = right - left - phrase_width(bold, &number) - phrase_width(regular, &label);
    if (puzzle->grade && spare >= marks_width + size / 2) {
        for (int grade = 1; grade <= PAGE_TOP_GRADE; grade++)
            booklet->canvas->square(booklet->canvas, grade <= puzzle->grade ? BLACK : MID_GREY,
                                    right - mark - (PAGE_TOP_GRADE - grade) * pitch,
                                    baseline - mark - size / 12, mark);
        right -= marks_width;
    }
    draw_phrase(booklet, bold, left, baseline, number);
    draw_phrase(booklet, regular, right, baseline, label);
}

/* Draws the puzzles, or their answers, from `first` to just before `end`. */
static void draw_boards(const struct booklet *booklet, int first, int end, bool answers)
{
    const struct board_places *places = answers ? &booklet->plan.answers : &booklet->plan.puzzles;
    for (int i = first; i < end; i++) {
        const struct page_puzzle *puzzle = &booklet->puzzles[i];
        int x = booklet->left + places->left + (i - first) % places->columns * places->across;
        int y = places->top + (i - first) / places->columns * places->down;
        draw_caption(booklet, i, x, x + diagram_side(places->cell),
                     y - places->caption_size * 2 / 5, places->caption_size);
        draw_diagram(booklet->canvas, x, y, places->cell, &puzzle->board,
                     answers ? &puzzle->solution : NULL);
    }
}

/* Starts a page with the title, and a subhead that may be empty. */
static void begin_page(struct booklet *booklet, struct pdf *pdf, struct phrase subhead)
{
    const struct page_plan *plan = &booklet->plan;
    booklet->canvas = pdf_begin_page(pdf);
    booklet->left = MARGIN + (booklet->page % 2 ? booklet->style->gutter : 0);
    booklet->right = booklet->left + plan->width;

    draw_heading(booklet->canvas, booklet->left, MARGIN, &plan->title);
    if (plan->title.height)
        booklet->canvas->line(booklet->canvas, (struct pen){THINNEST_RULE, BLACK},
                              booklet->left + THINNEST_RULE / 2, plan->title_rule,
                              booklet->right - THINNEST_RULE / 2, plan->title_rule);
    if (subhead.length)
        draw_phrase(booklet, (struct type){FACE_BOLD, plan->subhead_size, ALIGN_CENTRE},
                    booklet->left + plan->width / 2, plan->subhead_baseline, subhead);
}

/* Ends a page with its number, and a note that may be empty. The number is in the middle, unless
 * the note needs that room. */
static void end_page(struct booklet *booklet, struct pdf *pdf, struct phrase note)
{
    const struct page_plan *plan = &booklet->plan;
    struct type type = {FACE_REGULAR, plan->footer_size, ALIGN_CENTRE};
    struct phrase number = phrase_of("%d", booklet->page);
    int half_number = phrase_width(type, &number) / 2 + 1;
    bool crowded = half_number + type.size + phrase_width(type, &note) > plan->width / 2;
    draw_phrase(booklet, type, booklet->left + (crowded ? half_number : plan->width / 2),
                plan->footer_baseline, number);

    type.align = ALIGN_RIGHT;
    if (note.length)
        draw_phrase(booklet, type, booklet->right, plan->footer_baseline, note);
    pdf_end_page(pdf);
    booklet->page++;
}

static struct phrase where_answers_are(const struct booklet *booklet, int first, int end)
{
    int per_page = booklet->style->answers_per_page;
    if (!per_page)
        return (struct phrase){0};
    int from = booklet->first_answer_page + first / per_page;
    int to = booklet->first_answer_page + (end - 1) / per_page;
    if (from < to)
        return phrase_of("Answers on pages %d-%d", from, to);
    return phrase_of("Answers on page %d", from);
}

/* The puzzle after the last on the page that starts with `first`. */
static int puzzle_page_end(const struct booklet *booklet, int first)
{
    int end = smaller(booklet->count, first + booklet->style->puzzles_per_page);
    for (int i = first + 1; booklet->style->sections && i < end; i++)
        if (booklet->puzzles[i].grade != booklet->puzzles[first].grade)
            return i;
    return end;
}

void page_write_pdf(const struct page_puzzle *puzzles, size_t count,
                    const struct booklet_style *style, page_writer *write)
{
    struct booklet booklet = {puzzles, (int)count, style, .page = style->first_page};
    plan_pages(&booklet.plan, style);

    int pages = 0, answers_per_page = style->answers_per_page;
    for (int first = 0; first < booklet.count; first = puzzle_page_end(&booklet, first))
        pages++;
    booklet.first_answer_page = style->first_page + pages;
    if (answers_per_page)
        pages += (booklet.count + answers_per_page - 1) / answers_per_page;

    struct pdf *pdf = pdf_begin(style->title, style->paper, style->first_page, pages, write);
    for (int first = 0, end; first < booklet.count; first = end) {
        end = puzzle_page_end(&booklet, first);
        begin_page(&booklet, pdf, style->sections ? label_of(&puzzles[first]) : (struct phrase){0});
        draw_boards(&booklet, first, end, false);
        end_page(&booklet, pdf, where_answers_are(&booklet, first, end));
    }
    for (int first = 0; answers_per_page && first < booklet.count; first += answers_per_page) {
        begin_page(&booklet, pdf, phrase_of("Answers"));
        draw_boards(&booklet, first, smaller(booklet.count, first + answers_per_page), true);
        end_page(&booklet, pdf, (struct phrase){0});
    }
    pdf_end(pdf);
}
