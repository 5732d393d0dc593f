/* align.c: decide which puzzle each answer is for.
 *
 * Each record among the answers belongs to one puzzle. The lines between two records are a gap. A
 * line of a gap may be a stand-in, which belongs to a puzzle too ("I cannot solve this"), or
 * chatter ("Here is the next one"). Words are never read: the boards tell the two apart.
 *
 * An answer's shift is the number of stand-ins before it that are not yet placed. The answer shows
 * its shift if it fits just one of the puzzles that it could belong to:
 *
 *     puzzle 1    a solution of 1
 *                 "Next:"            chatter, or a stand-in?
 *     puzzle 2    "I give up."       likewise; so the next answer is for puzzle 2, 3 or 4
 *     puzzle 3    a solution of 3    shows a shift of 1
 *     puzzle 4    a solution of 4    confirms it
 *
 * One answer alone may mislead, by solving its neighbour's puzzle. So answers are held from the
 * first gap on, until two with no room for a stand-in between them show the same shift, or until
 * the end, where the counts tell it. Then the stand-ins are shared out among the held gaps. */
#include "tools/check/answer_table.h"

#include <stdlib.h>

enum { SHIFTS_TRIED = 32 }; /* at each end of a wide range, which keeps the time linear */
static const size_t UNKNOWN = SIZE_MAX;

struct aligner {
    struct answer_table table;
    struct alignment alignment;
    uint64_t records; /* added so far */
    bool has_ended;

    /* The smallest gap between two answers: the label or code fence that they all have. */
    size_t usual_gap;
    size_t closing_lines; /* 1 if the last answer was a board of rows, which a line closes */

    /* The answers that have no row yet. */
    struct held_answer {
        struct gap gap; /* before it */
        struct input_record record;
    } * held;
    size_t held_count, held_capacity;
    size_t held_lines; /* in their gaps */
    size_t last_shift; /* that any of them showed */
};

/* Gaps. */

/* A stand-in is expected to have the same lines around it as an answer has. */
static size_t lines_a_stand_in(const struct aligner *aligner)
{
    return 1 + aligner->usual_gap + aligner->closing_lines;
}

/* How many such stand-ins a gap has room for. */
static size_t room_in(const struct aligner *aligner, struct gap gap)
{
    return (gap.lines + aligner->closing_lines) / lines_a_stand_in(aligner);
}

struct gap_totals {
    size_t lines, room, gaps_with_room;
    bool are_regular;   /* each is the usual gap plus whole stand-ins, or opens a file */
    struct place start; /* of the first line */
};

/* Sums up the gaps of the held answers `from` up to `to`. */
static struct gap_totals total_gaps(const struct aligner *aligner, size_t from, size_t to)
{
    struct gap_totals totals = {.are_regular = true};
    for (size_t i = from; i < to; i++) {
        struct gap gap = aligner->held[i].gap;
        size_t room = room_in(aligner, gap);
        if (!totals.lines)
            totals.start = gap.start;
        totals.lines += gap.lines;
        totals.room += room;
        totals.gaps_with_room += room > 0;
        if (gap.lines && gap.start.line > 1)
            totals.are_regular &= gap.lines % lines_a_stand_in(aligner) == aligner->usual_gap;
    }
    return totals;
}

/* Some gaps hold `stand_ins` in all. Returns how many of those lie in this one. That is known if
 * they take all the lines or all the room, or if only one gap can have them. */
static size_t stand_ins_in(const struct aligner *aligner, struct gap gap,
                           const struct gap_totals *totals, size_t stand_ins)
{
    size_t room = room_in(aligner, gap);
    if (!stand_ins || !gap.lines)
        return 0;
    if (stand_ins == totals->lines)
        return gap.lines;
    if (stand_ins == totals->room)
        return room;
    if (gap.lines == totals->lines || (totals->gaps_with_room == 1 && room))
        return stand_ins <= gap.lines ? stand_ins : UNKNOWN;
    return totals->gaps_with_room == 1 ? 0 : UNKNOWN;
}

/* Giving answers their rows. */

static void note_doubt(struct aligner *aligner, struct place place)
{
    if (aligner->alignment.state != IN_DOUBT)
        aligner->alignment = (struct alignment){IN_DOUBT, place};
}

/* The stand-ins are given the lines where answers would be, or earlier ones if they are crowded. */
static void place_stand_ins(struct aligner *aligner, struct gap gap, size_t count)
{
    for (size_t i = 0; i < count && table_puzzle(&aligner->table, 0); i++) {
        size_t expected = aligner->usual_gap + i * lines_a_stand_in(aligner);
        size_t latest = gap.lines - (count - i);
        struct input_record stand_in = {.kind = STAND_IN, .place = gap.start};
        stand_in.place.line += expected < latest ? expected : latest;
        table_answer(&aligner->table, &stand_in);
    }
}

/* Places the held answers `from` up to `to`, whose gaps hold `stand_ins` in all. */
static void place_answers(struct aligner *aligner, size_t from, size_t to, size_t stand_ins)
{
    struct gap_totals totals = total_gaps(aligner, from, to);
    for (size_t i = from; i < to; i++) {
        const struct held_answer *answer = &aligner->held[i];
        size_t count = stand_ins_in(aligner, answer->gap, &totals, stand_ins);
        if (count == UNKNOWN)
            note_doubt(aligner, totals.start);
        else
            place_stand_ins(aligner, answer->gap, count);
        if (answer->record.kind != PAST_THE_END)
            table_answer(&aligner->table, &answer->record);
    }
}

/* With no shift, the answer would be for puzzle n of those unanswered. Returns the shift from
 * `least` to `most` at which it fits best, or UNKNOWN if it fits at none or equally well at
 * several. */
static size_t shift_shown(struct aligner *aligner, const struct input_record *answer, size_t n,
                          size_t least, size_t most)
{
    size_t best = UNKNOWN;
    int least_misfit = NO_FIT;
    for (size_t shift = least; shift <= most; shift++) {
        if (shift == least + SHIFTS_TRIED && most - shift > SHIFTS_TRIED)
            shift = most - SHIFTS_TRIED;
        int misfit = table_misfit(&aligner->table, n + shift, answer);
        if (misfit <= least_misfit) {
            best = misfit < least_misfit ? shift : UNKNOWN;
            least_misfit = misfit;
        }
    }
    return best;
}

/* Where the stand-ins do not take all the room, single answers must be trusted to show which gaps
 * have them. Places the held answers up to the last one that shows its shift, and returns how many
 * those are.
 *
 * The held gaps have *stand_ins in all, or perhaps fewer unless `is_exact`. Those that get placed
 * are subtracted. */
static size_t place_by_single_answers(struct aligner *aligner, size_t *stand_ins, bool is_exact)
{
    size_t placed = 0, lines_before = 0, lines_after = aligner->held_lines;
    for (size_t i = 0; i < aligner->held_count; i++) {
        lines_before += aligner->held[i].gap.lines;
        lines_after -= aligner->held[i].gap.lines;
        size_t least = is_exact && *stand_ins > lines_after ? *stand_ins - lines_after : 0;
        size_t most = *stand_ins < lines_before ? *stand_ins : lines_before;
        size_t shift = shift_shown(aligner, &aligner->held[i].record, i - placed, least, most);
        if (shift != UNKNOWN) {
            place_answers(aligner, placed, i + 1, shift);
            *stand_ins -= shift;
            placed = i + 1;
            lines_before = 0;
        }
    }
    return placed;
}

/* Supposes that stand-ins take all the room in the held gaps. Counts the answers that then fit
 * their puzzles, and those that show another shift. */
struct votes {
    size_t fitting, contradicting;
};

static struct votes vote_on_full_gaps(struct aligner *aligner)
{
    struct votes votes = {0};
    size_t shift = 0, lines = 0;
    for (size_t i = 0; i < aligner->held_count; i++) {
        const struct held_answer *answer = &aligner->held[i];
        shift += room_in(aligner, answer->gap);
        lines += answer->gap.lines;
        if (table_misfit(&aligner->table, i + shift, &answer->record) < NO_FIT)
            votes.fitting++;
        else if (shift_shown(aligner, &answer->record, i, 0, lines) != UNKNOWN)
            votes.contradicting++;
    }
    return votes;
}

/* Answers as they come. */

static void hold(struct aligner *aligner, struct gap gap, const struct input_record *record)
{
    if (aligner->held_count == aligner->held_capacity) {
        aligner->held_capacity = 2 * aligner->held_capacity + 16;
        aligner->held = reallocate(aligner->held, aligner->held_capacity, sizeof *aligner->held);
    }
    aligner->held[aligner->held_count++] = (struct held_answer){gap, *record};
    aligner->held_lines += gap.lines;
}

/* Regular gaps that are full outweigh a single answer. Irregular ones do not, as their room is only
 * a guess. */
static void place_all_held(struct aligner *aligner, size_t stand_ins)
{
    struct gap_totals totals = total_gaps(aligner, 0, aligner->held_count);
    size_t placed = 0;
    if (stand_ins != totals.room)
        placed = place_by_single_answers(aligner, &stand_ins, true);
    else if (!totals.are_regular && 0 < stand_ins && stand_ins < totals.lines &&
             vote_on_full_gaps(aligner).contradicting)
        note_doubt(aligner, totals.start);
    place_answers(aligner, placed, aligner->held_count, stand_ins);
    aligner->held_count = aligner->held_lines = 0;
    aligner->last_shift = UNKNOWN;
}

struct alignment aligner_add(struct aligner *aligner, struct gap gap,
                             const struct input_record *answer)
{
    /* The first gap between two answers has no other to be compared with. */
    bool is_first_gap = ++aligner->records == 2;
    if (is_first_gap || gap.lines < aligner->usual_gap)
        aligner->usual_gap = gap.lines;
    aligner->closing_lines = answer->has_rows;

    if (!gap.lines && !aligner->held_count) {
        table_answer(&aligner->table, answer);
        return aligner->alignment;
    }
    hold(aligner, gap, answer);
    bool may_follow_stand_in = is_first_gap ? gap.lines > 0 : room_in(aligner, gap) > 0;
    size_t shift = shift_shown(aligner, answer, aligner->held_count - 1, 0, aligner->held_lines);
    if (shift != UNKNOWN && shift == aligner->last_shift && !may_follow_stand_in)
        place_all_held(aligner, shift);
    else if (shift != UNKNOWN)
        aligner->last_shift = shift;
    return aligner->alignment;
}

/* The end of the answers. */

/* By how many the unanswered puzzles outnumber the held answers, counted up to `most`. */
static size_t count_spare_puzzles(struct aligner *aligner, size_t most)
{
    size_t spare = 0;
    while (spare < most && table_puzzle(&aligner->table, aligner->held_count + spare))
        spare++;
    return spare;
}

/* A spare puzzle has a stand-in, unless the input was cut short before it. */
static void place_last_answers(struct aligner *aligner, struct gap last_gap)
{
    static const struct input_record end = {.kind = PAST_THE_END};
    size_t count = aligner->held_count;
    size_t spare = count_spare_puzzles(aligner, aligner->held_lines + last_gap.lines + 1);

    /* With too many answers the counts tell nothing, and only single answers can show stand-ins. */
    if (count && !table_puzzle(&aligner->table, count - 1)) {
        size_t most = aligner->held_lines;
        place_answers(aligner, place_by_single_answers(aligner, &most, false), count, 0);
        place_stand_ins(aligner, last_gap, last_gap.lines);
        return;
    }
    if (spare == total_gaps(aligner, 0, count).room + room_in(aligner, last_gap)) {
        struct votes votes = vote_on_full_gaps(aligner);
        if (spare && votes.contradicting > votes.fitting)
            note_doubt(aligner, aligner->held[0].gap.start);
        hold(aligner, last_gap, &end);
        place_answers(aligner, 0, count + 1, spare);
        return;
    }
    size_t placed = place_by_single_answers(aligner, &spare, false);
    if (last_gap.lines && total_gaps(aligner, placed, count).lines) {
        hold(aligner, last_gap, &end); /* it competes with the other gaps for the stand-ins */
        place_answers(aligner, placed, count + 1, spare);
    } else {
        place_answers(aligner, placed, count, spare);
        place_stand_ins(aligner, last_gap, last_gap.lines);
    }
}

/* One drifting answer is evidence enough if the counts differ too. But with exactly one record for
 * each puzzle, answer N is for puzzle N whatever it seems to solve. */
static struct alignment judge_drift(struct aligner *aligner)
{
    struct answer_table *table = &aligner->table;
    bool has_more_puzzles = table_puzzle(table, 0) != NULL;
    bool counts_differ = has_more_puzzles || table->counts.puzzles != table->counts.answers;
    bool is_one_each = !has_more_puzzles && aligner->records == table->counts.puzzles;
    if (table->drift.is_confirmed || (table->drift.offset && counts_differ))
        return (struct alignment){is_one_each ? SEEMS_OUT_OF_STEP : OUT_OF_STEP,
                                  table->drift.start};
    return (struct alignment){.state = IN_STEP};
}

struct alignment aligner_end(struct aligner *aligner, struct gap last_gap)
{
    place_last_answers(aligner, last_gap);
    aligner->has_ended = true;
    return aligner->alignment.state == IN_DOUBT ? aligner->alignment : judge_drift(aligner);
}

size_t aligner_take(struct aligner *aligner, const struct answered_puzzle **rows)
{
    static const struct input_record no_answer = {.kind = PAST_THE_END};
    struct answer_table *table = &aligner->table;
    if (table->drift.is_confirmed && !aligner->has_ended)
        return 0; /* only the counts can tell whether these rows are right */
    while (aligner->has_ended && table->answered - table->taken < MOST_ROWS &&
           table_puzzle(table, 0))
        table_answer(table, &no_answer);
    return table_take(table, rows);
}

struct aligner *aligner_new(read_puzzle_fn *read_puzzle, void *context)
{
    struct aligner *aligner = allocate(1, sizeof *aligner);
    aligner->table = (struct answer_table){.read_puzzle = read_puzzle, .context = context};
    aligner->last_shift = UNKNOWN;
    return aligner;
}

struct answer_counts aligner_close(struct aligner *aligner)
{
    struct answer_counts counts = aligner->table.counts;
    free(aligner->table.row);
    free(aligner->held);
    free(aligner);
    return counts;
}
