/* intersections.c: a digit whose places in one house all lie in a crossing house leaves the rest of
 * that house. From a box to a line this is pointing, and from a line to a box, claiming. */
#include "tools/logic/locked_sets.h"

/* A segment is the three cells where a box meets a line. Gives the first cell of each segment that
 * holds a cell of the set. */
static inline cells segments_of(cells set, enum house_kind line)
{
    return line == ROW ? (set | set >> 1 | set >> 2) & 0111111111
                       : (set | set >> 9 | set >> 18) & ALL_NINE;
}

/* Finds the segments that hold all of a digit's places in a house of the kind `from`, but not all
 * of them in the crossing house, of the kind `to`. The scale orders these by the first house, then
 * the second, then the digit. */
static inline void scan_crossings(struct scan *scan, enum house_kind from, enum house_kind to)
{
    enum house_kind line = from == BOX ? to : from;
    uint32_t crossings = 0; /* bit 3h + i: the i-th segment of the h-th house */
    struct {
        uint8_t cell;
        uint16_t digits;
    } crossing[27];

    FOR_BITS (digit, scan->changes.digits) {
        cells segments = segments_of(scan->marks->spots[digit], line);
        FOR_CELLS (cell,
                   segments & ~census_of(from, segments).twice & census_of(to, segments).twice) {
            /* A house's segments start at slots 0, 1 and 2, or else at 0, 3 and 6. Either way,
             * slot / 3 + slot % 3 numbers them 0, 1 and 2. */
            int slot = geometry.slot_of[cell][from];
            int i = 3 * (geometry.house_of[cell][from] % 9) + slot / 3 + slot % 3;
            crossing[i].cell = cell;
            crossing[i].digits = (crossings >> i & 1 ? crossing[i].digits : 0) | 1u << digit;
            crossings |= 1u << i;
        }
    }
    FOR_BITS (i, crossings) {
        int base = geometry.house_of[crossing[i].cell][from];
        int cover = geometry.house_of[crossing[i].cell][to];
        cells in_base = geometry.house[base], in_cover = geometry.house[cover];
        FOR_BITS (digit, crossing[i].digits)
            scan_offer(scan, &(struct locked_set){
                                 .body = {in_base & scan->marks->spots[digit], 1u << digit},
                                 .absent = {in_base & ~in_cover, 1u << digit},
                                 .removed = {in_cover & ~in_base, 1u << digit},
                                 .base = 1u << base,
                                 .cover = 1u << cover,
                             });
    }
}

void scan_pointing(struct scan *scan)
{
    scan_crossings(scan, BOX, COLUMN);
    scan_crossings(scan, BOX, ROW);
}

void scan_claiming(struct scan *scan)
{
    scan_crossings(scan, COLUMN, BOX);
    scan_crossings(scan, ROW, BOX);
}

bool direct_pointing(struct position *position)
{
    return take_direct_locked_sets(position, scan_pointing);
}

bool pointing(struct position *position)
{
    return take_locked_sets(position, scan_pointing);
}

bool claiming(struct position *position)
{
    return take_locked_sets(position, scan_claiming);
}
