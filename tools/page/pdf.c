/* pdf.c: the syntax of a PDF file, as ISO 32000-1 has it. */
#include "tools/page/pdf.h"

#include <stdlib.h>

/* Object numbers. A page is three objects: itself, its contents, and their length in bytes. */
enum { CATALOG = 1, INFO, PAGE_TREE, REGULAR_FONT, BOLD_FONT, FIRST_PAGE, OBJECTS_A_PAGE = 3 };

/* What the page's operators have set so far, so that none is repeated. */
struct graphics_state {
    struct pen pen;
    enum shade fill;
    enum face face;
    int type_size;
    bool in_text;
    int text_x, text_y; /* where the last text started */
};

struct pdf {
    struct canvas canvas; /* first, so that a pointer to it is also a pointer to this */
    int height;           /* of the paper: in a PDF, y grows upwards */
    uint64_t *offsets;    /* of each object in the file, by number */
    int last_object;
    uint64_t contents_offset;
    struct graphics_state state;
};

/* A shade is a number from 0 to 1. The operator is "g" for fills and "G" for lines. */
static void put_shade(struct pdf *pdf, enum shade shade, const char *op)
{
    sink_put(pdf->canvas.sink, ".%d%d %s\n", shade / 10, shade % 10, op);
}

static void set_fill(struct pdf *pdf, enum shade shade)
{
    if (shade != pdf->state.fill)
        put_shade(pdf, shade, "g");
    pdf->state.fill = shade;
}

static void leave_text(struct pdf *pdf)
{
    if (pdf->state.in_text)
        sink_put(pdf->canvas.sink, "ET\n");
    pdf->state.in_text = false;
    pdf->state.text_x = pdf->state.text_y = 0;
}

static void put_line(struct canvas *canvas, struct pen pen, int x0, int y0, int x1, int y1)
{
    struct pdf *pdf = (struct pdf *)canvas;
    leave_text(pdf);
    if (pen.width != pdf->state.pen.width || pen.shade != pdf->state.pen.shade) {
        sink_put(canvas->sink, "%d w ", pen.width);
        put_shade(pdf, pen.shade, "G");
        pdf->state.pen = pen;
    }
    sink_put(canvas->sink, "%d %d m %d %d l S\n", x0, pdf->height - y0, x1, pdf->height - y1);
}

static void put_square(struct canvas *canvas, enum shade shade, int x, int y, int side)
{
    struct pdf *pdf = (struct pdf *)canvas;
    leave_text(pdf);
    set_fill(pdf, shade);
    sink_put(canvas->sink, "%d %d %d %d re f\n", x, pdf->height - y - side, side, side);
}

static void put_text(struct canvas *canvas, struct type type, int x, int baseline,
                     const uint32_t *text, size_t length)
{
    struct pdf *pdf = (struct pdf *)canvas;
    struct graphics_state *state = &pdf->state;
    if (!state->in_text)
        sink_put(canvas->sink, "BT\n");
    if (type.face != state->face || type.size != state->type_size)
        sink_put(canvas->sink, "/%s %d Tf\n", type.face == FACE_BOLD ? "B" : "R", type.size);
    set_fill(pdf, BLACK);

    /* Td moves from where the last text started. */
    x -= text_width(type, text, length) * (int)type.align / 2;
    int y = pdf->height - baseline;
    sink_put(canvas->sink, "%d %d Td(", x - state->text_x, y - state->text_y);
    for (size_t i = 0; i < length; i++) {
        int code = font_code(text[i]);
        if (code > '~' || code == '(' || code == ')' || code == '\\')
            sink_put(canvas->sink, "\\%d%d%d", code / 64, code / 8 % 8, code % 8);
        else
            sink_byte(canvas->sink, (char)code);
    }
    sink_put(canvas->sink, ")Tj\n");
    *state = (struct graphics_state){state->pen, BLACK, type.face, type.size, true, x, y};
}

/* Ends the last object and begins the next. They are written in the order of their numbers. */
static void begin_object(struct pdf *pdf)
{
    struct sink *sink = pdf->canvas.sink;
    if (pdf->last_object > 0)
        sink_put(sink, "\nendobj\n");
    pdf->offsets[++pdf->last_object] = sink_offset(sink);
    sink_put(sink, "%d 0 obj\n", pdf->last_object);
}

static void put_catalog(struct pdf *pdf, int first_page)
{
    begin_object(pdf);
    sink_put(pdf->canvas.sink,
             "<< /Type /Catalog /Pages %d 0 R /PageLabels << /Nums [0 << /S /D /St %d >>] >> >>",
             PAGE_TREE, first_page);
}

/* Outside a page, text is UTF-16 after a byte-order mark. */
static void put_info(struct pdf *pdf, const struct page_title *title)
{
    struct sink *sink = pdf->canvas.sink;
    begin_object(pdf);
    sink_put(sink, "<< /Producer (sdk-print) /Title <feff");
    for (size_t i = 0; i < title->length; i++)
        sink_padded(sink, title->text[i], 16, 4);
    sink_put(sink, "> >>");
}

static void put_page_tree(struct pdf *pdf, struct paper paper, int pages)
{
    struct sink *sink = pdf->canvas.sink;
    begin_object(pdf);
    sink_put(sink, "<< /Type /Pages /MediaBox [0 0 %d.%d %d.%d]\n", paper.width / PAGE_POINT,
             paper.width % PAGE_POINT, paper.height / PAGE_POINT, paper.height % PAGE_POINT);
    sink_put(sink, "/Resources << /Font << /R %d 0 R /B %d 0 R >> >>\n", REGULAR_FONT, BOLD_FONT);
    sink_put(sink, "/Count %d /Kids [\n", pages);
    for (int page = 0; page < pages; page++)
        sink_put(sink, "%d 0 R\n", FIRST_PAGE + OBJECTS_A_PAGE * page);
    sink_put(sink, "] >>");
}

static void put_font(struct pdf *pdf, const char *name)
{
    begin_object(pdf);
    sink_put(pdf->canvas.sink,
             "<< /Type /Font /Subtype /Type1 /BaseFont /%s /Encoding /WinAnsiEncoding >>", name);
}

struct pdf *pdf_begin(const struct page_title *title, struct paper paper, int first_page, int pages,
                      page_writer *write)
{
    struct pdf *pdf = allocate(1, sizeof *pdf);
    pdf->canvas = (struct canvas){sink_open(write), put_line, put_square, put_text};
    pdf->height = paper.height;
    pdf->offsets = allocate(FIRST_PAGE + OBJECTS_A_PAGE * (size_t)pages, sizeof *pdf->offsets);

    /* The high bytes mark the file as binary, so that no program changes its line ends. */
    sink_put(pdf->canvas.sink, "%s", "%PDF-1.7\n%\x80\x81\x82\x83\n");
    put_catalog(pdf, first_page);
    put_info(pdf, title);
    put_page_tree(pdf, paper, pages);
    put_font(pdf, "Helvetica");
    put_font(pdf, "Helvetica-Bold");
    return pdf;
}

struct canvas *pdf_begin_page(struct pdf *pdf)
{
    struct sink *sink = pdf->canvas.sink;
    begin_object(pdf);
    sink_put(sink, "<< /Type /Page /Parent %d 0 R /Contents %d 0 R >>", PAGE_TREE,
             pdf->last_object + 1);
    begin_object(pdf);
    sink_put(sink, "<< /Length %d 0 R >>\nstream\n", pdf->last_object + 1);
    pdf->contents_offset = sink_offset(sink);
    sink_put(sink, "0.1 0 0 0.1 0 0 cm 2 J\n"); /* tenths of a point, and square ends */
    pdf->state = (struct graphics_state){.fill = BLACK};
    return &pdf->canvas;
}

void pdf_end_page(struct pdf *pdf)
{
    struct sink *sink = pdf->canvas.sink;
    leave_text(pdf);
    int length = (int)(sink_offset(sink) - pdf->contents_offset);
    sink_put(sink, "\nendstream");
    begin_object(pdf);
    sink_put(sink, "%d", length);
}

void pdf_end(struct pdf *pdf)
{
    struct sink *sink = pdf->canvas.sink;
    sink_put(sink, "\nendobj\n");
    uint64_t xref_offset = sink_offset(sink);
    sink_put(sink, "xref\n0 %d\n0000000000 65535 f \n", pdf->last_object + 1);
    for (int object = 1; object <= pdf->last_object; object++) {
        sink_padded(sink, pdf->offsets[object], 10, 10);
        sink_put(sink, " 00000 n \n");
    }
    sink_put(sink, "trailer\n<< /Size %d /Root %d 0 R /Info %d 0 R >>\nstartxref\n",
             pdf->last_object + 1, CATALOG, INFO);
    sink_padded(sink, xref_offset, 10, 1);
    sink_put(sink, "%s", "\n%%EOF\n");
    sink_close(sink);
    free(pdf->offsets);
    free(pdf);
}
