#include "common/read.h"

enum { JUNK_SIZE = 16 << 20 }; /* a line that goes on so long without a board is refused */

static bool is_between_lines(const struct read_state *state)
{
    return !state->after_cr && !state->size && !state->is_cut && !state->depth;
}

/* If so, what follows reads as it would at the start of a file, but for its line numbers. */
static bool is_between_records(const struct read_state *state)
{
    const struct row_group *group = &state->group;
    return is_between_lines(state) && !group->count && !group->number && !group->has_spacer &&
           !group->lacks_row;
}

/* Adds a byte to the line, and makes room for it by reading the first half of a full window. */
static void add_byte(struct reader *reader, char byte)
{
    struct read_state *state = &reader->position;
    if (state->size == WINDOW) {
        size_t done = line_read(reader, false);
        state->size -= done;
        memmove(state->text, state->text + done, state->size);
        state->is_cut = true;
    }
    bool is_indent = is_one_of(byte, " \t") &&
                     (state->size ? state->text[state->size - 1] == '\n' : state->after_opener);
    if (!state->is_ignored && !is_indent)
        state->text[state->size++] = byte;
    state->depth += is_one_of(byte, "[{") - (is_one_of(byte, "]}") && state->depth);
}

/* Indented JSON is read as one line, from its first key or lone cell until its brackets close. */
static bool starts_json(const char *text)
{
    text += strspn(text, " \t");
    const char *key_end = *text == '"' ? strstr(text, "\":") : NULL;
    if (key_end)
        return !is_digit(key_end[-1]); /* "row1" is only a row's label */
    text += *text == '"';
    size_t size = strcspn(text, "\",[{");
    bool is_one_cell = size <= 1 || is_one_of(*text, "nN-") || text[1] == '.'; /* null, -1, 5.0 */
    return is_one_cell && size <= strlen("null") && !strcmp(text + size + (text[size] == '"'), ",");
}

/* Returns whether the line held just one record. */
static bool end_line(struct reader *reader, bool is_last)
{
    struct read_state *state = &reader->position;
    state->size -= is_last && state->size && state->text[state->size - 1] == '\n';
    state->text[state->size] = '\0';
    state->is_joined |= state->after_opener && !state->is_cut && starts_json(state->text);
    if (state->is_joined && state->depth && !state->is_ignored && !is_last) {
        add_byte(reader, '\n');
        return false;
    }
    size_t end = state->size;
    while (end && is_one_of(state->text[end - 1], " \t"))
        end--;
    state->after_opener = end ? is_one_of(state->text[end - 1], "[{") : state->after_opener;
    line_read(reader, true);
    bool is_one_record = state->pairing.on_line == 1 && !state->is_joined;
    struct span line = {state->text, state->text + state->size};
    state->fields_above = is_one_record && !state->is_cut ? count_fields(line) : 0;
    state->depth = state->after_opener ? state->depth : 0;
    state->size = 0;
    state->bytes = state->pairing.on_line = 0;
    state->is_joined = state->is_cut = state->is_ignored = false;
    return is_one_record;
}

/* Notes the line of the last record, less its byte-order mark. Its NULs move to its end. */
static void note_text(struct reader *reader, char *start, const char *end)
{
    struct records *records = &reader->records;
    struct failure *failure = records->failures ? &records->failure[records->failures - 1] : NULL;
    bool has_failed = failure && failure->boards_before == records->count;
    struct origin *origin = has_failed ? &failure->origin : &records->origin[records->count - 1];
    char *kept = start;
    for (const char *at = start; at < end; at++)
        if (*at)
            *kept++ = *at;
    memset(kept, 0, (size_t)(end - kept));
    start += strncmp(start, "\xef\xbb\xbf", 3) ? strspn(start, "\xfe\xff") : 3;
    origin->start = (uint32_t)(start - reader->piece.text.bytes);
    origin->length = (uint32_t)(kept - start);
}

/* Reads a line, or as much of it as the piece has. Without its NULs, UTF-16 is ASCII. */
static char *read_line(struct reader *reader, char *at, const char *end)
{
    struct read_state *state = &reader->position;
    char *start = at;
    bool starts_here = !state->size && !state->is_cut;
    state->text_line = starts_here ? state->line + 1 : state->text_line;
    for (; at < end && !is_line_end(*at); at++) {
        state->after_cr &= !*at;
        state->is_open |= *at != '\0';
        if (*at)
            add_byte(reader, *at);
        if (++state->bytes == JUNK_SIZE && !state->is_ignored) {
            state->text_line = state->line + 1;
            line_refuse(reader, "line has no board in 16 MiB");
            records_end_scope(reader, true);
            state->is_open = state->is_cut = state->is_ignored = true;
        }
    }
    if (at == end && !(reader->piece.is_last && state->is_open))
        return at;
    if (at == end || *at == '\r' || !state->after_cr) {
        if (end_line(reader, false) && starts_here)
            note_text(reader, start, at);
        state->line++;
        state->is_open = false;
    }
    bool is_crlf = at + 1 < end && at[0] == '\r' && at[1] == '\n';
    state->after_cr = at < end && *at == '\r' && !is_crlf;
    return at + (at < end) + is_crlf;
}

/* Reads by the rules until a record or a title has ended, and on over the empty lines after it. */
static char *read_by_rules(struct reader *reader, char *at, const char *end)
{
    const struct records *records = &reader->records;
    size_t results = records->count + records->failures;
    bool is_title = is_letter(*at) || *at == '#';
    do {
        if (is_between_lines(&reader->position))
            at += shortcut_rows(reader, (struct span){at, end});
        at = read_line(reader, at, end);
    } while (at < end && (!is_between_records(&reader->position) || is_line_end(*at) ||
                          (records->count + records->failures == results && !is_title)));
    return at;
}

/* Takes turns: as many records as the shortcuts can read, then one by the rules. */
void reader_read(struct reader *reader, const struct read_state *start)
{
    struct read_state *state = &reader->position;
    struct records *records = &reader->records;
    if (start != state)
        *state = *start;
    records_clear(records);
    reader->contexts_asked = 0;
    records->line_base = reader_lines(reader);
    char *end = memset(buffer_reserve(&reader->piece.text, 0), 0, TEXT_SLACK);
    char *at = reader->piece.text.bytes;
    for (size_t misses = 0; at < end;) {
        bool is_between = is_between_records(state);
        at += is_between ? shortcut_records(reader, (struct span){at, end}) : 0;
        const char *sample = at;
        int64_t line = state->line;
        size_t boards = records->count, failures = records->failures;
        at = read_by_rules(reader, at, end);
        /* Learning takes time, so it is tried only at the 1st, 2nd, 4th, 8th... such board. */
        if (is_between && at < end && records->count == boards + 1 &&
            records->failures == failures && !(reader->contexts_asked & AFTER_GRID) &&
            __builtin_popcountll(++misses) == 1)
            shortcut_learn(reader, (struct span){sample, at}, line);
    }
    if (reader->piece.is_last) {
        read_line(reader, at, end);
        end_line(reader, true);
        group_end(reader);
    }
    state->context = records_context(reader);
}

void reader_settle(struct reader *reader, const struct read_state *before)
{
    int context = before->context | (before->fields_above ? AFTER_FIELDS : 0);
    if (!is_between_records(before) || reader->contexts_asked & context || !reader->records.count) {
        reader_read(reader, before);
        return;
    }
    reader->records.line_base = reader->position.line_base = before->line_base + before->line;
}
