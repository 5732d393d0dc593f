/* A libFuzzer target for the reader. Besides what the sanitizers catch, it checks that a text
 * gives the same records however it is cut and whichever kernel reads it. Read a line at a time,
 * a text never reaches the stencil, so the quick way is also compared with the rules. */
#include "common/reader.h"
#include "common/kernel.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
    if (!condition)
        abort();
}

/* Appends a line for each record, with all that a tool can learn of it. */
static void describe(const struct reader *reader, struct buffer *out)
{
    const struct records *records = &reader->records;
    const struct failure *failure = records->failure;
    for (size_t i = 0, failures = 0; i <= records->count; i++) {
        for (; failures < records->failures && failure[failures].boards_before == i; failures++) {
            const char *line = failure_line(records, &failure[failures]);
            for (const char *at = line; *at; at++)
                require((uint8_t)*at >= ' ' && *at != 0x7f);
            buffer_printf(out, "%" PRId64 " %s\n", records->line_base + failure[failures].line,
                          line);
        }
        if (i == records->count)
            break;
        struct origin origin = records->origin[i];
        for (int c = 0; c < CELLS; c++)
            require(records->board[i].cell[c] <= 9);
        buffer_printf(out, "%" PRId64 " %s ", records->line_base + origin.line,
                      board_line(&records->board[i]).text);
        if (origin.length)
            buffer_append(out, reader->piece.text.bytes + origin.start, origin.length);
        buffer_append(out, "\n", 1);
    }
}

/* Reads the text as the stream's workers do, in pieces that end at every nth CR or LF. */
static struct buffer read_in_pieces(const uint8_t *data, size_t size, size_t nth)
{
    static const struct position file_start;
    struct reader reader = {0};
    struct position before = file_start;
    struct buffer out = {0};
    enum layout layout = LAYOUT_UNKNOWN;
    for (size_t start = 0, end = 0; !reader.piece.is_last; start = end) {
        for (size_t ends = 0; end < size && ends < nth; end++)
            ends += data[end] == '\n' || data[end] == '\r';
        reader.piece.text.size = 0;
        buffer_append(&reader.piece.text, data + start, end - start);
        reader.piece.is_last = end == size;

        reader_read(&reader, &file_start);
        reader_settle(&reader, &before);
        before = reader.position;
        describe(&reader, &out);
        if (layout == LAYOUT_UNKNOWN && reader.records.count)
            layout = reader.records.first_layout;
    }
    buffer_printf(&out, "%d", layout);
    reader_free(&reader);
    return out;
}

static void use_kernel(enum kernel kernel)
{
    kernel_in_use = kernel;
    layout_prepare();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    kernel_in_use = kernel_best();
    enum kernel best = kernel_in_use;
    use_kernel(KERNEL_PORTABLE);
    struct buffer expected = read_in_pieces(data, size, 1);

    const size_t cuts[] = {SIZE_MAX, 2 + size % 37};
    use_kernel((enum kernel)(size % (best + 1)));
    for (int i = 0; i < 2; i++) {
        struct buffer found = read_in_pieces(data, size, cuts[i]);
        require(found.size == expected.size && !memcmp(found.bytes, expected.bytes, found.size));
        free(found.bytes);
    }
    free(expected.bytes);
    return 0;
}
