/* stream.c: the chunks of a filter's input, or of a generator's output. A chunk of input is
 *
 *     claimed   one at a time   as the next piece of text
 *     parsed    in parallel     as if the piece began between boards, as it nearly always does
 *     numbered  in order        if it did not, parsed again; its lines and records get numbers
 *
 * and then worked on and written as queue.h describes. A worker that waits for input holds no
 * output, so everything read so far gets written meanwhile. */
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

/* A generator's chunks are blank boards, which its work function fills. */

static uint64_t boards_made, boards_wanted;

static bool claim_boards(struct chunk *chunk, size_t boards)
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

static void describe_boards(struct chunk *chunk)
{
    chunk->layout = option_layout == LAYOUT_UNKNOWN ? LAYOUT_GRID : option_layout;
    chunk->share = (double)chunk->reader.records.count / total;
}

void stream_generate(const struct job *job, uint64_t count)
{
    boards_wanted = count;
    total = (double)count;
    if (count)
        run(job, &(struct stages){claim_boards, describe_boards, batch_run});
}

/* A filter. */

static const struct read_state file_start;
static struct input input;
static atomic_size_t bytes_per_record = CELLS + 1;

/* Chunks take turns, in input order. The thread whose chunk has the turn owns the members below
 * `turn`. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t turn_passed;
    _Atomic uint64_t turn;
    struct read_state end;                 /* of the piece before */
    uint64_t records, records_before_file; /* good or failed */
    bool file_has_text;
    enum layout layout;
} sequence = {.lock = PTHREAD_MUTEX_INITIALIZER, .turn_passed = PTHREAD_COND_INITIALIZER};

static bool claim_piece(struct chunk *chunk, size_t boards)
{
    size_t size = boards * bytes_per_record;
    input_next(&input, size > SMALLEST_PIECE ? size : SMALLEST_PIECE, &chunk->reader.piece);
    return input.files[0] != NULL;
}

static void end_file(struct chunk *chunk)
{
    bool lacks_boards = sequence.file_has_text && sequence.records == sequence.records_before_file;
    const struct piece *piece = &chunk->reader.piece;
    if (describe_bad_file(&chunk->notice, piece->file, piece->error, lacks_boards))
        raise_status(STATUS_TROUBLE);
    sequence.end = file_start;
    sequence.records_before_file = sequence.records;
    sequence.file_has_text = false;
}

static void add_to_sequence(struct chunk *chunk)
{
    const struct records *records = &chunk->reader.records;
    sequence.end = chunk->reader.position;
    if (sequence.layout == LAYOUT_UNKNOWN && records->count)
        sequence.layout = records->first_layout;
    chunk->layout = sequence.layout;
    chunk->position = sequence.records;
    sequence.records += records->count + records->failures;
    sequence.file_has_text |= records->has_text;
    if (chunk->reader.piece.is_last)
        end_file(chunk);
}

static void parse_piece(struct chunk *chunk)
{
    struct reader *reader = &chunk->reader;
    size_t bytes = reader->piece.text.size;
    bool is_early = sequence.turn != chunk->number;
    if (is_early)
        reader_read(reader, &file_start);

    pthread_mutex_lock(&sequence.lock);
    while (sequence.turn != chunk->number)
        pthread_cond_wait(&sequence.turn_passed, &sequence.lock);
    pthread_mutex_unlock(&sequence.lock);

    if (is_early)
        reader_settle(reader, &sequence.end);
    else
        reader_read(reader, &sequence.end);
    add_to_sequence(chunk);

    pthread_mutex_lock(&sequence.lock);
    sequence.turn++;
    pthread_cond_broadcast(&sequence.turn_passed);
    pthread_mutex_unlock(&sequence.lock);

    chunk->share = total > 0 ? (double)bytes / total : 0;
    size_t records = reader->records.count + reader->records.failures;
    if (records && bytes >= records)
        bytes_per_record = (bytes + records - 1) / records;
}

void stream_filter(const struct job *job, char **files)
{
    input = (struct input){.files = usable_operands(files)};
    sequence.turn = sequence.records = sequence.records_before_file = 0;
    total = input_total(input.files);
    sequence.layout = option_layout;
    if (input.files[0])
        run(job, &(struct stages){claim_piece, parse_piece, batch_run});
    input_free(&input);
}

void stream_side_input(void (*work)(struct batch *batch), char **files)
{
    stream_filter(&(struct job){.work = work, .omit_failed = true}, files);
    if (reset_status() == STATUS_TROUBLE)
        exit(STATUS_TROUBLE);
}
