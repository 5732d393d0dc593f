/* svg.c: one board as an SVG picture. */
#include "tools/page/diagram.h"
#include "tools/page/heading.h"

enum { CELL = 38 * PAGE_POINT, BORDER = 9 * PAGE_POINT, TITLE_SIZE = 22 * PAGE_POINT };

/* A grey has the same byte for red, green and blue. */
static void put_colour(struct sink *sink, const char *attribute, enum shade shade)
{
    sink_put(sink, " %s=\"#", attribute);
    sink_padded(sink, shade * 255 / 100 * 0x010101, 16, 6);
    sink_put(sink, "\"");
}

/* The file is all ASCII, so it can be pasted into a web page in any encoding. */
static void put_escaped(struct sink *sink, const uint32_t *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (text[i] > '~' || text[i] == '<' || text[i] == '>' || text[i] == '&')
            sink_put(sink, "&#%d;", (int)text[i]);
        else
            sink_byte(sink, (char)text[i]);
    }
}

static void put_line(struct canvas *canvas, struct pen pen, int x0, int y0, int x1, int y1)
{
    sink_put(canvas->sink, "<path d=\"M%d %dL%d %d\"", x0, y0, x1, y1);
    put_colour(canvas->sink, "stroke", pen.shade);
    sink_put(canvas->sink, " stroke-width=\"%d\"/>\n", pen.width);
}

static void put_square(struct canvas *canvas, enum shade shade, int x, int y, int side)
{
    sink_put(canvas->sink, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", x, y, side, side);
    put_colour(canvas->sink, "fill", shade);
    sink_put(canvas->sink, "/>\n");
}

static bool is_measured(const uint32_t *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!font_code(text[i]))
            return false;
    return true;
}

static void put_text(struct canvas *canvas, struct type type, int x, int baseline,
                     const uint32_t *text, size_t length)
{
    static const char *const anchors[] = {"start", "middle", "end"};
    struct sink *sink = canvas->sink;
    sink_put(sink, "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\"", x, baseline, anchors[type.align]);
    put_colour(sink, "fill", BLACK);
    sink_put(sink, " font-size=\"%d\"", type.size);
    if (type.face == FACE_BOLD)
        sink_put(sink, " font-weight=\"bold\"");

    /* Text whose width is known is held to it, in case the viewer has only wider fonts. Any other
     * keeps its shape, and takes its direction from its first letter, for Arabic and Hebrew. */
    if (length > 1 && is_measured(text, length))
        sink_put(sink,
                 " textLength=\"%d\" lengthAdjust=\"spacingAndGlyphs\" xml:space=\"preserve\"",
                 text_width(type, text, length));
    else if (length > 1)
        sink_put(sink, " style=\"unicode-bidi:plaintext\" xml:space=\"preserve\"");
    sink_put(sink, ">");
    put_escaped(sink, text, length);
    sink_put(sink, "</text>\n");
}

void page_write_svg(const struct board *board, const struct board *solution,
                    const struct page_title *title, page_writer *write)
{
    struct sink *sink = sink_open(write);
    struct canvas canvas = {sink, put_line, put_square, put_text};
    int side = diagram_side(CELL);
    struct heading heading = heading_fit(title, side, TITLE_SIZE);
    int top = BORDER + (heading.height ? heading.height + BORDER : 0);
    int width = side + 2 * BORDER, height = top + side + BORDER;

    /* With a viewBox and no size, the picture fills whatever it is put in. */
    sink_put(sink,
             "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" role=\"img\"\n"
             "     font-family=\"Helvetica, Arial, sans-serif\" stroke-linecap=\"square\">\n",
             width, height);
    sink_put(sink, "<title>%s", title->length ? "" : "Sudoku");
    put_escaped(sink, title->text, title->length);
    sink_put(sink, "</title>\n<rect width=\"%d\" height=\"%d\" fill=\"#ffffff\"/>\n", width,
             height);
    draw_heading(&canvas, BORDER, BORDER, &heading);
    draw_diagram(&canvas, BORDER, top, CELL, board, solution);
    sink_put(sink, "</svg>\n");
    sink_close(sink);
}
