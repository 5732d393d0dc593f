/* tables.build.c: works out the tables during the build, and prints them as C.
 *
 * It prints values, not its own memory, so they suit a target of any word size or byte order. */
#include "tools/grids/build.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct grid_tables tables;

void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "grid tables: wrong count of %s\n", what);
        exit(1);
    }
}

/* Writes the order of 0 to size - 1 that has this place in a sorted list of all. */
static void nth_order(uint8_t *order, int size, int place)
{
    for (int i = size - 1; i >= 0; i--) {
        order[i] = place % (size - i);
        place /= size - i;
        for (int j = i + 1; j < size; j++)
            order[j] += order[j] >= order[i];
    }
}

static void list_orders(void)
{
    for (int n = 0; n < COLUMN_ORDERS; n++) {
        int within[3] = {n / 36 % 6, n / 6 % 6, n % 6};
        for (int c = 0; c < 9; c++)
            tables.column_orders[n][c] =
                three_orders[n / 216][c / 3] * 3 + three_orders[within[c / 3]][c % 3];
    }
    for (int n = 0; n < 9 * 8 * 7; n++) {
        nth_order(tables.name_heads[n], 9, n * 720);
        for (int d = 0; d < 9; d++)
            tables.name_heads[n][d]++;
    }
    for (int n = 0; n < 720; n++)
        nth_order(tables.name_tails[n], 9, n);
}

/* Prints each innermost row of an array of 8, 16 or 32 bits as a string of that width. Strings
 * compile many times faster than lists of numbers. */
static void print_array(const char *name, const void *array, size_t size, size_t row_size,
                        size_t width)
{
    const uint8_t *bytes = array;
    const uint16_t *halves = array;
    const uint32_t *words = array;
    printf(".%s = {\n", name);
    for (size_t row = 0; row < size; row += row_size) {
        printf("%s\"", width == 1 ? "" : width == 2 ? "u" : "U");
        for (size_t i = row / width; i < (row + row_size) / width; i++)
            printf("\\x%" PRIx32, width == 1 ? bytes[i] : width == 2 ? halves[i] : words[i]);
        puts("\",");
    }
    puts("},");
}

/* `to_row` holds the subscripts that lead to the array's first innermost row. */
#define PRINT_ARRAY(name, to_row)                                                                  \
    print_array(#name, tables.name, sizeof tables.name, sizeof tables.name to_row,                 \
                sizeof tables.name to_row[0])

static void print_tables(void)
{
    puts("#include \"tools/grids/tables.h\"\nconst struct grid_tables grid_tables = {");
    PRINT_ARRAY(column_orders, [0]);
    PRINT_ARRAY(unsee, [0]);
    PRINT_ARRAY(name_heads, [0]);
    PRINT_ARRAY(name_tails, [0]);
    PRINT_ARRAY(family_hints, );
    PRINT_ARRAY(run_starts, [0]);
    PRINT_ARRAY(run_hints, );
    PRINT_ARRAY(seen, [0][0]);
    PRINT_ARRAY(pairs, [0]);
    PRINT_ARRAY(first_band, );
    PRINT_ARRAY(bands, [0]);

    puts(".families = {");
    for (const struct family *f = tables.families; f <= tables.families + FAMILIES; f++)
        printf("{%" PRIu64 ",%" PRIu32 ",%d,%d,%d,%d},\n", f->first_pattern, f->first_hint,
               f->first_top, f->tops, f->middle, f->right);
    puts("}, .tops = {");
    for (const struct top *top = tables.tops; top < tables.tops + TOPS; top++)
        printf("{%d,%d,%d,%d},\n", top->band, top->rows, top->columns, top->corner);
    puts("}, .recipes = {");
    for (int i = 0; i < SPLITS * SPLITS; i++) {
        struct recipe recipe = tables.recipes[i / SPLITS][i % SPLITS];
        printf("%d,%d,%d,\n", recipe.renaming, recipe.kind, recipe.columns);
    }
    puts("}};");
}

int main(void)
{
    list_orders();
    list_splits();
    list_kinds();
    list_families();
    print_tables();
    return fflush(stdout) != 0 || ferror(stdout);
}
