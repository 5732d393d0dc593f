#include "tools/logic/histogram.h"

#include <inttypes.h>
#include <stdio.h>

enum { BAR_WIDTH = 40 };

static void raise_bar(struct histogram *histogram, uint64_t *bar)
{
    if (++*bar > histogram->tallest)
        histogram->tallest = *bar;
}

void histogram_add(struct histogram *histogram, const struct board *puzzle, struct rating rating)
{
    raise_bar(histogram, &histogram->by_rating[rating.tenths][rating.at_least]);
    raise_bar(histogram, &histogram->by_clues[board_clues(puzzle)]);
    histogram->total++;
}

/* Ends a row. Any count at all gets some bar. */
static void print_bar(const struct histogram *histogram, uint64_t count)
{
    printf(" %10" PRIu64 " %5.1f%%  ", count, 100.0 * count / histogram->total);
    for (uint64_t i = 0; i * histogram->tallest < BAR_WIDTH * count; i++)
        putchar('*');
    putchar('\n');
}

void histogram_print(const struct histogram *histogram)
{
    printf("%-6s %-7s %10s\n", "rating", "level", "puzzles");
    for (int i = 0; i < 2 * RATINGS; i++) {
        struct rating rating = {.tenths = i / 2, .at_least = i % 2};
        uint64_t count = histogram->by_rating[rating.tenths][rating.at_least];
        if (count) {
            char text[RATING_TEXT_SIZE];
            format_rating(text, rating);
            printf("%-6s %-7s", text, level_names[level_of(rating.tenths)]);
            print_bar(histogram, count);
        }
    }
    printf("\n%-14s %10s\n", "clues", "puzzles");
    for (int clues = 0; clues <= CELLS; clues++) {
        if (histogram->by_clues[clues]) {
            printf("%-14d", clues);
            print_bar(histogram, histogram->by_clues[clues]);
        }
    }
    printf("\n%-14s %10" PRIu64 "\n", "total", histogram->total);
}
