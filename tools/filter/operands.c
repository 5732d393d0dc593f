#include "tools/filter/operands.h"

#include "tools/filter/filter.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A tool that read its own output would never come to the end of it. */
static bool is_the_output(const char *file)
{
    struct stat in, out;
    return fstat(STDOUT_FILENO, &out) == 0 && S_ISREG(out.st_mode) &&
           (strcmp(file, "-") == 0 ? fstat(STDIN_FILENO, &in) : stat(file, &in)) == 0 &&
           in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

bool reads_stdin(char **files)
{
    bool found = !*files;
    for (; *files; files++)
        found |= strcmp(*files, "-") == 0;
    return found;
}

char **usable_operands(char **files)
{
    static char dash[] = "-", *only_stdin[2];
    if (!files[0]) {
        if (isatty(STDIN_FILENO))
            say("waiting for boards; end a board of rows with an empty line, and all with Ctrl-D");
        files = only_stdin;
        files[0] = dash;
    }
    char **kept = files;
    for (char **file = files; *file; file++) {
        if (is_the_output(*file)) {
            say("%s: the input file is the output file", strcmp(*file, "-") ? *file : "stdin");
            raise_status(STATUS_TROUBLE);
        } else {
            *kept++ = *file;
        }
    }
    *kept = NULL;
    return files;
}

static bool looks_like_board(const char *word)
{
    size_t cells = 0;
    for (; *word; word++)
        cells += strchr("0123456789.", *word) != NULL;
    return cells >= CELLS - 9;
}

bool describe_bad_file(struct buffer *message, const char *file, int error, bool lacks_boards)
{
    if (!error && !lacks_boards)
        return false;
    buffer_printf(message, "%s: %s", file, error ? strerror(error) : "no board found");
    if (error != ENOENT && error != ENAMETOOLONG)
        return true;
    if (looks_like_board(file))
        buffer_printf(message, "; to give a board, pipe it in: echo BOARD | %s", program_name);
    else
        suggest_option(message, file);
    return true;
}
