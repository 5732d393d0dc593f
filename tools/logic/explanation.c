/* explanation.c: recording a step, and the notation of its words. */
#include "tools/logic/explanation.h"

#include <stdarg.h>
#include <stdlib.h>

/* No conversion but %s writes more than all 81 cells with their commas. */
enum { LONGEST_CONVERSION = CELLS * sizeof "r1c1, " };

/* What goes before an item of a list, given how many items are left with it. */
static char *put_joint(char *end, bool first, int left, const char *last_joint)
{
    return first ? end : stpcpy(end, left == 1 ? last_joint : ", ");
}

static char *put_cell(char *end, int cell)
{
    memcpy(end, (char[]){'r', '1' + cell / 9, 'c', '1' + cell % 9}, 4);
    return end + 4;
}

static char *put_cells(char *start, cells set, const char *last_joint)
{
    char *end = start;
    int left = count_cells(set);
    FOR_CELLS (cell, set)
        end = put_cell(put_joint(end, end == start, left--, last_joint), cell);
    return end;
}

/* Bits 0 to 8 as the numbers 1 to 9. */
static char *put_numbers(char *start, unsigned mask, const char *last_joint)
{
    char *end = start;
    FOR_BITS (bit, mask) {
        end = put_joint(end, end == start, size_of(mask >> bit), last_joint);
        *end++ = (char)('1' + bit);
    }
    return end;
}

static char *put_marks(char *end, unsigned digits)
{
    char before = '{';
    FOR_BITS (digit, digits) {
        *end++ = before;
        *end++ = (char)('1' + digit);
        before = ',';
    }
    *end++ = '}';
    return end;
}

static char *put_houses(char *start, uint32_t houses)
{
    static const struct {
        int first;
        const char *name[2];
    } kinds[] = {
        {FIRST_BOX, {"box ", "boxes "}},
        {FIRST_ROW, {"row ", "rows "}},
        {FIRST_COLUMN, {"column ", "columns "}},
    };
    char *end = start;
    for (int kind = 0; kind < HOUSE_KINDS; kind++) {
        unsigned numbers = houses >> kinds[kind].first & ALL_NINE;
        if (!numbers)
            continue;
        end = stpcpy(put_joint(end, end == start, 1, " and "), kinds[kind].name[several(numbers)]);
        end = put_numbers(end, numbers, " and ");
    }
    return end;
}

static char *put_conversion(char *end, char letter, va_list *values)
{
    const char *last_joint = letter == 'O' || letter == 'o' ? " or " : " and ";
    switch (letter) {
    case 'c':
        return put_cell(end, va_arg(*values, int));
    case 'C':
    case 'O':
        return put_cells(end, va_arg(*values, cells), last_joint);
    case 'm':
        return put_marks(end, va_arg(*values, unsigned));
    case 'h':
        return put_houses(end, va_arg(*values, unsigned));
    default:
        return put_numbers(end, va_arg(*values, unsigned), last_joint);
    }
}

void write_words(struct buffer *text, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (const char *percent; (percent = strchr(format, '%')); format = percent + 2) {
        buffer_append(text, format, (size_t)(percent - format));
        if (percent[1] == 's') {
            const char *string = va_arg(values, const char *);
            buffer_append(text, string, strlen(string));
        } else {
            char *start = buffer_reserve(text, LONGEST_CONVERSION);
            text->size += (size_t)(put_conversion(start, percent[1], &values) - start);
        }
    }
    buffer_append(text, format, strlen(format));
    va_end(values);
}

void explanation_rely(struct explanation *explanation, cells where, unsigned digits)
{
    FOR_CELLS (cell, where)
        explanation->step.relied_on[cell] |= digits;
    explanation->relies = true;
}

void tell_places(struct explanation *explanation, unsigned digits, uint32_t houses, cells places)
{
    write_words(&explanation->reason,
                several_cells(places) ? "the only places for %d in %h are %C"
                                      : "the only place for %d in %h is %C",
                digits, houses, places);
    explanation_rely(explanation, cells_in(houses), digits);
}

void tell_marks(struct explanation *explanation, const uint16_t digits[CELLS], cells where)
{
    int left = count_cells(where);
    FOR_CELLS (cell, where) {
        left--;
        write_words(&explanation->reason, "%c %m%s", cell, digits[cell],
                    (const char *[]){"", " and ", ", "}[left < 2 ? left : 2]);
    }
    explanation_rely(explanation, where, ALL_NINE);
}

void tell_common_peers(struct explanation *explanation, cells holders, unsigned digit)
{
    write_words(&explanation->reason, "no cell that sees %s can be %d",
                count_cells(holders) == 2 ? "both" : "them all", digit);
}

const char *number_word(int number)
{
    static const char *const words[] = {"no",   "one", "two",   "three", "four",
                                        "five", "six", "seven", "eight", "nine"};
    return words[number];
}

void explanation_place(struct explanation *explanation, int cell, int digit)
{
    explanation->effect[explanation->step.effects++] = (struct candidate){cell, digit + 1};
    explanation->step.places = true;
}

void explanation_remove(struct explanation *explanation, cells from, int digit)
{
    FOR_CELLS (cell, from)
        explanation->effect[explanation->step.effects++] = (struct candidate){cell, digit + 1};
}

bool explanation_end_step(struct explanation *explanation, struct rating rating)
{
    if (!explanation->relies)
        explanation_rely(explanation, ALL_CELLS, ALL_NINE);
    buffer_append(&explanation->reason, "", 1);
    explanation->step.rating = &rating;
    explanation->step.reason = explanation->reason.bytes;
    explanation->step.effect = explanation->effect;
    bool more = explanation->hear(explanation->context, &explanation->step);

    explanation->step = (struct logic_step){0};
    explanation->reason.size = 0;
    explanation->relies = false;
    return more;
}

void explanation_free(struct explanation *explanation)
{
    free(explanation->reason.bytes);
}
