/* tables.build.c: holds the tables while the build works them out, and prints them as C.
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

void print_tables(void)
{
    puts("#include \"tools/grids/tables.h\"\nconst struct grid_tables grid_tables = {");
    PRINT_ARRAY(column_orders, [0]);
    PRINT_ARRAY(restore, [0]);
    PRINT_ARRAY(label_heads, [0]);
    PRINT_ARRAY(label_tails, [0]);
    PRINT_ARRAY(family_hints, );
    PRINT_ARRAY(run_starts, [0]);
    PRINT_ARRAY(run_hints, );
    PRINT_ARRAY(relabelled, [0][0]);
    PRINT_ARRAY(pairs, [0]);
    PRINT_ARRAY(first_band, );
    PRINT_ARRAY(bands, [0]);

    puts(".families = {");
    for (const struct band_family *f = tables.families; f <= tables.families + FAMILIES; f++)
        printf("{%" PRIu64 ",%" PRIu32 ",%d,%d,%d,%d},\n", f->first_pattern, f->first_hint,
               f->first_top, f->tops, f->middle, f->right);
    puts("}, .tops = {");
    for (const struct top_band *top = tables.tops; top < tables.tops + TOPS; top++)
        printf("{%d,%d,%d,%d},\n", top->band, top->rows, top->columns, top->corner);
    puts("}, .recipes = {");
    for (int i = 0; i < SPLITS * SPLITS; i++) {
        struct band_recipe recipe = tables.recipes[i / SPLITS][i % SPLITS];
        printf("%d,%d,%d,\n", recipe.relabelling, recipe.kind, recipe.columns);
    }
    puts("}};");
}
