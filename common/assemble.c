#include "common/assemble.h"

#include <string.h>

/* In a sheet wider than nine, the column where the board starts; -1 unless only one fits. */
static int find_margin(const struct row *row, int width)
{
    uint32_t filled = 0;
    bool is_numbered = true; /* then the first column may be labels, and the last be empty */
    for (int r = 0; r < 9; r++) {
        filled |= row[r].filled;
        is_numbered &= row[r].cell[0] == row[0].cell[0] + r;
    }
    int margin = -1, fits = 0;
    for (int first = 0; first + 9 <= width; first++) {
        if (!(filled & ~(0x1ffU << first))) {
            margin = first;
            fits++;
        }
    }
    return fits == 1 && !is_numbered ? margin : -1;
}

/* Refuses nine rows if one is bad, or unlike the others. */
static bool refuse_odd_row(const struct row *row, struct records *records)
{
    const struct row *with_hole = row, *middle = row + 4;
    while (with_hole < row + 8 && !with_hole->hole)
        with_hole++;
    for (const struct row *r = row; r < row + 9; r++) {
        const struct row *unusual = r->hole == '0' ? with_hole : r;
        if (r->fault[0])
            records_refuse(records, r->line, "%s", r->fault);
        else if (r->after_gap && (r - row) % 3)
            records_refuse(records, r->line, "board has a gap after row %d", (int)(r - row));
        else if (r->hole && r->hole != with_hole->hole)
            records_refuse(records, unusual->line,
                           "row has '%c' where other rows have another hole", unusual->hole);
        else if (r->frame && r->frame == with_hole->hole)
            records_refuse(records, r->line, "row has more than 9 cells");
        else if (r->is_doubtful && !middle->is_doubtful && !middle->fault[0] &&
                 r->layout != middle->layout)
            records_refuse(records, row->line, "board has 8 rows, expected 9");
        else
            continue;
        return true;
    }
    return false;
}

void assemble_board(const struct row *row, struct records *records)
{
    if (refuse_odd_row(row, records))
        return;

    /* An empty field is a hole only if we know its column, so then all rows need one width. */
    const struct row *widest = row, *narrowest = row;
    bool has_empty_field = false;
    for (const struct row *r = row; r < row + 9; r++) {
        if (r->filled) {
            widest = r->width > widest->width || !widest->filled ? r : widest;
            narrowest = r->width < narrowest->width || !narrowest->filled ? r : narrowest;
            has_empty_field |= !r->is_spelt_out;
        }
    }
    int margin = has_empty_field && widest->width > 9 ? find_margin(row, widest->width) : 0;
    if (has_empty_field && narrowest->width < widest->width) {
        bool is_wide_usual =
            row[3].width + row[4].width + row[5].width > 2 * narrowest->width + widest->width;
        const struct row *odd = is_wide_usual ? narrowest : widest;
        records_refuse(records, odd->line, "row has %d fields, where others have %d", odd->width,
                       (is_wide_usual ? widest : narrowest)->width);
    } else if (margin < 0) {
        records_refuse(records, widest->line, "row has %d cells, expected 9", widest->width);
    } else {
        uint8_t cells[CELLS];
        for (int r = 0; r < 9; r++)
            memcpy(cells + 9 * r, row[r].cell + (row[r].is_spelt_out ? 0 : margin), 9);
        records_add(records, cells, (struct origin){.line = row->line}, widest->layout);
    }
}
