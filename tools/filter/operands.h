/* operands.h: the files that a tool is given, and what is said of those that it cannot use. */
#ifndef OPERANDS_H
#define OPERANDS_H

#include "common/buffer.h"

#include <stdbool.h>

/* The files to read: stdin if there are none, and never the file that stdout goes to, which is
 * reported and taken off the list. */
char **usable_operands(char **files);

/* If the file ended with the errno `error`, or had text but no record, appends a message about it
 * and returns true. */
bool describe_bad_file(struct buffer *message, const char *file, int error, bool lacks_boards);

#endif
