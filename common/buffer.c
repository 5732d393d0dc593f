#include "common/buffer.h"

#include <stdio.h>
#include <string.h>

char *buffer_reserve(struct buffer *buffer, size_t size)
{
    size_t needed = buffer->size + size + TEXT_SLACK;
    if (needed > buffer->capacity) {
        buffer->capacity = needed + needed / 2;
        buffer->bytes = reallocate(buffer->bytes, buffer->capacity, 1);
    }
    return buffer->bytes + buffer->size;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    char *end = buffer_reserve(buffer, size);
    if (size)
        memcpy(end, bytes, size);
    buffer->size += size;
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list values)
{
    va_list again;
    va_copy(again, values);
    int length = vsnprintf(buffer_reserve(buffer, 0), TEXT_SLACK, format, values);
    if (length < 0)
        die("out of memory");
    char *end = buffer_reserve(buffer, (size_t)length);
    if (length >= TEXT_SLACK)
        vsnprintf(end, (size_t)length + 1, format, again);
    buffer->size += (size_t)length;
    va_end(again);
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    buffer_vprintf(buffer, format, values);
    va_end(values);
}
