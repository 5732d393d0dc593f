/* plain-minlex: the minlex by its definition, sharing no code with the tools.
 *
 * Reads boards of 81 characters, one a line, and writes what sdk-canon --automorphisms should. It
 * goes through all 3,359,232 arrangements, and leaves one only when a row of it is already greater
 * than the same row of the best so far. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static int board[9][9];
static int column[9], row[9];
static char best[82];
static long ties;

struct labelling {
    char of_digit[10], next;
};

/* Whether `line` may follow the first `count` of an order: it is unused, and it lies in the chute
 * that is under way, if any is. */
static bool may_follow(const int *order, int count, int line)
{
    for (int i = 0; i < count; i++)
        if (order[i] == line)
            return false;
    return count % 3 == 0 || order[count - 1] / 3 == line / 3;
}

/* The rows chosen so far read as the best does. */
static void choose_rows(int count, struct labelling before)
{
    if (count == 9) {
        ties++;
        return;
    }
    for (int line = 0; line < 9; line++) {
        if (!may_follow(row, count, line))
            continue;
        row[count] = line;
        struct labelling labels = before;
        char text[9];
        for (int c = 0; c < 9; c++) {
            int digit = board[line][column[c]];
            if (!labels.of_digit[digit])
                labels.of_digit[digit] = labels.next++;
            text[c] = labels.of_digit[digit];
        }
        int order = memcmp(text, best + 9 * count, 9);
        if (order < 0) {
            memcpy(best + 9 * count, text, 9);
            memset(best + 9 * count + 9, 'z', 72 - 9 * count);
            ties = 0;
        }
        if (order <= 0)
            choose_rows(count + 1, labels);
    }
}

static void choose_columns(int count)
{
    if (count == 9) {
        choose_rows(0, (struct labelling){".", '1'}); /* a dot sorts before the digits */
        return;
    }
    for (int line = 0; line < 9; line++) {
        if (may_follow(column, count, line)) {
            column[count] = line;
            choose_columns(count + 1);
        }
    }
}

int main(void)
{
    char text[128];
    while (fgets(text, sizeof text, stdin)) {
        if (strspn(text, ".0123456789") != 81)
            return 2;
        memset(best, 'z', 81);
        for (int transposed = 0; transposed < 2; transposed++) {
            for (int c = 0; c < 81; c++) {
                char mark = text[transposed ? c % 9 * 9 + c / 9 : c];
                board[c / 9][c % 9] = mark == '.' ? 0 : mark - '0';
            }
            choose_columns(0);
        }
        printf("%s\t%ld\n", best, ties);
    }
    return 0;
}
