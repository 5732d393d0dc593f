/* Uses common/ alone, with no set-up: writes each board of stdin as a line. */
#include "common/read.h"

#include <stdio.h>

int main(void)
{
    static struct reader reader;
    struct buffer *text = &reader.piece.text;
    while (!reader.piece.is_last) {
        text->size = 0;
        text->size = fread(buffer_reserve(text, BUFSIZ), 1, BUFSIZ, stdin);
        reader.piece.is_last = text->size < BUFSIZ;
        reader_read(&reader, &reader.position);
        for (size_t i = 0; i < reader.records.count; i++)
            puts(board_line(&reader.records.board[i]).text);
    }
    reader_free(&reader);
    return 0;
}
