/* explanation.c: the notation of explanations. */
#include "tools/logic/explanation.h"

#include "common/buffer.h"
#include "tools/base/cells.h"

#include <stdarg.h>
#include <stdlib.h>

static void add_char(struct explanation *explanation, int c)
{
    if (explanation->length == explanation->room) {
        explanation->room = 2 * explanation->room + 256;
        explanation->text = reallocate(explanation->text, explanation->room, 1);
    }
    explanation->text[explanation->length++] = (char)c;
}

static void add_string(struct explanation *explanation, const char *string)
{
    while (*string)
        add_char(explanation, *string++);
}

static void add_cell(struct explanation *explanation, int cell)
{
    add_string(explanation, (char[]){'r', '1' + cell / 9, 'c', '1' + cell % 9, '\0'});
}

static void add_cells(struct explanation *explanation, cells set)
{
    const char *comma = "";
    FOR_CELLS (cell, set) {
        add_string(explanation, comma);
        add_cell(explanation, cell);
        comma = ",";
    }
}

/* Bits 0 to 8 as the numbers 1 to 9. */
static void add_numbers(struct explanation *explanation, unsigned mask)
{
    FOR_BITS (bit, mask) {
        add_char(explanation, '1' + bit);
        if (mask >> bit > 1)
            add_char(explanation, ',');
    }
}

static void add_digits(struct explanation *explanation, unsigned digits)
{
    add_string(explanation, several(digits) ? "{" : "");
    add_numbers(explanation, digits);
    add_string(explanation, several(digits) ? "}" : "");
}

/* The houses are all of one kind. */
static void add_houses(struct explanation *explanation, uint32_t houses)
{
    static const char *const names[][2] = {
        {"box ", "boxes "}, {"column ", "columns "}, {"row ", "rows "}};
    int kind = lowest(houses) / 9;
    add_string(explanation, names[kind][several(houses)]);
    add_numbers(explanation, houses >> 9 * kind);
}

void explanation_add(struct explanation *explanation, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (const char *p = format; *p; p++) {
        switch (*p == '%' ? *++p : '\0') {
        case 'c':
            add_cell(explanation, va_arg(values, int));
            break;
        case 'C':
            add_cells(explanation, va_arg(values, cells));
            break;
        case 'd':
            add_digits(explanation, va_arg(values, unsigned));
            break;
        case 'h':
            add_houses(explanation, va_arg(values, unsigned));
            break;
        case 'n':
            add_char(explanation, '0' + va_arg(values, int));
            break;
        case 's':
            add_string(explanation, va_arg(values, const char *));
            break;
        default:
            add_char(explanation, *p);
        }
    }
    va_end(values);
}

void explanation_start_effect(struct explanation *explanation)
{
    add_string(explanation, explanation->has_effect ? " " : " => ");
    explanation->has_effect = true;
}

void explanation_end_step(struct explanation *explanation, struct rating step)
{
    add_char(explanation, '\0');
    explanation->hear(explanation->context, step, explanation->text);
    explanation->length = 0;
    explanation->has_effect = false;
}

void explanation_free(struct explanation *explanation)
{
    free(explanation->text);
}
