/* main.build.c: the program that writes the tables of tables.h during the build. */
#include "tools/grids/build.h"

#include <stdio.h>

static void list_orders(void)
{
    for (int n = 0; n < LINE_ORDERS; n++)
        nth_line_order(tables.column_orders[n], n);
    for (int n = 0; n < 9 * 8 * 7; n++) {
        nth_digit_order(tables.label_heads[n], n * 720);
        for (int d = 0; d < 9; d++)
            tables.label_heads[n][d]++;
    }
    for (int n = 0; n < 720; n++)
        nth_digit_order(tables.label_tails[n], n);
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
