/* title.c: decode a title, and refuse one that cannot be printed. */
#include "tools/page/font.h"
#include "tools/page/page.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

static bool is_control(uint32_t character)
{
    return character < ' ' || (character >= 0x7f && character < 0xa0);
}

/* These are the code points, other than controls, that XML allows. */
static bool is_character(uint32_t code)
{
    return code < 0xd800 || (code >= 0xe000 && code < 0xfffe) ||
           (code >= 0x10000 && code <= 0x10ffff);
}

/* iconv is asked for code points even for a PDF. A complaint needs them, and some C libraries would
 * put a stand-in for a character that the fonts lack. */
static bool decode(struct page_title *title, const char *utf8, enum page_format format,
                   iconv_t decoder, struct buffer *why)
{
    char *next = (char *)utf8;
    title->length = 0;
    for (size_t left = strlen(utf8); left > 0;) {
        /* With room for one code point, iconv stops after one character. */
        unsigned char bytes[4] = {0};
        char *start = next, *out = (char *)bytes;
        size_t room = sizeof bytes;
        iconv(decoder, &next, &left, &out, &room);
        uint32_t code = (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];

        if (title->length == PAGE_LONGEST_TITLE) {
            buffer_printf(why, "the title is longer than %d characters", PAGE_LONGEST_TITLE);
        } else if (room > 0 || !is_character(code)) {
            buffer_printf(why, "the title is not UTF-8: byte %zu is 0x%02x",
                          (size_t)(start - utf8) + 1, (unsigned char)*start);
        } else if (is_control(code)) {
            buffer_printf(why, "the title has a control character, U+%04X", code);
        } else if (format == PAGE_PDF && !font_code(code)) {
            buffer_printf(why, "the title has '%.*s' (U+%04X), which the fonts lack",
                          (int)(next - start), start, code);
        } else {
            title->text[title->length++] = code;
            continue;
        }
        return false;
    }
    return true;
}

bool page_read_title(struct page_title *title, const char *utf8, enum page_format format,
                     struct buffer *why)
{
    iconv_t decoder = iconv_open("UCS-4BE", "UTF-8");
    if ((intptr_t)decoder == -1) {
        buffer_printf(why, "cannot decode the title: %s", strerror(errno));
        return false;
    }
    bool printable = decode(title, utf8, format, decoder, why);
    iconv_close(decoder);
    return printable;
}
