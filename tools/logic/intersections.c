/* intersections.c: a digit whose places in one house all lie in a crossing house leaves the rest of
 * that house. From a box to a line this is pointing, and from a line to a box, claiming. */
#include "tools/logic/locks.h"

/* A house's slots, cut into the three parts that it shares with houses of some other kind. */
static const uint16_t runs_of_three[] = {0007, 0070, 0700}, every_third[] = {0111, 0222, 0444};

/* Scans the nine houses from `first` against those of the kind `crossing`. */
static void scan_crossings(struct scan *scan, int first, enum house_kind crossing,
                           const uint16_t parts[3])
{
    const struct marks *marks = scan->marks;
    FOR_BITS (base, scan->changes.houses & ALL_NINE << first) {
        const uint16_t *places = marks->places[base];
        unsigned spread = with_several(places);
        for (int part = 0; part < 3; part++) {
            unsigned confined = 0;
            for (int digit = 0; digit < 9; digit++)
                confined |= (unsigned)!(places[digit] & ~parts[part]) << digit;
            FOR_BITS (digit, confined & spread) {
                int cover =
                    geometry.house_of[geometry.cell_at[base][lowest(parts[part])]][crossing];
                if (marks->places[cover][digit] == 0 ||
                    size_of(marks->places[cover][digit]) == size_of(places[digit]))
                    continue;
                cells in_base = geometry.house[base], in_cover = geometry.house[cover];
                scan_offer(scan, &(struct lock){
                                     .body = {in_base & marks->spots[digit], 1u << digit},
                                     .absent = {in_base & ~in_cover, 1u << digit},
                                     .removed = {in_cover & ~in_base, 1u << digit},
                                     .base = 1u << base,
                                     .cover = 1u << cover,
                                 });
            }
        }
    }
}

void scan_pointing(struct scan *scan)
{
    scan_crossings(scan, FIRST_BOX, COLUMN, every_third);
    scan_crossings(scan, FIRST_BOX, ROW, runs_of_three);
}

void scan_claiming(struct scan *scan)
{
    scan_crossings(scan, FIRST_COLUMN, BOX, runs_of_three);
    scan_crossings(scan, FIRST_ROW, BOX, runs_of_three);
}

bool direct_pointing(struct position *position)
{
    /* A change in any box can let an old pointing leave a single there. */
    position->unseen.houses = ALL_HOUSES;
    return take_direct_locks(position, scan_pointing);
}

bool pointing(struct position *position)
{
    return take_locks(position, scan_pointing);
}

bool claiming(struct position *position)
{
    return take_locks(position, scan_claiming);
}
