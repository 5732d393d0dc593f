/* rules.h: the steps of the reader. Each calls only those below it.
 *
 *     read.c       gathers the bytes of a line, where no shortcut takes it
 *     shortcuts.c  reads the commonest texts quickly, with the same results as the rules
 *     line.c       finds the boards on a line, and the traces of damaged ones
 *     rows.c       says what a line with no board is: a row, a gap, a title or an odd line
 *     scan.c       turns a line into its outline, and finds the runs of cells in that
 *     group.c      holds rows until a gap, a title or a change of shape ends their group
 *     cut.c        cuts a group into boards
 *     records.c    joins a solution to its puzzle, and stores the results
 *
 * Every array has a fixed size, so a text of any length is read in the same memory. */
#ifndef RULES_H
#define RULES_H

#include "common/stencil.h"
#include "common/write.h"

#include <stdio.h>

struct reader;

enum {
    WINDOW = 8192, /* a longer line is read a part at a time */
    MAX_FIELDS = 32,
    MAX_ROWS = 20 * 9,
    ROW_LIKE = 7,    /* so many cells or fields may be a damaged row */
    BOARD_PART = 21, /* fewer digits may be a 64-bit id; more are part of a board */
    HALF_BOARD = 40, /* fewer digits may be a 128-bit id */
    RULE_GAP = 1,    /* a gap is as wide as its lines together */
    EMPTY_LINE_GAP = 2,
};

/* An outline has one code for each character that matters. Most ASCII stands for itself:
 *
 *     text      {"id": a7, "cells": [5.0, null, "", x, ...
 *     outline   {"&&": a`, "&&&&&": [^5, @, ""$, %, ...
 */
enum {
    EMPTY = '$',       /* a field that holds nothing */
    NULL_WORD = '@',   /* null, None or -1 */
    CROSS = '%',       /* x as a hole */
    SYMBOL = '~',      /* a mark outside ASCII */
    NO_CELL = '`',     /* a digit that is full-width, negative or in a name; or #REF! */
    WORD = '&',        /* a letter of a word; a lone or repeated letter stays itself */
    OTHER_SIGN = '^',  /* a sign that is no cell and no delimiter */
    LOST_BOARD = '\1', /* what is left of a board that was rounded or left out */
    INPUT_KEY = '\2',  /* "input": in the JSON of sdk-rate */
};

struct outline {
    char code[2 * WINDOW + 2];
    uint16_t offset[2 * WINDOW + 2]; /* where in the text to go on from each code */
    int size;
};

/* Groups of cells of one width, with no word between them. */
struct cell_run {
    const char *start, *end;
    int count, width;
    char joint;     /* the sign after its third cell */
    bool is_uneven; /* brackets or bars cut it into lists that are not rows */
    char cell[WINDOW + 1];
};

static inline bool is_clue(char code)
{
    return code >= '1' && code <= '9';
}

static inline bool is_mark(char code)
{
    return is_one_of(code, "-_*?%~");
}

static inline bool is_cell(char code)
{
    static const bool cells[256] = {
        ['$'] = 1, ['%'] = 1, ['*'] = 1, ['-'] = 1, ['.'] = 1, ['0'] = 1, 1,        1, 1, 1, 1, 1,
        1,         1,         1,         ['?'] = 1, ['@'] = 1, ['_'] = 1, ['~'] = 1};
    return cells[(uint8_t)code];
}

void scan_outline(struct outline *outline, const char *text, bool starts_line);

/* Finds the run that starts at `at`. Past `limit`, it stops at the end of a board. */
void scan_run(struct cell_run *run, const char *at, const char *limit);

/* Removes the empty fields, and returns how many cells are left. */
int squeeze(char *cell, int count);

/* How many codes of each kind a text has. */
struct code_counts {
    int cells, digits, dots, empty, nulls; /* the first includes the others, and NO_CELL */
    int letters, word_letters, words, delimiters;
    char letter; /* the last that is not part of a word */
};
struct code_counts count_codes(const char *code);
int count_fields(struct span line); /* after the first, or 0 if they are enough for a row */

/* Line numbers count from 1 in each file. */
struct lines {
    int64_t first, last; /* of the record's cells, without the rules and titles around them */
    int64_t named;       /* the one that a message should name */
};

/* Where a record is: its lines, counted from the start of the piece, and the text of its line. */
struct origin {
    int32_t first_line, last_line;
    uint32_t start, length;
};

/* A board, good or damaged, on its way to a record. */
struct found_board {
    struct board board;
    struct lines lines;
    enum layout layout;
    bool is_full;
    int damaged_cells;
    char cause[96]; /* empty unless it is damaged */
};

/* The boards of a line wait here for their solutions. A scope is a line or a JSON object. */
struct pairing {
    struct found_board held[2];
    int count;
    int64_t in_scope, on_line;  /* the boards of this scope, and the records of this line */
    bool has_puzzle, has_trace; /* this scope has one, good or damaged; or it has traces of one */
};

/* Takes 81 codes as the board's cells, or sets the cause why they cannot be. */
void found_set_cells(struct found_board *found, const char *cell);
#define found_refuse(found, ...) snprintf((found)->cause, sizeof((found)->cause), __VA_ARGS__)

/* These only look like boards: nine lists of candidates, and a sheet's eight rows under 0 to 8. */
bool are_candidates(const struct board *board);
static inline bool has_header_row(const struct board *board)
{
    return !memcmp(board->cell, (const uint8_t[]){0, 1, 2, 3, 4, 5, 6, 7, 8}, 9);
}

int32_t line_in_piece(const struct reader *reader, int64_t line);
void records_add(struct reader *reader, const struct found_board *found, const uint16_t *marks);
void records_pass_on(struct reader *reader, struct span cause);
void records_hold(struct reader *reader, const struct found_board *found);
void records_end_scope(struct reader *reader, bool ends_line);
void records_set_claim(struct reader *reader, size_t i, const struct board *claim);

/* A row, or else an odd line, which may prove to be a title or a damaged row. */
struct text_row {
    int64_t line;
    char cell[MAX_FIELDS];
    uint16_t marks[9]; /* all zeros unless the row has pencil marks */
    int size;          /* in cells: more than 9 with margins or a label */
    int gap;           /* above it */
    int width;         /* of its groups of cells; with `joint` and `is_labelled`, its shape */
    char joint;
    char letter; /* a stray one among its cells, or 0 */
    bool is_labelled, is_odd, may_be_title;
    bool is_blank; /* it has only empty fields or dashes, so it may be a spacer or a rule */
};

struct row_group {
    int count;
    int alike_from;  /* the rows from here on have one shape */
    int gap;         /* since the last row */
    char number;     /* of this board, in a sheet that numbers its boards; or 0 */
    bool has_spacer; /* a blank row followed the last board */
    bool lacks_row;  /* the last board had eight, so a lone row is its ninth */
    struct text_row row[MAX_ROWS];
};

void group_add(struct reader *reader, const struct text_row *row);
void group_gap(struct reader *reader, int width);
void group_change_shape(struct reader *reader);
void group_end(struct reader *reader);

/* Makes results of some rows, and returns how many it used: all unless more are to come. */
int cut_group(struct reader *reader, struct text_row *row, int count, bool has_more);
int count_blank(const struct text_row *row, int count);
int line_spacing(const struct text_row *row, int count);
bool rows_are_alike(const struct text_row *upper, const struct text_row *lower);

/* Whether the cells, less the empty fields, are 1 to 9, 9 to 1 or 0 to 8. */
bool is_counting(const char *cell, int count);

/* What a line may come after: a full grid, a puzzle with a solution, or a record with fields. */
enum { AFTER_GRID = 1, AFTER_PAIR = 2, AFTER_FIELDS = 4 };
int records_context(const struct reader *reader); /* AFTER_GRID, AFTER_PAIR or 0 */

struct read_state {
    int64_t line_base, line; /* their sum is the number of the last line that has ended */
    int64_t text_line;       /* where `text` starts, counted like `line` */
    int64_t bytes;           /* on this line since its last board */
    int64_t depth;           /* of the brackets that are open */
    int context;             /* records_context() at the start of this piece */
    int fields_above;        /* count_fields() of the last line, if that was one record */
    bool after_cr;           /* so an LF that comes next ends no line of its own */
    bool is_open;            /* a line has begun and not ended */
    bool after_opener;       /* the last line ended with a bracket that opens */
    bool is_joined;          /* the line is several lines of indented JSON */
    bool is_cut;             /* the line is so long that its start has left `text` */
    bool is_ignored;         /* the rest of the line is skipped */
    struct pairing pairing;
    struct row_group group;
    size_t size;
    char text[WINDOW + 1];
};

/* Reads state.text, or else about half of it, and returns how many bytes that was. */
size_t line_read(struct reader *reader, bool is_whole);
/* Whether the line has as many fields as the record above. The results then depend on `context`. */
bool line_is_like_last_record(struct reader *reader, int context);
void line_refuse(struct reader *reader, const char *cause);

/* For a line that has no board: passes it to the group as a row, a gap, a title or an odd line. */
void rows_take(struct reader *reader);
bool rows_take_pencil_marks(struct reader *reader);

struct shortcut {
    struct stencil stencil;
    struct origin origin; /* of the stencil's board, from the start of its text */
    int lines;
    enum layout layout;
};

/* A file's boards nearly always differ only in their cells, so the text of one becomes a stencil
 * for the rest, if any cells would read alike in it. The last board was `sample`, after `line`. */
void shortcut_learn(struct reader *reader, struct span sample, int64_t line);

/* Each reads as many whole lines as it can, and returns their size. */
size_t shortcut_records(struct reader *reader, struct span text); /* between records */
size_t shortcut_rows(struct reader *reader, struct span text);    /* between lines */

#endif
