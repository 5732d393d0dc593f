/* slow-filter: copies boards, but one that starts with a hole is slow. It is done only when the
 * file "go" exists, or with --together N, when N such boards have been started. So a test can show,
 * with no stopwatch, what the stream does while a board is slow. */
#include "tools/filter/filter.h"

#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

enum { MOST_NAPS = 3000, NAPS_TO_BE_LATE = 50 };

static const char *together_text;
static atomic_int started;
static int together;

static const struct tool_option options[] = {
    {0, "together", "N", "after the first, slow boards wait for each other",
     .text = &together_text},
    {0},
};

static const struct tool tool = {"slow-filter", "[file...]", "", "", options, true};

static bool is_released(int number, int naps)
{
    if (!together)
        return access("go", F_OK) == 0;
    return number == 0 ? naps >= NAPS_TO_BE_LATE : started > together;
}

static void copy(struct batch *batch)
{
    for (size_t i = 0; i < batch->count && !batch_is_late(batch, i); i++) {
        if (!batch->board[i].cell[0]) {
            for (int number = started++, naps = 0; !is_released(number, naps); naps++) {
                if (naps == MOST_NAPS)
                    die("a slow board waited in vain");
                nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
            }
        }
        batch_copy(batch, i);
    }
}

int main(int argc, char **argv)
{
    char **files = parse_options(&tool, argc, argv);
    if (together_text)
        together = (int)parse_number("--together", together_text, 1, 100);
    stream_filter(&(struct job){.work = copy}, files);
    return finish();
}
