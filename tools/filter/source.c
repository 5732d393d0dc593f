#include "tools/filter/filter.h"

#include "common/reader.h"
#include "tools/filter/input.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_SIZE = 1 << 16 };

struct source {
    struct reader reader;
    char *files[2];
    struct input input;
    size_t boards_taken, failures_taken;
};

static bool refill(struct source *source)
{
    if (!input_next(&source->input, PIECE_SIZE, &source->reader.piece))
        return false;
    if (source->reader.piece.error)
        die("%s: %s", source->reader.piece.file, strerror(source->reader.piece.error));
    reader_read(&source->reader, &source->reader.position);
    source->boards_taken = source->failures_taken = 0;
    return true;
}

struct source *source_open(char *file)
{
    struct source *source = allocate(1, sizeof *source);
    source->files[0] = file;
    source->input.files = source->files;
    refill(source);
    return source;
}

bool source_next(struct source *source, struct source_entry *entry)
{
    const struct records *records = &source->reader.records;
    while (source->boards_taken == records->count && source->failures_taken == records->failures)
        if (!refill(source))
            return false;

    int64_t line;
    if (source->failures_taken < records->failures &&
        records->failure[source->failures_taken].boards_before == source->boards_taken) {
        const struct failure *failure = &records->failure[source->failures_taken++];
        *entry = (struct source_entry){.fault = failure_cause(records, failure)};
        line = failure->line;
    } else {
        *entry = (struct source_entry){.board = &records->board[source->boards_taken]};
        line = records->origin[source->boards_taken++].line;
    }
    entry->place = (struct place){source->reader.piece.file, (uint64_t)(records->line_base + line)};
    return true;
}

void source_close(struct source *source)
{
    input_free(&source->input);
    reader_free(&source->reader);
    free(source);
}
