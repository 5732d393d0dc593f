/* Quick ways to read the commonest texts. Each takes only what the rules would read alike, and
 * leaves all else to them. tests/fuzz/reader.c checks that they agree. */
#include "common/read.h"

/* A file's boards nearly always differ only in their cells, so the text of one that the rules have
 * read becomes a stencil for those that follow. */

/* Whether the line is cells in groups of one width, with plain signs between them. */
static bool is_plain_line(struct span line, const uint8_t **cell, const uint8_t *last_cell)
{
    size_t size = span_size(line);
    bool has_comma = memchr(line.start, ',', size), has_other = false, has_mark = false;
    int cells = 0, width = 0, group = 0;
    for (const char *at = line.start; at <= line.end; at++) {
        if (is_digit(*at) || *at == '.') {
            if (*cell == last_cell || *(*cell)++ != (*at == '.' ? 0 : *at - '0'))
                return false;
            cells++;
            group++;
            continue;
        }
        if (group && width && group != width)
            return false;
        width = group ? group : width;
        group = 0;
        bool is_closing = *at == '_' && at > line.start && at[-1] == ' ' && at + 1 == line.end;
        has_mark |= !is_one_of(*at, " ,;\t|![]\"\r\n") && !is_closing;
        has_other |= *at == ';' || *at == '\t';
        if (is_letter(*at) || *at & 0x80 || is_one_of(*at, "#{}"))
            return false;
    }
    return !cells || (cells % 9 == 0 && !has_mark && !(has_comma && has_other));
}

void shortcut_learn(struct reader *reader, struct span sample, int64_t line)
{
    struct shortcut *shortcut = &reader->shortcut;
    const struct records *records = &reader->records;
    const struct read_state *state = &reader->position;
    const uint8_t *cell = records->board[records->count - 1].cell, *last_cell = cell + CELLS;
    if (span_size(sample) > STENCIL_SIZE || sample.end[-1] != '\n' ||
        memchr(sample.start, '\0', span_size(sample)))
        return;
    for (const char *at = sample.start, *end; at < sample.end; at = end + 1) {
        end = at + strcspn(at, "\r\n");
        if (!is_plain_line((struct span){at, end}, &cell, last_cell))
            return;
    }
    if (cell != last_cell)
        return;
    KERNEL_PICK(stencil_kernel)->cut(&shortcut->stencil, sample);
    int32_t lines_before = (int32_t)(state->line_base + line - records->line_base);
    shortcut->origin = records->origin[records->count - 1];
    shortcut->origin.first_line -= lines_before;
    shortcut->origin.last_line -= lines_before;
    shortcut->origin.start -= (uint32_t)(sample.start - reader->piece.text.bytes);
    shortcut->lines = (int)(state->line - line);
    shortcut->layout = records->last_layout;
}

/* Where the next line starts, and the lines before it in the piece. */
static struct origin origin_at(const struct reader *reader, const char *at)
{
    const struct read_state *state = &reader->position;
    int32_t line = (int32_t)(state->line_base + state->line - reader->records.line_base);
    return (struct origin){line, line, (uint32_t)(at - reader->piece.text.bytes), 0};
}

static void accept(struct reader *reader, size_t count, int lines_each, enum layout layout)
{
    if (reader->records.count == 0)
        reader->records.first_layout = layout;
    reader->records.count += count;
    reader->position.line += (int64_t)count * lines_each;
}

static const char *read_by_stencil(struct reader *reader, struct span text)
{
    const struct shortcut *shortcut = &reader->shortcut;
    struct records *records = &reader->records;
    size_t size = shortcut->stencil.size, left = span_size(text);
    if (!size || size > left || text.start[size - 1] != '\n')
        return text.start;
    records_reserve(records, left / size + 2);
    size_t count = shortcut->stencil.kernel->read(&shortcut->stencil, text.start, left / size,
                                                  records->board + records->count);
    const struct board *board = records->board + records->count;
    for (size_t i = 0; shortcut->layout != LAYOUT_LINE && i < count; i++)
        if (has_header_row(&board[i]))
            count = i;
    for (size_t i = 0; shortcut->origin.length > CELLS + 7 && i < count; i++)
        if (are_candidates(&board[i]))
            count = i;
    struct origin here = origin_at(reader, text.start), origin = shortcut->origin;
    struct origin *origins = records->origin + records->count;
    int lines = shortcut->lines;
    origin.first_line += here.first_line;
    origin.last_line += here.last_line;
    origin.start += here.start;
    for (size_t i = 0; i < count; i++) {
        origins[i] = origin;
        origin.first_line += lines;
        origin.last_line += lines;
        origin.start += (uint32_t)size;
    }
    accept(reader, count, lines, shortcut->layout);
    return text.start + count * size;
}

/* A line with ids and ratings has one board in a run, perhaps its solution in another, and too
 * little else to be a board or a trace of one. */

/* What a byte can be to the rules: 0 harmless, 1 a cell at most, 2 part of a group of cells, and 3
 * something that only they can judge. */
enum { MAY_MAKE_CELL = 1, IN_CELLS };

/* clang-format off */
static const uint8_t byte_kinds[128] = {
    [','] = 1, [';'] = 1, ['\t'] = 1, ['|'] = 1, [']'] = 1, ['n'] = 1, ['N'] = 1,
    ['.'] = 2, ['-'] = 2, ['_'] = 2, ['*'] = 2, ['?'] = 2, ['x'] = 2, ['X'] = 2,
    ['0'] = 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
    ['\0'] = 3, ['\n'] = 3, ['\r'] = 3, ['#'] = 3, ['+'] = 3, ['['] = 3, ['{'] = 3, ['}'] = 3};
/* clang-format on */

static inline int kind_of(char byte)
{
    return byte & 0x80 ? 3 : byte_kinds[(uint8_t)byte];
}

/* Reads one or two boards into `board`, the puzzle first. Returns where the line ends, or null. */
static const char *read_record(const char *at, struct board *board, enum cells_kind kind[2])
{
    const struct stencil_kernel *kernel = KERNEL_PICK(stencil_kernel);
    const char *line = at, *last_board = at;
    int boards = 0, others = 0;
    bool is_open = *at == '{', is_closed = false;
    if (is_open && (at[1] != '"' || at[2] == 'e'))
        return NULL;
    kind[0] = kind[1] = NOT_CELLS;
    for (at += is_open;;) {
        int next;
        for (; (next = kind_of(*at)) <= MAY_MAKE_CELL; at++)
            others += next;
        if (next == IN_CELLS) {
            const char *start = at;
            bool may_be_board = kind_of(at[CELLS]) != IN_CELLS && boards < 2 && !is_closed;
            if (may_be_board && (kind[boards] = kernel->read_cells(at, &board[boards]))) {
                boards++;
                last_board = at;
                at += CELLS;
                continue;
            }
            for (at += kernel->count_cells(at); kind_of(*at) == IN_CELLS;)
                at++;
            others += at - start < BOARD_PART ? (int)(at - start) : HALF_BOARD;
        } else if (*at == '}' && is_open) {
            is_open = false;
            is_closed = true;
            others++;
            at++;
        } else {
            break;
        }
    }
    bool is_pair = kind[0] + kind[1] == PUZZLE_CELLS + GRID_CELLS;
    /* A lone grid may have lost its puzzle, unless it comes first or just after an id. */
    bool is_lone = boards == 1 &&
                   (kind[0] == PUZZLE_CELLS ||
                    (others < FEWEST_CLUES &&
                     (last_board == line || (last_board > line + 1 && is_digit(last_board[-2]))) &&
                     !memchr(line, '"', (size_t)(at - line))));
    if (kind[0] == GRID_CELLS && is_pair) {
        struct board grid = board[0];
        board[0] = board[1];
        board[1] = grid;
    }
    return is_line_end(*at) && !is_open && others < HALF_BOARD && (is_pair || is_lone) ? at : NULL;
}

size_t shortcut_records(struct reader *reader, struct span text)
{
    struct records *records = &reader->records;
    const char *at = read_by_stencil(reader, text), *end;
    /* A short line is a row, and a bare board should become the stencil if there is none. */
    if (memchr(at, '\n', reader->shortcut.stencil.size ? CELLS : CELLS + 2))
        return (size_t)(at - text.start);
    struct origin origin = origin_at(reader, at);
    records_reserve(records, (size_t)(text.end - at) / CELLS + 2);
    size_t i = records->count;
    for (enum cells_kind kind[2];
         (end = read_record(at, &records->board[i], kind)) && end + 2 < text.end; i++) {
        if (kind[1])
            records_set_claim(reader, i, &records->board[i + 1]);
        origin.last_line = ++origin.first_line;
        origin.start = (uint32_t)(at - reader->piece.text.bytes);
        origin.length = (uint32_t)(end - at);
        records->origin[i] = origin;
        at = end + 1 + (end[0] == '\r' && end[1] == '\n');
    }
    accept(reader, i - records->count, 1, LAYOUT_LINE);
    return (size_t)(at - text.start);
}

/* A sheet's rows differ in length, but each is nine fields of a digit or nothing. */
size_t shortcut_rows(struct reader *reader, struct span text)
{
    const struct stencil_kernel *kernel = KERNEL_PICK(stencil_kernel);
    const char *at = text.start;
    struct text_row row = {.size = 9, .width = 1, .joint = at[is_digit(*at)]};
    if (!is_one_of(row.joint, ",;\t"))
        return 0;
    memset(row.cell, EMPTY, MAX_FIELDS);
    for (size_t size; (size = kernel->read_fields(at, row.joint, EMPTY, row.cell)) &&
                      at + size + 2 < text.end;) {
        row.is_blank = row.may_be_title = size == 8;
        row.line = ++reader->position.line;
        group_add(reader, &row);
        reader->records.has_text |= row.joint != '\t' || !row.is_blank;
        at += size + 1 + (at[size] == '\r' && at[size + 1] == '\n');
    }
    return (size_t)(at - text.start);
}
