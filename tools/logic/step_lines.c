/* step_lines.c: a solution's steps, one to a line. The lines are comments to the other tools. */
#include "tools/base/words.h"
#include "tools/logic/logic.h"

/* Writes "r4c7=5", or removals with the cells that lose one digit together: "r1c2,r1c3<>5". */
static void write_effect(struct buffer *text, const struct logic_step *step)
{
    for (int i = 0; i < step->effects; i++) {
        struct candidate effect = step->effect[i];
        bool last = i + 1 == step->effects;
        if (!last && step->effect[i + 1].digit == effect.digit)
            write_words(text, "%c,", effect.cell);
        else
            write_words(text, step->places ? "%c=%d%s" : "%c<>%d%s", effect.cell,
                        1u << (effect.digit - 1), last ? "" : " ");
    }
}

static bool write_step(void *context, const struct logic_step *step)
{
    struct buffer *text = context;
    char rating[RATING_TEXT_SIZE];
    format_rating(rating, *step->rating);
    write_words(text, "# %s %s: ", rating, step->rating->technique);
    if (step->variant)
        write_words(text, "%s: ", step->variant);
    write_words(text, step->effects ? "%s => " : "%s", step->reason);
    write_effect(text, step);
    buffer_append(text, "\n", 1);
    return true;
}

void write_explanation(struct buffer *text, const struct board *puzzle)
{
    logic_explain(puzzle, NULL, write_step, text);
}
