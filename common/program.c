#include "common/program.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MESSAGE_SIZE = 8192, VECTOR_ALIGNMENT = 64 };

const char *program_name = "sdk";

static atomic_int exit_status;
static pthread_mutex_t stderr_lock = PTHREAD_MUTEX_INITIALIZER;
static int passing_width; /* of the line that show_in_passing left on the terminal */

void mask_controls(char *text, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        /* In UTF-8, the controls U+0080 to U+009F are C2 80 to C2 9F. */
        if (byte == 0xc2 && i + 1 < size && (text[i + 1] & 0xe0) == 0x80)
            text[i] = text[i + 1] = '?';
        else if (byte < ' ' || byte == 0x7f)
            text[i] = '?';
    }
}

static void erase_passing_line(void)
{
    if (passing_width)
        fprintf(stderr, "\r%*s\r", passing_width, "");
    passing_width = 0;
}

void show_in_passing(const char *text)
{
    pthread_mutex_lock(&stderr_lock);
    erase_passing_line();
    if (*text)
        passing_width = fprintf(stderr, "%s: %s", program_name, text);
    pthread_mutex_unlock(&stderr_lock);
}

/* Returns with stderr still locked. */
VPRINTF_LIKE(1) static void lock_and_say(const char *format, va_list values)
{
    char message[MESSAGE_SIZE];
    vsnprintf(message, sizeof message, format, values);
    mask_controls(message, strlen(message));
    pthread_mutex_lock(&stderr_lock);
    erase_passing_line();
    fprintf(stderr, "%s: %s\n", program_name, message);
}

void say(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    lock_and_say(format, values);
    va_end(values);
    pthread_mutex_unlock(&stderr_lock);
}

void die(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    lock_and_say(format, values); /* so no other thread can add a second last word */
    va_end(values);
    _exit(STATUS_TROUBLE);
}

void raise_status(enum status status)
{
    int old = exit_status;
    while (old < (int)status && !atomic_compare_exchange_weak(&exit_status, &old, status))
        continue;
}

static _Noreturn void die_of_write_error(void)
{
    /* A reader that has had enough is no fault, even if our parent has us ignore SIGPIPE. */
    if (errno == EPIPE)
        _exit(128 + SIGPIPE);
    die("cannot write: %s", strerror(errno));
}

void write_out(const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(STDOUT_FILENO, (const char *)bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            die_of_write_error();
    }
}

int finish(void)
{
    /* A stdout that was closed from the start is no fault if nothing was written to it. */
    if (fflush(stdout) != 0 || ferror(stdout) || (fclose(stdout) != 0 && errno != EBADF))
        die_of_write_error();
    return exit_status;
}

static void *checked(void *memory)
{
    if (!memory)
        die("out of memory");
    return memory;
}

void *allocate(size_t count, size_t size)
{
    void *memory = NULL;
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) ||
        posix_memalign(&memory, VECTOR_ALIGNMENT, bytes ? bytes : 1) != 0)
        memory = NULL;
    return memset(checked(memory), 0, bytes);
}

void *reallocate(void *memory, size_t count, size_t size)
{
    size_t bytes;
    bool fits = !__builtin_mul_overflow(count, size, &bytes);
    return checked(fits ? realloc(memory, bytes ? bytes : 1) : NULL);
}
