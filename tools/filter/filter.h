/* filter.h: what runs a tool: its options, files, threads, ordered output and messages. */
#ifndef FILTER_H
#define FILTER_H

#include "common/board.h"
#include "common/buffer.h"
#include "common/write.h"
#include "tools/base/place.h"

#include <stdbool.h>
#include <stdint.h>

/* Messages, output and the exit status. Any thread may call these. */

/* The exit statuses. A higher one outranks a lower. */
enum status { STATUS_OK, STATUS_FAILED, STATUS_TROUBLE };

extern const char *program_name;

enum { MESSAGE_SIZE = 8192 }; /* a longer message is cut */

/* Writes "tool: message" as a line of stderr, with control characters made harmless. */
PRINTF_LIKE(1) void say(const char *format, ...);

/* Says "file:line: message" about one board. Past MOST_COMPLAINTS, such messages are only counted.
 * count_complaints adds to that count, and end_complaints reports it. */
enum { MOST_COMPLAINTS = 20 };
PRINTF_LIKE(2) void complain(struct place place, const char *format, ...);
void count_complaints(uint64_t count);
void end_complaints(void);

/* Says why, and exits with STATUS_TROUBLE. */
PRINTF_LIKE(1) _Noreturn void die(const char *format, ...);

/* Shows a line on the terminal until the next one, or any message, replaces it. "" erases it. */
void show_in_passing(const char *text);

/* Shows the tool's own line of progress, where and as often as such a line is due. The first call
 * starts the clock. */
void progress_show(const char *text);

/* Calls work(context, i) for each i below `count`, on up to option_jobs threads with 8 MiB of
 * stack, and returns when all are done. */
void run_parallel(size_t count, void (*work)(void *context, size_t i), void *context);

void raise_status(enum status status);

/* Returns the status so far, and forgets it. */
enum status reset_status(void);

/* These write what is not an answer to a board: at once, or they die. No tool may use stdio for
 * stdout. */
void write_out(const void *bytes, size_t size);
PRINTF_LIKE(1) void printf_out(const char *format, ...);

/* The end of every main: closes stdout and returns the exit status. */
int finish(void);

/* The command line. A value that is wrong ends the program with a message. */

/* One row of a tool's table, such as
 *
 *     {'v', "invert", NULL, "copy those that fail", .flag = &invert},
 *     {0, "seed", "S", "make the run repeatable", .text = &seed},
 *
 * When the option is given, each of `flag`, `text` and `take` that is not null takes effect. */
struct tool_option {
    char letter;
    const char *name;
    const char *value; /* what --help calls the value; null if the option takes none */
    const char *help;
    bool *flag;                      /* becomes true */
    const char **text;               /* becomes the value */
    void (*take)(const char *value); /* is called */
    const char *const *choices;      /* the words that it takes, if they are few; then a null */
};

struct tool {
    const char *name;
    const char *operands;              /* such as "[file...]" */
    const char *about;                 /* whole lines, for the top of --help */
    const char *examples;              /* whole lines, for its end; --help indents them */
    const struct tool_option *options; /* null, or a table that ends with {0} */
    bool writes_boards;                /* and so takes -f */
};

/* What the shared options asked for. A tool with a default layout sets it before parsing. */
extern enum layout option_layout; /* LAYOUT_UNKNOWN without -f */
extern int option_jobs;

/* The start of every main. Chooses the kernel, takes the options, answers --help and --version,
 * and returns the operands, which end with a null pointer. */
char **parse_options(const struct tool *tool, int argc, char **argv);

/* Sets kernel_in_use to the one that SDK_KERNEL names, or else to the best that the CPU runs. */
void kernel_choose(void);

/* If `word` is the name of one of the tool's options, or one of their choices, appends a question
 * to the message that says how to give it. */
void suggest_option(struct buffer *message, const char *word);

/* In these, `what` names the value in the complaint: "--limit", "the number of holes". */
uint64_t parse_number(const char *what, const char *text, uint64_t least, uint64_t most);

/* N or MIN-MAX. `is_range` judges only the shape. */
struct range {
    uint64_t min, max;
};
bool is_range(const char *text);
struct range parse_range(const char *what, const char *text, uint64_t least, uint64_t most);

/* The index of `text` in `names`, which ends with a null pointer. */
int parse_choice(const char *what, const char *text, const char *const *names);

/* The value of --seed, or a fresh seed if `text` is null. */
uint64_t parse_seed(const char *text);

/* Batches: some boards of the input, and a tool's answers to them. An answer is whatever the tool
 * writes for a board.
 *
 * A batch holds only good boards. The failed ones (unreadable text, and `#!` lines from an earlier
 * tool) are kept aside and put back between the answers. So every answer names the index of its
 * board, and indices never go down. A board may get any number of answers, or none. */

struct batch {
    struct board *board; /* the tool may overwrite these */
    size_t count;        /* at least 1 */
};

/* How many boards, good or failed, come before board i in the whole input. */
uint64_t batch_position(const struct batch *batch, size_t i);

struct place batch_place(const struct batch *batch, size_t i);

/* The input line that held board i and no other, without its line end; else two null pointers. */
struct span batch_line(const struct batch *batch, size_t i);

/* The full grid that came with board i as its solution, right or wrong; or null. */
const struct board *batch_claim(const struct batch *batch, size_t i);

/* The pencil marks that board i came as, or null. Bit d - 1 of a cell stands for digit d. */
const uint16_t *batch_marks(const struct batch *batch, size_t i);

/* Call this before starting on board i, if a board can be slow. It lets the answers so far go out
 * meanwhile. If it is true, the batch has taken too long and now ends before board i: the boards
 * from i on, which the tool must not have changed, go to new batches on any thread. */
bool batch_is_late(struct batch *batch, size_t i);

/* Memory for `count` items that lasts as long as the batch: aligned for any vector, not zeroed.
 * Each call gives new memory. */
void *batch_scratch(struct batch *batch, size_t count, size_t size);

/* Answers board i with a board, in the output's layout. */
void batch_put(struct batch *batch, size_t i, const struct board *board);

/* Answers board i with boards[0], board i + 1 with boards[1], and so on. */
void batch_put_run(struct batch *batch, size_t i, const struct board *boards, size_t count);

/* Answers board i with the line "puzzle,solution". */
void batch_put_pair(struct batch *batch, size_t i, const struct board *puzzle,
                    const struct board *solution);

/* Answers board i with itself. Without -f, a line that holds only this board is copied whole. */
void batch_copy(struct batch *batch, size_t i);

/* Answer board i with text; no newline is added. batch_text gives the buffer to append it to. */
struct buffer *batch_text(struct batch *batch, size_t i);
void batch_write(struct batch *batch, size_t i, const void *bytes, size_t size);
PRINTF_LIKE(3) void batch_printf(struct batch *batch, size_t i, const char *format, ...);

/* Fails board i: "#! cause: board" in the output, with batch->board[i] as it is now,
 * "file:line: cause" on stderr, and STATUS_FAILED. To fail in silence, call raise_status. */
PRINTF_LIKE(3) void batch_fail(struct batch *batch, size_t i, const char *format, ...);

/* A count of boards of some kind, and the first of them, for a remark after the stream has ended.
 * It starts as all zeros. */
struct tally {
    uint64_t count;
    struct place first;
    uint64_t first_position;
};
void batch_tally(struct batch *batch, size_t i, struct tally *tally);

/* Waits until every earlier batch is done. What the work function does after this, it does in
 * input order and one batch at a time, so it may use shared state without a lock.
 *
 * A batch whose output grows large does this by itself, and writes as it goes from then on. */
void batch_await_turn(struct batch *batch);

/* Streams: running a function over batches of boards on several threads.
 *
 * Batch k is written only after batch k - 1, so the output is the same bytes at any thread count,
 * provided that a board's answer does not depend on its batch: where batches are cut varies from
 * run to run. Memory is bounded: a slow consumer stalls the workers, and they stop reading. */

struct failed_record {
    const char *cause;
    const struct board *board; /* null if it could not be read, or failed in an earlier tool */
    struct span line;          /* as batch_line gives it */
    struct place place;
    bool is_new; /* no earlier tool has reported it */
};

struct job {
    /* Runs on any thread, with 8 MiB of stack. */
    void (*work)(struct batch *batch);

    /* Batches start at one board, and grow towards this many (default 4096) while they take only
     * milliseconds. It is an aim, not a bound: size arrays by batch->count. */
    size_t most;

    /* Leaves all `#!` lines out of the output. They still count in the exit status. */
    bool omit_failed;

    /* If not null, appends what stands for a failed record in place of a `#!` line. */
    void (*write_failure)(struct buffer *text, const struct failed_record *record);
};

/* Runs the job over `files`, which end with a null pointer; none means stdin. All is written
 * when it returns. */
void stream_filter(const struct job *job, char **files);

/* The same for files that only prepare the tool for its main input, so that nothing is written and
 * `#!` lines count for nothing. If any of them cannot be read, the program ends. */
void stream_side_input(void (*work)(struct batch *batch), char **files);

/* Whether these operands include stdin. */
bool reads_stdin(char **files);

/* Runs the job over `count` boards that it makes itself: batch->board is room for batch->count of
 * them, and batch_position(batch, 0) is the number of the first. */
void stream_generate(const struct job *job, uint64_t count);

/* Sources: the records of some files, one at a time, for a tool that has a second input. */

/* Its pointers last until the next call. */
struct source_entry {
    const struct board *board; /* null for a failed record */
    const char *fault;         /* why it failed; the caller must report that */
    bool is_unreadable;        /* it failed here, and not in an earlier tool */
    const struct board *claim; /* as batch_claim gives it */
    struct span line;          /* as batch_line gives it */
    struct place place;
    bool has_rows; /* it takes several lines */

    /* The lines before it that are part of no record, less one that closes a board of rows. */
    uint64_t skipped;
    struct place first_skipped;
};

/* "-" is stdin. A file that cannot be read, or that has text but no record, ends the program with
 * a message. */
struct source *source_open(const char *file);

/* The same for the main input, where such a file is reported and the next is read. A file of prose
 * is no fault here, as its lines may stand for answers. */
struct source *source_open_answers(char **files);

/* False at the end, and ever after; the entry then tells only of the skipped lines. */
bool source_next(struct source *source, struct source_entry *entry);

/* Whether the next call must read, and so may have to wait. */
bool source_is_drained(const struct source *source);

/* The layout to answer in. */
enum layout source_layout(const struct source *source);

void source_close(struct source *source);

#endif
