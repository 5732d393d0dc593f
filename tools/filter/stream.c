/* stream.c: the chunks of a filter's input, or of a generator's output. A chunk of input is
 *
 *     claimed   one at a time   as the next piece of text
 *     parsed    in parallel     as if the piece began between boards, as it nearly always does
 *     settled   in order        if it did not, parsed again; its lines and records are numbered
 *
 * and then answered and written as queue.h tells. A worker that waits for input holds no answers,
 * so all that is owed gets written. */
#include "tools/filter/batch.h"
#include "tools/filter/input.h"
#include "tools/filter/operands.h"
#include "tools/filter/progress.h"
#include "tools/filter/system.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { SMALLEST_PIECE = 1 << 14 };

static double total; /* bytes to read or boards to make; 0 if not known */

static void run(const struct job *job, const struct stages *stages)
{
    widen_pipe(STDOUT_FILENO);
    progress_start();
    queue_run(job, stages);
    show_in_passing("");
    end_complaints();
}

/* A generator. */

static uint64_t boards_made, boards_wanted;

static bool claim_room(struct chunk *chunk, size_t boards)
{
    uint64_t left = boards_wanted - boards_made;
    size_t count = left < boards ? (size_t)left : boards;
    records_clear(&chunk->reader.records);
    records_reserve(&chunk->reader.records, count);
    chunk->reader.records.count = count;
    chunk->position = boards_made;
    boards_made += count;
    return count < left;
}

static void describe_room(struct chunk *chunk)
{
    chunk->layout = option_layout == LAYOUT_UNKNOWN ? LAYOUT_GRID : option_layout;
    chunk->share = (double)chunk->reader.records.count / total;
}

void stream_generate(const struct job *job, uint64_t count)
{
    boards_wanted = count;
    total = (double)count;
    if (count)
        run(job, &(struct stages){claim_room, describe_room, batch_answer});
}

/* A filter. */

static const struct read_state file_start;
static struct input input;
static atomic_size_t bytes_per_record = CELLS + 1;

/* Whoever has the turn owns the members below it. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t turn_passed;
    _Atomic uint64_t turn;
    struct read_state end;                   /* of the piece before */
    uint64_t records, records_before_file; /* good or failed */
    bool file_has_text;
    enum layout layout;
} settled = {.lock = PTHREAD_MUTEX_INITIALIZER, .turn_passed = PTHREAD_COND_INITIALIZER};

static bool claim_piece(struct chunk *chunk, size_t boards)
{
    size_t size = boards * bytes_per_record;
    input_next(&input, size > SMALLEST_PIECE ? size : SMALLEST_PIECE, &chunk->reader.piece);
    return input.files[0] != NULL;
}

static void end_file(struct chunk *chunk)
{
    bool lacks_boards = settled.file_has_text && settled.records == settled.records_before_file;
    const struct piece *piece = &chunk->reader.piece;
    if (describe_bad_file(&chunk->notice, piece->file, piece->error, lacks_boards))
        raise_status(STATUS_TROUBLE);
    settled.end = file_start;
    settled.records_before_file = settled.records;
    settled.file_has_text = false;
}

static void settle(struct chunk *chunk)
{
    const struct records *records = &chunk->reader.records;
    settled.end = chunk->reader.position;
    if (settled.layout == LAYOUT_UNKNOWN && records->count)
        settled.layout = records->first_layout;
    chunk->layout = settled.layout;
    chunk->position = settled.records;
    settled.records += records->count + records->failures;
    settled.file_has_text |= records->has_text;
    if (chunk->reader.piece.is_last)
        end_file(chunk);
}

static void parse_piece(struct chunk *chunk)
{
    struct reader *reader = &chunk->reader;
    size_t bytes = reader->piece.text.size;
    bool is_early = settled.turn != chunk->number;
    if (is_early)
        reader_read(reader, &file_start);

    pthread_mutex_lock(&settled.lock);
    while (settled.turn != chunk->number)
        pthread_cond_wait(&settled.turn_passed, &settled.lock);
    pthread_mutex_unlock(&settled.lock);

    if (is_early)
        reader_settle(reader, &settled.end);
    else
        reader_read(reader, &settled.end);
    settle(chunk);

    pthread_mutex_lock(&settled.lock);
    settled.turn++;
    pthread_cond_broadcast(&settled.turn_passed);
    pthread_mutex_unlock(&settled.lock);

    chunk->share = total > 0 ? (double)bytes / total : 0;
    size_t records = reader->records.count + reader->records.failures;
    if (records && bytes >= records)
        bytes_per_record = (bytes + records - 1) / records;
}

uint64_t stream_filter(const struct job *job, char **files)
{
    input = (struct input){.files = usable_operands(files)};
    settled.turn = settled.records = settled.records_before_file = 0;
    total = input_total(input.files);
    settled.layout = option_layout;
    if (input.files[0])
        run(job, &(struct stages){claim_piece, parse_piece, batch_answer});
    input_free(&input);
    return settled.records;
}

void stream_side_input(void (*work)(struct batch *batch), char **files)
{
    stream_filter(&(struct job){.work = work, .omit_failed = true}, files);
    if (reset_status() == STATUS_TROUBLE)
        exit(STATUS_TROUBLE);
}
