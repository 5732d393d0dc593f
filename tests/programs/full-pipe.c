/* full-pipe COMMAND...: runs it with stdout a pipe that does not block and is full at first, and
 * copies what it writes there. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    int ends[2];
    char block[4096] = {0};
    if (argc < 2 || pipe(ends) != 0 || fcntl(ends[1], F_SETFL, O_NONBLOCK) != 0)
        return 2;
#ifdef __linux__
    enum { SET_PIPE_SIZE = 1031 }; /* F_SETPIPE_SZ; the tool must not find room by widening it */
    fcntl(ends[1], SET_PIPE_SIZE, 1 << 19);
#endif
    ssize_t filling = 0, count;
    while ((count = write(ends[1], block, sizeof block)) > 0)
        filling += count;

    if (fork() == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execvp(argv[1], argv + 1);
        _exit(2);
    }
    close(ends[1]);
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    while ((count = read(ends[0], block, sizeof block)) > 0) {
        ssize_t skipped = filling < count ? filling : count;
        filling -= skipped;
        fwrite(block + skipped, 1, (size_t)(count - skipped), stdout);
    }
    int status;
    return wait(&status) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : 2;
}
