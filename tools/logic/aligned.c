/* aligned.c: aligned pair and triplet exclusion.
 *
 * Choose two or three cells. An excluder is a cell that sees them all and has no more candidates
 * than they are many. They cannot be filled so that two which see each other are alike, or so that
 * an excluder is left with nothing. A candidate that is in no other way of filling them goes. The
 * scale asks for two excluders or more. */
#include "tools/logic/position.h"

#include <limits.h>
#include <string.h>

struct choice {
    int cell[3];
    unsigned doomed[3];
    int excluders;
    uint8_t excluder[13]; /* the most peers that two cells share */
};

struct search {
    const struct marks *marks;
    int order;
    cells small; /* the cells that can be excluders */
    struct choice best;
    int best_key;
    bool plain;
};

static bool sees(int one, int other)
{
    return (one != other) & !!(geometry.houses_of[one] & geometry.houses_of[other]);
}

/* Lists the excluders of the cells, and returns all their digits. */
static inline unsigned find_excluders(const struct search *search, struct choice *choice, int a,
                                      int b, int c)
{
    unsigned wanted = 0;
    int count = 0;
    FOR_CELLS (cell, search->small & geometry.peers[a] & geometry.peers[b] & geometry.peers[c]) {
        choice->excluder[count++] = cell;
        wanted |= search->marks->digits[cell];
    }
    choice->excluders = count;
    return wanted;
}

/* One lane for each digit. */
typedef int16_t lanes __attribute__((vector_size(32)));
#define DIGIT_LANES ((lanes){1, 2, 4, 8, 16, 32, 64, 128, 256})
#define UNLESS_ZERO(masks) (-(masks) >> 15) /* all ones in each lane that is not zero */

static inline unsigned join_lanes(const lanes *masks)
{
    uint64_t word[4];
    memcpy(word, masks, sizeof word);
    uint64_t all = word[0] | word[1] | word[2];
    all |= all >> 32;
    return (all | all >> 16) & ALL_NINE;
}

/* Finds the doomed candidates. For each digit x of the first cell, a lane for each digit y of the
 * second holds the digits z that are left to the last. In a pair, the second cell is the first. */
static bool judge(const struct search *search, struct choice *choice)
{
    const uint16_t *digits = search->marks->digits;
    int last = search->order - 1;
    int a = choice->cell[0], b = choice->cell[last - 1], c = choice->cell[last];
    int16_t a_b = -sees(a, b), a_c = -sees(a, c), b_c = -sees(b, c);
    unsigned alive_a = 0;
    lanes alive_b = {0}, alive_c = {0};
    FOR_BITS (digit, digits[a]) {
        int16_t x = 1 << digit;
        lanes y = DIGIT_LANES & (int16_t)(a == b ? x : digits[b] & ~(x & a_b));
        lanes z = UNLESS_ZERO(y) & (int16_t)(digits[c] & ~(x & a_c)) & ~(y & b_c);
        for (int i = 0; i < choice->excluders; i++) {
            /* An excluder with one digit left denies it to z, and one with none denies all. */
            lanes rest = (int16_t)(digits[choice->excluder[i]] & ~x) & ~y;
            z &= UNLESS_ZERO(rest & (rest - 1)) | (UNLESS_ZERO(rest) & ~rest);
        }
        alive_a |= join_lanes(&z) ? x : 0;
        alive_b |= y & UNLESS_ZERO(z);
        alive_c |= z;
    }
    choice->doomed[0] = digits[a] & ~alive_a;
    choice->doomed[last - 1] = digits[b] & ~join_lanes(&alive_b);
    choice->doomed[last] = digits[c] & ~join_lanes(&alive_c);
    return choice->doomed[0] | choice->doomed[last - 1] | choice->doomed[last];
}

/* The scale scans two cells by the later and then the earlier. */
static int pair_key(int one, int other)
{
    return one > other ? CELLS * one + other : CELLS * other + one;
}

/* A third cell is a small peer of the earlier cell, or else of the later: in its box, then its
 * row, then its column. */
static int triplet_key(const struct search *search, int one, int other, int third)
{
    int pair = pair_key(one, other), owner[] = {pair % CELLS, pair / CELLS};
    for (int i = 0; i < 2 * HOUSE_KINDS && has(search->small, third); i++) {
        int kind = i % HOUSE_KINDS;
        if (geometry.house_of[owner[i / HOUSE_KINDS]][kind] == geometry.house_of[third][kind])
            return (pair * 2 * HOUSE_KINDS + i) * CELLS + third;
    }
    return INT_MAX;
}

static void keep_if_first(struct search *search, const struct choice *choice, int key)
{
    if (key < search->best_key) {
        search->best_key = key;
        search->best = *choice;
    }
}

static void try_pairs(struct search *search, cells firsts, cells seconds)
{
    FOR_CELLS (a, firsts) {
        FOR_CELLS (b, seconds & ~geometry.cell[a]) {
            struct choice choice = {.cell = {a, b}};
            find_excluders(search, &choice, a, a, b);
            if (choice.excluders >= 2 && judge(search, &choice))
                keep_if_first(search, &choice, pair_key(a, b));
        }
    }
}

/* A digit that no excluder wants can be denied to one cell only by another taking it. So for a
 * cell to lose x, the other two must have the same such digits, x aside. Zero if that is so. */
static unsigned obstacles(unsigned digits, unsigned one, unsigned other, unsigned wanted)
{
    unsigned unmatched = (one ^ other) & ~wanted;
    return unmatched & ((unmatched - 1) | ~digits);
}

static void try_triplet(struct search *search, int a, int b, int c)
{
    struct choice choice = {.cell = {a, b, c}};
    const uint16_t *digits = search->marks->digits;
    unsigned wanted = find_excluders(search, &choice, a, b, c);
    bool hopeless = obstacles(digits[a], digits[b], digits[c], wanted) *
                        obstacles(digits[b], digits[a], digits[c], wanted) *
                        obstacles(digits[c], digits[a], digits[b], wanted) !=
                    0;
    if ((hopeless && !search->plain) || !judge(search, &choice))
        return;
    keep_if_first(search, &choice, triplet_key(search, a, b, c));
    keep_if_first(search, &choice, triplet_key(search, a, c, b));
    keep_if_first(search, &choice, triplet_key(search, b, c, a));
}

static void tell_choice(struct explanation *explanation, const struct search *search)
{
    const struct choice *choice = &search->best;
    const uint16_t *digits = search->marks->digits;
    unsigned used = 0;
    tell(explanation, "every way to fill");
    for (int i = 0; i < search->order; i++) {
        tell(explanation, " %c %d", choice->cell[i], digits[choice->cell[i]]);
        used |= digits[choice->cell[i]];
    }
    const char *joint = "with";
    for (int i = 0; i < search->order; i++) {
        FOR_BITS (digit, choice->doomed[i]) {
            tell(explanation, " %s %c=%d", joint, choice->cell[i], 1u << digit);
            joint = "or";
        }
    }
    tell(explanation, " repeats a digit in a house, or leaves none for one of");
    for (const uint8_t *e = choice->excluder; e < choice->excluder + choice->excluders; e++)
        if (!(digits[*e] & ~used))
            tell(explanation, " %c %d", *e, digits[*e]);
}

static bool take_best(struct position *position, const struct search *search)
{
    if (search->best_key == INT_MAX)
        return false;
    const struct choice *best = &search->best;
    if (position->explanation)
        tell_choice(position->explanation, search);
    for (int i = 0; i < search->order; i++)
        remove_digits(position, best->doomed[i], geometry.cell[best->cell[i]]);
    return true;
}

/* For one cell to lose x, each digit y of the other needs an excluder {x,y}. With fewer than three
 * such digits, that is a naked pair or a wing. */
bool aligned_pair(struct position *position)
{
    const struct marks *marks = &position->marks;
    struct search search = {marks, 2, marks->pairs, .best_key = INT_MAX, position->plain};
    if (position->plain)
        try_pairs(&search, position->empty, position->empty);
    for (int x = 0; x < 9 && !position->plain; x++) {
        cells beside[9] = {NO_CELLS}; /* by y: the cells that see an {x,y} */
        FOR_CELLS (excluder, marks->pairs & marks->spots[x])
            beside[lowest(marks->digits[excluder] & ~(1u << x))] |= geometry.peers[excluder];
        beside[x] = ALL_CELLS;
        cells covered = position->empty & ~marks->pairs & ~(marks->triples & marks->spots[x]);
        for (int y = 0; y < 9; y++)
            covered &= beside[y] | ~marks->spots[y];
        try_pairs(&search, covered, marks->spots[x]);
    }
    return take_best(position, &search);
}

/* Cells that lie in one house with all their excluders lose nothing that a naked or hidden set has
 * not taken. Excluders outside that house can see them all only where a box and a line meet. */
static bool within_one_house(int a, int b, int c)
{
    uint32_t houses = geometry.houses_of[a] & geometry.houses_of[b] & geometry.houses_of[c];
    return houses && !several(houses);
}

/* Tries each three of the cells that two excluders see, if they have all the excluders' digits. */
static void try_triplets(struct search *search, cells seen, unsigned needed)
{
    const uint16_t *digits = search->marks->digits;
    int cell[13], count = 0;
    FOR_CELLS (each, seen)
        cell[count++] = each;
    for (int i = 2; i < count; i++) {
        for (int j = 1; j < i; j++) {
            for (int k = 0; k < j; k++) {
                int a = cell[i], b = cell[j], c = cell[k];
                bool useful = !(needed & ~(digits[a] | digits[b] | digits[c]));
                if ((useful & !within_one_house(a, b, c)) | search->plain)
                    try_triplet(search, a, b, c);
            }
        }
    }
}

/* The cells that have three peers in common with a cell, and not all in one house: those in both
 * its box and one of its lines, and those in its band or stack that it does not see. */
static cells across_houses(int cell)
{
    cells box = geometry.house[geometry.house_of[cell][BOX]];
    cells lines = geometry.house[geometry.house_of[cell][ROW]] |
                  geometry.house[geometry.house_of[cell][COLUMN]];
    return in_sight_of(box) & ~(box ^ lines);
}

/* One excluder alone takes nothing that a set or a wing has not, so two must be of use. */
bool aligned_triplet(struct position *position)
{
    const struct marks *marks = &position->marks;
    struct search search = {marks, 3, marks->pairs | marks->triples, .best_key = INT_MAX,
                            position->plain};
    cells later = search.small;
    FOR_CELLS (one, search.small) {
        later &= ~geometry.cell[one];
        FOR_CELLS (other, position->plain ? later : later & across_houses(one))
            try_triplets(&search, geometry.peers[one] & geometry.peers[other] & position->empty,
                         marks->digits[one] | marks->digits[other]);
    }
    return take_best(position, &search);
}
