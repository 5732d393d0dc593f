#include "common/write.h"

#include "common/stencil.h"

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

/* Each thread cuts its own stencils when it first needs them, so there is no set-up and no lock. */
static const struct stencil *stencil_of(enum layout layout)
{
    static _Thread_local struct stencil stencils[LAYOUT_UNKNOWN];
    const char *sample = samples[layout];
    if (stencils[layout].kernel != KERNEL_PICK(stencil_kernel))
        KERNEL_PICK(stencil_kernel)
            ->cut(&stencils[layout], (struct span){sample, strchr(sample, '\0')});
    return &stencils[layout];
}

void layout_write(enum layout layout, const struct board *boards, size_t count, struct buffer *text)
{
    const struct stencil *stencil = stencil_of(layout);
    stencil->kernel->write(stencil, boards, count, buffer_reserve(text, count * stencil->size));
    text->size += count * stencil->size;
}

struct board_line board_line(const struct board *board)
{
    const struct stencil *stencil = stencil_of(LAYOUT_LINE);
    struct board_line line;
    stencil->kernel->write(stencil, board, 1, line.text);
    line.text[CELLS] = '\0';
    return line;
}
