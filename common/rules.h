/* rules.h: what the steps of the reader remember, and how they call each other. Text flows down:
 *
 *     read.c       takes turns between the shortcuts and the rules
 *     shortcuts.c  reads the commonest texts quickly, with the same results as the rules
 *     scan.c       characters to tokens
 *     classify.c   tokens to what a line is: boards, a row, a gap or a title
 *     group.c      rows to groups, which end at gaps, titles and changes of shape
 *     assemble.c   a group to boards
 *     records.c    boards to records: a solution joins its puzzle
 *
 * No line is kept and every array has a fixed size, so a text of any length needs the same memory.
 * Until a board is complete, its cells are the characters of the text or the codes below. */
#ifndef RULES_H
#define RULES_H

#include "common/stencil.h"
#include "common/write.h"

struct reader;

enum {
    EMPTY_FIELD = ' ',
    NULL_WORD = 'n',  /* a hole written as null, None or -1 */
    WIDE_DIGIT = 'w', /* a full-width digit, which takes the place of a cell and spoils it */
    SYMBOL = 0x80,    /* is added to the low bits of a mark outside ASCII */
};

enum {
    MAX_WORD = 256,
    LOOKAHEAD = 2048, /* no token depends on more bytes than this */
    MAX_RUN = 4 * CELLS,
    MAX_FIELDS = 32,
    MAX_ROWS = 20 * 9,
    BOARD_PART = 21,   /* a 64-bit id has fewer digits */
    MOST_OF_BOARD = 54 /* ids, dates and ratings have fewer cells in a row than this */
};

static inline bool is_clue(char cell)
{
    return cell >= '1' && cell <= '9';
}

/* A mark is a hole only on a board that has no 0 and no dot. */
static inline bool is_mark(char cell)
{
    return cell & SYMBOL || cell == '-' || cell == '_' || cell == '*' || cell == '?' ||
           cell == '+' || (cell | 0x20) == 'x';
}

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

/* scan.c */

struct token {
    enum { BLANKS, LINE_END, CELL_GROUP, WORD, SIGN, KEY, COMMENT, PASSED_FAILURE } kind;
    struct span text;
    char sign;
    bool after_blank;
    bool is_glued;   /* these cells touch a letter, and are too few to be part of a board */
    bool is_decimal; /* this cell is written like 5.0 */
    int width;       /* in cells, or in letters */
    char cell[MAX_WORD];
};

struct scanner {
    int64_t column;    /* in bytes */
    char last;         /* the last sign, 'a' after a word, '0' after cells, or 0 on a new line */
    int parted;        /* for this many bytes, marks part cells and are no holes */
    bool is_too_long;  /* the last cells filled a token, so the rest of their word is dropped */
    bool after_blanks; /* the last token was only blanks */
    bool after_brace;  /* as the last token, on this line or an earlier one */
};

/* Reads the token at `at`, and returns where it ends. The text must end in a line end. */
const char *scan(struct scanner *scanner, const char *at, struct token *token);

/* group.c and assemble.c */

/* A gap is as wide as its lines together. */
enum { RULE_WIDTH = 1, EMPTY_LINE_WIDTH = 2 };

struct text_row {
    int64_t line;
    char cell[MAX_FIELDS];
    uint16_t marks[9]; /* all zeros unless the row has pencil marks */
    int size;          /* in cells: more than 9 with margins or a label */
    int gap;           /* the width of the rules and empty lines above it */

    /* The shape, which tells a board's rows from titles and from another board's. */
    int width; /* of its groups of cells, or 0 if it is like no other line */
    int column;
    char joint; /* the sign after its third cell */
    bool is_labelled;

    bool is_blank; /* it has only empty fields or dashes, so it may be a spacer or a rule */
    bool may_be_title, has_frame;
    uint8_t bars, loose_digits;

    bool is_odd; /* it is no row, and these say why: */
    char letter;
    uint8_t bad_field;
};

struct padding {
    bool above, below;
};

struct row_group {
    int count;
    int alike_from;        /* the rows from here on have one shape */
    int gap;               /* since the last row */
    struct text_row title; /* the line above, which was skipped but may be a damaged first row */
    int64_t rows_taken, first_line; /* of a group that has outgrown MAX_ROWS */

    /* What earlier groups suggest about the next one. */
    char number;            /* it starts with this number, in a sheet that has them */
    struct padding padding; /* blank rows stand around it */
    bool lacks_row;         /* a lone row is the end of the board before */

    struct lines skipped; /* the titles since the last result, if they hold loose digits */
    int skipped_lines, skipped_digits;

    struct text_row row[MAX_ROWS];
};

/* The lines that are no boards: a row or an odd line, a rule or an empty line, a comment or the end
 * of a list of lists, a title, a `_`, and a line that is skipped. */
void group_add(struct reader *reader, const struct text_row *row);
void group_gap(struct reader *reader, int width);
void group_change_shape(struct reader *reader);
void group_end(struct reader *reader);
void group_close(struct reader *reader);
void group_skip(struct reader *reader, int64_t line, int loose_digits);

/* Ends the group and forgets the earlier ones, because a record of another kind comes next. */
void group_reset(struct reader *reader);

/* Makes results of some rows, and returns how many it used: all unless more rows are to come. */
int assemble(struct reader *reader, struct text_row *row, int count, bool has_more);

bool rows_are_alike(const struct text_row *upper, const struct text_row *lower);

/* Whether the cells, less the empty fields, are 1 to 9, 9 to 1 or 0 to 8. */
bool is_counting(const char *cell, int count);

/* records.c */

/* A board, good or damaged, that may yet prove to be the solution of its neighbour. */
struct found_board {
    struct board board;
    struct lines lines;
    enum layout layout;
    bool is_full;
    bool is_absent;  /* it stands for an empty field that should have held a board */
    char cause[100]; /* empty unless it is damaged */
};

/* A line, or a JSON object, that holds just a puzzle and a full grid is one record. */
struct pairing {
    struct found_board held[2];
    int count;
    int in_scope;       /* the boards in this line or object, up to 4 */
    bool is_open;       /* a JSON object has begun, so line ends do not end the scope */
    int from_line;      /* the records that this line has given, up to 2 */
    bool has_claim;     /* of the last record */
    enum layout layout; /* likewise */
};

/* Takes the cells as a board's, or sets the cause why they cannot be. */
void found_set_cells(struct found_board *found, const char *text);

/* Holds the board until its scope ends, or a third one comes. A flush ends the scope and empties
 * it. */
void records_take(struct reader *reader, const struct found_board *found, const uint16_t *marks);
void records_end_scope(struct reader *reader);
void records_flush(struct reader *reader);

/* Adds the failure of an earlier tool. */
void records_pass_on(struct reader *reader, struct span cause);

void records_set_text(struct reader *reader, struct span line); /* of the last record */
void records_set_claim(struct reader *reader, size_t i, const struct board *claim);

/* Adds a failure, ahead of the boards that are held. */
void records_refuse(struct reader *reader, struct lines lines, const char *cause);

/* classify.c */

struct cell_run {
    int64_t first_line, last_line;
    int count, width, column;
    int listed, listed_empty; /* the cells since the last bracket, bar, slash or semicolon */
    uint64_t joints;          /* a bit for each sign that has stood between its groups */
    char joint;               /* the sign after its third cell */
    char hole;                /* the last, if its cells come one by one */
    bool is_labelled, is_uneven, has_frame;
    bool follows_streak; /* the line had one before this run began */
};

/* Runs that may together be a damaged board. */
struct board_parts {
    int64_t first_line, last_line;
    int cells;
    char letter;  /* that stands among them */
    bool is_long; /* one of them is longer than an id or a date */
    bool is_sure; /* one of them can be nothing else */
    bool has_hole, are_candidates;
};

/* Clues with no 0 among them. */
struct streak {
    int64_t column, clues, groups;
};

/* What a line has shown so far. It is all zeros at the start of one. */
struct line_state {
    struct cell_run run;
    int64_t tokens, groups, rows, boards;
    int64_t puzzles;                      /* the boards that are not sound full grids */
    int64_t letters, words;               /* a word that repeats counts once */
    int64_t size, digits, clues, singles; /* cells outside boards: all, and those of three kinds */
    int64_t last_board_column;
    char letter;      /* the last */
    char word_start;  /* the first letter of the last word */
    char group_joint; /* the sign after the third group */
    char last_sign;   /* if that is the last token */
    bool looks_like_row, is_visible, is_comment;
    bool is_ignored; /* from here to its end */
    bool in_object;  /* it began within braces */
    bool
        is_joined; /* it is several lines of one cell each, with this many groups before the last */
    int64_t joined_groups;

    /* Its fields. `fields` counts those that have ended, and the bad ones are numbered from 1. */
    int64_t fields, empty_fields, cell_fields, bad_fields, first_bad_field, last_bad_field, bars;
    char delimiter;
    bool has_content, has_id, starts_with_text, opens_with_bar, mixes_delimiters;

    /* What has come since the last group of cells. */
    uint64_t joints;
    int closers;
    char sign;
    char open_field; /* the delimiter or '[' that began a field, while that is empty */
    bool has_label, has_text_after, after_key, after_hex;
    bool ends_board; /* a `_` */

    /* Traces of a board that cannot be read. */
    struct board_parts parts, doubtful_parts;
    struct streak streak;
    bool has_streak, is_rounded;
};

/* The fields of a line, by which a record with no board is told from a title. */
struct fields {
    int64_t count, empty;
    int lines;      /* of hollow lines: how many came together */
    bool has_claim; /* of a record */
};

/* What a line leaves for the next. */
struct line_context {
    struct fields record, hollow; /* one of them is the line's, if it was a record or may be one */
    int braces;                   /* that are open */
    int skipped_braces;           /* in the part of a JSON object that is passed over */
    bool in_string;               /* likewise */
    bool after_opener;            /* it ended with a bracket or a brace that opens */
};

void classify(struct reader *reader, const struct token *token);

/* Ends the line, unless it is joined to the next. Returns whether it held just one record. */
bool classify_line(struct reader *reader, bool is_last);

/* Passes on a row whose cells, size and shape are set. */
void classify_row(struct reader *reader, struct text_row *row);

/* Whether each digit stands only in its own column, as in nine lists of candidates. */
bool are_candidates(const struct board *board);

/* Fails the line as junk, and ignores the rest of it. */
void classify_junk(struct reader *reader);

/* read.c */

struct read_state {
    int64_t line_base, line; /* their sum is the number of the last line that has ended */
    bool after_cr;           /* so an LF that comes next ends no line of its own */
    struct scanner scanner;
    struct line_context context;
    struct line_state current;
    struct text_row row;      /* the last on the current line */
    char run[MAX_RUN];        /* the cells of its run */
    char first_groups[9][10]; /* of the line, as strings */
    struct pairing pairing;
    struct row_group group;
    size_t unread_size;
    char unread[LOOKAHEAD]; /* the end of a piece that stopped within a line */
};

/* shortcuts.c */

struct shortcut {
    struct stencil stencil;
    struct origin origin; /* of the stencil's board, from the start of its text */
    struct fields fields;
    int lines;
    enum layout layout;
    bool is_in_groups; /* it is one line, with signs between its cells */
};

/* The rules have read the last board from `sample`, which followed line `line` and held nothing
 * else. Makes it the stencil if they would read it alike whatever its cells were. */
void shortcut_learn(struct reader *reader, struct span sample, int64_t line);

/* Each reads as many whole lines as it can, and returns where it stopped. */
const char *shortcut_records(struct reader *reader, struct span text); /* between records */
const char *shortcut_rows(struct reader *reader, struct span text);    /* between lines */

#endif
