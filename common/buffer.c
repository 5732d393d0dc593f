#include "common/buffer.h"

#include <stdio.h>
#include <stdlib.h>

enum { VECTOR_ALIGNMENT = 64 };

void (*out_of_memory)(void) = abort;

static void *checked(void *memory)
{
    if (!memory)
        out_of_memory();
    return memory;
}

void *allocate(size_t count, size_t size)
{
    void *memory = NULL;
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) ||
        posix_memalign(&memory, VECTOR_ALIGNMENT, bytes ? bytes : 1) != 0)
        memory = NULL;
    return memset(checked(memory), 0, bytes);
}

void *reallocate(void *memory, size_t count, size_t size)
{
    size_t bytes;
    bool fits = !__builtin_mul_overflow(count, size, &bytes);
    return checked(fits ? realloc(memory, bytes ? bytes : 1) : NULL);
}

void mask_controls(char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        /* In UTF-8, the controls U+0080 to U+009F are C2 80 to C2 9F. */
        if (byte == 0xc2 && i + 1 < size && (text[i + 1] & 0xe0) == 0x80)
            text[i] = text[i + 1] = '?';
        else if (byte < ' ' || byte == 0x7f)
            text[i] = '?';
    }
}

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
        out_of_memory();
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
