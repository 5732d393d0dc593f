/* font.h: Helvetica and its bold, which every PDF reader has. */
#ifndef FONT_H
#define FONT_H

#include <stdint.h>

enum face { FACE_REGULAR, FACE_BOLD };

/* Metrics count in thousandths of the type size. */
enum { FONT_EM = 1000, FONT_DIGIT_HEIGHT = 703, FONT_DESCENT = 220 };

/* A character's byte in the fonts' encoding, WinAnsi, or 0 if they lack it. */
int font_code(uint32_t character);

/* The regular face is measured for ASCII only. A character that the fonts lack gets a generous
 * guess, since whatever shows an SVG takes it from some other font. */
int font_width(enum face face, uint32_t character);

#endif
