/* Each record among the answers belongs to one puzzle. A line that is no record may be a stand-in,
 * which belongs to a puzzle too ("I cannot solve this"), or chatter ("Here is the next one"). The
 * number of stand-ins before an answer is its shift. An answer shows its shift by fitting one of
 * the puzzles that it could belong to: it keeps most of that puzzle's clues.
 *
 * So answers are held from the first skipped line on. One answer alone may mislead, by solving its
 * neighbour's puzzle. They are given their puzzles only when two with the usual gap between them
 * show the same shift, or at the end, where the counts tell it. */
#include "tools/filter/answers.h"

#include "tools/check/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHIFTS_TRIED = 32, /* at each end of a wide range, which keeps the time linear */
    NEARBY = 8,        /* how far from its own puzzle a wrong answer is tried */
    NO_FIT = CELLS,
};
static const size_t NO_SHIFT = SIZE_MAX;

struct held_answer {
    struct held_record record;
    size_t gap; /* the skipped lines before it */
    struct place gap_start;
};

static struct source *puzzle_source;
static struct answer_counts counts;

/* The puzzles that are read. The first `puzzles_used` have their rows. */
static struct held_record *puzzles;
static size_t puzzle_count, puzzles_used;

/* The answers that have no row yet, the sum of their gaps, and the shift that the last one showed.
 */
static struct held_answer *answers;
static size_t answer_count, skipped_lines, last_shift;

/* The smallest gap between two answers: the empty line, label or code fence that they all have. */
static size_t usual_gap = SIZE_MAX;

static struct answered_puzzle *rows;
static size_t row_count;

/* Answers that fit the puzzles some way from their own are evidence that one was left out or added
 * with no line to show it. */
static struct {
    int offset;         /* from its own puzzle to the one that the last answer fits, or 0 */
    struct place start; /* of the answers that have had this offset */
    bool is_confirmed;  /* by a second answer; after that, nothing here changes */
} drift;

/* Makes room for one more item in an array that `memory` owns. */
static void *room_for(struct buffer *memory, size_t count, size_t size)
{
    memory->size = count * size;
    buffer_reserve(memory, size);
    return memory->bytes;
}

static char *copy_text(const char *text, size_t size)
{
    char *copy = memcpy(reallocate(NULL, size + 1, 1), text, size);
    copy[size] = '\0';
    return copy;
}

static void hold(struct held_record *record, const struct source_entry *entry)
{
    record->kind = entry->board ? HAS_BOARD : entry->is_unreadable ? UNREADABLE : FAILED_EARLIER;
    record->is_pair = record->differs_from_pair = false;
    record->text = entry->board ? NULL : copy_text(entry->fault, strlen(entry->fault));
    record->place = entry->place;
    if (entry->board)
        record->board = *entry->board;
    if (entry->is_unreadable) {
        complain(entry->place, "%s", entry->fault);
        raise_status(STATUS_TROUBLE);
    }
}

/* The puzzle that comes n after the first without a row, or null. */
static const struct held_record *puzzle_at(size_t n)
{
    static struct buffer memory;
    struct source_entry entry;
    while (puzzle_count <= puzzles_used + n) {
        if (!source_next(puzzle_source, &entry))
            return NULL;
        puzzles = room_for(&memory, puzzle_count, sizeof *puzzles);
        hold(&puzzles[puzzle_count++], &entry);
    }
    return &puzzles[puzzles_used + n];
}

/* The number of the puzzle's clues that the answer lacks, or NO_FIT if that is over a third. */
static int distance(const struct held_record *puzzle, const struct held_record *answer)
{
    if (!puzzle || puzzle->kind != HAS_BOARD || answer->kind != HAS_BOARD)
        return NO_FIT;
    int lost = count_lost_clues(&puzzle->board, &answer->board);
    return !lost || 3 * lost <= board_clues(&puzzle->board) ? lost : NO_FIT;
}

/* With no shift, the answer would belong to puzzle_at(n). Returns the shift from `least` to `most`
 * at which it fits best, or NO_SHIFT if it fits at none or equally well at several. */
static size_t shift_shown(const struct held_record *answer, size_t n, size_t least, size_t most)
{
    size_t best = NO_SHIFT;
    int nearest = NO_FIT;
    for (size_t shift = least; shift <= most; shift++) {
        if (shift == least + SHIFTS_TRIED && most - shift > SHIFTS_TRIED)
            shift = most - SHIFTS_TRIED;
        int lost = distance(puzzle_at(n + shift), answer);
        if (lost <= nearest)
            best = lost < nearest ? shift : NO_SHIFT;
        nearest = lost < nearest ? lost : nearest;
    }
    return best;
}

/* For an answer that is about to get the next puzzle. */
static void watch_drift(const struct held_record *answer)
{
    int offset = 0;
    if (distance(puzzle_at(0), answer) == NO_FIT) {
        for (int d = 1; d <= NEARBY && !offset; d++) {
            if (distance(puzzle_at((size_t)d), answer) < NO_FIT)
                offset = d;
            else if ((size_t)d <= puzzles_used &&
                     distance(&puzzles[puzzles_used - (size_t)d], answer) < NO_FIT)
                offset = -d;
        }
        if (!offset)
            return;
    }
    drift.is_confirmed = offset && offset == drift.offset;
    drift.start = drift.is_confirmed ? drift.start : answer->place;
    drift.offset = offset;
}

/* Gives the next puzzle this answer. Either may be lacking. */
static void add_row(const struct held_record *answer)
{
    static struct buffer memory;
    static const struct held_record none = {.kind = PAST_THE_END};
    if (answer && answer->kind == HAS_BOARD && !drift.is_confirmed && puzzle_at(0))
        watch_drift(answer);
    const struct held_record *puzzle = puzzle_at(0);
    rows = room_for(&memory, row_count, sizeof *rows);
    rows[row_count].puzzle = puzzle ? *puzzle : none;
    rows[row_count++].answer = answer ? *answer : none;
    counts.puzzles += puzzle != NULL;
    counts.answers += answer != NULL;
    puzzles_used += puzzle != NULL;
}

/* A stand-in comes with the usual gap before it, as an answer does. */
static size_t spacing(void)
{
    return usual_gap == SIZE_MAX ? 0 : usual_gap;
}

static size_t stand_ins_that_fit(size_t gap)
{
    return gap / (spacing() + 1);
}

static size_t room_in_held_gaps(void)
{
    size_t room = 0;
    for (size_t i = 0; i < answer_count; i++)
        room += stand_ins_that_fit(answers[i].gap);
    return room;
}

static void add_stand_in_rows(const struct held_answer *answer, size_t count)
{
    for (size_t i = 0; i < count && puzzle_at(0); i++) {
        size_t spaced = spacing() + i * (spacing() + 1), latest = answer->gap - (count - i);
        struct held_record line = {STAND_IN, .place = answer->gap_start};
        line.place.line += spaced < latest ? spaced : latest;
        add_row(&line);
    }
}

static _Noreturn void die_of_doubt(struct place place)
{
    die("%s:%" PRIu64
        ": cannot tell whether this line stands for an answer; give each puzzle one "
        "answer or one line",
        place.file, place.line);
}

/* Makes rows of the held answers `from` up to `to`, with so many stand-ins in their gaps. That says
 * where these are if they fill the gaps, or if only one gap has room for any. */
static void add_rows(size_t from, size_t to, size_t stand_ins)
{
    size_t lines = 0, room = 0, roomy_gaps = 0, first = to;
    for (size_t i = from; i < to; i++) {
        lines += answers[i].gap;
        room += stand_ins_that_fit(answers[i].gap);
        roomy_gaps += stand_ins_that_fit(answers[i].gap) > 0;
        first = first == to && answers[i].gap ? i : first;
    }
    bool takes_any_line =
        stand_ins == lines || (lines && answers[first].gap == lines && stand_ins < lines);
    bool is_known = takes_any_line || stand_ins == room || (roomy_gaps == 1 && stand_ins < lines);
    if (stand_ins && lines && !is_known)
        die_of_doubt(answers[first].gap_start);

    for (size_t i = from; i < to; i++) {
        size_t most = stand_ins_that_fit(answers[i].gap);
        most = takes_any_line || (most && roomy_gaps == 1) ? answers[i].gap : most;
        add_stand_in_rows(&answers[i], stand_ins < most ? stand_ins : most);
        if (answers[i].record.kind != PAST_THE_END)
            add_row(&answers[i].record);
    }
}

/* Makes rows of the held answers up to the last one that shows its shift, and returns how many
 * those are. The held gaps have *stand_ins in all, or with `at_most` perhaps fewer; those that get
 * rows are taken off. */
static size_t add_shown_rows(size_t *stand_ins, bool at_most)
{
    size_t from = 0, before = 0, after = skipped_lines;
    for (size_t i = 0; i < answer_count; i++) {
        before += answers[i].gap;
        after -= answers[i].gap;
        size_t least = *stand_ins > after && !at_most ? *stand_ins - after : 0;
        size_t most = *stand_ins < before ? *stand_ins : before;
        size_t shift = shift_shown(&answers[i].record, i - from, least, most);
        if (shift != NO_SHIFT) {
            add_rows(from, i + 1, shift);
            *stand_ins -= shift;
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
    skipped_lines += answer->gap;
}

static void take_answer(const struct held_answer *answer)
{
    if (!skipped_lines && !answer->gap) {
        add_row(&answer->record);
        return;
    }
    if (!skipped_lines)
        last_shift = NO_SHIFT;
    hold_answer(answer);
    size_t shift = shift_shown(&answer->record, answer_count - 1, 0, skipped_lines);
    if (shift != NO_SHIFT && shift == last_shift && !stand_ins_that_fit(answer->gap)) {
        size_t shown = shift == room_in_held_gaps() ? 0 : add_shown_rows(&shift, false);
        add_rows(shown, answer_count, shift);
        answer_count = skipped_lines = 0;
    } else if (shift != NO_SHIFT) {
        last_shift = shift;
    }
}

/* Whether more of the held answers show another shift than fit with stand-ins wherever there is
 * room. */
static bool contradicts_full_gaps(void)
{
    size_t shift = 0, lines = 0;
    ptrdiff_t votes = 0;
    for (size_t i = 0; i < answer_count; i++) {
        shift += stand_ins_that_fit(answers[i].gap);
        lines += answers[i].gap;
        if (distance(puzzle_at(i + shift), &answers[i].record) < NO_FIT)
            votes--;
        else
            votes += shift_shown(&answers[i].record, i, 0, lines) != NO_SHIFT;
    }
    return votes > 0;
}

/* The puzzles that outnumber the answers have stand-ins, or the input was cut short before them.
 * `end` is no answer, but has the gap after the last. */
static void take_end(const struct held_answer *end)
{
    size_t spare = 0;
    while (spare <= skipped_lines + end->gap && puzzle_at(answer_count + spare))
        spare++;
    bool has_extra_answers = answer_count && !puzzle_at(answer_count - 1);
    if (!has_extra_answers && spare == room_in_held_gaps() + stand_ins_that_fit(end->gap)) {
        if (spare && contradicts_full_gaps())
            die_of_doubt(answers[0].gap_start);
        hold_answer(end);
        add_rows(0, answer_count, spare);
        return;
    }

    if (has_extra_answers)
        spare = skipped_lines; /* the counts tell nothing */
    size_t shown = add_shown_rows(&spare, true), lines = 0;
    for (size_t i = shown; i < answer_count; i++)
        lines += answers[i].gap;
    if (lines && end->gap && !has_extra_answers) {
        hold_answer(end);
        add_rows(shown, answer_count, spare);
    } else {
        add_rows(shown, answer_count, has_extra_answers ? 0 : spare);
        add_stand_in_rows(end, end->gap);
    }
}

/* With as many records as puzzles, answer N belongs to puzzle N whatever it seems to solve. */
static void judge_drift(uint64_t records)
{
    uint64_t puzzle_total = counts.puzzles + (puzzle_at(0) != NULL);
    bool is_one_each = records == puzzle_total && !puzzle_at(0);
    bool counts_differ = puzzle_total != counts.answers;
    if (!drift.is_confirmed && !(drift.offset && counts_differ))
        return;
    say("%s:%" PRIu64
        ": from here on the answers are out of step with the puzzles; one was left out "
        "or added",
        drift.start.file, drift.start.line);
    if (!is_one_each)
        exit(STATUS_TROUBLE);
}

static void hand_over(answer_taker *take, enum layout layout)
{
    for (size_t i = 0; i < row_count; i += MOST_ROWS)
        take(rows + i, row_count - i < MOST_ROWS ? row_count - i : MOST_ROWS, layout);
    for (; row_count; row_count--) {
        free(rows[row_count - 1].puzzle.text);
        free(rows[row_count - 1].answer.text);
    }
    if (puzzles_used > NEARBY + puzzle_count / 2) {
        puzzle_count -= puzzles_used - NEARBY;
        memmove(puzzles, puzzles + puzzles_used - NEARBY, puzzle_count * sizeof *puzzles);
        puzzles_used = NEARBY;
    }
}

static bool read_answer(struct source *source, bool keeps_lines, struct held_answer *answer)
{
    struct source_entry entry;
    struct held_record *record = &answer->record;
    bool is_found = source_next(source, &entry);
    answer->gap = (size_t)entry.skipped;
    answer->gap_start = entry.first_skipped;
    if (!is_found) {
        *record = (struct held_record){.kind = PAST_THE_END};
        return false;
    }
    hold(record, &entry);
    if (entry.claim) {
        record->is_pair = true;
        record->differs_from_pair = count_lost_clues(entry.board, entry.claim) > 0;
        record->board = *entry.claim;
    }
    if (keeps_lines && entry.line.start)
        record->text = copy_text(entry.line.start, span_size(entry.line));
    return true;
}

struct answer_counts pair_answers(char *puzzle_file, char **answer_files, bool keeps_lines,
                                  answer_taker *take)
{
    puzzle_source = source_open(puzzle_file);
    struct source *source = source_open_answers(answer_files);
    struct held_answer answer;
    uint64_t records = 0;
    while (read_answer(source, keeps_lines, &answer)) {
        if (records++ && answer.gap < usual_gap)
            usual_gap = answer.gap;
        take_answer(&answer);

        /* Rows that may be out of step wait for the counts. */
        if (source_is_drained(source) && !drift.is_confirmed)
            hand_over(take, source_layout(source));
    }
    take_end(&answer);
    judge_drift(records);
    do {
        while (row_count < MOST_ROWS && puzzle_at(0))
            add_row(NULL);
        hand_over(take, source_layout(source));
    } while (puzzle_at(0));
    source_close(source);
    source_close(puzzle_source);
    return counts;
}
