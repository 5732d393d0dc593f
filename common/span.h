/* span.h: part of a text, and kinds of byte, whatever the locale. */
#ifndef SPAN_H
#define SPAN_H

#include <stdbool.h>
#include <string.h>

struct span {
    const char *start, *end;
};

static inline size_t span_size(struct span span)
{
    return (size_t)(span.end - span.start);
}

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool is_usual_cell(char byte)
{
    return is_digit(byte) || byte == '.';
}

static inline bool is_letter(char byte)
{
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

static inline bool is_ascii(char byte)
{
    return !(byte & 0x80);
}

/* Unrolled over a literal set, this becomes a few comparisons. */
static inline bool is_one_of(char byte, const char *set)
{
    bool found = false;
#pragma GCC unroll 16
    for (size_t i = 0; i < strlen(set); i++)
        found |= set[i] == byte;
    return found;
}

#endif
