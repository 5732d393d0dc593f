/* values.c: the numbers, ranges, choices and seeds that options and operands take. */
#include "tools/filter/values.h"

#include "tools/filter/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char digits[] = "0123456789";

/* `text` starts with a digit. */
static uint64_t leading_number(const char *what, const char *text, uint64_t least, uint64_t most)
{
    errno = 0;
    uint64_t number = strtoull(text, NULL, 10);
    if (errno || number < least || number > most)
        die("%s must be from %" PRIu64 " to %" PRIu64 ", not %.*s", what, least, most,
            (int)strspn(text, digits), text);
    return number;
}

static bool is_number(const char *text)
{
    return *text && !text[strspn(text, digits)];
}

uint64_t parse_number(const char *what, const char *text, uint64_t least, uint64_t most)
{
    if (!is_number(text))
        die("%s must be a whole number, not '%s'", what, text);
    return leading_number(what, text, least, most);
}

bool is_range(const char *text)
{
    const char *rest = text + strspn(text, digits);
    return rest > text && (!*rest || (*rest == '-' && is_number(rest + 1)));
}

struct range parse_range(const char *what, const char *text, uint64_t least, uint64_t most)
{
    if (!is_range(text))
        die("%s must be a whole number or MIN-MAX, not '%s'", what, text);
    const char *dash = strchr(text, '-');
    struct range range;
    range.min = leading_number(what, text, least, most);
    range.max = dash ? leading_number(what, dash + 1, least, most) : range.min;
    if (range.min > range.max)
        die("%s must have the smaller number first, not %s", what, text);
    return range;
}

const char *list_names(const char *prefix, const char *const *names)
{
    static struct buffer list;
    for (int i = 0; names[i]; i++)
        buffer_printf(&list, "%s%s%s", !i ? "" : names[i + 1] ? ", " : " or ", prefix, names[i]);
    return list.bytes;
}

int parse_choice(const char *what, const char *text, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        if (strcmp(text, names[i]) == 0)
            return i;
    die("%s must be %s, not '%s'", what, list_names("", names), text);
}

uint64_t parse_seed(const char *text)
{
    if (text)
        return parse_number("--seed", text, 0, UINT64_MAX);
    uint64_t seed = 0;
    int fd = open("/dev/urandom", O_RDONLY);
    if (fd < 0 || read(fd, &seed, sizeof seed) != sizeof seed)
        die("cannot get a fresh seed from /dev/urandom: %s; give --seed", strerror(errno));
    close(fd);
    return seed;
}
