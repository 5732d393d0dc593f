/* story.c: the notation of explanations. */
#include "tools/logic/story.h"

#include "common/program.h"
#include "tools/logic/cells.h"

#include <stdarg.h>
#include <stdlib.h>

static void add_char(struct story *story, int c)
{
    if (story->length == story->room) {
        story->room = 2 * story->room + 256;
        story->text = reallocate(story->text, story->room, 1);
    }
    story->text[story->length++] = (char)c;
}

static void add_string(struct story *story, const char *string)
{
    while (*string)
        add_char(story, *string++);
}

static void add_cell(struct story *story, int cell)
{
    add_string(story, (char[]){'r', '1' + cell / 9, 'c', '1' + cell % 9, '\0'});
}

static void add_cells(struct story *story, cells set)
{
    const char *comma = "";
    FOR_CELLS (cell, set) {
        add_string(story, comma);
        add_cell(story, cell);
        comma = ",";
    }
}

/* Bits 0 to 8 as the numbers 1 to 9. */
static void add_numbers(struct story *story, unsigned mask)
{
    FOR_BITS (bit, mask) {
        add_char(story, '1' + bit);
        if (mask >> bit > 1)
            add_char(story, ',');
    }
}

static void add_digits(struct story *story, unsigned digits)
{
    add_string(story, several(digits) ? "{" : "");
    add_numbers(story, digits);
    add_string(story, several(digits) ? "}" : "");
}

/* The houses are all of one kind. */
static void add_houses(struct story *story, uint32_t houses)
{
    static const char *const names[][2] = {
        {"box ", "boxes "}, {"column ", "columns "}, {"row ", "rows "}};
    int kind = lowest(houses) / 9;
    add_string(story, names[kind][several(houses)]);
    add_numbers(story, houses >> 9 * kind);
}

void story_add(struct story *story, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (const char *p = format; *p; p++) {
        switch (*p == '%' ? *++p : '\0') {
        case 'c':
            add_cell(story, va_arg(values, int));
            break;
        case 'C':
            add_cells(story, va_arg(values, cells));
            break;
        case 'd':
            add_digits(story, va_arg(values, unsigned));
            break;
        case 'h':
            add_houses(story, va_arg(values, unsigned));
            break;
        case 'n':
            add_char(story, '0' + va_arg(values, int));
            break;
        case 's':
            add_string(story, va_arg(values, const char *));
            break;
        default:
            add_char(story, *p);
        }
    }
    va_end(values);
}

void story_start_effect(struct story *story)
{
    add_string(story, story->has_effect ? " " : " => ");
    story->has_effect = true;
}

void story_end_step(struct story *story, struct rating step)
{
    add_char(story, '\0');
    story->hear(story->context, step, story->text);
    story->length = 0;
    story->has_effect = false;
}

void story_free(struct story *story)
{
    free(story->text);
}
