/* dribble SEED MOST: copy stdin to stdout in pieces of 1 to MOST bytes, with a pause after each, so
 * that the next program in a pipe gets its input cut in odd places. */
#include <stdint.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    static char piece[1 << 16];
    size_t most = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
    if (most == 0 || most > sizeof piece)
        return 2;
    for (uint64_t state = strtoull(argv[1], NULL, 10);;) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        ssize_t size = read(STDIN_FILENO, piece, 1 + (state >> 33) % most);
        if (size <= 0)
            return size < 0;
        if (write(STDOUT_FILENO, piece, (size_t)size) != size)
            return 1;
        nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
    }
}
