/* buffer.h: bytes that grow. A buffer starts as all zeros. */
#ifndef BUFFER_H
#define BUFFER_H

#include "common/program.h"

#include <stdarg.h>

/* Vector code may touch this many bytes past the end of a text. Every buffer has them to spare. */
enum { TEXT_SLACK = 128 };

struct buffer {
    char *bytes;
    size_t size, capacity;
};

/* Makes room for `size` more bytes and returns where they go. The caller adds to buffer->size. */
char *buffer_reserve(struct buffer *buffer, size_t size);

void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
PRINTF_LIKE(2) void buffer_printf(struct buffer *buffer, const char *format, ...);
VPRINTF_LIKE(2) void buffer_vprintf(struct buffer *buffer, const char *format, va_list values);

#endif
