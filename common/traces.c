#include "common/traces.h"

#include "common/board.h"

/* A puzzle may start with holes, and so have a smaller exponent. */
bool has_rounded_board(struct span line)
{
    for (const char *at = line.start + 2; at + 2 < line.end; at++)
        if (*at == '+' && is_digit(at[-2]) && is_one_of(at[-1], "eE") && is_one_of(at[1], "678") &&
            is_digit(at[2]) && (at + 3 == line.end || !is_digit(at[3])))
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

/* chain[c] is the length of the longest chain of digits, up to the last one read, that fits the
 * grid and ends at cell c. Adds a digit that lies at most `reach` cells on, and returns the
 * longest. */
static int extend_chains(uint8_t chain[CELLS], const char *grid, int digit, size_t reach)
{
    int longest = 0;
    for (size_t c = CELLS; c-- > 0;) {
        int before = 0;
        for (size_t back = 1; grid[c] == digit && back <= reach && back <= c; back++)
            before = chain[c - back] > before ? chain[c - back] : before;
        chain[c] = (uint8_t)(grid[c] == digit ? before + 1 : 0);
        longest = chain[c] > longest ? chain[c] : longest;
    }
    return longest;
}

/* However holes are written, each takes a byte. So a puzzle's clues come in the grid's order, and
 * no further apart there than in the text. Ids, dates and hashes are too dense to do that by
 * chance. */
bool has_clues_of_first_find(struct span line, const struct survey *survey)
{
    const struct find *find = (const void *)survey->finds.bytes;
    size_t own_first = survey_clues(survey, 0, find->first);
    size_t end = survey->boards > 1 ? survey_clues(survey, 0, find[1].first) : SIZE_MAX;
    uint8_t chain[CELLS] = {0};
    size_t digits = 0;
    for (const char *at = line.start, *last = at; at < line.end && digits < end; at++) {
        if (!is_digit(*at) || *at == '0')
            continue;
        if (digits == own_first)
            memset(chain, 0, sizeof chain);
        bool is_own = digits >= own_first && digits < own_first + CELLS;
        if (!is_own && extend_chains(chain, survey->cells.bytes + find->first, *at - '0',
                                     (size_t)(at - last)) >= FEWEST_CLUES)
            return true;
        last = at;
        digits++;
    }
    return false;
}
