/* options.h: the command line. A value that is wrong ends the program with a message. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "common/layout.h"

#include <stdbool.h>
#include <stdint.h>

/* One row of a tool's table, such as
 *
 *     {'v', "invert", NULL, "copy those that fail", .flag = &invert},
 *     {0, "seed", "S", "make the run repeatable", .text = &seed},
 *
 * When the option is given, each of the last three members that is not null takes effect. */
struct tool_option {
    char letter;
    const char *name;
    const char *value; /* what --help calls the value; null if the option takes none */
    const char *help;
    bool *flag;                      /* becomes true */
    const char **text;               /* becomes the value */
    void (*take)(const char *value); /* is called */
};

struct tool {
    const char *name;
    const char *operands;              /* such as "[file...]" */
    const char *about;                 /* whole lines, for the top of --help */
    const char *examples;              /* whole lines, for its end; --help indents them */
    const struct tool_option *options; /* null, or a table that ends with {0} */
    bool writes_boards;                /* and so takes -f */
};

/* What the shared options asked for. A tool with a default layout sets it before parsing. */
extern enum layout option_layout; /* LAYOUT_UNKNOWN without -f */
extern int option_jobs;

/* The start of every main. Chooses the kernel, takes the options, answers --help and --version,
 * and returns the operands, which end with a null pointer. */
char **parse_options(const struct tool *tool, int argc, char **argv);

/* In these, `what` names the value in the complaint: "--limit", "the number of holes". */
uint64_t parse_number(const char *what, const char *text, uint64_t least, uint64_t most);

/* N or MIN-MAX. `is_range` judges only the shape. */
struct range {
    uint64_t min, max;
};
bool is_range(const char *text);
struct range parse_range(const char *what, const char *text, uint64_t least, uint64_t most);

/* The index of `text` in `names`, which ends with a null pointer. */
int parse_choice(const char *what, const char *text, const char *const *names);

/* The value of --seed, or a fresh seed if `text` is null. */
uint64_t parse_seed(const char *text);

#endif
