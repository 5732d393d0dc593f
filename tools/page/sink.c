/* sink.c: buffered output, with quick formatting of numbers. */
#include "tools/page/sink.h"

#include <stdarg.h>
#include <stdlib.h>

struct sink *sink_open(page_writer *write)
{
    struct sink *sink = allocate(1, sizeof *sink);
    sink->write = write;
    return sink;
}

void sink_flush(struct sink *sink)
{
    sink->write(sink->bytes, sink->pending);
    sink->written += sink->pending;
    sink->pending = 0;
}

void sink_close(struct sink *sink)
{
    sink_flush(sink);
    free(sink);
}

static inline void put_digits(struct sink *sink, uint64_t number, int base, int width)
{
    char digits[20];
    int count = 0;
    for (; number || count < width; number /= base)
        digits[count++] = "0123456789abcdef"[number % base];
    while (count)
        sink_byte(sink, digits[--count]);
}

void sink_padded(struct sink *sink, uint64_t number, int base, int width)
{
    put_digits(sink, number, base, width);
}

void sink_put(struct sink *sink, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%') {
            sink_byte(sink, *format);
        } else if (*++format == 'd') {
            int number = va_arg(values, int);
            if (number < 0)
                sink_byte(sink, '-');
            put_digits(sink, (unsigned)abs(number), 10, 1);
        } else {
            for (const char *text = va_arg(values, const char *); *text; text++)
                sink_byte(sink, *text);
        }
    }
    va_end(values);
}
