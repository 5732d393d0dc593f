/* plain-near N M: every board that is N clues out and M clues in from each line of stdin.
 *
 * It tries everything, solves nothing and repeats itself; a solver and `sort -u` finish the job.
 * Only a new clue that clashes with another is passed over. With a third operand, the new clues go
 * only where the board had clues. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static char original[100], board[100];
static bool same_cells;

static bool clashes(int cell, int digit)
{
    int row = cell / 9, column = cell % 9, corner = row / 3 * 27 + column / 3 * 3;
    for (int i = 0; i < 9; i++)
        if (board[9 * row + i] == digit || board[9 * i + column] == digit ||
            board[corner + i / 3 * 9 + i % 3] == digit)
            return true;
    return false;
}

static void add_clues(int count, int from)
{
    if (count == 0 && strcmp(board, original) != 0)
        fputs(board, stdout);
    for (int cell = from; count && cell < 81; cell++) {
        if (board[cell] != '.' || (same_cells && original[cell] == '.'))
            continue;
        for (int digit = '1'; digit <= '9'; digit++) {
            if (clashes(cell, digit))
                continue;
            board[cell] = (char)digit;
            add_clues(count - 1, cell + 1);
            board[cell] = '.';
        }
    }
}

static void remove_clues(int count, int from, int added)
{
    if (count == 0)
        add_clues(added, 0);
    for (int cell = from; count && cell < 81; cell++) {
        if (board[cell] == '.')
            continue;
        board[cell] = '.';
        remove_clues(count - 1, cell + 1, added);
        board[cell] = original[cell];
    }
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    same_cells = argc > 3;
    while (fgets(original, sizeof original, stdin)) {
        strcpy(board, original);
        remove_clues(argv[1][0] - '0', 0, argv[2][0] - '0');
    }
    return 0;
}
