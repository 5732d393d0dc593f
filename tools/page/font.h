/* font.h: Helvetica and its bold, which every PDF reader has.
 *
 * Text in this folder is in their encoding, WinAnsi: one byte a character, ASCII unchanged. */
#ifndef FONT_H
#define FONT_H

#include <stddef.h>

enum face { FACE_REGULAR, FACE_BOLD };

/* Metrics count in thousandths of the type size. */
enum { FONT_EM = 1000, FONT_DIGIT_HEIGHT = 703 };

/* The regular face is measured for ASCII only. */
int font_width(enum face face, const char *text, size_t length);

/* The code point of one character of text. */
unsigned font_unicode(char character);

#endif
