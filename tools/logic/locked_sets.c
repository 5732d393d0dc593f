/* locked_sets.c: what all locks share: the search for subsets, and taking a lock as a step. */
#include "tools/logic/locked_sets.h"

int find_subsets(const uint16_t mask[9], unsigned among, unsigned seed, int count, int width,
                 struct subset found[MOST_SUBSETS])
{
    if (count == 0) {
        found[0] = (struct subset){0, seed};
        return size_of(seed) == width;
    }

    /* Each mask in turn joins every smaller subset so far that it does not make too wide. */
    struct subset partial[ALL_NINE + 1];
    partial[0] = (struct subset){0, seed};
    int partials = 1, total = 0;
    FOR_BITS (i, among) {
        for (int p = 0, before = partials; p < before; p++) {
            struct subset grown = {partial[p].members | 1u << i, partial[p].joined | mask[i]};
            int members = size_of(grown.members), bits = size_of(grown.joined);
            partial[partials] = grown;
            partials += (members < count) & (bits <= width);
            if ((members == count) & (bits == width))
                found[total++] = grown;
        }
    }
    return total;
}

void tell_lock(struct explanation *explanation, const struct locked_set *lock)
{
    const struct block *body = &lock->body;
    if (!lock->base)
        tell(explanation, "in %h, %C hold only %d", lock->cover, body->where, body->digits);
    else
        tell(explanation, "in %h, %d %s only %C", lock->base, body->digits,
             several(body->digits) ? "fit" : "fits", body->where);
    if (lock->base && lock->cover)
        tell(explanation, ", within %h", lock->cover);
}

static bool take_scan(struct position *position, scanner *scan_for,
                      bool (*visit)(struct scan *, const struct locked_set *))
{
    struct scan scan = {&position->marks, position->unseen, position->order, visit,
                        .context = position};
    scan_for(&scan);
    return scan.found;
}

static bool take_lock(struct scan *scan, const struct locked_set *lock)
{
    struct position *position = scan->context;
    if (position->explanation)
        tell_lock(position->explanation, lock);
    remove_digits(position, lock->removed.digits, lock->removed.where);
    return position->in_bulk;
}

bool take_locks(struct position *position, scanner *scan_for)
{
    return take_scan(position, scan_for, take_lock);
}

/* Without what the lock removes, a digit has one place left in a house: the house of a hidden set,
 * or another box on the line of a pointing. */
static bool take_direct_lock(struct scan *scan, const struct locked_set *lock)
{
    struct position *position = scan->context;
    uint32_t houses = lock->base;
    if (lock->cover) {
        houses = 0;
        FOR_CELLS (cell, lock->removed.where & scan->marks->spots[lowest(lock->removed.digits)])
            houses |= 1u << geometry.house_of[cell][BOX];
    }
    FOR_BITS (house, houses) {
        FOR_BITS (digit, lock->removed.digits) {
            cells left = scan->marks->spots[digit] & geometry.house[house] & ~lock->removed.where;
            if (!any(left) || several_cells(left))
                continue;
            if (position->explanation)
                tell_lock(position->explanation, lock);
            tell(position->explanation, "; so in %h, %d fits only %C", 1u << house, 1u << digit,
                 left);
            place_digit(position, first_cell(left), digit);
            if (!position->in_bulk)
                return false;
        }
    }
    return true;
}

bool take_direct_locks(struct position *position, scanner *scan_for)
{
    cells empty = position->empty;
    take_scan(position, scan_for, take_direct_lock);
    return any(empty ^ position->empty);
}
