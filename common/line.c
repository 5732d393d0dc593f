#include "common/line.h"

#include "common/traces.h"

#include <stdio.h>
#include <string.h>

/* How many cells make a line look like a row, and like a whole board. */
enum { ROW_LIKE = 7, BOARD_LIKE = 27 };

static bool holds(struct span line, char byte)
{
    return memchr(line.start, byte, span_size(line)) != NULL;
}

static struct span without_space(struct span line)
{
    while (line.start < line.end && is_one_of(*line.start, " \t\f"))
        line.start++;
    while (line.start < line.end && is_one_of(line.end[-1], " \t"))
        line.end--;
    return line;
}

/* Surveys the line again with whichever of OTHER_HOLES scores more than the survey in hand. */
static void try_other_holes(struct span line, struct survey *survey, bool decimals,
                            size_t (*score)(const struct survey *))
{
    char best = 0;
    size_t best_score = score(survey);
    for (const char *hole = OTHER_HOLES; *hole; hole++) {
        if (!holds(line, *hole))
            continue;
        survey_line(survey, line, *hole, decimals);
        if (score(survey) > best_score) {
            best = *hole;
            best_score = score(survey);
        }
    }
    if (survey->hole != best)
        survey_line(survey, line, best, decimals);
}

/* Two for a board, and one for a damaged one. */
static size_t score_finds(const struct survey *survey)
{
    return survey->boards + survey->finds.size / sizeof(struct find);
}

static size_t score_cells(const struct survey *survey)
{
    return survey->cells.size;
}

/* Decimals come first because 81 of them would also pass for three boards. A few may instead be
 * ratings, or groups of three cells that use both kinds of hole. */
static void survey_for_boards(struct span line, struct survey *survey)
{
    bool decimals = true;
    survey_line(survey, line, 0, decimals);
    if (survey->decimals && survey->decimals < 9 && !survey->boards && span_size(line) >= CELLS) {
        survey_line(survey, line, 0, false);
        decimals = !survey->boards;
        survey_line(survey, line, 0, decimals);
    }
    if (span_size(line) >= survey->boards * CELLS + CELLS / 2) /* there is room for more */
        try_other_holes(line, survey, decimals, score_finds);
}

void line_fault(struct span line, size_t cells, int expected, char fault[FAULT_SIZE])
{
    const char *noun = expected == 9 ? "row" : "board";
    for (const char *at = line.start; at < line.end; at++) {
        char before = at > line.start ? at[-1] : ' ', after = at + 1 < line.end ? at[1] : ' ';
        bool is_lone_letter = is_letter(*at) && !is_letter(before) && !is_letter(after);
        if (is_lone_letter && (size_t)expected - cells <= 1 && !is_one_of(*at, OTHER_HOLES)) {
            snprintf(fault, FAULT_SIZE, "%s has the letter '%c' among its cells", noun, *at);
            return;
        }
        if (*at == '-' && is_digit(after) && is_one_of(before, " \t,;[") &&
            !is_digit(at + 2 < line.end ? at[2] : 0)) {
            snprintf(fault, FAULT_SIZE, "%s has -%c, which is not a cell", noun, after);
            return;
        }
    }
    if (cells == (size_t)expected)
        snprintf(fault, FAULT_SIZE, "%s has its cells in uneven groups", noun);
    else
        snprintf(fault, FAULT_SIZE, "%s has %zu cell%s, expected %d", noun, cells,
                 cells == 1 ? "" : "s", expected);
}

/* Such as 2024-01-15 or 12:30. */
static bool has_date(struct span line)
{
    for (const char *at = line.start + 1; at + 1 < line.end; at++)
        if (is_digit(at[-1]) && ((is_one_of(*at, "-/:") && is_digit(at[1])) || !is_ascii(*at)))
            return true;
    return false;
}

static enum layout nearest_layout(struct span line, const struct survey *survey)
{
    bool is_drawn = false;
    for (const char *at = line.start; at < line.end; at++)
        is_drawn |= *at == '|' || *at == '!' || !is_ascii(*at);
    return is_drawn ? LAYOUT_PRETTY : survey->nine_group == 9 ? LAYOUT_COMPACT : LAYOUT_GRID;
}

/* Takes the row if the survey shows one: just nine cells, or a stretch of nine and a label. */
static bool take_row(struct span line, const struct survey *survey, struct row *row)
{
    bool is_plain = survey->cells.size == 9 && !survey->letters && !survey->has_minus &&
                    (survey->nines == 1 || (!survey->hole && !has_date(line)));
    bool is_labelled = !is_plain && survey->nines == 1 && survey->cells.size < 18 &&
                       (survey->letters || holds(line, ':'));
    if ((!is_plain && !is_labelled) || (survey->decimals && survey->has_dot))
        return false;
    memcpy(row->cell, survey->cells.bytes + (is_plain ? 0 : survey->nine_first), 9);
    if (memchr(row->cell, 0, 9))
        row->hole = (char)(survey->hole ? survey->hole : '0');
    for (const char *hole = OTHER_HOLES; !row->hole && is_plain && *hole; hole++)
        if (holds(line, *hole) && line.end[-1] != '_')
            row->frame = *hole;
    row->layout = nearest_layout(line, survey);
    row->is_doubtful = is_labelled && !holds(line, '[') && !holds(line, '{');
    row->is_last |= line.end[-1] == '_' && survey->hole != '_';
    return true;
}

/* Tries the other ways to read the cells. */
static bool take_unusual_row(struct span line, struct survey *survey, struct row *row)
{
    if (survey->decimals) {
        survey_line(survey, line, 0, false);
        if (take_row(line, survey, row))
            return true;
    }
    for (const char *hole = OTHER_HOLES; *hole; hole++) {
        if (holds(line, *hole)) {
            survey_line(survey, line, *hole, true);
            if (take_row(line, survey, row))
                return true;
        }
    }
    return false;
}

/* Makes the whole line one damaged board. */
static enum line_kind refuse_line(struct survey *survey, struct row *row, const char *cause)
{
    snprintf(row->fault, FAULT_SIZE, "%s", cause);
    survey->finds.size = survey->boards = 0;
    survey_add(survey, 0, 0, true);
    return LINE_BOARDS;
}

/* Whether the line's first board is a full grid, with enough beside it to be a solution. */
static bool may_lack_its_puzzle(struct span line, const struct survey *survey)
{
    const struct find *find = (const void *)survey->finds.bytes;
    return span_size(line) > CELLS + strlen("5E+80") && !find->is_damaged &&
           !memchr(survey->cells.bytes + find->first, 0, CELLS);
}

/* The line is no row and no board. Does it look like one? */
static enum line_kind judge_remains(struct span line, struct survey *survey, struct row *row)
{
    survey_line(survey, line, 0, true);
    size_t sure_cells = survey->cells.size;
    if (sure_cells == 0)
        return survey->letters ? LINE_TITLE : LINE_RULE;
    bool lacks_holes = !holds(line, '0') && !holds(line, '.');
    if (lacks_holes)
        try_other_holes(line, survey, true, score_cells);

    size_t cells = survey->cells.size, stand_ins = count_stand_ins(line);
    if (sure_cells >= FEWEST_CLUES && stand_ins >= BOARD_LIKE && cells + stand_ins >= CELLS)
        return refuse_line(survey, row, "board has a mark for holes that is not 0 or a dot");
    if (lacks_holes && cells < ROW_LIKE && cells + stand_ins >= 9) {
        row->is_doubtful = true;
        snprintf(row->fault, FAULT_SIZE, "row has a mark for holes that is not 0 or a dot");
        return LINE_ROW;
    }

    bool starts_with_word = span_size(line) > 2 && is_letter(line.start[0]) &&
                            is_letter(line.start[1]) && *line.start != survey->hole;
    bool is_wordy = starts_with_word || cells < 2 * survey->letters;
    if (is_wordy ? survey->likely_cells > 0 : cells >= BOARD_LIKE && sure_cells >= ROW_LIKE) {
        survey_add(survey, 0, cells, true);
        return LINE_BOARDS;
    }
    if (is_wordy)
        return LINE_TITLE;
    bool has_fraction =
        holds(line, '0') && holds(line, '.') && !survey->decimals && !survey->letters;
    row->is_doubtful = sure_cells < ROW_LIKE || has_date(line) || has_fraction;
    line_fault(line, cells, 9, row->fault);
    return LINE_ROW;
}

/* Such as the last row of [[5, 3, ...], ..., [0, 0, ...]]. */
static bool closes_table(struct span line)
{
    while (line.start < line.end && is_one_of(line.end[-1], ",;)"))
        line.end--;
    return span_size(line) > 2 && is_one_of(line.end[-1], "]}") && line.end[-2] == line.end[-1];
}

/* Whether the text starts with a field such as #N/A or #DIV/0!, left by a formula that failed. */
static bool is_error_value(struct span text)
{
    const char *end = text.start + 1;
    while (end < text.end && ((*end >= 'A' && *end <= 'Z') || is_one_of(*end, "/0")))
        end++;
    bool is_named = end > text.start + 1 && end < text.end && is_one_of(*end, "!?");
    if (!is_named && (end != text.start + 4 || memcmp(text.start, "#N/A", 4) != 0))
        return false;
    end += is_named;
    return end == text.end || is_one_of(*end, ",;\t\"");
}

enum line_kind line_judge(struct span line, struct survey *survey, struct row *row)
{
    const char *first = line.start;
    while (first < line.end && is_one_of(*first, " \t\f\""))
        first++;
    if (first < line.end && *first == '#' && !is_error_value((struct span){first, line.end}))
        return first + 1 < line.end && first[1] == '!' ? LINE_FAILED : LINE_COMMENT;

    row->fault[0] = '\0';
    survey_for_boards(line, survey);
    if (survey->boards && !may_lack_its_puzzle(line, survey))
        return LINE_BOARDS;
    if (survey->boards < 2 && has_rounded_board(line))
        return refuse_line(survey, row, "a spreadsheet has rounded the board; keep it as text");
    if (survey->boards && has_clues_of_first_find(line, survey))
        return refuse_line(survey, row, "the puzzle beside this solution cannot be read");
    if (survey->boards)
        return LINE_BOARDS;

    struct span text = without_space(line);
    if (span_size(text) == 1 && *text.start == '_')
        return LINE_TITLE;
    *row = (struct row){
        .width = 9, .filled = 0x1ff, .is_spelt_out = true, .is_last = closes_table(text)};
    enum line_kind kind;
    if (fields_judge(line, survey, row, &kind))
        return kind;
    if (survey->finds.size)
        return LINE_BOARDS;
    if (text.start == text.end)
        return LINE_EMPTY;
    if (!take_row(text, survey, row) && !take_unusual_row(text, survey, row))
        return judge_remains(text, survey, row);
    if (!survey->hole || memcmp(row->cell, (char[9]){0}, 9) != 0)
        return LINE_ROW;
    return survey->letters ? LINE_TITLE : holds(text, '+') ? LINE_RULE : LINE_HOLE_RULE;
}
