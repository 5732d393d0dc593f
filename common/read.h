/* read.h: text to records, by the rules in sdk(5). */
#ifndef READ_H
#define READ_H

#include "common/reader.h"
#include "common/write.h"

/* Line numbers count from 1 in each file. */
struct lines {
    int64_t first, last; /* of the record's cells: rules, titles and `_` are not part of it */
    int64_t named;       /* the one that a message should name */
};

static inline struct lines records_lines(const struct records *records, size_t i)
{
    int64_t line = records->line_base + records->origin[i].line;
    return (struct lines){line, line + (records->first_layout == LAYOUT_LINE ? 0 : 8), line};
}

/* The line that held this record and no other, without its end; or else an empty span. */
static inline struct span records_text(const struct reader *reader, size_t i)
{
    const struct origin *origin = &reader->records.origin[i];
    const char *start = reader->piece.text.bytes + (origin->length ? origin->start : 0);
    return (struct span){start, start + origin->length};
}

/* The full grid that came with board i, right or wrong, or null. */
static inline const struct board *records_claim(const struct records *records, size_t i)
{
    (void)records, (void)i;
    return NULL;
}

/* The pencil marks that board i came as, or null: bit d - 1 of a cell stands for digit d. */
static inline const uint16_t *records_marks(const struct records *records, size_t i)
{
    (void)records, (void)i;
    return NULL;
}

static inline struct lines failure_lines(const struct records *records,
                                         const struct failure *failure)
{
    int64_t line = records->line_base + failure->line;
    return (struct lines){line, line, line};
}

static inline struct span failure_text(const struct reader *reader, const struct failure *failure)
{
    (void)failure;
    return (struct span){reader->piece.text.bytes, reader->piece.text.bytes};
}

/* The number of lines in the file up to the end of the piece, once that is settled. */
static inline int64_t reader_lines(const struct reader *reader)
{
    return reader->position.line_base + reader->position.line;
}

#endif
