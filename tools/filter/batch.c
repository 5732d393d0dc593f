#include "tools/filter/filter.h"
#include "tools/filter/task.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* An output of this size is written out before it grows further. */
enum { FLUSH_SIZE = 2 << 20 };

/* How many failed records come before board i. */
static size_t failures_before(const struct records *records, size_t i)
{
    size_t low = 0, high = records->failures;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (records->failure[middle].boards_before <= i)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint64_t batch_position(const struct batch *batch, size_t i)
{
    const struct task *task = (const struct task *)batch;
    return task->position + i + failures_before(&task->reader.records, i);
}

static struct place place_of(const struct task *task, int64_t line)
{
    return (struct place){task->reader.piece.file,
                          (uint64_t)(task->reader.records.line_base + line)};
}

struct place batch_place(const struct batch *batch, size_t i)
{
    const struct task *task = (const struct task *)batch;
    return place_of(task, task->reader.records.origin[i].line);
}

void *batch_scratch(struct batch *batch, size_t count, size_t size)
{
    struct task *task = (struct task *)batch;
    if (task->scratches == MAX_SCRATCHES)
        die("a batch has only %d scratch areas", MAX_SCRATCHES);
    struct buffer *scratch = &task->scratch[task->scratches++];
    if (!scratch->bytes || scratch->capacity < count * size) {
        size_t roomy = count + count / 8;
        free(scratch->bytes);
        *scratch = (struct buffer){allocate(roomy, size), .capacity = roomy * size};
    }
    return scratch->bytes;
}

/* The index of the board before which the next failed record belongs. */
static size_t next_failure(const struct task *task)
{
    const struct records *records = &task->reader.records;
    bool is_left = task->failures_done < records->failures;
    return is_left ? records->failure[task->failures_done].boards_before : SIZE_MAX;
}

static void put_next_failure(struct task *task)
{
    const struct failure *failure = &task->reader.records.failure[task->failures_done++];
    raise_status(failure->is_new ? STATUS_TROUBLE : STATUS_FAILED);
    if (failure->is_new)
        output_complain(task->output, place_of(task, failure->line),
                        failure_cause(&task->reader.records, failure));
    if (!task->omit_failed)
        buffer_printf(&task->output->text, "%s\n", failure_line(&task->reader.records, failure));
}

/* Brings the output up to board i, and returns where its answer goes. */
static struct buffer *text_for(struct task *task, size_t i)
{
    while (next_failure(task) <= i)
        put_next_failure(task);
    if (task->output->text.size >= FLUSH_SIZE)
        output_flush(task->output);
    return &task->output->text;
}

void batch_put(struct batch *batch, size_t i, const struct board *board)
{
    struct task *task = (struct task *)batch;
    layout_write(task->layout, board, 1, text_for(task, i));
}

void batch_put_run(struct batch *batch, size_t i, const struct board *boards, size_t count)
{
    struct task *task = (struct task *)batch;
    for (size_t done = 0, step; done < count; done += step) {
        struct buffer *text = text_for(task, i + done);
        step = next_failure(task) - (i + done);
        step = step < count - done ? step : count - done;
        layout_write(task->layout, boards + done, step, text);
    }
}

void batch_put_pair(struct batch *batch, size_t i, const struct board *puzzle,
                    const struct board *solution)
{
    struct buffer *text = text_for((struct task *)batch, i);
    layout_write(LAYOUT_LINE, puzzle, 1, text);
    text->bytes[text->size - 1] = ',';
    layout_write(LAYOUT_LINE, solution, 1, text);
}

void batch_copy(struct batch *batch, size_t i)
{
    struct task *task = (struct task *)batch;
    const struct origin *origin = &task->reader.records.origin[i];
    if (option_layout != LAYOUT_UNKNOWN || origin->length == 0) {
        batch_put(batch, i, &batch->board[i]);
        return;
    }
    struct buffer *text = text_for(task, i);
    buffer_append(text, task->reader.piece.text.bytes + origin->start, origin->length + 1);
    text->bytes[text->size - 1] = '\n';
}

void batch_write(struct batch *batch, size_t i, const void *bytes, size_t size)
{
    buffer_append(text_for((struct task *)batch, i), bytes, size);
}

void batch_printf(struct batch *batch, size_t i, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    buffer_vprintf(text_for((struct task *)batch, i), format, values);
    va_end(values);
}

void batch_fail(struct batch *batch, size_t i, const char *format, ...)
{
    struct task *task = (struct task *)batch;
    struct buffer *text = text_for(task, i);
    va_list values;
    va_start(values, format);
    task->cause.size = 0;
    buffer_vprintf(&task->cause, format, values);
    va_end(values);

    raise_status(STATUS_FAILED);
    output_complain(task->output, batch_place(batch, i), task->cause.bytes);
    if (!task->omit_failed)
        buffer_printf(text, "#! %s: %s\n", task->cause.bytes, board_line(&batch->board[i]).text);
}

static void hand_in_tally(struct task *task)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (!task->tally)
        return;
    pthread_mutex_lock(&lock);
    uint64_t count = task->tally->count + task->tally_share.count;
    if (task->tally->count == 0 || task->tally_share.first_position < task->tally->first_position)
        *task->tally = task->tally_share;
    task->tally->count = count;
    pthread_mutex_unlock(&lock);
    task->tally = NULL;
}

void batch_tally(struct batch *batch, size_t i, struct tally *tally)
{
    struct task *task = (struct task *)batch;
    if (task->tally != tally) {
        hand_in_tally(task);
        task->tally = tally;
        task->tally_share = (struct tally){0, batch_place(batch, i), batch_position(batch, i)};
    }
    task->tally_share.count++;
}

void batch_await_turn(struct batch *batch)
{
    output_flush(((struct task *)batch)->output);
}

void task_run(struct task *task, const struct job *job)
{
    task->batch = (struct batch){task->reader.records.board, task->reader.records.count};
    task->omit_failed = job->omit_failed;
    task->failures_done = task->scratches = 0;
    if (task->batch.count)
        job->work(&task->batch);
    text_for(task, task->reader.records.count);
    hand_in_tally(task);
}

void task_free(struct task *task)
{
    reader_free(&task->reader);
    free(task->cause.bytes);
    for (int i = 0; i < MAX_SCRATCHES; i++)
        free(task->scratch[i].bytes);
}
