/* pdf.h: a PDF file, written to stdout page by page. There is one at a time. */
#ifndef PDF_H
#define PDF_H

#include "tools/page/canvas.h"

/* Draws on the page that is open. */
extern const struct canvas pdf_canvas;

void pdf_begin(const char *title, int width, int height, size_t pages);
void pdf_begin_page(void);
void pdf_end_page(void);
void pdf_end(void);

#endif
