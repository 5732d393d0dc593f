/* reference: a plain solver and a maker of random boards, to test the tools against.
 *
 * It shares no code with them. Boards are in the `line` layout.
 *
 *     reference count LIMIT    for each board, its number of solutions, up to LIMIT
 *     reference minimal        for each board, 1 if it has one solution and no clue to spare
 *     reference solves         for each line "puzzle,solution", 1 if that is a solution
 *     reference shuffle SEED   each board relabelled, with its lines permuted and perhaps flipped
 *     reference holes SEED N MIN MAX    N grids with MIN to MAX random holes
 *     reference spoilt SEED N MIN MAX   the same, with one cell then set at random
 *     reference sparse SEED N MIN MAX   N boards of MIN to MAX random clues that do not clash
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A solution meets 324 needs, each exactly once: a digit in every cell, and every digit in every
 * row, column and box. A move puts a digit in a cell, and meets four. */
enum { NEEDS = 324, MOVES = 729 };
static int needs_of[MOVES][4], moves_of[NEEDS][9];
static int blocked[MOVES];    /* how many of the move's needs are met already */
static int moves_left[NEEDS]; /* that are not blocked */
static bool met[NEEDS];
static char filled[82];

static void make_tables(void)
{
    int known[NEEDS] = {0};
    for (int move = 0; move < MOVES; move++) {
        int cell = move / 9, digit = move % 9, row = cell / 9, column = cell % 9;
        int box = row / 3 * 3 + column / 3;
        int needs[4] = {cell, 81 + 9 * row + digit, 162 + 9 * column + digit,
                        243 + 9 * box + digit};
        for (int i = 0; i < 4; i++) {
            needs_of[move][i] = needs[i];
            moves_of[needs[i]][known[needs[i]]++] = move;
        }
    }
}

/* Makes a move (+1) or takes it back (-1). */
static void play(int move, int way)
{
    filled[move / 9] = (char)(way > 0 ? '1' + move % 9 : '.');
    for (int i = 0; i < 4; i++) {
        int need = needs_of[move][i];
        met[need] = way > 0;
        for (int j = 0; j < 9; j++) {
            int rival = moves_of[need][j];
            bool was_free = !blocked[rival];
            blocked[rival] += way;
            for (int k = 0; k < 4 && was_free != !blocked[rival]; k++)
                moves_left[needs_of[rival][k]] -= way;
        }
    }
}

/* False if two clues clash. */
static bool set_up(const char *board)
{
    memset(blocked, 0, sizeof blocked);
    memset(met, 0, sizeof met);
    memset(filled, '.', 81);
    for (int need = 0; need < NEEDS; need++)
        moves_left[need] = 9;
    for (int cell = 0; cell < 81; cell++) {
        if (board[cell] < '1' || board[cell] > '9')
            continue;
        int move = 9 * cell + board[cell] - '1';
        if (blocked[move])
            return false;
        play(move, +1);
    }
    return true;
}

static uint64_t random_state;

static int random_below(int bound)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int)((random_state >> 32) * (uint64_t)bound >> 32);
}

/* On reaching the limit, leaves the last solution in `filled`. */
static long count_from_here(long limit)
{
    int scarcest = -1;
    for (int need = 0; need < NEEDS; need++)
        if (!met[need] && (scarcest < 0 || moves_left[need] < moves_left[scarcest]))
            scarcest = need;
    if (scarcest < 0)
        return 1;
    long found = 0;
    for (int i = 0, start = random_below(9); i < 9; i++) {
        int move = moves_of[scarcest][(start + i) % 9];
        if (blocked[move])
            continue;
        play(move, +1);
        found += count_from_here(limit - found);
        if (found == limit)
            break;
        play(move, -1);
    }
    return found;
}

static long count(const char *board, long limit)
{
    return set_up(board) ? count_from_here(limit) : 0;
}

static bool is_minimal(char *board)
{
    bool minimal = count(board, 2) == 1;
    for (int cell = 0; cell < 81 && minimal; cell++) {
        char clue = board[cell];
        board[cell] = '.';
        minimal = clue == '.' || count(board, 2) == 2;
        board[cell] = clue;
    }
    return minimal;
}

static bool solves(const char *puzzle, const char *solution)
{
    for (int cell = 0; cell < 81; cell++)
        if (puzzle[cell] != '.' && puzzle[cell] != solution[cell])
            return false;
    return strspn(solution, "123456789") == 81 && set_up(solution);
}

static void random_order(int *order, int size)
{
    for (int i = 0; i < size; i++) {
        int j = random_below(i + 1);
        order[i] = i;
        order[i] = order[j];
        order[j] = i;
    }
}

static void random_lines(int lines[9])
{
    int thirds[3], within[3];
    random_order(thirds, 3);
    for (int i = 0; i < 9; i++) {
        if (i % 3 == 0)
            random_order(within, 3);
        lines[i] = 3 * thirds[i / 3] + within[i % 3];
    }
}

static void put_shuffled(const char *board)
{
    int digits[9], rows[9], columns[9], flip = random_below(2);
    random_order(digits, 9);
    random_lines(rows);
    random_lines(columns);
    for (int cell = 0; cell < 81; cell++) {
        int row = rows[cell / 9], column = columns[cell % 9];
        char c = board[flip ? 9 * column + row : 9 * row + column];
        putchar(c < '1' || c > '9' ? '.' : '1' + digits[c - '1']);
    }
    putchar('\n');
}

static void put_random_board(const char *kind, int size)
{
    static const char empty[81];
    set_up(empty);
    if (strcmp(kind, "sparse") == 0) {
        for (int tries = 0; size > 0 && tries < 10000; tries++) {
            int move = random_below(MOVES);
            if (!blocked[move]) {
                play(move, +1);
                size--;
            }
        }
    } else {
        int cells[81];
        count_from_here(1);
        random_order(cells, 81);
        for (int i = 0; i < size; i++)
            filled[cells[i]] = '.';
        if (strcmp(kind, "spoilt") == 0)
            filled[cells[0]] = (char)('1' + random_below(9));
    }
    puts(filled);
}

int main(int argc, char **argv)
{
    long number[4] = {0};
    for (int i = 2; i < argc && i < 6; i++)
        number[i - 2] = strtol(argv[i], NULL, 10);
    const char *command = argc > 1 ? argv[1] : "";
    random_state = (uint64_t)number[0];
    make_tables();

    if (argc == 6) {
        for (long i = 0; i < number[1]; i++)
            put_random_board(command,
                             (int)number[2] + random_below((int)(number[3] - number[2]) + 1));
        return 0;
    }
    for (char line[256] = {0}; fgets(line, sizeof line, stdin);) {
        if (strlen(line) < 81)
            return 2;
        if (strcmp(command, "count") == 0)
            printf("%ld\n", count(line, number[0]));
        else if (strcmp(command, "minimal") == 0)
            printf("%d\n", is_minimal(line));
        else if (strcmp(command, "solves") == 0)
            printf("%d\n", solves(line, line + 82));
        else if (strcmp(command, "shuffle") == 0)
            put_shuffled(line);
        else
            return 2;
    }
    return 0;
}
