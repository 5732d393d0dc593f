/* heading.c: shrink a title, and break it into lines. */
#include "tools/page/heading.h"

static struct type type_of(const struct heading *heading)
{
    return (struct type){FACE_BOLD, heading->type_size, ALIGN_CENTRE};
}

/* Returns the length of the line that starts at *next, and moves *next to the line after. A line
 * has as many words as fit, or else as many letters. The space at a break is dropped. */
static size_t take_line(const struct heading *heading, size_t *next)
{
    const uint32_t *line = heading->title->text + *next;
    size_t left = heading->title->length - *next, length = 0, last_space = 0;
    while (length < left && text_width(type_of(heading), line, length + 1) <= heading->width)
        if (++length < left && line[length] == ' ')
            last_space = length;
    if (length < left && last_space)
        length = last_space;
    *next += length + (length < left && line[length] == ' ');
    return length;
}

struct heading heading_fit(const struct page_title *title, int width, int type_size)
{
    /* Set at a size of FONT_EM, the title's width is in the font's own units. */
    int natural = text_width((struct type){.face = FACE_BOLD, FONT_EM}, title->text, title->length);
    int for_one_line = width * FONT_EM / larger(natural, 1);
    int smallest = larger(SMALLEST_TYPE, type_size / 2);

    struct heading heading = {title, width, 0, larger(smallest, smaller(type_size, for_one_line))};
    for (size_t next = 0; next < title->length; take_line(&heading, &next))
        heading.height += line_height(heading.type_size);
    return heading;
}

void draw_heading(struct canvas *canvas, int x, int y, const struct heading *heading)
{
    for (size_t next = 0; next < heading->title->length; y += line_height(heading->type_size)) {
        const uint32_t *line = heading->title->text + next;
        size_t length = take_line(heading, &next);
        canvas->text(canvas, type_of(heading), x + heading->width / 2, y + heading->type_size, line,
                     length);
    }
}
