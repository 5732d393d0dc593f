/* buffer.h: bytes that grow. A buffer starts as all zeros. */
#ifndef BUFFER_H
#define BUFFER_H

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define VPRINTF_LIKE(format_at) __attribute__((format(printf, format_at, 0)))

/* It must not return. The default is abort. */
extern void (*out_of_memory)(void);

/* Both call out_of_memory rather than fail, and free() releases both. `allocate` gives zeroed
 * memory that is aligned for any vector; `reallocate` promises no more than realloc does. */
void *allocate(size_t count, size_t size);
void *reallocate(void *memory, size_t count, size_t size);

/* Turns each control character into '?'. */
void mask_controls(char *text, size_t size);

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
