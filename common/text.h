/* text.h: the vector code for reading and writing. Each text needs TEXT_SLACK bytes after it. */
#ifndef TEXT_H
#define TEXT_H

#include "common/board.h"
#include "common/kernel.h"
#include "common/span.h"
#include "common/stencil.h"

struct text_kernel {
    size_t width; /* of a vector, in bytes */

    void (*write)(const struct stencil *stencil, const struct board *boards, size_t count,
                  char *text);

    /* Reads texts until one does not fit, and returns how many did. `boards` needs room for two
     * more than `count`. */
    size_t (*read)(const struct stencil *stencil, const char *text, size_t count,
                   struct board *boards);

    /* The number of bytes before the first CR, LF or NUL. */
    size_t (*line_size)(struct span text);

    /* Copies the values of the cells at the start of `text`, and returns their number. A cell is a
     * digit, a dot or `hole`. */
    size_t (*copy_cells)(struct span text, char hole, char *cells);

    /* Whether `grid` is full, breaks no rule, and has all the clues of `puzzle`. */
    bool (*is_solution)(const char *grid, const char *puzzle);
};

KERNEL_DECLARE(const struct text_kernel, text_kernel);

/* The one in use, from layout_prepare on. */
extern const struct text_kernel *text_kernel;

#endif
