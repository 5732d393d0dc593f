/* program.h: what any tool needs from start to end: messages, memory and the exit status.
 *
 * Any thread may call any of these. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include <stddef.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define VPRINTF_LIKE(format_at) __attribute__((format(printf, format_at, 0)))

/* The exit statuses. A higher one outranks a lower. */
enum status { STATUS_OK, STATUS_FAILED, STATUS_TROUBLE };

extern const char *program_name;

/* Writes "tool: message" as a line of stderr, with control characters made harmless. */
PRINTF_LIKE(1) void say(const char *format, ...);

/* Says why, and exits with STATUS_TROUBLE. */
PRINTF_LIKE(1) _Noreturn void die(const char *format, ...);

/* Shows a line on the terminal until the next one, or any message, replaces it. "" erases it. */
void show_in_passing(const char *text);

/* Turns each control character into '?'. */
void mask_controls(char *text, size_t size);

void raise_status(enum status status);

/* Writes to stdout, past stdio's buffer, or dies. */
void write_out(const void *bytes, size_t size);

/* The end of every main: closes stdout and returns the exit status. It dies if anything printed
 * through stdio was lost, so those calls need no checks of their own. */
int finish(void);

/* Both die when memory runs out, and free() releases both. `allocate` gives zeroed memory that is
 * aligned for any vector; `reallocate` promises no more than realloc does. */
void *allocate(size_t count, size_t size);
void *reallocate(void *memory, size_t count, size_t size);

#endif
