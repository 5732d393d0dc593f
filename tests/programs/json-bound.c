/* json-bound: prints the JSON for a rating that is only a lower bound, as no quick puzzle has one.
 */
#include "tools/filter/filter.h"
#include "tools/logic/logic.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    parse_options(&(struct tool){"json-bound", "", "", "", NULL, false}, argc, argv);
    struct board board = {.cell = {0}};
    struct buffer text = {0};
    write_json_rating(&text, &(struct rated_puzzle){
                                 .puzzle = &board,
                                 .solution = &board,
                                 .rating = &(struct rating){105, true, "nested chains"},
                                 .ep = &(struct rating){95, true, "nested chains"},
                                 .ed = &(struct rating){12, false, "hidden single in box"},
                             });
    write_out(text.bytes, text.size);
    free(text.bytes);
    return finish();
}
