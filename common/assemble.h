/* assemble.h: nine rows to a board. */
#ifndef ASSEMBLE_H
#define ASSEMBLE_H

#include "common/line.h"
#include "common/records.h"

/* Adds the board that the nine rows make, or the reason that they make none. */
void assemble_board(const struct row *row, struct records *records);

#endif
