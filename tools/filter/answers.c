/* Each record among the answers takes the place of one puzzle. A line that is no record may take a
 * place too ("I cannot solve this"), or be chatter ("Here is the next one"). The number of such
 * lines before an answer that take places is its shift, and an answer shows its shift by keeping
 * the clues of the puzzle there.
 *
 * So answers are held from the first skipped line on. One answer alone may be wrong by solving its
 * neighbour's puzzle, so they are settled only when two in a row show the same shift, or at the
 * end, where the counts tell it. */
#include "tools/filter/answers.h"

#include "tools/check/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SHIFTS_TRIED = 32 }; /* at each end of a wide range, which keeps the time linear */
static const size_t NO_SHIFT = SIZE_MAX;

struct held_answer {
    struct held_record record;
    size_t skipped; /* lines before it */
    struct place first_skipped;
};

static struct source *puzzle_source;

/* What is read and not settled, and the skipped lines among it. */
static struct held_record *puzzles;
static struct held_answer *answers;
static size_t puzzle_count, answer_count, puzzles_settled, skipped_lines;
static size_t last_shift;

static struct answered_puzzle *rows;
static size_t row_count;

/* Evidence that an answer was left out or added with no line to show it. */
static struct board last_puzzle, last_answer;
static struct place first_misfit; /* of the answers since the last that fitted its puzzle */
static struct answer_counts counts;

/* Makes room for one more item in an array that `buffer` owns. */
static void *room_for(struct buffer *buffer, size_t count, size_t size)
{
    buffer->size = count * size;
    buffer_reserve(buffer, size);
    return buffer->bytes;
}

static void hold(struct held_record *record, const struct source_entry *entry)
{
    record->kind = HAS_BOARD;
    record->is_pair = false;
    record->text = NULL;
    record->place = entry->place;
    if (entry->board) {
        record->board = *entry->board;
        return;
    }
    record->kind = entry->is_unreadable ? UNREADABLE : FAILED_EARLIER;
    size_t size = strlen(entry->fault) + 1;
    record->text = memcpy(reallocate(NULL, size, 1), entry->fault, size);
    if (entry->is_unreadable) {
        complain(entry->place, "%s", entry->fault);
        raise_status(STATUS_TROUBLE);
    }
}

/* The nth puzzle of those that are not settled, or null. */
static const struct held_record *puzzle_at(size_t n)
{
    static struct buffer memory;
    struct source_entry entry;
    while (puzzle_count <= puzzles_settled + n) {
        if (!source_next(puzzle_source, &entry))
            return NULL;
        puzzles = room_for(&memory, puzzle_count, sizeof *puzzles);
        hold(&puzzles[puzzle_count++], &entry);
    }
    return &puzzles[puzzles_settled + n];
}

/* How many clues an answer loses if it is plainly meant for the puzzle, right or wrong; else CELLS.
 */
static int misfit(const struct board *puzzle, const struct board *answer)
{
    int lost = count_lost_clues(puzzle, answer);
    return !lost || 3 * lost <= board_clues(puzzle) ? lost : CELLS;
}

/* The one shift up to `most` at which the answer fits best, if it is the nth that is not settled.
 */
static size_t shift_shown(const struct held_record *answer, size_t n, size_t least, size_t most)
{
    size_t best = NO_SHIFT;
    int fewest = CELLS;
    for (size_t shift = least; answer->kind == HAS_BOARD && shift <= most; shift++) {
        if (shift == least + SHIFTS_TRIED && most - shift > SHIFTS_TRIED)
            shift = most - SHIFTS_TRIED;
        const struct held_record *puzzle = puzzle_at(n + shift);
        int lost =
            puzzle && puzzle->kind == HAS_BOARD ? misfit(&puzzle->board, &answer->board) : CELLS;
        if (lost <= fewest)
            best = lost < fewest ? shift : NO_SHIFT;
        fewest = lost < fewest ? lost : fewest;
    }
    return best;
}

/* Gives the next puzzle this answer. */
static void add_row(const struct held_record *answer)
{
    static struct buffer memory;
    static const struct held_record none = {.kind = PAST_THE_END};
    const struct held_record *puzzle = puzzle_at(0);
    rows = room_for(&memory, row_count, sizeof *rows);
    rows[row_count].puzzle = puzzle ? *puzzle : none;
    rows[row_count++].answer = answer ? *answer : none;
    counts.puzzles += puzzle != NULL;
    counts.answers += answer != NULL;
    puzzles_settled += puzzle != NULL;

    bool has_puzzle = puzzle && puzzle->kind == HAS_BOARD;
    if (has_puzzle)
        last_puzzle = puzzle->board;
    if (answer && answer->kind == HAS_BOARD) {
        last_answer = answer->board;
        if (has_puzzle && misfit(&last_puzzle, &last_answer) < CELLS)
            first_misfit.line = 0;
        else if (has_puzzle && !first_misfit.line)
            first_misfit = answer->place;
    }
}

/* Gives the first `places` of the lines before an answer a puzzle each. */
static void add_skipped_rows(const struct held_answer *answer, size_t places)
{
    struct held_record line = {SKIPPED_LINE, .place = answer->first_skipped};
    for (size_t i = 0; i < places && puzzle_at(0); i++, line.place.line++)
        add_row(&line);
}

/* Settles answers `from` up to `to`, where `places` of the lines before them take a place. That
 * says which lines do if it is none or all of them, or if they all stand together. */
static void settle_run(size_t from, size_t to, size_t places)
{
    size_t lines = 0, first = to;
    for (size_t i = from; i < to; i++) {
        lines += answers[i].skipped;
        first = first == to && lines ? i : first;
    }
    if (places && lines && places != lines && (places > lines || answers[first].skipped != lines))
        die("%s:%" PRIu64
            ": cannot tell whether this line stands for an answer; give each puzzle "
            "one answer or one line",
            answers[first].first_skipped.file, answers[first].first_skipped.line);
    for (size_t i = from; i < to; i++) {
        add_skipped_rows(&answers[i], places < answers[i].skipped ? places : answers[i].skipped);
        if (answers[i].record.kind != PAST_THE_END)
            add_row(&answers[i].record);
    }
}

/* Settles the held answers up to the last one that shows its shift, and returns how many those are.
 * In all, *places lines take a place, or with `may_be_cut` no more than that; it is counted down.
 */
static size_t settle_shown(size_t *places, bool may_be_cut)
{
    size_t from = 0, before = 0, after = skipped_lines;
    for (size_t i = 0; i < answer_count; i++) {
        before += answers[i].skipped;
        after -= answers[i].skipped;
        size_t least = *places > after && !may_be_cut ? *places - after : 0;
        size_t most = *places < before ? *places : before;
        size_t shift = shift_shown(&answers[i].record, i - from, least, most);
        if (shift != NO_SHIFT) {
            settle_run(from, i + 1, shift);
            *places -= shift;
            from = i + 1;
            before = 0;
        }
    }
    return from;
}

static void hold_answer(const struct held_answer *answer)
{
    static struct buffer memory;
    answers = room_for(&memory, answer_count, sizeof *answers);
    answers[answer_count++] = *answer;
    skipped_lines += answer->skipped;
}

static void take_answer(const struct held_answer *answer)
{
    if (!skipped_lines && !answer->skipped) {
        add_row(&answer->record);
        return;
    }
    if (!skipped_lines)
        last_shift = NO_SHIFT;
    hold_answer(answer);
    size_t shift = shift_shown(&answer->record, answer_count - 1, 0, skipped_lines);
    if (shift != NO_SHIFT && shift == last_shift) {
        size_t settled = settle_shown(&shift, false);
        settle_run(settled, answer_count, shift);
        answer_count = skipped_lines = 0;
    } else if (shift != NO_SHIFT) {
        last_shift = shift;
    }
}

/* `end` holds the lines after the last answer. */
static void take_end(const struct held_answer *end)
{
    size_t places = 0;
    while (places <= skipped_lines + end->skipped && puzzle_at(answer_count + places))
        places++;
    bool has_extra_answers = answer_count && !puzzle_at(answer_count - 1);
    if (has_extra_answers)
        places = skipped_lines; /* the counts tell nothing */
    size_t from = settle_shown(&places, true), lines = 0;
    for (size_t i = from; i < answer_count; i++)
        lines += answers[i].skipped;

    if (lines && end->skipped && !has_extra_answers) {
        hold_answer(end);
        settle_run(from, answer_count, places);
    } else {
        settle_run(from, answer_count, has_extra_answers ? 0 : places);
        add_skipped_rows(end, end->skipped);
    }
}

static void hand_over(answer_taker *take, enum layout layout)
{
    for (size_t i = 0; i < row_count; i += MOST_ROWS)
        take(rows + i, row_count - i < MOST_ROWS ? row_count - i : MOST_ROWS, layout);
    for (; row_count; row_count--) {
        free(rows[row_count - 1].puzzle.text);
        free(rows[row_count - 1].answer.text);
    }
    if (puzzles_settled > puzzle_count / 2) {
        puzzle_count -= puzzles_settled;
        memmove(puzzles, puzzles + puzzles_settled, puzzle_count * sizeof *puzzles);
        puzzles_settled = 0;
    }
}

static bool read_answer(struct source *source, bool keeps_lines, struct held_answer *answer)
{
    struct source_entry entry;
    struct held_record *record = &answer->record;
    bool is_found = source_next(source, &entry);
    answer->skipped = (size_t)entry.skipped;
    answer->first_skipped = entry.first_skipped;
    if (!is_found) {
        *record = (struct held_record){.kind = PAST_THE_END};
        return false;
    }
    hold(record, &entry);
    record->is_pair = entry.claim && count_lost_clues(entry.board, entry.claim) == 0;
    if (record->is_pair)
        record->board = *entry.claim;
    if (keeps_lines && entry.line.start) {
        size_t size = span_size(entry.line);
        record->text = memcpy(reallocate(NULL, size + 1, 1), entry.line.start, size);
        record->text[size] = '\0';
    }
    return true;
}

struct answer_counts pair_answers(char *puzzle_file, char **answer_files, bool keeps_lines,
                                  answer_taker *take)
{
    puzzle_source = source_open(puzzle_file);
    struct source *source = source_open_answers(answer_files);
    struct held_answer answer;
    while (read_answer(source, keeps_lines, &answer)) {
        take_answer(&answer);
        if (source_is_drained(source))
            hand_over(take, source_layout(source));
    }
    take_end(&answer);
    while (puzzle_at(0)) {
        add_row(NULL);
        if (row_count >= MOST_ROWS)
            hand_over(take, source_layout(source));
    }
    if (counts.puzzles != counts.answers && first_misfit.line &&
        misfit(&last_puzzle, &last_answer) < CELLS)
        die("%s:%" PRIu64
            ": from here on the answers are out of step with the puzzles; one was left "
            "out or added",
            first_misfit.file, first_misfit.line);
    hand_over(take, source_layout(source));
    source_close(source);
    source_close(puzzle_source);
    return counts;
}

void complain_of_mismatch(const struct answered_puzzle *row, int cell)
{
    const struct held_record *puzzle = &row->puzzle, *answer = &row->answer;
    if (puzzle->kind == PAST_THE_END)
        complain(answer->place, "no puzzle is left for this answer");
    else if (puzzle->kind != HAS_BOARD)
        complain(answer->place, "no puzzle at %s:%" PRIu64 ": %s", puzzle->place.file,
                 puzzle->place.line, puzzle->text);
    else
        complain(answer->place, "r%dc%d holds %d, but the puzzle at %s:%" PRIu64 " has %d there",
                 cell / 9 + 1, cell % 9 + 1, answer->board.cell[cell], puzzle->place.file,
                 puzzle->place.line, puzzle->board.cell[cell]);
}
