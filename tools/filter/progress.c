#include "tools/filter/progress.h"

#include "tools/filter/filter.h"
#include "tools/filter/system.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_wanted;
static double start, next_showing, share_done;
static uint64_t boards_done;

void progress_start(void)
{
    struct stat out;
    is_wanted = isatty(STDERR_FILENO) && fstat(STDOUT_FILENO, &out) == 0 && S_ISREG(out.st_mode);
    start = seconds_on(CLOCK_MONOTONIC);
    next_showing = start + 1;
}

static void add_time_left(struct buffer *line, double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"years", 31557600}, {"days", 86400}, {"h", 3600}, {"min", 60}, {"s", 1}};
    int unit = 0;
    while (units[unit].seconds > 1 && seconds < 2 * units[unit].seconds)
        unit++;
    buffer_printf(line, ", %.0f %s left", seconds / units[unit].seconds, units[unit].name);
}

void progress_add(uint64_t boards, double share)
{
    if (!is_wanted)
        return;
    boards_done += boards;
    share_done += share;
    double now = seconds_on(CLOCK_MONOTONIC), elapsed = now - start;
    if (now < next_showing)
        return;
    next_showing = now + 0.25;

    struct buffer line = {0};
    double rate = (double)boards_done / elapsed;
    buffer_printf(&line, "%" PRIu64 " boards, %.*f a second", boards_done, rate < 10, rate);
    if (share_done > 0 && share_done <= 1)
        add_time_left(&line, elapsed * (1 - share_done) / share_done);
    show_in_passing(line.bytes);
    free(line.bytes);
}

void progress_end(void)
{
    show_in_passing("");
}
