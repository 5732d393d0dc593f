/* steps: for each board in the `line` layout, its verdict (0, 1 or 2) and the steps that took.
 *
 * Steps do not vary with the machine, so a test can bound them where it could not bound time. */
#include "tools/search/search.h"

#include <inttypes.h>
#include <stdio.h>

int main(void)
{
    struct search *search = search_new();
    for (char line[128] = {0}; fgets(line, sizeof line, stdin);) {
        struct board puzzle = {0};
        for (int cell = 0; cell < CELLS; cell++)
            puzzle.cell[cell] = line[cell] > '0' ? (uint8_t)(line[cell] - '0') : 0;
        search_start(search, &(struct search_task){.puzzle = &puzzle, .limit = 2});
        const struct search_answer *answer;
        while (!search_round(search, &answer))
            continue;
        printf("%" PRIu64 " %" PRIu64 "\n", answer->found, answer->steps);
    }
    search_free(search);
    return 0;
}
