/* span.h: part of a text, and kinds of byte, whatever the locale. */
#ifndef SPAN_H
#define SPAN_H

#include <stdbool.h>
#include <stddef.h>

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

static inline bool is_one_of(char byte, const char *set)
{
    while (*set && *set != byte)
        set++;
    return *set;
}

#endif
