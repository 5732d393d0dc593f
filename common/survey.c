#include "common/survey.h"

#include "common/text.h"

#include <string.h>

/* Ids, dates and ratings stay under these: the cells in one stretch that make it a likely part of
 * a board, the size of a group that does so whatever its size, and the cells in such stretches
 * that make a damaged board. */
enum { LIKELY_STRETCH = 18, LIKELY_GROUP = 24, LIKELY_BOARD = 54 };

/* A line of dashes with a number in it is a heading, not a board. */
enum { FEWEST_CLUES_AMONG_OTHER_HOLES = 8 };

struct walk {
    struct survey *survey;
    size_t first, group; /* of the stretch under way */
    size_t part_first;   /* of the part of it that no bracket or bar has closed yet */
    bool is_flawed, has_usual_hole, has_other_hole;
    size_t loose_first, loose_end, loose_cells; /* likely stretches since the last find */
};

void survey_add(struct survey *survey, size_t first, size_t count, bool is_damaged)
{
    struct find *find = (void *)buffer_reserve(&survey->finds, sizeof *find);
    *find = (struct find){first, count, is_damaged};
    survey->finds.size += sizeof *find;
    survey->boards += !is_damaged;
}

static void report_loose_cells(struct walk *walk)
{
    if (walk->loose_cells >= LIKELY_BOARD)
        survey_add(walk->survey, walk->loose_first, walk->loose_end - walk->loose_first, true);
    walk->loose_cells = 0;
}

static bool divides_board(size_t count)
{
    return count == 1 || count == 3 || count == 9 || count == 27 || count % CELLS == 0;
}

/* A stretch that is no board may be part of a damaged one, as may a group about a row long. */
static void add_loose_cells(struct walk *walk, size_t first, size_t end)
{
    size_t count = end - first, group = walk->group;
    bool is_likely = count >= LIKELY_STRETCH && (divides_board(group) || group >= LIKELY_GROUP);
    if (!is_likely && (group < 8 || group > 10))
        return;
    walk->loose_first = walk->loose_cells ? walk->loose_first : first;
    walk->loose_end = end;
    walk->loose_cells += count;
    walk->survey->likely_cells += is_likely ? count : 0;
}

size_t survey_clues(const struct survey *survey, size_t first, size_t end)
{
    size_t clues = 0;
    for (size_t i = first; i < end; i++)
        clues += survey->cells.bytes[i] != 0;
    return clues;
}

/* Judges the stretch that ends before cell `end`. */
static void end_stretch(struct walk *walk, size_t end)
{
    struct survey *survey = walk->survey;
    size_t first = walk->first, count = end - first;
    if (count == 0)
        return;
    size_t clues = survey->hole ? survey_clues(survey, first, end) : count;
    bool mixes_holes = walk->has_usual_hole && walk->has_other_hole;
    bool is_sound = !walk->is_flawed && !mixes_holes && walk->group <= CELLS;

    if (is_sound && clues && count % CELLS == 0 && divides_board(walk->group)) {
        report_loose_cells(walk);
        for (size_t board = first; board < end; board += CELLS)
            survey_add(survey, board, CELLS, false);
    } else if (clues >= FEWEST_CLUES_AMONG_OTHER_HOLES) {
        add_loose_cells(walk, first, end);
    }
    if (is_sound && count == 9) {
        survey->nines++;
        survey->nine_first = first;
        survey->nine_group = walk->group;
    }
    walk->first = walk->part_first = end;
    walk->is_flawed = walk->has_usual_hole = walk->has_other_hole = false;
}

const char *skip_decimal_zeros(struct span after)
{
    const char *at = after.start + is_one_of(*after.start, ".,");
    while (at < after.end && *at == '0')
        at++;
    bool has_exponent =
        after.end - at >= 4 && is_one_of(*at, "eE") && memcmp(at + 1, "+00", 3) == 0;
    return has_exponent ? at + 4 : at;
}

static bool is_mark(char byte, char hole)
{
    return is_usual_cell(byte) || (hole && byte == hole);
}

/* Takes the group at `at`, and returns where it ends. */
static const char *take_group(struct walk *walk, struct span line, const char *at, bool decimals)
{
    struct survey *survey = walk->survey;
    size_t first = survey->cells.size;
    size_t size = 1;
    if (is_digit(*at) && !is_mark(at[1], survey->hole))
        survey->cells.bytes[first] = (char)(*at - '0');
    else
        size = text_kernel->copy_cells((struct span){at, line.end}, survey->hole,
                                       survey->cells.bytes + first);
    const char *end = at + size;

    if (decimals && size >= 2 && size < LIKELY_GROUP && is_digit(at[0]) && at[1] == '.') {
        const char *number_end = skip_decimal_zeros((struct span){at + 1, line.end});
        if (number_end >= end) {
            survey->decimals++;
            end = number_end;
            size = 1;
        }
    }
    if (size != walk->group)
        end_stretch(walk, first);
    walk->group = size;
    survey->cells.size += size;
    survey->has_dot |= *at == '.';

    bool follows_sign =
        at > line.start && at[-1] == '-' && (at - 1 == line.start || !is_mark(at[-2], '-'));
    if (size == 1 && follows_sign)
        walk->is_flawed = survey->has_minus = true;
    if (survey->hole && (memchr(at, '0', size) || memchr(at, '.', size)))
        walk->has_usual_hole = true;
    if (survey->hole && memchr(at, survey->hole, size))
        walk->has_other_hole = true;
    return end;
}

/* Where a bare tag such as <td> or </td> at `at` ends, or else `at`. */
static const char *skip_tag(struct span line, const char *at)
{
    const char *end = at + 1;
    while (end < line.end && (is_letter(*end) || *end == '/'))
        end++;
    return end < line.end && *end == '>' ? end + 1 : at;
}

/* Takes the byte at `at`, which is no cell. */
static void take_separator(struct walk *walk, struct span line, const char *at)
{
    size_t cells = walk->survey->cells.size;
    bool ends_label = *at == ':' && (at + 1 == line.end || !is_mark(at[1], 0));
    bool ends_table = *at == ']' && at > line.start && at[-1] == ']';
    bool follows_number = *at == '[' && cells == 1 && !walk->part_first;
    walk->survey->letters += is_letter(*at);

    if (is_one_of(*at, "]});|/")) { /* a short row and a long one must not add up to a board */
        walk->is_flawed |= !divides_board(cells - walk->part_first);
        walk->part_first = cells;
    }
    if (is_letter(*at) || *at == '=' || *at == '_' || ends_label || ends_table || follows_number)
        end_stretch(walk, cells);
}

void survey_line(struct survey *survey, struct span line, char hole, bool decimals)
{
    survey->cells.size = survey->finds.size = survey->boards = survey->letters = survey->nines = 0;
    survey->nine_group = survey->likely_cells = survey->decimals = 0;
    survey->has_minus = survey->has_dot = false;
    survey->hole = hole;
    buffer_reserve(&survey->cells, span_size(line));

    struct walk walk = {.survey = survey};
    for (const char *at = line.start; at < line.end;) {
        if (walk.group == CELLS && !walk.is_flawed && !hole && line.end - at < LIKELY_BOARD)
            break; /* what follows this board is too short to matter */
        if (*at == '#' && (survey->boards || walk.group == CELLS) && is_one_of(at[-1], " \t") &&
            at + 1 < line.end && at[1] == ' ')
            break; /* a comment on the board before it */
        if (is_mark(*at, hole))
            at = take_group(&walk, line, at, decimals);
        else if (*at == ' ' || *at == ',')
            at++;
        else if (*at == '<' && skip_tag(line, at) > at)
            at = skip_tag(line, at);
        else
            take_separator(&walk, line, at++);
    }
    end_stretch(&walk, survey->cells.size);
    report_loose_cells(&walk);
}
