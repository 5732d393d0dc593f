/* Quick ways to read the commonest texts. Each takes only what the rules would read alike, and
 * leaves all else to them. tests/fuzz/reader.c checks that they agree. */
#include "common/read.h"

/* Whether the line holds the next cells of the board, in groups of one width with plain signs
 * between them. Moves `cell` past those. */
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
    const uint8_t *cell = records->board[records->count - 1].cell, *last_cell = cell + CELLS;
    if (span_size(sample) > STENCIL_SIZE || sample.end[-1] != '\n' ||
        memchr(sample.start, '\0', span_size(sample)))
        return;
    for (const char *at = sample.start, *end; at < sample.end; at = end + 1) {
        end = at + strcspn(at, "\r\n");
        if (!is_plain_line((struct span){at, end}, &cell, last_cell))
            return;
    }
    if (cell != last_cell || count_fields(records_text(reader, records->count - 1)))
        return;
    KERNEL_PICK(stencil_kernel)->cut(&shortcut->stencil, sample);
    shortcut->origin = records->origin[records->count - 1];
    shortcut->origin.first_line -= line_in_piece(reader, line);
    shortcut->origin.last_line -= line_in_piece(reader, line);
    shortcut->origin.start -= (uint32_t)(sample.start - reader->piece.text.bytes);
    shortcut->lines = (int)(reader->position.line - line);
    shortcut->layout = records->last_layout;
}

static void accept(struct reader *reader, size_t count, int lines_each, enum layout layout)
{
    struct records *records = &reader->records;
    records->first_layout = records->count ? records->first_layout : layout;
    records->count += count;
    if (count)
        reader->position.fields_above = count_fields(records_text(reader, records->count - 1));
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
    bool has_rows = shortcut->layout != LAYOUT_LINE;
    bool has_groups = shortcut->origin.length >= CELLS + 8; /* nine groups have eight joints */
    for (size_t i = 0; (has_rows || has_groups) && i < count; i++)
        if (has_rows ? has_header_row(&board[i]) : are_candidates(&board[i]))
            count = i; /* it only looks like a board */
    struct origin origin = shortcut->origin;
    struct origin *origins = records->origin + records->count;
    int lines = shortcut->lines;
    origin.first_line += line_in_piece(reader, reader->position.line);
    origin.last_line += line_in_piece(reader, reader->position.line);
    origin.start += (uint32_t)(text.start - reader->piece.text.bytes);
    for (size_t i = 0; i < count; i++) {
        origins[i] = origin;
        origin.first_line += lines;
        origin.last_line += lines;
        origin.start += (uint32_t)size;
    }
    accept(reader, count, lines, shortcut->layout);
    return text.start + count * size;
}

/* What a byte can be to the rules. The table gives these by number. */
enum { HARMLESS = 0, MAY_MAKE_CELL = 1, IN_CELLS = 2, NEEDS_RULES = 3 };

/* clang-format off */
static const uint8_t byte_kinds[128] = {
    [','] = 1, [';'] = 1, ['\t'] = 1, ['|'] = 1, [']'] = 1, ['n'] = 1, ['N'] = 1,
    ['.'] = 2, ['-'] = 2, ['_'] = 2, ['*'] = 2, ['?'] = 2, ['x'] = 2, ['X'] = 2,
    ['0'] = 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
    ['\0'] = 3, ['\n'] = 3, ['\r'] = 3, ['#'] = 3, ['+'] = 3, ['['] = 3, ['{'] = 3, ['}'] = 3};
/* clang-format on */

static inline int kind_of(char byte)
{
    return byte & 0x80 ? NEEDS_RULES : byte_kinds[(uint8_t)byte];
}

/* Reads a line that has a board, perhaps its solution, and too little else to be a trace of one.
 * The puzzle goes first in `board`. Returns where the line ends, or null if it is no such line. */
static const char *read_record(const char *at, struct board *board, enum cells_kind kind[2])
{
    const struct stencil_kernel *kernel = KERNEL_PICK(stencil_kernel);
    const char *line = at;
    int boards = 0, others = 0; /* no fewer than the cells outside the boards */
    bool is_open = *at == '{', is_closed = false;
    if (is_open && (at[1] != '"' || at[2] == 'e'))
        return NULL; /* the key may be "error" */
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
    bool is_lone = boards == 1 && kind[0] == PUZZLE_CELLS;
    /* Beside a lone grid, many cells or a JSON key may be the traces of its puzzle. */
    is_lone |=
        boards == 1 && !is_lone && others < FEWEST_CLUES && !memchr(line, '"', (size_t)(at - line));
    if (kind[0] == GRID_CELLS && is_pair) {
        struct board grid = board[0];
        board[0] = board[1];
        board[1] = grid;
    }
    return is_line_end(*at) && !is_open && others < HALF_BOARD && (is_pair || is_lone) ? at : NULL;
}

/* Whether the next byte shows if this line end is the first half of a CRLF. A NUL would not. */
static bool is_plain_end(const char *end, struct span text)
{
    return end + 2 < text.end && end[1];
}

size_t shortcut_records(struct reader *reader, struct span text)
{
    struct records *records = &reader->records;
    const char *at = read_by_stencil(reader, text), *end;
    /* A short line is a row, and a bare board should become the stencil if there is none. */
    if (memchr(at, '\n', reader->shortcut.stencil.size ? CELLS : CELLS + 2))
        return (size_t)(at - text.start);
    int32_t line = line_in_piece(reader, reader->position.line);
    records_reserve(records, (size_t)(text.end - at) / CELLS + 2);
    struct board *board = records->board;
    size_t i = records->count;
    for (enum cells_kind kind[2];
         (end = read_record(at, board + i, kind)) && is_plain_end(end, text); i++) {
        if (!kind[1] && kind[0] != PUZZLE_CELLS && (!i || board_clues(board + i - 1) < CELLS))
            break; /* outside a list of grids, it may be a solution that has lost its puzzle */
        if (kind[1])
            records_set_claim(reader, i, board + i + 1);
        uint32_t start = (uint32_t)(at - reader->piece.text.bytes);
        line++;
        records->origin[i] = (struct origin){line, line, start, (uint32_t)(end - at)};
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
                      is_plain_end(at + size, text);) {
        row.is_blank = row.may_be_title = size == 8; /* just the delimiters */
        row.line = ++reader->position.line;
        reader->position.fields_above = 0;
        group_add(reader, &row);
        reader->records.has_text |= row.joint != '\t' || !row.is_blank;
        at += size + 1 + (at[size] == '\r' && at[size + 1] == '\n');
    }
    return (size_t)(at - text.start);
}
