#include "tools/filter/filter.h"

#include "common/kernel.h"
#include "tools/filter/system.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_OPTIONS = 32, MAX_JOBS = 1024, LONG_ONLY = UCHAR_MAX + 1, HELP_COLUMN = 24 };

enum layout option_layout = LAYOUT_UNKNOWN;
int option_jobs;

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

int parse_choice(const char *what, const char *text, const char *const *names)
{
    char list[256] = "";
    for (int i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0)
            return i;
        size_t used = strlen(list);
        const char *joint = names[i + 1] ? ", " : " or ";
        snprintf(list + used, sizeof list - used, "%s%s", i ? joint : "", names[i]);
    }
    die("%s must be %s, not '%s'", what, list, text);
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

void kernel_choose(void)
{
    const char *name = getenv("SDK_KERNEL");
    enum kernel best = kernel_best();
    kernel_in_use =
        name && *name ? (enum kernel)parse_choice("SDK_KERNEL", name, kernel_names) : best;
    if (kernel_in_use > best)
        die("SDK_KERNEL: this CPU cannot run the %s kernel", name);
}

static _Noreturn void die_of_memory(void)
{
    die("out of memory");
}

static bool wants_help, wants_version;

static void take_format(const char *value)
{
    option_layout = (enum layout)parse_choice("--format", value, layout_names);
}

static void take_jobs(const char *value)
{
    option_jobs = (int)parse_number("--jobs", value, 1, MAX_JOBS);
}

/* A tool that writes no boards skips the first. */
static const struct tool_option shared_options[] = {
    {'f', "format", "LAYOUT", "write grid, compact, line or pretty", .take = take_format},
    {'j', "jobs", "N", "use N threads (default: one for each CPU)", .take = take_jobs},
    {'h', "help", NULL, "show this help", .flag = &wants_help},
    {0, "version", NULL, "show the version and the kernel in use", .flag = &wants_version},
    {0},
};

/* All of a tool's options, also in the two forms that getopt_long wants. */
struct option_list {
    int count;
    const struct tool_option *option[MAX_OPTIONS];
    struct option longs[MAX_OPTIONS + 1];
    char shorts[2 * MAX_OPTIONS + 2];
};

static void add_options(struct option_list *list, const struct tool_option *option)
{
    for (; option && option->name && list->count < MAX_OPTIONS; option++) {
        int code = option->letter ? option->letter : LONG_ONLY + list->count;
        int has_value = option->value ? required_argument : no_argument;
        list->longs[list->count] = (struct option){option->name, has_value, NULL, code};
        list->option[list->count++] = option;
        if (option->letter) {
            char *end = strchr(list->shorts, '\0');
            end[0] = option->letter;
            end[1] = option->value ? ':' : '\0';
        }
    }
}

static const struct tool_option *find_option(const struct option_list *list, int code)
{
    for (int i = 0; i < list->count; i++)
        if (list->longs[i].val == code)
            return list->option[i];
    return NULL;
}

static void print_help(const struct tool *tool, const struct option_list *list)
{
    printf("Usage: %s [options] %s\n%s\n", tool->name, tool->operands, tool->about);
    for (int i = 0; i < list->count; i++) {
        const struct tool_option *option = list->option[i];
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
        width += printf("--%s %s", option->name, option->value ? option->value : "");
        printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
    }
    printf("\nExamples:\n");
    for (const char *line = tool->examples; *line;) {
        size_t length = strcspn(line, "\n");
        printf("  %.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

/* getopt_long has refused `word`. */
static _Noreturn void die_of_usage(const struct option_list *list, const char *word)
{
    const struct tool_option *known = find_option(list, optopt);
    if (known)
        die("--%s %s", known->name, known->value ? "needs a value" : "takes no value");
    if (optopt)
        die("unknown option '-%c'; try '%s --help'", optopt, program_name);
    die("unknown option '%s'; try '%s --help'", word, program_name);
}

char **parse_options(const struct tool *tool, int argc, char **argv)
{
    program_name = tool->name;
    out_of_memory = die_of_memory;
    kernel_choose();
    layout_prepare();

    struct option_list list = {.shorts = ":"}; /* the colon silences getopt_long */
    add_options(&list, tool->options);
    add_options(&list, shared_options + !tool->writes_boards);
    for (int code; (code = getopt_long(argc, argv, list.shorts, list.longs, NULL)) != -1;) {
        const struct tool_option *option = find_option(&list, code);
        if (!option)
            die_of_usage(&list, argv[optind - 1]);
        if (option->flag)
            *option->flag = true;
        if (option->text)
            *option->text = optarg;
        if (option->take)
            option->take(optarg);
    }

    if (wants_help)
        print_help(tool, &list);
    else if (wants_version)
        printf("%s %s (%s kernel)\n", tool->name, SDK_VERSION, kernel_names[kernel_in_use]);
    if (wants_help || wants_version)
        exit(finish());
    if (!option_jobs)
        option_jobs = usable_cpus();
    return argv + optind;
}
