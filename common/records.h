/* records.h: the boards, good and failed, that a piece of text holds. */
#ifndef RECORDS_H
#define RECORDS_H

#include "common/layout.h"

#include <stdbool.h>

/* Lines are counted from records.line_base. A board of rows may start in an earlier piece. */
struct origin {
    int64_t line;
    uint32_t start, length; /* of the line, if it holds this board and no other; else length is 0 */
};

/* Kept small, as a piece may hold one for every three bytes. */
struct failure {
    int64_t line;
    uint32_t boards_before;
    unsigned text : 31;  /* where its `#!` line starts in failure_text; a NUL ends it */
    unsigned is_new : 1; /* unreadable text, not the `#!` line of an earlier tool */
};

/* Starts as all zeros. */
struct records {
    struct board *board;
    struct origin *origin;
    size_t count, capacity;
    struct failure *failure;
    size_t failures, failure_capacity;
    struct buffer failure_text;
    int64_t line_base;
    enum layout first_layout, last_layout; /* those nearest to two of the boards' */
    bool has_text;                         /* besides white space */
};

void records_clear(struct records *records);
void records_free(struct records *records);

/* Makes room for `count` more boards. */
void records_reserve(struct records *records, size_t count);

/* Counts in the boards that stand, with their origins, just past records->count. */
static inline void records_accept(struct records *records, size_t count, enum layout layout)
{
    if (records->count == 0)
        records->first_layout = layout;
    records->last_layout = layout;
    records->count += count;
}

void records_add(struct records *records, const void *cells, struct origin origin,
                 enum layout layout);

/* Adds unreadable text, with the cause. */
PRINTF_LIKE(3) void records_refuse(struct records *records, int64_t line, const char *format, ...);

/* Adds the `#!` line of an earlier tool. */
void records_pass_on(struct records *records, int64_t line, const char *text, size_t length);

const char *failure_line(const struct records *records, const struct failure *failure);
const char *failure_cause(const struct records *records, const struct failure *failure);

#endif
