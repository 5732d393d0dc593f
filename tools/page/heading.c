/* heading.c: fit a title to a width. */
#include "tools/page/canvas.h"

#include <string.h>

enum { LARGEST = 22 * POINT, SMALLEST = 11 * POINT };

static struct type type_of(const struct heading *heading)
{
    return (struct type){FACE_BOLD, heading->size, BLACK, ALIGN_CENTRE};
}

static int line_height(const struct heading *heading)
{
    return heading->size * 5 / 4;
}

/* Takes as many words as fit off the front of `*text`, or else as many letters, and returns their
 * length. The space at the break belongs to neither line. */
static size_t take_line(const struct heading *heading, const char **text)
{
    const char *line = *text;
    size_t length = 0, last_space = 0;
    while (line[length] && text_width(type_of(heading), line, length + 1) <= heading->width)
        if (line[++length] == ' ')
            last_space = length;
    if (line[length] && last_space)
        length = last_space;
    *text += length + (line[length] == ' ');
    return length;
}

struct heading heading_fit(const char *text, int width)
{
    struct heading heading = {.text = text, .width = width, .size = LARGEST};
    while (heading.size > SMALLEST && text_width(type_of(&heading), text, strlen(text)) > width)
        heading.size--;
    for (; *text; take_line(&heading, &text))
        heading.height += line_height(&heading);
    return heading;
}

void draw_heading(const struct canvas *canvas, int x, int y, const struct heading *heading)
{
    for (const char *rest = heading->text; *rest; y += line_height(heading)) {
        const char *line = rest;
        size_t length = take_line(heading, &rest);
        canvas->text(type_of(heading), x + heading->width / 2, y + heading->size, line, length);
    }
}
