/* pdf.h: a PDF file, written page by page. */
#ifndef PDF_H
#define PDF_H

#include "tools/page/canvas.h"

/* Exactly `pages` pages must follow. A PDF reader numbers them from `first_page`. */
struct pdf *pdf_begin(const struct page_title *title, struct paper paper, int first_page, int pages,
                      page_writer *write);

/* The canvas draws on the new page. Its text must be in the fonts. */
struct canvas *pdf_begin_page(struct pdf *pdf);
void pdf_end_page(struct pdf *pdf);

/* Writes the rest of the file, and frees `pdf`. */
void pdf_end(struct pdf *pdf);

#endif
