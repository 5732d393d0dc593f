/* The boards on a line. A run of 81 cells is one, and a run of half as many is a damaged one:
 *
 *     Day 12: 530070000 600195000 ... 000080079, rated 2.3
 *         --  ---------------------------------        ---     three runs
 *
 * So that no record vanishes, a line or a JSON object that has no puzzle fails if it has a trace
 * of one: a long number, or 17 clues with nothing between them but what may stand for holes. */
#include "common/read.h"

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void hold(struct reader *reader, struct found_board *found, int64_t last_line)
{
    struct read_state *state = &reader->position;
    found->lines = (struct lines){state->text_line, last_line, state->text_line};
    found->layout = LAYOUT_LINE;
    group_end(reader);
    state->group.has_spacer = state->group.lacks_row = false;
    state->group.number = 0;
    state->bytes = 0;
    records_hold(reader, found);
}

void line_refuse(struct reader *reader, const char *cause)
{
    struct found_board found = {0};
    found_refuse(&found, "%s", cause);
    hold(reader, &found, reader->position.text_line);
}

/* A comma before a space may be prose, one at the end padding, and a first tab an indent. */
int count_fields(struct span line)
{
    int fields = 0;
    for (const char *at = line.start; at + 1 < line.end && fields < ROW_LIKE; at++)
        fields += *at == '|' || (*at == '"' && at[1] == ':') ||
                  (is_one_of(*at, at > line.start ? ",;\t" : ",;") && at[1] != ' ');
    return fields < ROW_LIKE ? fields : 0;
}

bool line_is_like_last_record(struct reader *reader, int context)
{
    const struct read_state *state = &reader->position;
    int fields = count_fields((struct span){state->text, state->text + state->size});
    reader->contexts_asked |= fields ? context : 0;
    return fields && fields == state->fields_above && !state->is_cut;
}

static void end_scope(struct reader *reader, bool ends_line)
{
    if (reader->position.pairing.has_trace && !reader->position.pairing.has_puzzle)
        line_refuse(reader, "record has traces of a board, but not its 81 cells");
    records_end_scope(reader, ends_line);
}

/* Returns whether the run is boards, good or damaged. */
static bool take_run(struct reader *reader, struct cell_run *run)
{
    if (run->count < BOARD_PART)
        return false;
    struct code_counts counts = count_codes(run->cell);
    int count = run->count, filled = count - counts.empty, width = run->width;
    if (!(counts.digits + counts.dots + counts.nulls) ||
        (width != 1 && width != 9 && width < BOARD_PART))
        return false;
    if (filled % CELLS == 0)
        count = squeeze(run->cell, count);
    bool is_whole = count % CELLS == 0 && width <= CELLS;
    /* A long number is an id, unless its first nine digits are 1 to 9 in some order. */
    char top[10] = "";
    bool starts_grid = width >= BOARD_PART && strspn("123456789", memcpy(top, run->cell, 9)) == 9;
    if (!is_whole && !starts_grid && (count < HALF_BOARD || counts.digits < FEWEST_CLUES / 2)) {
        bool is_decimal = counts.dots == 1 && counts.digits == count - 1;
        reader->position.pairing.has_trace |= filled >= BOARD_PART && counts.digits && !is_decimal;
        return false;
    }
    /* A lone grid just after an empty field may be the solution of a puzzle that is missing, unless
     * this is a list of grids. */
    const char *code = reader->outline.code;
    const char *before = run->start - (run->start > code && run->start[-1] == '"');
    if (before > code + 1 && before[-2] == EMPTY && is_one_of(before[-1], ",;")) {
        reader->contexts_asked |= AFTER_GRID;
        reader->position.pairing.has_trace |= records_context(reader) != AFTER_GRID;
    }
    int64_t last_line = reader->position.text_line;
    for (const char *at = run->start; at < run->end; at++)
        last_line += *at == '\n';
    struct code_counts line = count_codes(is_whole || reader->position.is_cut ? "" : code);
    for (int first = 0; first < count; first += is_whole ? CELLS : count) {
        struct found_board found = {.is_full = counts.digits == count && !strchr(run->cell, '0')};
        found.damaged_cells = is_whole ? 0 : count;
        if (is_whole)
            found_set_cells(&found, run->cell + first);
        else if (line.letters == 1)
            found_refuse(&found, "board has the letter '%c' among its cells", line.letter);
        if (is_whole && (run->is_uneven || (width < CELLS && are_candidates(&found.board))))
            found_refuse(&found, "line has 81 cells that are not the rows of a board");
        hold(reader, &found, last_line);
    }
    reader->position.text_line = last_line;
    return true;
}

/* Clues, and what may stand for holes between them: blanks, marks, or one letter or sign. */
struct stretch {
    int size, clues;
    char stand_in;
};

static bool is_trace(struct stretch *stretch, char code)
{
    bool is_hole = code == ' ' || code == OTHER_SIGN || code == stretch->stand_in;
    if (!is_hole && !is_cell(code) && code != NO_CELL) {
        bool may_stand_in = is_letter(code) || is_one_of(code, "#+=");
        if (!may_stand_in || stretch->stand_in)
            *stretch = (struct stretch){0};
        stretch->stand_in = (char)(may_stand_in ? code : 0);
    }
    stretch->clues += is_clue(code) || code == NO_CELL;
    return code == LOST_BOARD || (++stretch->size >= HALF_BOARD && stretch->clues >= FEWEST_CLUES);
}

/* A window should not end just after a delimiter: the next could not see that a field is empty. */
static bool may_stop(const char *at, const char *limit)
{
    return at >= limit && (at - limit > 64 || !is_one_of(at[-1], ",;\t|[\" "));
}

/* Takes the boards that start before `limit`, and returns where it stopped. */
static const char *find_boards(struct reader *reader, const char *limit)
{
    struct read_state *state = &reader->position;
    struct pairing *pairing = &state->pairing;
    const char *code = reader->outline.code, *at = code, *run_end = code;
    bool is_json = state->is_cut || is_one_of(code[strspn(code, " $\t")], "[{");
    struct stretch stretch = {0};
    for (; *at && !state->is_ignored && (at < run_end || !may_stop(at, limit)); at++) {
        if (is_cell(*at) && at >= run_end) {
            scan_run(&reader->run, at, limit);
            run_end = reader->run.end;
            if (take_run(reader, &reader->run)) {
                state->is_ignored = !*run_end && reader->run.width > WINDOW / 2; /* it has no end */
                stretch = (struct stretch){0};
                at = run_end - 1;
                continue;
            }
        }
        pairing->has_trace |= is_trace(&stretch, *at);
        state->text_line += *at == '\n';
        if (*at == '{' && !(at > code + 1 && (at[-1] == ':' || at[-2] == ':')))
            end_scope(reader, false); /* an object is a record, unless it is the value of a key */
        if (!is_json && pairing->count && at > code && starts_with(at - 1, " # "))
            state->is_ignored = true;
        /* After a puzzle and its solution, sdk-rate may repeat the line that they came from. */
        if (*at == INPUT_KEY && pairing->count == 2 && pairing->in_scope == 2 && strchr(at, '"')) {
            const char *quote = strchr(strchr(at, '"') + 1, '"');
            state->is_ignored = !quote;
            at = quote ? quote : at;
        }
    }
    return at;
}

/* Takes a comment, or the failure of an earlier tool, if the line is one. */
static bool take_remark(struct reader *reader, const char *text)
{
    text += starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    text += strspn(text, " \t\f\"\xfe\xff");
    const char *value = starts_with(text, "{\"error\":") ? strchr(text, ':') + 1 : "";
    value += *value == ' ';
    bool is_json = value[0] == '"' && value[1] != '"';
    if (is_json || starts_with(text, "#! ") || strcmp(text, "#!") == 0) {
        const char *cause = is_json ? value + 1 : text + 2 + (text[2] == ' ');
        const char *end = cause;
        while (*end && !(is_json && *end == '"'))
            end += *end == '\\' && end[1] ? 2 : 1;
        group_end(reader);
        records_pass_on(reader, (struct span){cause, end});
        return true;
    }
    if (*text != '#' || !strchr(reader->outline.code, '#')) /* #REF! is a field */
        return false;
    group_change_shape(reader);
    return true;
}

size_t line_read(struct reader *reader, bool is_whole)
{
    struct read_state *state = &reader->position;
    struct outline *outline = &reader->outline;
    state->text[state->size] = '\0';
    scan_outline(outline, state->text, !state->is_cut);
    reader->records.has_text |= outline->code[strspn(outline->code, " \t\f$")] != '\0';
    state->is_ignored |= !state->is_cut && take_remark(reader, state->text);
    if (is_whole && !state->is_cut && !state->is_ignored && rows_take_pencil_marks(reader))
        return state->size;

    int limit = is_whole ? outline->size : 1;
    while (limit < outline->size && outline->offset[limit] < WINDOW / 2)
        limit++;
    const char *stop = find_boards(reader, outline->code + limit);
    if (!is_whole && !state->is_ignored)
        return outline->offset[stop - outline->code];
    /* Under a puzzle and its solution, a lone grid in as many fields has lost its puzzle. */
    struct pairing *pairing = &state->pairing;
    if (pairing->count == 1 && pairing->in_scope && !pairing->has_puzzle && !pairing->on_line &&
        line_is_like_last_record(reader, AFTER_PAIR))
        pairing->has_trace |= records_context(reader) == AFTER_PAIR;
    end_scope(reader, true);
    if (state->is_cut && !state->pairing.on_line)
        group_end(reader);
    else if (!state->is_ignored && !state->pairing.on_line)
        rows_take(reader);
    return state->size;
}
