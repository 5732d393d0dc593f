/* pipe-size SIZE COMMAND...: runs it with stdout a pipe of that many bytes, and prints the pipe's
 * size afterwards. The command's output must fit the pipe. It works only on Linux. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SET_PIPE_SIZE = 1031, GET_PIPE_SIZE = 1032 }; /* F_SETPIPE_SZ and F_GETPIPE_SZ */

int main(int argc, char **argv)
{
    int ends[2], status;
    if (argc < 3 || pipe(ends) != 0 ||
        fcntl(ends[1], SET_PIPE_SIZE, (int)strtol(argv[1], NULL, 10)) < 0)
        return 2;
    if (fork() == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execvp(argv[2], argv + 2);
        _exit(2);
    }
    if (wait(&status) < 0 || status != 0)
        return 2;
    printf("%d\n", fcntl(ends[0], GET_PIPE_SIZE));
    return 0;
}
