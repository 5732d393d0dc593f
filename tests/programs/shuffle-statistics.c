/* shuffle-statistics: work out how each board was shuffled, and measure how even those ways are.
 *
 * Reads shuffles of ORIGINAL, the one argument, one a line. Digit d has d clues in ORIGINAL, so
 * the counts tell the labels. No two of its lines have the same digits, so those tell the lines.
 * Writes a line for each pair of facts: their numbers, the degrees of freedom, and Pearson's
 * statistic for the claim that all their possible values are equally likely. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What is known of a shuffle: whether it transposes, and which row, which column and which label
 * came to each of nine places. */
enum { TRANSPOSED, ROW, COLUMN = ROW + 9, LABEL = COLUMN + 9, FACTS = LABEL + 9 };

/* Sets the digits of each row and column, as they were before relabelling. */
static void read_board(const char *text, int *label, int digits[18])
{
    int clues[10] = {0};
    for (int c = 0; c < 81; c++)
        clues[text[c] == '.' ? 0 : text[c] - '0']++;
    memset(digits, 0, 18 * sizeof *digits);
    for (int c = 0; c < 81; c++) {
        if (text[c] == '.')
            continue;
        int digit = clues[text[c] - '0'] - 1;
        label[digit] = text[c] - '1';
        digits[c / 9] |= 1 << digit;
        digits[9 + c % 9] |= 1 << digit;
    }
}

static void find_facts(const char *text, const int original[18], int *fact)
{
    int digits[18];
    read_board(text, fact + LABEL, digits);
    for (int line = 0; line < 18; line++) {
        int source = 0;
        while (original[source] != digits[line])
            if (++source == 18)
                exit(1);
        fact[ROW + line] = source % 9;
        fact[TRANSPOSED] = source / 9 != line / 9;
    }
}

/* Whether facts a and b, where a is less, can have these values in one shuffle. */
static bool is_possible(int a, int b, int x, int y)
{
    if (a == TRANSPOSED)
        return x < 2;
    if (b >= FACTS || (a - 1) / 9 != (b - 1) / 9)
        return true;
    return x != y && (a >= LABEL || ((a - 1) / 3 == (b - 1) / 3) == (x / 3 == y / 3));
}

int main(int argc, char **argv)
{
    /* The second FACTS are those of the shuffle before. */
    static long counts[FACTS][2 * FACTS][9][9];
    int original[18], fact[2 * FACTS] = {0};
    if (argc != 2)
        return 2;
    read_board(argv[1], fact + LABEL, original);

    char text[128];
    long total = -1;
    while (fgets(text, sizeof text, stdin)) {
        memcpy(fact + FACTS, fact, FACTS * sizeof *fact);
        find_facts(text, original, fact);
        total++;
        for (int a = 0; a < FACTS && total; a++)
            for (int b = a + 1; b < 2 * FACTS; b++)
                counts[a][b][fact[a]][fact[b]]++;
    }

    for (int a = 0; a < FACTS; a++) {
        for (int b = a + 1; b < 2 * FACTS; b++) {
            double squares = 0, cases = 0;
            for (int x = 0; x < 9; x++) {
                for (int y = 0; y < (b == FACTS + TRANSPOSED ? 2 : 9); y++) {
                    squares += (double)counts[a][b][x][y] * (double)counts[a][b][x][y];
                    cases += is_possible(a, b, x, y);
                }
            }
            printf("%d %d %.0f %f\n", a, b, cases - 1,
                   squares * cases / (double)total - (double)total);
        }
    }
    return 0;
}
