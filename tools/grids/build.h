/* build.h: the parts of the program that works out the tables during the build.
 *
 * The order in which they find things is the numbering, which sdk-gen(1) promises to keep. */
#ifndef GRIDS_BUILD_H
#define GRIDS_BUILD_H

#include "tools/grids/tables.h"

#include <stdbool.h>

extern struct grid_tables tables;

/* The splits of each kind's stored bands. */
extern struct kind {
    int split[3];
} kinds[KINDS];

/* Ends the build unless a count is as tables.h has it. */
void require(bool holds, const char *what);

/* Each of these needs those before it. */
void list_splits(void);
void list_kinds(void);
void list_families(void);

/* Returns a top's split as an index of `seen`, which it fills if need be. */
int top_split(int split);

#endif
