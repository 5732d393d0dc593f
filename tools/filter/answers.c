#include "tools/filter/answers.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static char *copy_text(const char *text, size_t size)
{
    char *copy = memcpy(reallocate(NULL, size + 1, 1), text, size);
    copy[size] = '\0';
    return copy;
}

/* An entry lasts only until the next is read, so the record gets copies. */
static void copy_entry(struct input_record *record, const struct source_entry *entry)
{
    record->kind = entry->board ? HAS_BOARD : entry->is_unreadable ? UNREADABLE : FAILED_EARLIER;
    record->has_rows = entry->has_rows;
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

static bool read_puzzle(void *source, struct input_record *puzzle)
{
    struct source_entry entry;
    if (!source_next(source, &entry))
        return false;
    copy_entry(puzzle, &entry);
    return true;
}

/* Returns false at the end, where it sets only the gap. */
static bool read_answer(struct source *source, bool keeps_lines, struct gap *gap,
                        struct input_record *answer)
{
    struct source_entry entry;
    bool is_found = source_next(source, &entry);
    *gap = (struct gap){(size_t)entry.skipped, entry.first_skipped};
    if (!is_found)
        return false;
    copy_entry(answer, &entry);
    if (entry.claim) {
        answer->is_pair = true;
        answer->differs_from_pair = count_lost_clues(entry.board, entry.claim) > 0;
        answer->board = *entry.claim;
    }
    if (keeps_lines && entry.line.start)
        answer->text = copy_text(entry.line.start, span_size(entry.line));
    return true;
}

static void report_alignment(struct alignment alignment)
{
    if (alignment.state == IN_STEP)
        return;
    say("%s:%" PRIu64 ": %s", alignment.place.file, alignment.place.line,
        alignment.state == IN_DOUBT
            ? "cannot tell whether this line stands for an answer; give each puzzle one answer or "
              "one line"
            : "from here on the answers are out of step with the puzzles; one was left out or "
              "added");
    if (alignment.state != SEEMS_OUT_OF_STEP)
        exit(STATUS_TROUBLE);
}

static void hand_over(struct aligner *aligner, take_rows_fn *take, void *context,
                      enum layout layout)
{
    const struct answered_puzzle *rows;
    for (size_t count; (count = aligner_take(aligner, &rows));) {
        take(context, rows, count, layout);
        for (size_t i = 0; i < count; i++) {
            free(rows[i].puzzle.text);
            free(rows[i].answer.text);
        }
    }
}

struct answer_counts read_answers(const char *puzzle_file, char **answer_files, bool keeps_lines,
                                  take_rows_fn *take, void *context)
{
    struct source *puzzles = source_open(puzzle_file), *answers = source_open_answers(answer_files);
    struct aligner *aligner = aligner_new(read_puzzle, puzzles);
    struct gap gap;
    for (struct input_record answer; read_answer(answers, keeps_lines, &gap, &answer);) {
        report_alignment(aligner_add(aligner, gap, &answer));
        if (source_is_drained(answers))
            hand_over(aligner, take, context, source_layout(answers));
    }
    report_alignment(aligner_end(aligner, gap));
    hand_over(aligner, take, context, source_layout(answers));
    source_close(answers);
    source_close(puzzles);
    return aligner_close(aligner);
}
