#include "common/layout.h"

#include "common/stencil.h"

#include <stdbool.h>

const char *const layout_names[] = {"grid", "compact", "line", "pretty", NULL};

#define THRICE(text) text text text
#define NINE(text) THRICE(THRICE(text))
#define RULE "+-------+-------+-------+\n"

/* Each layout as it shows a board of holes. */
static const char *const pictures[] = {
    [LAYOUT_GRID] = NINE("0 0 0 0 0 0 0 0 0\n") "\n",
    [LAYOUT_COMPACT] = NINE("000000000\n") "_\n",
    [LAYOUT_LINE] = NINE(".........") "\n",
    [LAYOUT_PRETTY] = THRICE(RULE THRICE("| . . . | . . . | . . . |\n")) RULE "\n",
};

enum { LAYOUTS = LAYOUT_UNKNOWN };

/* Each layout with LF, then each with CRLF. */
static struct stencil stencils[2 * LAYOUTS];
static const struct stencil_kernel *kernel;

static void add_frame(struct stencil *stencil, char byte)
{
    stencil->frame[stencil->shape.size] = (uint8_t)byte;
    stencil->is_frame[stencil->shape.size++] = 0xff;
    stencil->shape.lines += byte == '\n';
}

static void index_slots(struct stencil *stencil)
{
    size_t cell = 0, last_window = sizeof(struct board) - kernel->block;
    for (size_t start = 0, block = 0; start < stencil->shape.size;
         start += kernel->block, block++) {
        size_t first = cell, window = first < last_window ? first : last_window;
        stencil->first_cell[block] = (uint8_t)first;
        stencil->window[block] = (uint8_t)window;
        for (size_t i = 0; i < kernel->block; i++) {
            if (stencil->is_slot[start + i]) {
                stencil->gather[start + cell - first] = (uint8_t)i;
                stencil->spread[start + i] = (uint8_t)(cell++ - window);
            }
        }
    }
}

static void cut_stencil(struct stencil *stencil, enum layout layout, bool crlf)
{
    stencil->shape.layout = layout;
    for (const char *mark = pictures[layout]; *mark; mark++) {
        if (*mark == '0' || *mark == '.') {
            if (!stencil->hole)
                stencil->shape.lines_above = stencil->shape.lines;
            stencil->hole = (uint8_t)*mark;
            stencil->is_slot[stencil->shape.size++] = 0xff;
            continue;
        }
        if (*mark == '\n' && crlf)
            add_frame(stencil, '\r');
        add_frame(stencil, *mark);
    }
    index_slots(stencil);
}

void layout_prepare(void)
{
    kernel = KERNEL_PICK(stencil_kernel);
    for (int i = 0; i < 2 * LAYOUTS; i++)
        cut_stencil(&stencils[i], (enum layout)(i % LAYOUTS), i >= LAYOUTS);
}

void layout_write(enum layout layout, const struct board *boards, size_t count, struct buffer *text)
{
    size_t size = count * stencils[layout].shape.size;
    kernel->write(&stencils[layout], boards, count, buffer_reserve(text, size));
    text->size += size;
}

struct board_line board_line(const struct board *board)
{
    struct board_line line;
    kernel->write(&stencils[LAYOUT_LINE], board, 1, line.text);
    line.text[CELLS] = '\0';
    return line;
}

size_t layout_read(const char *text, size_t size, struct board *boards, struct layout_shape *shape)
{
    for (const struct stencil *stencil = stencils; stencil < stencils + 2 * LAYOUTS; stencil++) {
        size_t step = stencil->shape.size;
        if (size < step || text[step - 1] != '\n')
            continue;
        size_t count = kernel->read(stencil, text, size / step, boards);
        if (count) {
            *shape = stencil->shape;
            return count;
        }
    }
    return 0;
}
