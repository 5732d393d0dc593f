/* grid-statistics: measure full grids, read one to a line, in ways that tell a uniform and
 * independent sample from any other. Prints a name and a value to a line. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "tests/programs/plain-grid.h"

/* Four cells in two boxes, with two digits crosswise that could be exchanged. */
static int count_rectangles(const uint8_t *cell)
{
    int count = 0;
    for (int r = 0; r < 9; r++) {
        int column_of[10];
        for (int c = 0; c < 9; c++)
            column_of[cell[r * 9 + c]] = c;
        for (int s = r + 1; s < 9; s++) {
            for (int c = 0; c < 9; c++) {
                int d = column_of[cell[s * 9 + c]];
                bool crosswise = cell[s * 9 + d] == cell[r * 9 + c];
                count += crosswise && d > c && (r / 3 == s / 3 || c / 3 == d / 3);
            }
        }
    }
    return count;
}

static int digit_set(const uint8_t *cell, int step)
{
    return 1 << cell[0] | 1 << cell[step] | 1 << cell[2 * step];
}

/* Whether the same three sets of digits fill the lines of all three boxes of a band or stack.
 * One set that recurs in the second box forces all the others. */
static bool is_pure(const uint8_t *cell, int along, int across)
{
    int set = digit_set(cell, along);
    cell += 3 * along;
    return set == digit_set(cell + across, along) || set == digit_set(cell + 2 * across, along);
}

/* Pearson's statistic for counts that should be equal, divided by their number: near 1 if so. */
static double unevenness(const long *counts, int size)
{
    double total = 0, squares = 0;
    for (int i = 0; i < size; i++) {
        total += (double)counts[i];
        squares += (double)counts[i] * (double)counts[i];
    }
    return squares / total - total / size;
}

int main(void)
{
    static long pure[6], digits[CELLS][9], successions[CELLS][9][9];
    long grids = 0, invalid = 0, sum = 0, squares = 0, products = 0;
    uint8_t cell[CELLS], previous[CELLS];
    int previous_rectangles = 0;

    char line[CELLS + 2];
    while (fgets(line, sizeof line, stdin)) {
        for (int c = 0; c < CELLS; c++)
            cell[c] = line[c] - '0';
        if (strlen(line) != CELLS + 1 || !is_full_grid(cell)) {
            invalid++;
            continue;
        }
        int rectangles = count_rectangles(cell);
        sum += rectangles;
        squares += (long)rectangles * rectangles;
        products += (long)rectangles * previous_rectangles;
        for (size_t i = 0; i < 3; i++) {
            pure[i] += is_pure(cell + i * 27, 1, 9);
            pure[3 + i] += is_pure(cell + i * 3, 9, 1);
        }
        for (int c = 0; c < CELLS; c++) {
            digits[c][cell[c] - 1]++;
            if (grids)
                successions[c][previous[c] - 1][cell[c] - 1]++;
        }
        memcpy(previous, cell, CELLS);
        previous_rectangles = rectangles;
        grids++;
    }

    double n = (double)grids, mean = (double)sum / n, variance = (double)squares / n - mean * mean;
    printf("grids %ld\ninvalid %ld\n", grids, invalid);
    printf("rectangles %f\nrectangle-variance %f\n", mean, variance);
    printf("neighbour-correlation %f\n", ((double)products / (n - 1) - mean * mean) / variance);
    for (int i = 0; i < 6; i++)
        printf("pure-percent %f\n", 100 * (double)pure[i] / n);
    for (int c = 0; c < CELLS; c++) {
        printf("digit-unevenness %f\n", unevenness(digits[c], 9));
        printf("succession-unevenness %f\n", unevenness((const long *)successions[c], 9 * 9));
    }
    return 0;
}
