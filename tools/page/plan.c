/* plan.c: work out the sizes and places on a page, and what would make a style fit. */
#include "tools/page/plan.h"

#include "tools/page/diagram.h"

enum {
    PENCIL_CELL = PAGE_MILLIMETRES(9) / 2, /* the smallest that a person can write in */
    NARROWEST = 160 * PAGE_POINT,          /* the least width that holds the longest footer */
};

static int rows_for(int boards, int columns)
{
    return (boards + columns - 1) / columns;
}

/* The side of the largest squares of which `count` fit in a rectangle. */
static int largest_square(int count, int width, int height)
{
    int side = 0;
    for (int columns = 1; columns <= count; columns++)
        side = larger(side, smaller(width / columns, height / rows_for(count, columns)));
    return side;
}

/* Makes `boards` as large as they can be between `top` and `bottom`. Room to spare goes evenly
 * between them and around them. */
static struct board_places place_boards(int boards, int caption_size, int width, int top,
                                        int bottom)
{
    int column_gap = 2 * caption_size, caption_height = caption_size * 12 / 5;
    struct board_places best = {0};
    for (int columns = 1; columns <= boards; columns++) {
        int rows = rows_for(boards, columns);
        int widest = (width + column_gap) / columns - column_gap;
        int tallest = (bottom - top) / rows - caption_height;
        int cell = diagram_cell(smaller(widest, tallest));
        if (cell <= best.cell)
            continue;

        int side = diagram_side(cell);
        int across = larger(side + column_gap, width / columns);
        int spare = (bottom - top - rows * (caption_height + side)) / (rows + 1);
        best = (struct board_places){
            .columns = columns,
            .cell = cell,
            .caption_size = caption_size,
            .left = (width - side - (columns - 1) * across) / 2,
            .top = top + spare + caption_height,
            .across = across,
            .down = spare + caption_height + side,
        };
    }
    return best;
}

bool plan_pages(struct page_plan *plan, const struct booklet_style *style)
{
    int width = style->paper.width - 2 * MARGIN - style->gutter;
    int height = style->paper.height - 2 * MARGIN;
    if (width < NARROWEST || height < diagram_side(PENCIL_CELL))
        return false;

    /* All type grows with the puzzles, so that large print is large throughout. */
    int caption_size = 4 * PAGE_POINT + largest_square(style->puzzles_per_page, width, height) / 32;
    caption_size = larger(SMALLEST_TYPE, caption_size);
    *plan = (struct page_plan){
        .width = width,
        .subhead_size = caption_size * 4 / 3,
        .footer_size = larger(SMALLEST_TYPE, caption_size * 5 / 6),
    };

    /* Under a title, a section's level is what should catch the eye. */
    int title_size = style->sections ? plan->footer_size
                                     : larger(plan->subhead_size, smaller(width, height) / 24);
    plan->title = heading_fit(style->title, width, title_size);
    int top = MARGIN;
    if (plan->title.height) {
        top += plan->title.height + plan->title.type_size / 4;
        plan->title_rule = top;
    }
    plan->subhead_baseline = top + plan->subhead_size * 3 / 2;
    plan->footer_baseline = MARGIN + height - plan->footer_size * FONT_DESCENT / FONT_EM;
    int bottom = plan->footer_baseline - 2 * plan->footer_size;

    plan->puzzles = place_boards(style->puzzles_per_page, caption_size, width,
                                 style->sections ? plan->subhead_baseline : top, bottom);
    if (plan->puzzles.cell < PENCIL_CELL)
        return false;
    if (!style->answers_per_page)
        return true;

    /* An answer's caption is about as large as its digits. */
    top = plan->subhead_baseline;
    int digit_size = largest_square(style->answers_per_page, width, bottom - top) / 15;
    caption_size = larger(SMALLEST_TYPE, smaller(caption_size, digit_size));
    plan->answers = place_boards(style->answers_per_page, caption_size, width, top, bottom);
    return plan->answers.cell >= SMALLEST_CELL;
}

bool booklet_fits(const struct booklet_style *style)
{
    struct page_plan plan;
    return plan_pages(&plan, style);
}

struct booklet_style booklet_reduce(struct booklet_style style)
{
    int answers = style.answers_per_page;
    style.answers_per_page = 0;
    while (style.puzzles_per_page > 1 && !booklet_fits(&style))
        style.puzzles_per_page = larger(1, style.puzzles_per_page - 2);
    style.answers_per_page = answers;
    while (style.answers_per_page > 1 && !booklet_fits(&style))
        style.answers_per_page--;
    return style;
}

static bool fits_on(struct booklet_style style, int width_mm, int height_mm)
{
    style.paper = (struct paper){PAGE_MILLIMETRES(width_mm), PAGE_MILLIMETRES(height_mm)};
    return booklet_fits(&style);
}

static int nearest_millimetre(int length)
{
    return (length * 254 + PAGE_INCH * 5) / (PAGE_INCH * 10);
}

/* Grows both sides until the style fits, and then takes back what either side can spare. */
struct paper booklet_needs(struct booklet_style style)
{
    struct paper own = {nearest_millimetre(style.paper.width),
                        nearest_millimetre(style.paper.height)};
    struct paper size = own;
    while (!fits_on(style, size.width, size.height))
        size = (struct paper){size.width + 1, size.height + 1};
    while (size.width > own.width && fits_on(style, size.width - 1, size.height))
        size.width--;
    while (size.height > own.height && fits_on(style, size.width, size.height - 1))
        size.height--;
    return size;
}
