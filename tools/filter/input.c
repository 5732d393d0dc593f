#include "tools/filter/input.h"

#include "common/board.h"
#include "tools/filter/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINE = 1 << 20,  /* a longer line is cut into pieces */
    BOARD_REACH = 2048,  /* how far to look back for the end of a board */
    BULK_SIZE = 1 << 15, /* more than anyone types or pastes at once */
};

static bool is_stdin(const char *file)
{
    return strcmp(file, "-") == 0;
}

static bool is_readable(int fd, int milliseconds)
{
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, milliseconds) > 0;
}

/* A writer that has sent much is given a millisecond to send more, as full batches cost less. */
static bool has_more(const struct input *input, size_t size_so_far)
{
    return is_readable(input->fd, size_so_far >= BULK_SIZE ? 1 : 0);
}

/* The offset just past the last line end in text[from..to), or 0. */
static size_t last_line_end(const char *text, size_t from, size_t to)
{
    while (to > from && !is_line_end(text[to - 1]))
        to--;
    return to > from ? to : 0;
}

/* Moves a cut back to where a board probably ends: after a line that is very short, or long
 * enough for a whole board. Any cut is read right, but only such a one in parallel. */
static size_t back_to_board_end(const char *text, size_t cut)
{
    size_t end = cut, limit = cut > BOARD_REACH ? cut - BOARD_REACH : 0;
    for (size_t at = cut; at-- > limit;) {
        if (text[at] != '\n')
            continue;
        size_t length = end - 1 - at;
        if (text[end - 1] == '\n' && length && (length <= strlen("_\r\n") || length > CELLS))
            return end;
        end = at + 1;
    }
    return cut;
}

/* Reads once, up to a total of `size` bytes. */
static void read_more(struct input *input, size_t size, struct piece *piece)
{
    size_t room = size - piece->text.size;
    char *start = buffer_reserve(&piece->text, room);
    ssize_t count;
    while ((count = read(input->fd, start, room)) < 0 && (errno == EINTR || errno == EAGAIN))
        is_readable(input->fd, -1);
    if (count <= 0) {
        piece->is_last = true;
        piece->error = count < 0 ? errno : 0;
        return;
    }
    piece->text.size += (size_t)count;
}

/* Returns where the piece's whole lines end. The text never exceeds MAX_LINE + 1 bytes, so a line
 * is cut exactly if it fills them, however the reads fall. */
static size_t read_lines(struct input *input, size_t size, struct piece *piece)
{
    struct buffer *text = &piece->text;
    size_t cut = last_line_end(text->bytes, 0, text->size);
    while (!cut || (text->size < size && has_more(input, text->size))) {
        size_t known = text->size;
        if (known > MAX_LINE)
            return known;
        if (known >= size)
            size = 2 * known < MAX_LINE ? 2 * known : MAX_LINE + 1;
        read_more(input, size, piece);
        if (piece->is_last)
            return text->size;
        size_t later_cut = last_line_end(text->bytes, known, text->size);
        cut = later_cut ? later_cut : cut;
    }
    return back_to_board_end(text->bytes, cut);
}

static void close_file(struct input *input)
{
    if (!is_stdin(*input->files++))
        close(input->fd);
    input->is_open = false;
}

bool input_next(struct input *input, size_t size, struct piece *piece)
{
    const char *file = input->files[0];
    if (!file)
        return false;
    *piece = (struct piece){piece->text, .file = is_stdin(file) ? "stdin" : file};
    piece->text.size = 0;
    buffer_append(&piece->text, input->rest.bytes, input->rest.size);
    input->rest.size = 0;

    if (!input->is_open) {
        input->fd = is_stdin(file) ? STDIN_FILENO : open(file, O_RDONLY);
        if (input->fd < 0) {
            piece->error = errno;
            input->files++;
            return piece->is_last = true;
        }
        input->is_open = true;
        widen_pipe(input->fd);
    }

    size_t cut = read_lines(input, size < MAX_LINE ? size : MAX_LINE, piece);
    buffer_append(&input->rest, piece->text.bytes + cut, piece->text.size - cut);
    piece->text.size = cut;

    if (piece->is_last)
        close_file(input);
    return true;
}

void input_free(struct input *input)
{
    if (input->is_open)
        close_file(input);
    free(input->rest.bytes);
}

double input_total(char **files)
{
    double total = 0;
    for (; *files; files++) {
        struct stat status;
        if ((is_stdin(*files) ? fstat(STDIN_FILENO, &status) : stat(*files, &status)) != 0)
            continue;
        if (!S_ISREG(status.st_mode))
            return 0;
        total += (double)status.st_size;
    }
    return total;
}
