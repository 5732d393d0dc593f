#include "tools/filter/filter.h"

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

enum { MESSAGE_SIZE = 8192 };

const char *program_name = "sdk";

static atomic_int exit_status;
static pthread_mutex_t stderr_lock = PTHREAD_MUTEX_INITIALIZER;
static int passing_width; /* of the line that show_in_passing left on the terminal */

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

void printf_out(const char *format, ...)
{
    struct buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    write_out(text.bytes, text.size);
    free(text.bytes);
}

int finish(void)
{
    /* A stdout that was closed from the start is no fault if nothing was written to it. */
    if (fflush(stdout) != 0 || ferror(stdout) || (fclose(stdout) != 0 && errno != EBADF))
        die_of_write_error();
    return exit_status;
}
