/* pdf.c: the syntax of a PDF file, as ISO 32000-1 has it. */
#include "tools/page/pdf.h"

#include "tools/filter/filter.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* Object numbers. A page is three objects: itself, its marks, and their length in bytes. */
enum { CATALOG = 1, INFO, PAGE_TREE, REGULAR_FONT, BOLD_FONT, FIRST_PAGE, OBJECTS_A_PAGE = 3 };

static struct {
    char pending[1 << 16];
    size_t pending_size;
    uint64_t written;
    uint64_t *offsets; /* of each object, by number */
    int last_object;
    int height;
    uint64_t marks_offset;
} file;

/* What the page's operators have set so far, so that none is repeated. */
static struct state {
    struct pen pen;
    enum shade fill;
    bool in_text;
    enum face face;
    int size, x, y;
} state;

static uint64_t offset(void)
{
    return file.written + file.pending_size;
}

static void flush(void)
{
    write_out(file.pending, file.pending_size);
    file.written += file.pending_size;
    file.pending_size = 0;
}

static void put_byte(char byte)
{
    if (file.pending_size == sizeof file.pending)
        flush();
    file.pending[file.pending_size++] = byte;
}

static void put_number(int number)
{
    char digits[10];
    int count = 0;
    if (number < 0)
        put_byte('-');
    for (unsigned rest = abs(number); rest || !count; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    while (count)
        put_byte(digits[--count]);
}

/* Like printf, with %d and %s alone. A booklet is mostly numbers, and printf is slow at them. */
PRINTF_LIKE(1) static void put(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%')
            put_byte(*format);
        else if (*++format == 'd')
            put_number(va_arg(values, int));
        else
            for (const char *text = va_arg(values, const char *); *text; text++)
                put_byte(*text);
    }
    va_end(values);
}

/* A shade from 0 to 1, for the operator `op`. */
static void put_shade(enum shade shade, const char *op)
{
    put(".%d%d %s\n", shade / 10, shade % 10, op);
}

static void set_fill(enum shade shade)
{
    if (shade != state.fill)
        put_shade(shade, "g");
    state.fill = shade;
}

static void leave_text(void)
{
    if (state.in_text)
        put("ET\n");
    state.in_text = false;
    state.x = state.y = 0;
}

static void put_line(struct pen pen, int x0, int y0, int x1, int y1)
{
    leave_text();
    if (pen.width != state.pen.width || pen.shade != state.pen.shade) {
        put("%d w ", pen.width);
        put_shade(pen.shade, "G");
        state.pen = pen;
    }
    put("%d %d m %d %d l S\n", x0, file.height - y0, x1, file.height - y1);
}

static void put_square(enum shade shade, int x, int y, int side)
{
    leave_text();
    set_fill(shade);
    put("%d %d %d %d re f\n", x, file.height - y - side, side, side);
}

static void put_text(struct type type, int x, int baseline, const char *text, size_t length)
{
    if (!state.in_text)
        put("BT\n");
    if (type.face != state.face || type.size != state.size)
        put("/%s %d Tf\n", type.face == FACE_BOLD ? "B" : "R", type.size);
    set_fill(type.shade);

    /* Td moves from where the last text started. */
    x -= text_width(type, text, length) * (int)type.align / 2;
    int y = file.height - baseline;
    put("%d %d Td(", x - state.x, y - state.y);
    for (size_t i = 0; i < length; i++) {
        int byte = (unsigned char)text[i];
        if (byte > '~' || byte == '(' || byte == ')' || byte == '\\')
            put("\\%d%d%d", byte / 64, byte / 8 % 8, byte % 8);
        else
            put_byte(text[i]);
    }
    put(")Tj\n");
    state = (struct state){state.pen, state.fill, true, type.face, type.size, x, y};
}

const struct canvas pdf_canvas = {put_line, put_square, put_text};

/* Objects are written in the order of their numbers. */
static void begin_object(void)
{
    if (file.last_object > 0)
        put("\nendobj\n");
    file.offsets[++file.last_object] = offset();
    put("%d 0 obj\n", file.last_object);
}

static void put_font(const char *name)
{
    begin_object();
    put("<< /Type /Font /Subtype /Type1 /BaseFont /%s /Encoding /WinAnsiEncoding >>", name);
}

/* Outside a page, text is UTF-16 after a byte-order mark. */
static void put_info(const char *title)
{
    begin_object();
    put("<< /Producer (sdk-print) /Title <feff");
    for (; *title; title++) {
        char hex[9];
        snprintf(hex, sizeof hex, "%04x", font_unicode(*title));
        put("%s", hex);
    }
    put("> >>");
}

void pdf_begin(const char *title, int width, int height, size_t pages)
{
    file.offsets = allocate(FIRST_PAGE + OBJECTS_A_PAGE * pages, sizeof *file.offsets);
    file.height = height;

    /* The high bytes tell programs that the file is not text, whose line ends they may change. */
    put("%s", "%PDF-1.7\n%\x80\x81\x82\x83\n");
    begin_object();
    put("<< /Type /Catalog /Pages %d 0 R >>", PAGE_TREE);
    put_info(title);
    begin_object();
    put("<< /Type /Pages /MediaBox [0 0 %d.%d %d.%d]\n", width / POINT, width % POINT,
        height / POINT, height % POINT);
    put("/Resources << /Font << /R %d 0 R /B %d 0 R >> >>\n", REGULAR_FONT, BOLD_FONT);
    put("/Count %d /Kids [\n", (int)pages);
    for (int page = 0; page < (int)pages; page++)
        put("%d 0 R\n", FIRST_PAGE + OBJECTS_A_PAGE * page);
    put("] >>");
    put_font("Helvetica");
    put_font("Helvetica-Bold");
}

void pdf_begin_page(void)
{
    begin_object();
    put("<< /Type /Page /Parent %d 0 R /Contents %d 0 R >>", PAGE_TREE, file.last_object + 1);
    begin_object();
    put("<< /Length %d 0 R >>\nstream\n", file.last_object + 1);
    file.marks_offset = offset();
    put("0.1 0 0 0.1 0 0 cm 2 J\n"); /* tenths of a point, and square ends */
    state = (struct state){.fill = BLACK};
}

void pdf_end_page(void)
{
    leave_text();
    int length = (int)(offset() - file.marks_offset);
    put("\nendstream");
    begin_object();
    put("%d", length);
}

void pdf_end(void)
{
    put("\nendobj\n");
    flush();
    printf("xref\n0 %d\n0000000000 65535 f \n", file.last_object + 1);
    for (int object = 1; object <= file.last_object; object++)
        printf("%010" PRIu64 " 00000 n \n", file.offsets[object]);
    printf("trailer\n<< /Size %d /Root %d 0 R /Info %d 0 R >>\n", file.last_object + 1, CATALOG,
           INFO);
    printf("startxref\n%" PRIu64 "\n%%%%EOF\n", file.written);
    free(file.offsets);
}
