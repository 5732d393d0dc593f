#include "common/repeat.h"

#include "common/text.h"

/* Whether the digits and dots are the board's cells, in whole rows, with no word or comment. */
static bool spells_out(struct span sample, const struct board *board)
{
    size_t cell = 0;
    for (const char *at = sample.start; at < sample.end; at++) {
        if (is_letter(*at) || *at == '#' || (is_one_of(*at, "\r\n") && cell % 9))
            return false;
        if (is_usual_cell(*at) &&
            (cell == CELLS || board->cell[cell++] != (*at == '.' ? 0 : *at - '0')))
            return false;
    }
    return cell == CELLS;
}

void repeat_learn(struct repeat *repeat, const char *text, struct bookmark from, struct bookmark to,
                  const struct records *records)
{
    struct span sample = {text + from.at, text + to.at};
    if (span_size(sample) > STENCIL_SIZE ||
        !spells_out(sample, &records->board[records->count - 1]))
        return;
    stencil_cut(&repeat->stencil, sample);
    repeat->origin = records->origin[records->count - 1];
    repeat->origin.line -= from.line;
    repeat->origin.start -= (uint32_t)from.at;
    repeat->lines = to.line - from.line;
    repeat->layout = records->last_layout;
}

void repeat_read(const struct repeat *repeat, const struct buffer *text, struct bookmark *here,
                 struct records *records)
{
    size_t size = repeat->stencil.size, left = text->size - here->at;
    if (size == 0 || size > left || text->bytes[here->at + size - 1] != '\n')
        return;
    records_reserve(records, left / size + 2);
    size_t count = text_kernel->read(&repeat->stencil, text->bytes + here->at, left / size,
                                     records->board + records->count);
    if (count == 0)
        return;
    struct origin origin = repeat->origin, *origins = records->origin + records->count;
    origin.line += here->line;
    origin.start += (uint32_t)here->at;
    int64_t lines = repeat->lines;
    for (size_t i = 0; i < count; i++, origin.line += lines, origin.start += size)
        origins[i] = origin;
    records_accept(records, count, repeat->layout);
    here->at += count * size;
    here->line += (int64_t)count * lines;
}
