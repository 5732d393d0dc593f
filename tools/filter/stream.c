/* Every worker, the main thread included, runs the same loop, and a batch stays with one of them:
 *
 *     claim   one at a time   take the next piece of input, and the next number
 *     parse   in parallel     as if the piece began between boards, as it nearly always does
 *     settle  in order        if it did not, parse it again; number its lines and boards
 *     work    in parallel     the tool's function, which also formats
 *     write   in order        see output.h
 *
 * A worker that waits for input holds no answers, so all that is owed gets written. */
#include "tools/filter/filter.h"

#include "common/reader.h"
#include "tools/filter/input.h"
#include "tools/filter/progress.h"
#include "tools/filter/system.h"
#include "tools/filter/task.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STACK_SIZE = 8 << 20, DEFAULT_MOST = 4096 };

/* Long enough to hide what a batch costs, short enough that the workers finish together. */
static const double batch_seconds = 0.01;

static const struct position file_start;

static struct job the_job;
static bool (*fill)(struct task *task); /* with the next batch's records and output */
static double total;                    /* bytes to read or boards to make; 0 if not known */
static atomic_size_t batch_size, bytes_per_board = CELLS + 1;

static struct {
    pthread_mutex_t lock;
    uint64_t next;
    struct input input;
    uint64_t boards_made, boards_wanted;
    pthread_t *thread;
    int threads, most_threads; /* besides the main one */
} claims = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Whoever has the turn owns the members below it. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t turn_passed;
    _Atomic uint64_t turn;
    struct position end;                 /* of the piece before */
    uint64_t boards, boards_before_file; /* good or failed */
    bool file_has_text;
    enum layout layout;
} settled = {.lock = PTHREAD_MUTEX_INITIALIZER, .turn_passed = PTHREAD_COND_INITIALIZER};

static size_t within_aims(double size)
{
    size_t least = the_job.least ? the_job.least : 1,
           most = the_job.most ? the_job.most : DEFAULT_MOST;
    if (size < (double)least || most < least)
        return least;
    return size < (double)most ? (size_t)size : most;
}

/* Sizes the coming batches by what one took. They shrink at once, but grow only by doubling. */
static void adapt(size_t boards, double seconds)
{
    double fitting = (double)boards * batch_seconds / (seconds + 1e-9);
    double doubled = 2 * (double)batch_size;
    batch_size = within_aims(fitting < doubled ? fitting : doubled);
}

static void *run_worker(void *unused)
{
    struct task task = {0};
    while (fill(&task)) {
        double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        task_run(&task, &the_job);
        task.output->boards = task.reader.records.count + task.reader.records.failures;
        if (task.output->boards)
            adapt(task.output->boards, seconds_on(CLOCK_THREAD_CPUTIME_ID) - start);
        output_close(task.output);
    }
    task_free(&task);
    return unused;
}

/* Each claim that leaves more to do adds a worker, so a small job starts few threads. If the
 * system denies one, those that exist do the work. */
static void add_worker(void)
{
    pthread_attr_t attributes;
    if (claims.threads == claims.most_threads || pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (pthread_create(&claims.thread[claims.threads], &attributes, run_worker, NULL) == 0)
        claims.threads++;
    else
        claims.most_threads = claims.threads;
    pthread_attr_destroy(&attributes);
}

static void run(const struct job *job)
{
    the_job = *job;
    batch_size = within_aims(0);
    claims.most_threads = option_jobs - 1;
    claims.thread = allocate((size_t)option_jobs, sizeof *claims.thread);
    widen_pipe(STDOUT_FILENO);
    progress_start();

    run_worker(NULL); /* once it finds nothing to claim, no more threads start */
    for (int i = 0; i < claims.threads; i++)
        pthread_join(claims.thread[i], NULL);

    free(claims.thread);
    progress_end();
    output_end();
}

static bool fill_with_room(struct task *task)
{
    pthread_mutex_lock(&claims.lock);
    uint64_t left = claims.boards_wanted - claims.boards_made;
    size_t size = batch_size, count = left < size ? (size_t)left : size;
    task->position = claims.boards_made;
    claims.boards_made += count;
    if (count)
        task->output = output_open(claims.next++);
    if (count < left)
        add_worker();
    pthread_mutex_unlock(&claims.lock);
    if (!count)
        return false;

    records_clear(&task->reader.records);
    records_reserve(&task->reader.records, count);
    task->reader.records.count = count;
    task->layout = option_layout == LAYOUT_UNKNOWN ? LAYOUT_GRID : option_layout;
    task->output->share = (double)count / total;
    return true;
}

void stream_generate(const struct job *job, uint64_t count)
{
    fill = fill_with_room;
    claims.boards_wanted = count;
    total = (double)count;
    run(job);
}

static void end_file(struct task *task)
{
    const struct piece *piece = &task->reader.piece;
    bool lacks_boards = settled.file_has_text && settled.boards == settled.boards_before_file;
    if (piece->error || lacks_boards) {
        buffer_printf(&task->output->notice, "%s: %s", piece->file,
                      piece->error ? strerror(piece->error) : "no board found");
        raise_status(STATUS_TROUBLE);
    }
    settled.end = file_start;
    settled.boards_before_file = settled.boards;
    settled.file_has_text = false;
}

static void parse_and_settle(struct task *task)
{
    struct records *records = &task->reader.records;
    bool is_early = settled.turn != task->output->number;
    if (is_early)
        reader_read(&task->reader, &file_start);

    pthread_mutex_lock(&settled.lock);
    while (settled.turn != task->output->number)
        pthread_cond_wait(&settled.turn_passed, &settled.lock);
    pthread_mutex_unlock(&settled.lock);

    if (is_early)
        reader_settle(&task->reader, &settled.end);
    else
        reader_read(&task->reader, &settled.end);
    settled.end = task->reader.position;
    if (settled.layout == LAYOUT_UNKNOWN && records->count)
        settled.layout = records->first_layout;
    task->layout = settled.layout;
    task->position = settled.boards;
    settled.boards += records->count + records->failures;
    settled.file_has_text |= records->has_text;
    if (task->reader.piece.is_last)
        end_file(task);

    pthread_mutex_lock(&settled.lock);
    settled.turn++;
    pthread_cond_broadcast(&settled.turn_passed);
    pthread_mutex_unlock(&settled.lock);
}

static bool fill_from_input(struct task *task)
{
    pthread_mutex_lock(&claims.lock);
    bool has_piece = input_next(&claims.input, batch_size * bytes_per_board, &task->reader.piece);
    if (has_piece)
        task->output = output_open(claims.next++);
    if (claims.input.files[0])
        add_worker();
    pthread_mutex_unlock(&claims.lock);
    if (!has_piece)
        return false;

    size_t bytes = task->reader.piece.text.size;
    task->output->share = total > 0 ? (double)bytes / total : 0;
    parse_and_settle(task);
    size_t boards = task->reader.records.count + task->reader.records.failures;
    if (boards && bytes >= boards)
        bytes_per_board = (bytes + boards - 1) / boards;
    else if (bytes_per_board < STENCIL_SIZE) /* no board yet: they may be larger than we thought */
        bytes_per_board += bytes_per_board;
    return true;
}

uint64_t stream_filter(const struct job *job, char **files)
{
    static char dash[] = "-", *only_stdin[] = {dash, NULL};
    if (!files[0] && isatty(STDIN_FILENO))
        say("waiting for boards; end a board of rows with an empty line, and all with Ctrl-D");
    fill = fill_from_input;
    claims.input.files = files[0] ? files : only_stdin;
    total = input_total(claims.input.files);
    settled.layout = option_layout;
    run(job);
    input_free(&claims.input);
    return settled.boards;
}
