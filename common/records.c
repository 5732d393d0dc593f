#include "common/records.h"

#include <stdlib.h>
#include <string.h>

void records_clear(struct records *records)
{
    records->count = records->failures = records->failure_text.size = 0;
    records->has_text = false;
}

void records_free(struct records *records)
{
    free(records->board);
    free(records->origin);
    free(records->failure);
    free(records->failure_text.bytes);
}

void records_reserve(struct records *records, size_t count)
{
    size_t needed = records->count + count;
    if (needed <= records->capacity)
        return;
    records->capacity = needed + needed / 2;
    records->board = reallocate(records->board, records->capacity, sizeof *records->board);
    records->origin = reallocate(records->origin, records->capacity, sizeof *records->origin);
}

void records_add(struct records *records, const void *cells, struct origin origin,
                 enum layout layout)
{
    records_reserve(records, 1);
    memcpy(records->board[records->count].cell, cells, CELLS);
    records->origin[records->count] = origin;
    records_accept(records, 1, layout);
}

/* Its text is whatever is added to failure_text next. */
static void add_failure(struct records *records, int64_t line, bool is_new)
{
    if (records->failures == records->failure_capacity) {
        records->failure_capacity = 2 * records->failures + 16;
        records->failure =
            reallocate(records->failure, records->failure_capacity, sizeof *records->failure);
    }
    records->failure[records->failures++] =
        (struct failure){line, records->count, records->failure_text.size, is_new};
}

void records_refuse(struct records *records, int64_t line, const char *format, ...)
{
    add_failure(records, line, true);
    buffer_append(&records->failure_text, "#! ", 3);
    va_list values;
    va_start(values, format);
    buffer_vprintf(&records->failure_text, format, values);
    va_end(values);
    buffer_append(&records->failure_text, "", 1);
}

void records_pass_on(struct records *records, int64_t line, const char *text, size_t length)
{
    struct buffer *all = &records->failure_text;
    add_failure(records, line, false);
    buffer_append(all, text, length);
    mask_controls(all->bytes + all->size - length, length);
    buffer_append(all, "", 1);
}

const char *failure_line(const struct records *records, const struct failure *failure)
{
    return records->failure_text.bytes + failure->text;
}

const char *failure_cause(const struct records *records, const struct failure *failure)
{
    const char *line = failure_line(records, failure);
    return line + strspn(line, "#! ");
}
