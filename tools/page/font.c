/* font.c: which characters the fonts have, and how wide they are. */
#include "tools/page/font.h"

#include "tools/filter/filter.h"
#include "tools/page/page.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

/* From the space on, as Adobe's metrics give them. A width of 0 marks an unused code. */
/* clang-format off */
static const short regular_widths[] = {
     278,  278,  355,  556,  556,  889,  667,  191,  333,  333,  389,  584,  278,  333,  278,  278,
     556,  556,  556,  556,  556,  556,  556,  556,  556,  556,  278,  278,  584,  584,  584,  556,
    1015,  667,  667,  722,  722,  667,  611,  778,  722,  278,  500,  667,  556,  833,  722,  778,
     667,  778,  722,  667,  611,  722,  667,  944,  667,  667,  611,  278,  278,  278,  469,  556,
     333,  556,  556,  500,  556,  556,  278,  556,  556,  222,  222,  500,  222,  833,  556,  556,
     556,  556,  333,  500,  278,  556,  500,  722,  500,  500,  500,  334,  260,  334,  584,
};
static const short bold_widths[] = {
     278,  333,  474,  556,  556,  889,  722,  238,  333,  333,  389,  584,  278,  333,  278,  278,
     556,  556,  556,  556,  556,  556,  556,  556,  556,  556,  333,  333,  584,  584,  584,  611,
     975,  722,  722,  722,  722,  667,  611,  778,  722,  278,  556,  722,  611,  833,  722,  778,
     667,  778,  722,  667,  611,  722,  667,  944,  667,  667,  611,  333,  278,  333,  584,  556,
     333,  556,  611,  556,  611,  556,  333,  611,  611,  278,  278,  556,  278,  889,  611,  611,
     611,  611,  389,  556,  333,  611,  556,  778,  556,  556,  500,  389,  280,  389,  584,    0,
     556,    0,  278,  556,  500, 1000,  556,  556,  333, 1000,  667,  333, 1000,    0,  611,    0,
       0,  278,  278,  500,  500,  350,  556, 1000,  333, 1000,  556,  333,  944,    0,  500,  667,
     278,  333,  556,  556,  556,  556,  280,  556,  333,  737,  370,  556,  584,  333,  737,  333,
     400,  584,  333,  333,  333,  611,  556,  278,  333,  333,  365,  556,  834,  834,  834,  611,
     722,  722,  722,  722,  722,  722, 1000,  722,  667,  667,  667,  667,  278,  278,  278,  278,
     722,  722,  778,  778,  778,  778,  778,  584,  778,  722,  722,  722,  722,  667,  667,  611,
     556,  556,  556,  556,  556,  556,  889,  556,  556,  556,  556,  556,  278,  278,  278,  278,
     611,  611,  611,  611,  611,  611,  611,  584,  611,  611,  611,  611,  611,  556,  611,  556,
};
/* clang-format on */

/* WinAnsi is Latin-1, but for these codes from 0x80 to 0x9f. */
static const unsigned short beyond_latin1[32] = {
    0x20ac, 0,      0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0,      0x017d, 0,      0,      0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0,      0x017e, 0x0178,
};

int font_width(enum face face, const char *text, size_t length)
{
    const short *widths = face == FACE_BOLD ? bold_widths : regular_widths;
    int width = 0;
    for (size_t i = 0; i < length; i++)
        width += widths[(unsigned char)text[i] - ' '];
    return width;
}

unsigned font_unicode(char character)
{
    unsigned code = (unsigned char)character;
    return code >= 0x80 && code < 0xa0 ? beyond_latin1[code - 0x80] : code;
}

/* The character for a code point, or 0 if the fonts lack it. */
static char encode(uint32_t unicode)
{
    for (int code = ' '; code <= 0xff; code++)
        if (bold_widths[code - ' '] && font_unicode((char)code) == unicode)
            return (char)code;
    return 0;
}

/* iconv is asked for code points, not for WinAnsi: a complaint needs them, and some C libraries
 * would put a stand-in for a missing character. */
const char *page_title(const char *utf8)
{
    static char title[PAGE_LONGEST_TITLE + 1];
    iconv_t decoder = iconv_open("UCS-4BE", "UTF-8");
    if ((intptr_t)decoder == -1)
        die("cannot decode the title: %s", strerror(errno));

    char *next = (char *)utf8;
    size_t left = strlen(utf8), length = 0;
    for (; left > 0; length++) {
        if (length == PAGE_LONGEST_TITLE)
            die("the title is longer than %d characters", PAGE_LONGEST_TITLE);

        /* With room for one code point, iconv stops after one character. */
        unsigned char bytes[4];
        char *start = next, *out = (char *)bytes;
        size_t room = sizeof bytes;
        iconv(decoder, &next, &left, &out, &room);
        if (room > 0)
            die("the title is not UTF-8: byte %zu is 0x%02x", (size_t)(start - utf8) + 1,
                (unsigned char)*start);

        uint32_t unicode = (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
        title[length] = encode(unicode);
        if (!title[length] && unicode < 0xa0)
            die("the title has a control character, U+%04X", unicode);
        if (!title[length])
            die("the title has '%.*s' (U+%04X), which the fonts lack", (int)(next - start), start,
                unicode);
    }
    title[length] = '\0';
    iconv_close(decoder);
    return title;
}
