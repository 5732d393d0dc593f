#include "common/traces.h"

#include "common/board.h"

/* A puzzle may start with holes, and so have a smaller exponent. */
bool has_rounded_board(struct span line)
{
    for (const char *at = line.start; (at = memchr(at, '+', (size_t)(line.end - at))); at++)
        if (at - line.start >= 2 && line.end - at > 2 && is_digit(at[-2]) &&
            is_one_of(at[-1], "eE") && is_one_of(at[1], "678") && is_digit(at[2]) &&
            (at + 3 == line.end || !is_digit(at[3])))
            return true;
    return false;
}

/* Counts the commonest letter, or last byte of a UTF-8 character. In prose it has a small share. */
size_t count_stand_ins(struct span line)
{
    uint32_t counts[256] = {0}, most = 0, all = 0;
    for (const char *at = line.start; at < line.end; at++) {
        bool goes_on = at + 1 < line.end && (at[1] & 0xc0) == 0x80;
        if (is_letter(*at) || (!is_ascii(*at) && !goes_on)) {
            uint32_t count = ++counts[(uint8_t)*at];
            most = count > most ? count : most;
            all++;
        }
    }
    return 4 * most >= all ? most : 0;
}

static bool is_clue_digit(char byte)
{
    return byte >= '1' && byte <= '9';
}

/* Loops over this many cells are whole vectors, so compilers use them. */
enum { PADDED = sizeof(struct board) };

/* Chains of the line's digits that fit a grid, and end with the last digit read. */
struct chains {
    uint8_t grid[PADDED];
    uint8_t length[CELLS + PADDED]; /* at CELLS + c, of the longest to cell c; zeros before those */
};

/* Adds a digit that lies at most `reach` cells on, and returns the length of the longest chain. */
static int extend_chains(struct chains *chains, uint8_t digit, size_t reach)
{
    uint8_t before[PADDED] = {0}, longest = 0;
    for (size_t back = 1; back <= reach && back < CELLS; back++) {
        const uint8_t *length = chains->length + CELLS - back;
        for (size_t c = 0; c < PADDED; c++)
            before[c] = length[c] > before[c] ? length[c] : before[c];
    }
    for (size_t c = 0; c < PADDED; c++) {
        uint8_t length = (uint8_t)((chains->grid[c] == digit) * (before[c] + 1));
        chains->length[CELLS + c] = length;
        longest = length > longest ? length : longest;
    }
    return longest;
}

static size_t count_clue_digits(struct span line)
{
    size_t count = 0;
    for (const char *at = line.start; at < line.end; at++)
        count += is_clue_digit(*at);
    return count;
}

/* However holes are written, each takes a byte. So a puzzle's clues come in the grid's order, and
 * no further apart there than in the text. Ids, dates and hashes are too dense to do that by
 * chance. */
bool has_clues_of_first_find(struct span line, const struct survey *survey)
{
    if (count_clue_digits(line) < CELLS + FEWEST_CLUES) /* the usual case: a short id or a date */
        return false;
    const struct find *find = (const void *)survey->finds.bytes;
    size_t own_first = survey_clues(survey, 0, find->first);
    size_t end = survey->boards > 1 ? survey_clues(survey, 0, find[1].first) : SIZE_MAX;
    struct chains chains = {0};
    memcpy(chains.grid, survey->cells.bytes + find->first, CELLS);
    size_t digits = 0;
    for (const char *at = line.start, *last = at; at < line.end && digits < end; at++) {
        if (!is_clue_digit(*at))
            continue;
        if (digits == own_first)
            memset(chains.length, 0, sizeof chains.length);
        bool is_own = digits >= own_first && digits < own_first + CELLS;
        if (!is_own &&
            extend_chains(&chains, (uint8_t)(*at - '0'), (size_t)(at - last)) >= FEWEST_CLUES)
            return true;
        last = at;
        digits++;
    }
    return false;
}
