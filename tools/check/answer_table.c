#include "tools/check/answer_table.h"

#include <string.h>

enum { NEARBY = 8 }; /* how many rows from its own puzzle an answer is tried, to detect drift */

/* Makes room for row[count]. */
static struct answered_puzzle *spare_row(struct answer_table *table)
{
    if (table->count == table->capacity) {
        table->capacity = 2 * table->capacity + 64;
        table->row = reallocate(table->row, table->capacity, sizeof *table->row);
    }
    return &table->row[table->count];
}

const struct input_record *table_puzzle(struct answer_table *table, size_t n)
{
    for (; table->count <= table->answered + n; table->count++)
        if (!table->read_puzzle(table->context, &spare_row(table)->puzzle))
            return NULL;
    return &table->row[table->answered + n].puzzle;
}

static int misfit(const struct input_record *puzzle, const struct input_record *answer)
{
    if (!puzzle || puzzle->kind != HAS_BOARD || answer->kind != HAS_BOARD)
        return NO_FIT;
    int lost = count_lost_clues(&puzzle->board, &answer->board);
    return !lost || 3 * lost <= board_clues(&puzzle->board) ? lost : NO_FIT;
}

int table_misfit(struct answer_table *table, size_t n, const struct input_record *answer)
{
    return misfit(table_puzzle(table, n), answer);
}

/* The offset from the first unanswered puzzle to the nearest other one that the answer fits, or 0
 * if it fits none nearby. */
static int offset_to_fit(struct answer_table *table, const struct input_record *answer)
{
    for (size_t d = 1; d <= NEARBY; d++) {
        if (table_misfit(table, d, answer) < NO_FIT)
            return (int)d;
        if (d <= table->answered &&
            misfit(&table->row[table->answered - d].puzzle, answer) < NO_FIT)
            return -(int)d;
    }
    return 0;
}

/* An answer that fits its own puzzle ends a suspected drift. One that fits no puzzle tells nothing.
 */
static void watch_drift(struct answer_table *table, const struct input_record *puzzle,
                        const struct input_record *answer)
{
    struct drift *drift = &table->drift;
    if (misfit(puzzle, answer) < NO_FIT) {
        drift->offset = 0;
        return;
    }
    int offset = offset_to_fit(table, answer);
    if (offset && offset == drift->offset)
        drift->is_confirmed = true;
    else if (offset)
        *drift = (struct drift){.offset = offset, .start = answer->place};
}

void table_answer(struct answer_table *table, const struct input_record *answer)
{
    const struct input_record *puzzle = table_puzzle(table, 0);
    table->counts.puzzles += puzzle != NULL;
    table->counts.answers += answer->kind != PAST_THE_END;
    if (!puzzle) {
        spare_row(table)->puzzle = (struct input_record){.kind = PAST_THE_END};
        table->count++;
    } else if (answer->kind == HAS_BOARD && !table->drift.is_confirmed) {
        watch_drift(table, puzzle, answer);
    }
    table->row[table->answered++].answer = *answer;
}

/* The last few taken rows stay for watch_drift. Waiting until half the table can go keeps the time
 * linear when many puzzles were read ahead. */
static void drop_taken_rows(struct answer_table *table)
{
    if (table->taken <= NEARBY + table->count / 2)
        return;
    size_t dropped = table->taken - NEARBY;
    table->taken -= dropped;
    table->answered -= dropped;
    table->count -= dropped;
    memmove(table->row, table->row + dropped, table->count * sizeof *table->row);
}

size_t table_take(struct answer_table *table, const struct answered_puzzle **rows)
{
    drop_taken_rows(table);
    size_t count = table->answered - table->taken;
    count = count < MOST_ROWS ? count : MOST_ROWS;
    *rows = count ? &table->row[table->taken] : NULL;
    table->taken += count;
    return count;
}
