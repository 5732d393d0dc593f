#include "common/layout.h"

#include "common/text.h"

#include <string.h>

const char *const layout_names[] = {"grid", "compact", "line", "pretty", NULL};

#define THRICE(text) text text text
#define NINE(text) THRICE(THRICE(text))
#define RULE "+-------+-------+-------+\n"

/* Each layout as it shows a board of holes. */
static const char *const samples[] = {
    [LAYOUT_GRID] = NINE("0 0 0 0 0 0 0 0 0\n") "\n",
    [LAYOUT_COMPACT] = NINE("000000000\n") "_\n",
    [LAYOUT_LINE] = NINE(".........") "\n",
    [LAYOUT_PRETTY] = THRICE(RULE THRICE("| . . . | . . . | . . . |\n")) RULE "\n",
};

static struct stencil stencils[LAYOUT_UNKNOWN];

const struct text_kernel *text_kernel;

void layout_prepare(void)
{
    text_kernel = KERNEL_PICK(text_kernel);
    for (int i = 0; i < LAYOUT_UNKNOWN; i++)
        stencil_cut(&stencils[i], (struct span){samples[i], strchr(samples[i], '\0')});
}

void layout_write(enum layout layout, const struct board *boards, size_t count, struct buffer *text)
{
    size_t size = count * stencils[layout].size;
    text_kernel->write(&stencils[layout], boards, count, buffer_reserve(text, size));
    text->size += size;
}

struct board_line board_line(const struct board *board)
{
    struct board_line line;
    text_kernel->write(&stencils[LAYOUT_LINE], board, 1, line.text);
    line.text[CELLS] = '\0';
    return line;
}
