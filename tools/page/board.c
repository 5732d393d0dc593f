/* board.c: the drawing of a board. */
#include "tools/page/canvas.h"

/* One line across and one down, `at` cells from the corner. */
static void rule(const struct canvas *canvas, struct pen pen, int x, int y, int cell, int at)
{
    canvas->line(pen, x, y + at * cell, x + 9 * cell, y + at * cell);
    canvas->line(pen, x + at * cell, y, x + at * cell, y + 9 * cell);
}

static void draw_digits(const struct canvas *canvas, enum face face, int x, int y, int cell,
                        const struct board *digits)
{
    struct type type = {face, cell * 64 / 100, BLACK, ALIGN_CENTRE};
    int baseline = (cell + type.size * FONT_DIGIT_HEIGHT / FONT_EM) / 2;
    for (int c = 0; c < CELLS; c++) {
        char digit = (char)('0' + digits->cell[c]);
        if (digits->cell[c])
            canvas->text(type, x + c % 9 * cell + cell / 2, y + c / 9 * cell + baseline, &digit, 1);
    }
}

void draw_board(const struct canvas *canvas, int x, int y, int side, const struct board *board,
                const struct board *solution)
{
    /* Lines thicken more slowly than the board grows, and even the thinnest survives printing. */
    struct pen thin = {3 + side / 1000, DARK_GREY}, heavy = {9 + side / 200, BLACK};
    int cell = (side - heavy.width) / 9, inset = (side - 9 * cell) / 2;
    x += inset;
    y += inset;

    for (int c = 0; c < CELLS; c++)
        if (solution && board->cell[c])
            canvas->square(LIGHT_GREY, x + c % 9 * cell, y + c / 9 * cell, cell);
    for (int at = 1; at < 9; at++)
        if (at % 3)
            rule(canvas, thin, x, y, cell, at);
    for (int at = 0; at <= 9; at += 3)
        rule(canvas, heavy, x, y, cell, at);

    draw_digits(canvas, solution ? FACE_BOLD : FACE_REGULAR, x, y, cell, board);
    if (solution) {
        struct board found = {0};
        for (int c = 0; c < CELLS; c++)
            found.cell[c] = board->cell[c] ? 0 : solution->cell[c];
        draw_digits(canvas, FACE_REGULAR, x, y, cell, &found);
    }
}
