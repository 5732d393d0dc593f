/* sink.h: gather the bytes of a file, and hand them to the caller's writer in large pieces. */
#ifndef SINK_H
#define SINK_H

#include "tools/page/page.h"

enum { SINK_SIZE = 1 << 16 };

struct sink {
    page_writer *write;
    uint64_t written;
    size_t pending;
    char bytes[SINK_SIZE];
};

struct sink *sink_open(page_writer *write);
void sink_flush(struct sink *sink);

/* Flushes and frees it. */
void sink_close(struct sink *sink);

/* How far into the file the next byte will be. */
static inline uint64_t sink_offset(const struct sink *sink)
{
    return sink->written + sink->pending;
}

static inline void sink_byte(struct sink *sink, char byte)
{
    if (sink->pending == SINK_SIZE)
        sink_flush(sink);
    sink->bytes[sink->pending++] = byte;
}

/* Like printf, with %d and %s alone. A booklet is mostly numbers, and printf is slow at them. */
PRINTF_LIKE(2) void sink_put(struct sink *sink, const char *format, ...);

/* A number in base 10 or 16, with zeros in front to make it `width` digits, at most 20. */
void sink_padded(struct sink *sink, uint64_t number, int base, int width);

#endif
