/* Tokens to what a line is. A run is groups of cells of one width, with no word between them:
 *
 *     Day 12: 530070000 600195000 ... 000080079, rated 2.3
 *         --  ---------------------------------        ---     three runs
 *
 * A run of 81 cells is a board, and a line's only run of nine is a row. The file has three parts:
 * what a run is, what each token does to the run and the fields, and the verdict on the line. */
#include "common/read.h"

#include <inttypes.h>
#include <stdio.h>

enum { ROW_LIKE = 7, LONGEST_LABEL = 12 };

static uint64_t bit_of(char sign)
{
    return (uint64_t)1 << (sign & 63);
}

static int at_most(int64_t value, int most)
{
    return value < most ? (int)value : most;
}

/* Part 1. Runs, and the boards, rows and parts of boards that they make. */

/* What some cells are made of. */
struct cell_counts {
    int clues, digits, dots, empty, marks;
    int stated; /* the cells that cannot be ruling or padding */
};

static struct cell_counts count_kinds(const char *cell, int count)
{
    /* One sum holds the four counts, in 16 bits each. */
    static const uint64_t units[256] = {['0'] = 1 << 16,
                                        1,
                                        1,
                                        1,
                                        1,
                                        1,
                                        1,
                                        1,
                                        1,
                                        1,
                                        [WIDE_DIGIT] = 1,
                                        [NULL_WORD] = 1 << 16,
                                        ['.'] = 1ULL << 32,
                                        [EMPTY_FIELD] = 1ULL << 48};
    uint64_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += units[(uint8_t)cell[i]];
    int clues = (uint16_t)sum, zeros = (uint16_t)(sum >> 16), dots = (uint16_t)(sum >> 32);
    int empty = (int)(sum >> 48), stated = clues + zeros + dots;
    return (struct cell_counts){clues, clues + zeros, dots, empty, count - stated - empty, stated};
}

/* Removes the run's marks, or else its empty fields. */
static void remove_cells(struct read_state *state, bool marks)
{
    struct cell_run *run = &state->current.run;
    int kept = 0;
    for (int i = 0; i < run->count; i++)
        if (marks ? !is_mark(state->run[i]) : state->run[i] != EMPTY_FIELD)
            state->run[kept++] = state->run[i];
    run->has_frame |= marks && kept < run->count;
    run->count = kept;
}

static void take_found(struct reader *reader, struct found_board *found, int64_t first,
                       int64_t last)
{
    struct line_state *line = &reader->position.current;
    found->lines = (struct lines){first, last, first};
    found->layout = LAYOUT_LINE;
    if (!line->boards++)
        group_reset(reader);
    line->puzzles += !found->is_full || found->cause[0];
    line->last_board_column = reader->position.scanner.column;
    records_take(reader, found, NULL);
}

static void take_damaged(struct reader *reader, const char *cause)
{
    struct read_state *state = &reader->position;
    struct found_board found = {0};
    snprintf(found.cause, sizeof found.cause, "%s", cause);
    take_found(reader, &found, state->line + 1, state->line + 1);
}

static void take_parts(struct reader *reader, struct board_parts parts)
{
    struct found_board found = {.is_full = !parts.has_hole};
    char *cause = found.cause;
    if (parts.are_candidates)
        strcpy(cause, "candidates in groups of nine are not read");
    else if (parts.letter)
        snprintf(cause, sizeof found.cause, "board has the letter '%c' among its cells",
                 parts.letter);
    else if (parts.cells == CELLS)
        strcpy(cause, "board has its cells in uneven groups");
    else if (parts.cells >= MAX_WORD)
        strcpy(cause, "board has far more than 81 cells");
    else
        snprintf(cause, sizeof found.cause, "board has %d cells, expected 81", parts.cells);
    take_found(reader, &found, parts.first_line, parts.last_line);
}

/* The parts of a damaged board fail now if they can be nothing else, and otherwise only if the
 * line proves to have no puzzle. */
static void end_parts(struct reader *reader)
{
    struct line_state *line = &reader->position.current;
    if (line->parts.is_sure || line->parts.cells >= MOST_OF_BOARD)
        take_parts(reader, line->parts);
    else if (line->parts.is_long)
        line->doubtful_parts = line->parts;
    line->parts = (struct board_parts){0};
}

/* A long number is an id, unless it starts like a row of a grid. */
static bool is_id(const char *cell, int count, struct cell_counts counts)
{
    unsigned seen = 0;
    for (int i = 0; i < 9; i++)
        seen |= 1U << (cell[i] & 15);
    return counts.digits == count && count <= 40 && seen != 0x3fe;
}

static void widen_parts(struct line_state *line, int cells)
{
    line->parts.first_line = line->parts.first_line ? line->parts.first_line : line->run.first_line;
    line->parts.last_line = line->run.last_line;
    line->parts.cells += cells;
}

/* A long run, or a group about as wide as a row, may be part of a damaged board. */
static void add_part(struct reader *reader, struct cell_counts counts)
{
    struct line_state *line = &reader->position.current;
    int count = line->run.count, width = line->run.width;
    bool is_long = counts.digits && counts.stated >= 8 && (width < 2 || width > 7) &&
                   (count - counts.empty >= BOARD_PART || count > MAX_FIELDS);
    if (!is_long && (width < 8 || width > 10))
        return;
    if (line->parts.cells > CELLS - 9)
        end_parts(reader);
    widen_parts(line, count);
    line->parts.has_hole |= counts.clues < count;
    line->parts.is_long |= is_long;
    line->parts.is_sure |=
        is_long && width >= BOARD_PART && !is_id(reader->position.run, count, counts);
}

bool are_candidates(const struct board *board)
{
    for (int c = 0; c < CELLS; c++)
        if (board->cell[c] && board->cell[c] != c % 9 + 1)
            return false;
    return board_clues(board) >= 9;
}

static void take_board(struct reader *reader, const char *cell)
{
    struct line_state *line = &reader->position.current;
    struct found_board found;
    found_set_cells(&found, cell);
    if (line->run.width == 9 && are_candidates(&found.board)) {
        widen_parts(line, 0);
        line->parts.is_sure = line->parts.are_candidates = true;
        return;
    }
    if (line->run.is_uneven)
        strcpy(found.cause, "board has its cells in uneven groups");
    end_parts(reader);
    take_found(reader, &found, line->run.first_line, line->run.last_line);
    line->has_streak = line->run.follows_streak;
    line->streak = (struct streak){0};
}

static void take_row(struct read_state *state, const char *cell, int count, int width)
{
    const struct cell_run *run = &state->current.run;
    state->current.rows++;
    state->row = (struct text_row){.size = count,
                                   .width = width,
                                   .column = run->column,
                                   .joint = run->joint,
                                   .is_labelled = run->is_labelled,
                                   .has_frame = run->has_frame};
    memset(state->row.cell, EMPTY_FIELD, MAX_FIELDS);
    memcpy(state->row.cell, cell, (size_t)count);
}

static void end_run(struct reader *reader)
{
    struct read_state *state = &reader->position;
    struct line_state *line = &state->current;
    struct cell_run *run = &line->run;
    const char *cell = state->run;
    if (!run->count)
        return;
    struct cell_counts counts = count_kinds(cell, run->count);
    int width = run->width, filled = run->count - counts.empty;
    /* Marks around a full row or grid are a frame, and empty fields beside whole boards padding. */
    if (counts.marks && width == 1 && (counts.clues == 9 || counts.clues == CELLS) &&
        !counts.empty && run->count != 9 && run->count != CELLS)
        remove_cells(state, true);
    else if (counts.empty && filled && filled % CELLS == 0)
        remove_cells(state, false);

    int count = run->count;
    if (counts.stated && count % CELLS == 0 && (width == 1 || width == 9 || width == CELLS)) {
        for (int first = 0; first < count; first += CELLS)
            take_board(reader, cell + first);
        run->count = 0;
        return;
    }
    add_part(reader, counts);
    bool has_margins = width == 1 && count > 9 && count <= MAX_FIELDS && filled < 12 &&
                       (counts.digits || counts.empty);
    if ((count == 9 && (width == 1 || width == 3 || width == 9)) || has_margins)
        take_row(state, cell, count, width);
    /* A title may hold a number, a date or ratings such as 7.2/1.2/1.2, but none of these. */
    bool is_spread = (width == 1 || width == 3) && !run->is_labelled && run->joint != '/';
    bool is_dotted = width > 3 && counts.clues && counts.dots > 2 + run->is_labelled;
    line->looks_like_row |= counts.stated && count >= ROW_LIKE && (is_spread || is_dotted);
    line->size += count;
    line->digits += counts.digits;
    line->clues += counts.clues;
    line->singles += width == 1 ? counts.stated : 0;
    run->count = 0;
}

/* A board whose holes are spaces or letters shows as many clues, in many groups and with no 0, over
 * more room than a date takes. */
static void add_to_streak(struct line_state *line, const struct token *token, int64_t column)
{
    bool is_in_hash = token->is_glued && line->after_hex;
    bool has_zero = false, after_clue = is_in_hash;
    int clues = 0, groups = 0;
    for (int i = 0; i < token->width; i++) {
        bool is_a_clue = is_clue(token->cell[i]);
        has_zero |= token->cell[i] == '0';
        clues += is_a_clue;
        groups += is_a_clue & !after_clue;
        after_clue = is_a_clue;
    }
    if (!line->streak.clues)
        line->streak.column = column - token->width;
    line->streak.clues += clues;
    line->streak.groups += groups;
    if (has_zero)
        line->streak = (struct streak){0};
    line->has_streak |= line->streak.clues >= FEWEST_CLUES && line->streak.groups >= 7 &&
                        column - line->streak.column > CELLS / 2;
}

/* Lists of cells must not make up for each other, as a short row and a long one would. */
static void end_list(struct cell_run *run)
{
    int all = run->listed, filled = all - run->listed_empty;
    run->is_uneven |= filled && CELLS % filled && CELLS % all;
    run->listed = run->listed_empty = 0;
}

/* A run that fills its array gives up its first board, without waiting to see how it ends. */
static void shorten_run(struct reader *reader)
{
    struct read_state *state = &reader->position;
    struct cell_run *run = &state->current.run;
    if (count_kinds(state->run, run->count).dots)
        remove_cells(state, false);
    if (run->count + run->width <= MAX_RUN)
        return;
    if ((run->width == 1 || run->width == 9) && count_kinds(state->run, CELLS).stated)
        take_board(reader, state->run);
    run->count -= CELLS;
    memmove(state->run, state->run + CELLS, (size_t)run->count);
}

static void add_cells(struct reader *reader, const char *cell, int width)
{
    struct read_state *state = &reader->position;
    struct line_state *line = &state->current;
    struct cell_run *run = &line->run;
    /* After whole boards, a new kind of joint leads to something else, such as a rating. */
    if (width != run->width || width > 10 ||
        (run->count % CELLS == 0 && line->joints & ~run->joints))
        end_run(reader);
    if (run->count + width > MAX_RUN)
        shorten_run(reader);
    if (!run->count)
        *run = (struct cell_run){.width = width,
                                 .is_labelled = line->has_label,
                                 .column = at_most(state->scanner.column, INT16_MAX),
                                 .follows_streak = line->has_streak,
                                 .first_line = state->line + 1};
    else
        run->joints |= line->joints;
    if (run->count == 3)
        run->joint = line->sign;
    memcpy(state->run + run->count, cell, (size_t)width);
    run->count += width;
    run->listed = at_most(run->listed + width, MAX_RUN);
    run->listed_empty = at_most(run->listed_empty + (*cell == EMPTY_FIELD), MAX_RUN);
    run->last_line = state->line + 1;
    line->empty_fields += *cell == EMPTY_FIELD || *cell == NULL_WORD;
    line->has_label |= is_digit(*cell);
    line->has_text_after = false;
    line->joints = 0;
    line->sign = line->open_field = 0;
    line->closers = 0;
}

/* Part 2. Tokens. */

static void add_empty_field(struct reader *reader)
{
    add_cells(reader, (const char[]){EMPTY_FIELD}, 1);
}

/* Notes what the current field holds. It is bad if that is anything but one cell. */
static void fill_field(struct line_state *line, bool is_cell)
{
    line->starts_with_text |= !is_cell && !line->cell_fields;
    line->cell_fields += is_cell && line->last_bad_field != line->fields + 1;
    if (!is_cell && line->last_bad_field != line->fields + 1) {
        line->last_bad_field = line->fields + 1;
        line->first_bad_field = line->bad_fields++ ? line->first_bad_field : line->last_bad_field;
    }
}

static void take_label(struct reader *reader)
{
    struct line_state *line = &reader->position.current;
    end_run(reader);
    fill_field(line, false);
    line->has_label = true;
    line->has_text_after = !line->closers;
    line->open_field = 0;
}

static void take_word(struct reader *reader, const struct token *token)
{
    struct line_state *line = &reader->position.current;
    const char *text = token->text.start;
    bool is_lone_letter = token->width == 1 && is_letter(*text);
    take_label(reader);
    if (is_lone_letter && line->parts.cells && !token->after_blank &&
        is_one_of(text[1], ".0123456789"))
        line->parts.letter = *text;
    /* Crosses beside one other letter are holes. */
    int crosses = 0;
    for (const char *at = text; at < token->text.end; at++) {
        crosses += (*at | 0x20) == 'x';
        line->letter = (char)((*at | 0x20) == 'x' ? line->letter : is_letter(*at) ? *at : 0);
    }
    crosses = token->width - crosses == 1 ? crosses : 0;
    line->letters += token->width - crosses;
    line->size += crosses;
    line->after_hex = (*text | 0x20) <= 'f' && is_letter(*text);
    /* A word for holes is the same each time, unlike the words of prose. */
    if (*text != line->word_start && token->width > 2) {
        line->words++;
        line->word_start = *text;
        line->streak = (struct streak){0};
    }
    line->is_rounded |= is_lone_letter && (*text | 0x20) == 'e' && text[1] == '+' &&
                        is_one_of(text[2], "678") && is_digit(text[3]) && !is_digit(text[4]);
}

/* Whether a lone mark frames the run, which has other holes or is complete. */
static bool is_frame(struct read_state *state, char cell)
{
    struct cell_run *run = &state->current.run;
    bool is_hole = cell == '0' || cell == '.' || is_mark(cell);
    if (!is_hole || !run->count || run->width != 1)
        return false;
    if (!is_mark(cell) && is_mark(run->hole))
        remove_cells(state, true);
    return is_mark(cell) && (run->hole ? run->hole != cell : run->count % CELLS == 0);
}

static void take_cells(struct reader *reader, const struct token *token)
{
    struct read_state *state = &reader->position;
    struct line_state *line = &state->current;
    char first = token->cell[0];
    int width = token->width;
    line->ends_board = width == 1 && first == '_';
    if (token->is_glued) {
        struct cell_counts counts = count_kinds(token->cell, width);
        take_label(reader);
        line->size += width;
        line->digits += counts.digits;
        line->clues += counts.clues;
    } else if (width == 1 && is_frame(state, first)) {
        line->run.has_frame |= first != '_';
        line->open_field = 0;
        fill_field(line, false);
    } else {
        if (line->groups < 9) {
            memcpy(state->first_groups[line->groups], token->cell, 9);
            state->first_groups[line->groups][at_most(width, 9)] = '\0';
            line->group_joint = (char)(line->groups == 3 ? line->sign : line->group_joint);
        }
        line->groups += width > 9 ? 10 : 1; /* a wide group rules out a row of several */
        line->joints |= token->is_decimal ? bit_of('5') : 0;
        fill_field(line, width == 1);
        add_cells(reader, token->cell, width);
        if (width == 1 && (first == '0' || first == '.' || is_mark(first)))
            line->run.hole = first;
    }
    add_to_streak(line, token, state->scanner.column);
}

static void end_object(struct reader *reader)
{
    struct line_context *context = &reader->position.context;
    context->braces = context->skipped_braces = 0;
    reader->position.pairing.is_open = false;
}

static void take_bracket(struct reader *reader, char sign)
{
    struct line_state *line = &reader->position.current;
    struct line_context *context = &reader->position.context;
    struct cell_run *run = &line->run;
    if (is_one_of(sign, "[{(")) {
        /* An id or an indent before a list is no cell of it. */
        if (sign != '(' && !line->closers && (run->count == 1 || run->count == run->listed_empty))
            end_run(reader);
        /* A JSON object starts a record, unless it is the value of a key. */
        if (sign == '{' && !line->after_key &&
            (reader->position.pairing.is_open || !context->braces)) {
            end_parts(reader);
            records_end_scope(reader);
        }
        context->braces += sign == '{' && context->braces < INT16_MAX;
        line->has_label = false;
        line->closers = 0;
        line->open_field = '[';
        return;
    }
    if (line->open_field == ',' || line->open_field == ';')
        add_empty_field(reader);
    /* The end of a list of lists, or of one long list, ends the run. */
    bool ends_table = (++line->closers > 1 && run->count > 9) || run->listed > 27;
    line->closers = at_most(line->closers, 2);
    end_list(run);
    if (ends_table)
        end_run(reader);
    if (sign == '}' && context->braces && !--context->braces)
        end_object(reader);
    line->open_field = 0;
}

/* A field is empty if nothing but blanks and quotes stands between its delimiters. */
static void take_delimiter(struct reader *reader, char sign)
{
    struct line_state *line = &reader->position.current;
    char open = line->open_field;
    bool is_first = (open == '[' || !line->has_content) && sign != '|';
    /* sdk-rate --keep puts a tab after the line, whose last cell may be an empty field. */
    bool ends_board = open && line->empty_fields && line->run.count % CELLS == CELLS - 1;
    if (open == sign || is_first || (ends_board && sign == '\t'))
        add_empty_field(reader);
    line->has_id |= !line->fields && line->groups == 1 && !line->letters;
    line->opens_with_bar |= sign == '|' && !line->has_content;
    line->open_field = (char)(line->closers ? 0 : sign);
    line->mixes_delimiters |= line->delimiter && line->delimiter != sign;
    line->delimiter = sign;
    line->fields += sign != '|' || line->has_content;
}

static void take_sign(struct reader *reader, const struct token *token)
{
    struct line_state *line = &reader->position.current;
    char sign = token->sign, next = *token->text.end;
    if (sign == '"' || sign == '\'') {
        line->has_label = false;
        return;
    }
    if (sign == '\t' && (line->is_joined || reader->position.context.after_opener))
        return; /* it is an indent */
    if (is_one_of(sign, ",;\t|"))
        take_delimiter(reader, sign);
    else if (is_one_of(sign, "[{()}]"))
        take_bracket(reader, sign);
    else
        line->open_field = 0;

    if (sign == '#')
        fill_field(line, false);
    if (sign == '=' || (sign == ':' && !is_digit(next) && next != '.')) {
        end_run(reader);
        line->has_label = line->letters || line->size;
    }
    if (sign == ';' || sign == '|' || sign == '/')
        end_list(&line->run);
    if (sign == '#' && token->after_blank && next == ' ' && !reader->position.pairing.is_open)
        line->is_ignored = line->boards || (line->run.count && line->run.count % 9 == 0);
    line->has_label &= sign != '|' && sign != '>';
    line->bars += sign == '|' || sign == '!';
    line->ends_board = sign == '_';
    line->joints |= bit_of(sign);
    line->sign = sign;
    line->has_content = true;
}

static bool is_key(const struct token *token, const char *name)
{
    return !strncmp(token->text.start + 1, name, strlen(name));
}

static void take_key(struct reader *reader, const struct token *token)
{
    struct read_state *state = &reader->position;
    struct pairing *pairing = &state->pairing;
    const char *value = token->text.end;
    take_label(reader);
    state->current.letters += 3;
    state->current.words++;
    state->current.streak = (struct streak){0};
    if (!state->context.braces)
        return;
    if (is_key(token, "puzzle\"") && (!strncmp(value, "\"\"", 2) || !strncmp(value, "null", 4)))
        take_found(reader, &(struct found_board){.is_absent = true, .cause = "record has no board"},
                   state->line + 1, state->line + 1);
    pairing->is_open = true;
    /* sdk-rate follows a puzzle and its solution with these, which may repeat both. */
    if (pairing->count == 2 && pairing->in_scope == 2 &&
        (is_key(token, "input\"") || is_key(token, "steps\"")))
        state->context.skipped_braces = 1;
}

/* Passes over the rest of a JSON object, and returns false for the brace that ends it. */
static bool skip_in_object(struct line_context *context, const struct token *token)
{
    char sign = (char)(token->kind == SIGN ? token->sign : 0);
    context->in_string ^= sign && *token->text.start == '"';
    if (!context->in_string && context->skipped_braces < INT16_MAX)
        context->skipped_braces += (sign == '{') - (sign == '}');
    return context->skipped_braces;
}

void classify(struct reader *reader, const struct token *token)
{
    struct read_state *state = &reader->position;
    struct line_state *line = &state->current;
    struct line_context *context = &state->context;
    /* An object that was cut short ends at the next line that is not indented. */
    if (context->braces && !line->tokens && !token->after_blank && !context->after_opener &&
        !is_one_of(*token->text.start, "\t\"[]}")) {
        if (state->pairing.is_open)
            group_end(reader);
        end_object(reader);
        records_flush(reader);
        state->pairing.from_line = 0;
    }
    line->in_object |= !line->tokens && context->braces;
    line->tokens++;
    if (context->skipped_braces && skip_in_object(context, token))
        return;
    line->joints |= token->after_blank ? bit_of(' ') : 0;
    if (token->kind == SIGN) {
        take_sign(reader, token);
    } else if (token->kind == CELL_GROUP) {
        take_cells(reader, token);
    } else if (token->kind == WORD) {
        take_word(reader, token);
    } else if (token->kind == KEY) {
        take_key(reader, token);
    } else if (token->kind == PASSED_FAILURE) {
        end_run(reader);
        end_parts(reader);
        group_reset(reader);
        records_pass_on(reader, token->text);
        line->boards++;
        line->puzzles++;
        line->is_ignored = token->sign == '#';
        context->in_string = !line->is_ignored;
        context->skipped_braces = !line->is_ignored;
    } else {
        line->is_comment = line->is_ignored = true;
    }
    line->has_content |= token->kind != SIGN;
    line->after_key = token->kind == KEY;
    line->is_visible |= token->kind != SIGN || !is_one_of(token->sign, "\t\f");
    line->last_sign = (char)(token->kind == SIGN ? token->sign : 0);
}

/* Part 3. The verdict on a line. */

/* Nine numbers with rising digits are pencil marks, and a lone candidate is a clue. */
static bool take_pencil_marks(struct read_state *state)
{
    const struct line_state *line = &state->current;
    if (line->groups != 9 || line->letters || line->boards ||
        line->clues != line->size - line->empty_fields || line->clues == 9)
        return false;
    char cell[9];
    uint16_t marks[9] = {0};
    for (int c = 0; c < 9; c++) {
        const char *group = state->first_groups[c];
        for (int i = 0; group[i]; i++) {
            if (!is_clue(group[i]) || (i && group[i] <= group[i - 1]))
                return false;
            marks[c] |= (uint16_t)(1 << (group[i] - '1'));
        }
        cell[c] = (char)(group[1] ? '.' : group[0]);
    }
    take_row(state, cell, 9, 1);
    memcpy(state->row.marks, marks, sizeof marks);
    state->row.joint = line->group_joint;
    state->row.is_labelled = false;
    state->current.looks_like_row = true;
    return true;
}

/* Whether state->row is the line's one row. */
static bool find_row(struct read_state *state)
{
    struct line_state *line = &state->current;
    struct text_row *row = &state->row;
    if (!line->rows && line->size == 9 && !line->letters && line->groups <= 9 &&
        !line->empty_fields) {
        char cell[9 * 9 + 1] = "";
        for (int i = 0; i < line->groups; i++)
            strcat(cell, state->first_groups[i]);
        if (strlen(cell) == 9)
            take_row(state, cell, 9, 2); /* in uneven groups */
        row->is_labelled = false;
    }
    if (line->rows != 1 || line->size > row->size + LONGEST_LABEL)
        return false;
    struct cell_counts counts = count_kinds(row->cell, row->size);
    if (line->mixes_delimiters && row->size - counts.empty < 9 && !line->bars)
        return false;
    if (row->width == 9 && line->has_text_after && counts.digits == 9) {
        row->is_labelled = true; /* as in "123456789 puzzles" */
        row->column = 0;
    }
    /* A sheet's title, such as "Puzzle 3", is followed by as many empty fields as a row has. */
    return line->letters < 2 || counts.stated > (counts.empty > 0) ||
           (counts.marks && row->is_labelled && line->size > row->size);
}

void classify_row(struct reader *reader, struct text_row *row)
{
    row->line = reader->position.line + 1;
    reader->position.context.record = reader->position.context.hollow = (struct fields){0};
    group_add(reader, row);
}

static void pass_row(struct reader *reader)
{
    const struct line_state *line = &reader->position.current;
    struct text_row *row = &reader->position.row;
    struct cell_counts counts = count_kinds(row->cell, row->size);
    bool is_drawn = counts.empty && row->joint == '|';
    row->bars = (uint8_t)at_most(line->bars, UINT8_MAX);
    row->is_blank =
        !counts.stated && !is_drawn && !line->letters && !is_one_of(row->cell[0], "xX?");
    row->may_be_title = !line->looks_like_row || is_counting(row->cell, row->size);
    bool ends_board = line->closers > 1 || (line->ends_board && !memchr(row->cell, '_', 9));
    classify_row(reader, row);
    if (ends_board)
        group_change_shape(reader);
}

static bool has_fields_of_row(const struct line_state *line)
{
    return line->fields >= ROW_LIKE && line->fields <= MAX_FIELDS;
}

static bool is_only_fields(const struct line_state *line)
{
    return has_fields_of_row(line) && !line->letters && line->size == line->empty_fields;
}

/* A header names its columns, so it has more fields that are no cell than a puzzle has holes. */
static bool is_header(const struct line_state *line)
{
    bool is_all_names = line->bad_fields > 8 && line->bad_fields > line->fields && line->letters;
    return !line->boards && (line->bad_fields > CELLS - FEWEST_CLUES || is_all_names);
}

/* The digits of a skipped line that may be clues: not those of prose, and half those of numbers. */
static int64_t loose_digits(const struct line_state *line)
{
    if (line->letters + line->size == 9)
        return line->clues;
    if (!line->letters)
        return (line->size - line->empty_fields + line->singles) / 2;
    return line->words < 4 && 2 * line->singles > line->digits ? line->singles : 0;
}

/* The line is no row. It is a title if it is mostly words, and else an odd line, which may be a
 * damaged row. */
static void pass_other_line(struct reader *reader)
{
    const struct line_state *line = &reader->position.current;

    bool is_sheet = has_fields_of_row(line);
    bool is_sheet_row =
        is_sheet && (line->cell_fields > line->starts_with_text || is_only_fields(line));
    int64_t size = line->size - (is_sheet && !is_sheet_row ? line->empty_fields : 0);
    bool is_wordy =
        size < ROW_LIKE || (size <= line->letters && line->singles < 2 && !line->looks_like_row);
    int held = reader->position.group.count;
    bool is_within_sheet =
        is_sheet && line->empty_fields > 1 && (is_sheet_row || (held && held < 8));
    if ((line->letters > 2 && is_wordy && !is_within_sheet) || is_header(line)) {
        group_end(reader);
        group_skip(reader, reader->position.line + 1, at_most(loose_digits(line), 9));
        return;
    }
    struct text_row row = {.line = reader->position.line + 1,
                           .size = at_most(line->size, INT16_MAX),
                           .width = is_sheet_row,
                           .joint = line->delimiter,
                           .may_be_title = !line->looks_like_row && !is_sheet_row,
                           .loose_digits = (uint8_t)at_most(loose_digits(line), 9),
                           .is_odd = true,
                           .letter = (char)(line->letters == 1 ? line->letter : 0),
                           .bad_field = (uint8_t)(is_sheet ? line->first_bad_field : 0)};
    /* A spacer may have too few fields. */
    row.is_blank = is_only_fields(line) && !line->bad_fields && !line->bars;
    memset(row.cell, row.is_blank ? EMPTY_FIELD : 0, MAX_FIELDS);
    group_add(reader, &row);
}

/* A line with no puzzle fails if it has the traces of one, so that no record vanishes. */
static void take_traces(struct reader *reader)
{
    const struct line_state *line = &reader->position.current;
    end_parts(reader);
    if (line->puzzles || is_header(line))
        return;
    if (line->is_rounded)
        take_damaged(reader, "a spreadsheet has rounded the board; keep it as text");
    else if (line->doubtful_parts.cells && (line->doubtful_parts.has_hole || !line->has_streak))
        take_parts(reader, line->doubtful_parts);
    else if (line->has_streak ||
             (line->clues >= FEWEST_CLUES && line->size > 50 + 2 * line->letters))
        take_damaged(reader, "line has the clues of a board, but not its 81 cells");
}

/* A line is hollow if it is like a record but for an empty field. */
static bool is_hollow(struct fields line, struct fields record)
{
    return line.count && line.count == record.count && line.empty > record.empty;
}

/* Ends a line that has boards. The hollow lines above it were records too. */
static void end_record_line(struct reader *reader, struct fields fields)
{
    struct read_state *state = &reader->position;
    struct line_context *context = &state->context;
    if (is_hollow(context->hollow, fields) && !state->pairing.from_line)
        for (int64_t line = state->line + 1 - context->hollow.lines; line <= state->line; line++)
            records_refuse(reader, (struct lines){line, line, line}, "record has no board");
    if (context->record.has_claim && is_hollow(fields, context->record) && !state->current.puzzles)
        take_damaged(reader, "record has a solution, but no puzzle");
    if (!state->pairing.is_open)
        records_flush(reader);
    fields.has_claim = fields.count && state->pairing.has_claim;
    context->record = fields;
    context->hollow = (struct fields){0};
}

/* A table may leave out its outer bars, and then has holes beyond the first and the last. */
static void end_fields(struct reader *reader)
{
    struct read_state *state = &reader->position;
    struct line_state *line = &state->current;
    struct cell_run *run = &line->run;
    bool is_open_table = line->bars == 8 && run->width == 1 && run->count < 9 && !line->letters;
    if (line->open_field && line->open_field != '[' && (line->open_field != '|' || is_open_table))
        add_empty_field(reader);
    if (line->bars == 10 && line->opens_with_bar && run->count == 10 && line->last_sign != '|')
        run->count--; /* what follows the last bar is outside the table */
    if (is_open_table && line->opens_with_bar) {
        memmove(state->run + 1, state->run, (size_t)run->count++);
        state->run[0] = EMPTY_FIELD;
    }
    end_run(reader);
}

static void end_line(struct reader *reader)
{
    struct read_state *state = &reader->position;
    struct line_state *line = &state->current;
    struct line_context *context = &state->context;
    end_fields(reader);
    bool has_marks = take_pencil_marks(state);
    if (!has_marks)
        take_traces(reader);
    bool has_row = !line->boards && (has_marks || find_row(state));
    bool is_table_line = !line->in_object && !context->braces && !line->is_joined && !line->bars;
    struct fields fields = {is_table_line ? line->fields : 0, line->empty_fields, 0, false};
    bool is_like_record = is_hollow(fields, context->record) ||
                          (line->has_id && fields.count && fields.count == context->record.count);
    if (!line->boards && !has_row && line->digits && is_like_record) {
        take_damaged(reader, "record has no board");
        records_flush(reader);
        return;
    }
    if (line->boards) {
        end_record_line(reader, fields);
        return;
    }
    /* Lines that may be hollow are remembered, in case the first whole record is yet to come. */
    bool may_be_record = fields.empty && line->digits && !line->looks_like_row &&
                         (!line->letters || line->first_bad_field > 1);
    fields.lines =
        1 + (fields.count == context->hollow.count ? at_most(context->hollow.lines, MAX_ROWS) : 0);
    context->hollow = may_be_record && fields.count ? fields : (struct fields){0};
    context->record = (struct fields){0};

    if (has_row)
        pass_row(reader);
    else if (line->is_comment)
        group_change_shape(reader);
    else if (line->tokens == 1 && line->ends_board)
        group_close(reader);
    else if (!line->letters && !line->digits && !is_only_fields(line))
        group_gap(reader, line->is_visible ? RULE_WIDTH : EMPTY_LINE_WIDTH);
    else
        pass_other_line(reader);
}

bool classify_line(struct reader *reader, bool is_last)
{
    struct read_state *state = &reader->position;
    struct line_state *line = &state->current;
    struct line_context *context = &state->context;
    /* A list with one cell on a line goes on until a bracket has ended its run. */
    bool starts_list = context->after_opener && line->run.count == 1 && line->run.width == 1 &&
                       !line->size && !line->letters;
    context->in_string = false;
    bool goes_on = line->is_joined && line->groups <= line->joined_groups + 1 &&
                   (line->run.count || !line->closers);
    if (!is_last && (goes_on || (starts_list && !line->is_joined))) {
        line->joined_groups = line->groups;
        line->is_joined = true;
        line->is_ignored = false;
        return false;
    }
    end_line(reader);
    if (is_last) {
        group_reset(reader);
        end_object(reader);
    }
    if (!state->pairing.is_open)
        records_flush(reader);
    bool is_one_record = line->boards && state->pairing.from_line == 1 && !line->in_object &&
                         !context->braces && !line->is_joined;
    if (line->tokens)
        context->after_opener = line->last_sign == '[' || line->last_sign == '{';
    state->pairing.from_line = 0;
    *line = (struct line_state){0};
    return is_one_record;
}

void classify_junk(struct reader *reader)
{
    struct line_state *line = &reader->position.current;
    line->run.count = 0;
    line->open_field = 0;
    line->parts = (struct board_parts){0};
    line->is_ignored = true;
    take_damaged(reader, "line has no board in 16 MiB");
    records_flush(reader);
}
