/* svg.c: one board as an SVG picture. */
#include "tools/page/canvas.h"
#include "tools/page/page.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = 342 * POINT, BORDER = 9 * POINT };

/* A shade's byte, which a colour in hexadecimal holds three times. */
static int colour(enum shade shade)
{
    return (int)shade * 255 / 100 * 0x010101;
}

static void put_escaped(const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        unsigned unicode = font_unicode(text[i]);
        if (unicode > '~' || strchr("<>&", text[i]))
            printf("&#%u;", unicode);
        else
            putchar(text[i]);
    }
}

static void put_line(struct pen pen, int x0, int y0, int x1, int y1)
{
    printf("<path d=\"M%d %dL%d %d\" stroke=\"#%06x\" stroke-width=\"%d\"/>\n", x0, y0, x1, y1,
           colour(pen.shade), pen.width);
}

static void put_square(enum shade shade, int x, int y, int side)
{
    printf("<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n", x, y, side,
           side, colour(shade));
}

static void put_text(struct type type, int x, int baseline, const char *text, size_t length)
{
    static const char *const anchors[] = {"start", "middle", "end"};
    printf("<text x=\"%d\" y=\"%d\" text-anchor=\"%s\" fill=\"#%06x\" font-size=\"%d\"", x,
           baseline, anchors[type.align], colour(type.shade), type.size);
    if (type.face == FACE_BOLD)
        fputs(" font-weight=\"bold\"", stdout);
    if (length > 1) /* it must fit even if the viewer has only wider fonts */
        printf(" textLength=\"%d\" lengthAdjust=\"spacingAndGlyphs\" xml:space=\"preserve\"",
               text_width(type, text, length));
    putchar('>');
    put_escaped(text, length);
    puts("</text>");
}

void page_write_svg(const struct page_puzzle *puzzle, const struct page_style *style)
{
    static const struct canvas canvas = {put_line, put_square, put_text};
    struct heading heading = heading_fit(style->title ? style->title : "", SIDE);
    int top = BORDER + (heading.height ? heading.height + BORDER : 0);
    int width = SIDE + 2 * BORDER, height = top + SIDE + BORDER;
    const char *name = heading.height ? heading.text : "Sudoku";

    /* With a viewBox and no size, the picture fills whatever it is put in. */
    printf(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" role=\"img\"\n"
        "     font-family=\"Helvetica, Arial, sans-serif\" stroke-linecap=\"square\">\n<title>",
        width, height);
    put_escaped(name, strlen(name));
    printf("</title>\n<rect width=\"%d\" height=\"%d\" fill=\"#ffffff\"/>\n", width, height);
    draw_heading(&canvas, BORDER, BORDER, &heading);
    draw_board(&canvas, BORDER, top, SIDE, &puzzle->board,
               style->answers ? &puzzle->solution : NULL);
    puts("</svg>");
}
