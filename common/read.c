#include "common/read.h"

#include <stdlib.h>

/* Endless junk gets its refusal after this many bytes of one line. */
enum { JUNK_SIZE = 16 << 20 };

/* Whether the lines so far mean nothing to the next, except as rows of the same board. */
static bool is_between_lines(const struct read_state *state)
{
    const struct line_context *context = &state->context;
    return !state->after_cr && !state->scanner.column && !state->unread_size &&
           !state->current.tokens && !context->braces && !context->after_opener;
}

static bool is_between_records(const struct read_state *state)
{
    const struct row_group *group = &state->group;
    return is_between_lines(state) && !group->count && !group->skipped_lines && !group->number &&
           !group->padding.above && !group->padding.below && !group->lacks_row &&
           !state->context.hollow.count;
}

/* Without its NULs, UTF-16 is ASCII. No shortcut takes a NUL, so what they have read is not
 * searched. */
static void remove_nuls(struct piece *piece, size_t from)
{
    char *end = piece->text.bytes + piece->text.size;
    char *kept = memchr(piece->text.bytes + from, '\0', piece->text.size - from);
    if (!kept)
        return;
    for (const char *at = kept; at < end; at++) {
        *kept = *at;
        kept += *at != '\0';
    }
    piece->nuls += (size_t)(end - kept);
    piece->text.size -= (size_t)(end - kept);
}

/* Ends the text with a line end, so that no loop needs another bound. Returns where the rules must
 * stop, as a token that starts later may go on in the next piece. */
static const char *seal(struct piece *piece)
{
    char *start = piece->text.bytes, *end = start + piece->text.size, *stop = end;
    memset(end, '\0', TEXT_SLACK);
    *end = '\n';
    while (!piece->is_last && stop > start && end - stop < LOOKAHEAD && !is_line_end(stop[-1]))
        stop--;
    return stop;
}

static void check_for_junk(struct reader *reader)
{
    const struct read_state *state = &reader->position;
    if (state->scanner.column - state->current.last_board_column > JUNK_SIZE &&
        !state->current.is_ignored && !state->context.skipped_braces)
        classify_junk(reader);
}

static const char *after_byte_order_mark(const char *at)
{
    at += strncmp(at, "\xef\xbb\xbf", 3) ? 0 : 3;
    while ((uint8_t)*at >= 0xfe)
        at++;
    return at;
}

/* Reads a line by the rules, or as much of it as comes before `stop`. */
static const char *read_line(struct reader *reader, const char *at, const char *stop)
{
    struct read_state *state = &reader->position;
    const char *end = reader->piece.text.bytes + reader->piece.text.size;
    const char *start = state->scanner.column ? NULL : after_byte_order_mark(at);
    struct token token;
    for (token.kind = BLANKS; token.kind != LINE_END;) {
        while (state->current.is_ignored && at < stop && !is_line_end(*at))
            at++;
        if (at >= stop && !reader->piece.is_last)
            return at;
        at = scan(&state->scanner, at, &token);
        if (token.kind != LINE_END && token.kind != BLANKS) {
            reader->records.has_text |= token.kind != SIGN || !is_one_of(token.sign, "\t\f");
            classify(reader, &token);
        }
        check_for_junk(reader);
    }
    if (classify_line(reader, false) && start)
        records_set_text(reader, (struct span){start, at});
    state->line++;
    state->after_cr = *at == '\r' && at + 1 == end;
    return at == end ? at : at + 1 + (at[0] == '\r' && at[1] == '\n' && at + 1 < end);
}

/* Reads by the rules until a record or a title has ended, and on over the empty lines after it. */
static const char *read_by_rules(struct reader *reader, const char *at, const char *stop)
{
    const struct records *records = &reader->records;
    size_t results = records->count + records->failures;
    bool is_title = is_letter(*at) || *at == '#';
    do {
        if (is_between_lines(&reader->position))
            at = shortcut_rows(reader, (struct span){at, stop});
        at = read_line(reader, at, stop);
    } while (at < stop && (!is_between_records(&reader->position) || is_line_end(*at) ||
                           (records->count + records->failures == results && !is_title)));
    return at;
}

/* Takes turns: as many records as the shortcuts can read, then one by the rules. */
static const char *read_text(struct reader *reader)
{
    struct read_state *state = &reader->position;
    struct records *records = &reader->records;
    struct piece *piece = &reader->piece;
    const char *at = piece->text.bytes, *stop = seal(piece);
    if (is_between_records(state))
        at = shortcut_records(reader, (struct span){at, stop});
    remove_nuls(piece, (size_t)(at - piece->text.bytes));
    stop = seal(piece);
    if (state->after_cr && piece->text.size) {
        at += *at == '\n';
        state->after_cr = false;
    }
    for (size_t misses = 0; at < stop;) {
        const char *start = at;
        int64_t line = state->line;
        size_t boards = records->count, failures = records->failures;
        bool was_between = is_between_records(state);
        at = read_by_rules(reader, at, stop);
        if (at >= stop)
            break;
        /* Learning takes time, so it is tried ever more rarely where it does not help. */
        if (was_between && records->count == boards + 1 && records->failures == failures) {
            if ((misses & (misses + 1)) == 0)
                shortcut_learn(reader, (struct span){start, at}, line);
            misses++;
        }
        at = shortcut_records(reader, (struct span){at, stop});
    }
    return at;
}

void reader_read(struct reader *reader, const struct read_state *start)
{
    struct read_state *state = &reader->position;
    struct piece *piece = &reader->piece;
    struct buffer *text = &piece->text;
    if (start != state)
        *state = *start;
    records_clear(&reader->records);
    reader->records.line_base = reader_lines(reader);

    buffer_reserve(text, state->unread_size);
    if (state->unread_size) {
        memmove(text->bytes + state->unread_size, text->bytes, text->size);
        memcpy(text->bytes, state->unread, state->unread_size);
        text->size += state->unread_size;
        state->unread_size = 0;
    }
    const char *at = read_text(reader);
    state->unread_size = text->size - (size_t)(at - text->bytes);
    memcpy(state->unread, at, state->unread_size);

    reader->records.has_text |= piece->nuls > 0;
    if (piece->nuls > LOOKAHEAD && reader_lines(reader) == reader->records.line_base) {
        state->scanner.column += (int64_t)piece->nuls;
        check_for_junk(reader);
    }
    if (piece->is_last) {
        /* The last line may have ended already, and be waiting for one to join it. */
        state->line -= !state->scanner.column;
        classify_line(reader, true);
        state->line++;
    }
}

/* A record with no board is known by the line above it, which a piece's first line cannot see. */
static bool may_need_line_above(const struct records *records, struct fields above)
{
    if (!above.count)
        return false;
    if (!records->count || records->origin->first_line != 1 || !records->origin->length)
        return true;
    return above.has_claim && board_clues(records->board) == CELLS;
}

void reader_settle(struct reader *reader, const struct read_state *before)
{
    if (is_between_records(before) &&
        !may_need_line_above(&reader->records, before->context.record))
        reader->records.line_base = reader->position.line_base = before->line_base + before->line;
    else
        reader_read(reader, before);
}

int64_t reader_lines(const struct reader *reader)
{
    return reader->position.line_base + reader->position.line;
}

void reader_free(struct reader *reader)
{
    free(reader->piece.text.bytes);
    records_free(&reader->records);
}
