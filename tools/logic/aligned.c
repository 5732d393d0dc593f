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
    unsigned excluded[3];
    int excluders;
    uint8_t excluder[13]; /* the most peers that two cells share */
};

struct aligned_search {
    const struct marks *marks;
    int order;
    cells small;   /* the cells that can be excluders */
    cells changed; /* any step is new, and so has one of these as a chosen cell or an excluder */
    struct choice best;
    int best_key;
    bool plain;
};

static bool sees(int one, int other)
{
    return (one != other) & !!(geometry.houses_of[one] & geometry.houses_of[other]);
}

/* Lists the excluders of the cells that have only `allowed` digits, and returns all their digits.
 */
static inline unsigned find_excluders(const struct aligned_search *search, struct choice *choice,
                                      int a, int b, int c, unsigned allowed)
{
    unsigned wanted = 0;
    int count = 0;
    FOR_CELLS (cell, search->small & geometry.peers[a] & geometry.peers[b] & geometry.peers[c]) {
        unsigned digits = search->marks->digits[cell];
        bool is_allowed = !(digits & ~allowed);
        choice->excluder[count] = cell;
        count += is_allowed;
        wanted |= digits & -is_allowed;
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

/* Finds the excluded candidates. For each digit x of the first cell, a lane for each digit y of the
 * second holds the digits z that are left to the last. In a pair, the second cell is the first. */
static bool judge(const struct aligned_search *search, struct choice *choice)
{
    const uint16_t *digits = search->marks->digits;
    int last = search->order - 1;
    int a = choice->cell[0], b = choice->cell[last - 1], c = choice->cell[last];
    int16_t a_b = -sees(a, b), a_c = -sees(a, c), b_c = -sees(b, c);
    unsigned possible_a = 0;
    lanes possible_b = {0}, possible_c = {0};
    FOR_BITS (digit, digits[a]) {
        int16_t x = 1 << digit;
        lanes y = DIGIT_LANES & (int16_t)(a == b ? x : digits[b] & ~(x & a_b));
        lanes z = UNLESS_ZERO(y) & (int16_t)(digits[c] & ~(x & a_c)) & ~(y & b_c);
        for (int i = 0; i < choice->excluders; i++) {
            /* An excluder with one digit left denies it to z, and one with none denies all. */
            lanes rest = (int16_t)(digits[choice->excluder[i]] & ~x) & ~y;
            z &= UNLESS_ZERO(rest & (rest - 1)) | (UNLESS_ZERO(rest) & ~rest);
        }
        possible_a |= join_lanes(&z) ? x : 0;
        possible_b |= y & UNLESS_ZERO(z);
        possible_c |= z;
    }
    choice->excluded[0] = digits[a] & ~possible_a;
    choice->excluded[last - 1] = digits[b] & ~join_lanes(&possible_b);
    choice->excluded[last] = digits[c] & ~join_lanes(&possible_c);
    return choice->excluded[0] | choice->excluded[last - 1] | choice->excluded[last];
}

/* The scale scans two cells by the later and then the earlier. */
static int pair_key(int one, int other)
{
    return one > other ? CELLS * one + other : CELLS * other + one;
}

/* A third cell is a small peer of the earlier cell, or else of the later: in its box, then its
 * row, then its column. */
static int triplet_key(const struct aligned_search *search, int one, int other, int third)
{
    int pair = pair_key(one, other), owner[] = {pair % CELLS, pair / CELLS};
    for (int i = 0; i < 2 * HOUSE_KINDS && has(search->small, third); i++) {
        int kind = i % HOUSE_KINDS;
        if (geometry.house_of[owner[i / HOUSE_KINDS]][kind] == geometry.house_of[third][kind])
            return (pair * 2 * HOUSE_KINDS + i) * CELLS + third;
    }
    return INT_MAX;
}

static void keep_if_first(struct aligned_search *search, const struct choice *choice, int key)
{
    if (key < search->best_key) {
        search->best_key = key;
        search->best = *choice;
    }
}

static void try_pairs(struct aligned_search *search, cells firsts, cells seconds)
{
    FOR_CELLS (a, firsts) {
        FOR_CELLS (b, seconds & ~geometry.cell[a]) {
            struct choice choice = {.cell = {a, b}};
            find_excluders(search, &choice, a, a, b, ALL_NINE);
            if (choice.excluders >= 2 && judge(search, &choice))
                keep_if_first(search, &choice, pair_key(a, b));
        }
    }
}

/* A quick test of whether a cell with these `digits` can lose one of them, x. A digit that is in no
 * excluder (not `wanted`) is ruled out of one cell only by another chosen cell taking it. So the
 * other two cells must have the same such digits, x aside. Returns zero if they do. */
static unsigned obstacles(unsigned digits, unsigned one, unsigned other, unsigned wanted)
{
    unsigned unmatched = (one ^ other) & ~wanted;
    return unmatched & ((unmatched - 1) | ~digits);
}

static void try_triplet(struct aligned_search *search, int a, int b, int c)
{
    struct choice choice = {.cell = {a, b, c}};
    const uint16_t *digits = search->marks->digits;

    /* An excluder with a digit that none of the three has is never left with nothing. */
    unsigned wanted = find_excluders(search, &choice, a, b, c, digits[a] | digits[b] | digits[c]);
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

/* Names an excluder that has no candidate but the digits used. */
static void tell_emptied(struct explanation *explanation, const uint16_t digits[CELLS],
                         const struct choice *choice, unsigned used)
{
    const uint8_t *excluder = choice->excluder;
    while (digits[*excluder] & ~used)
        excluder++;
    tell(explanation, " leaves nothing for ");
    tell_marks(explanation, digits, geometry.cell[*excluder]);
}

/* Goes through the ways to fill the other cells once the i-th holds the digit x. */
static void tell_cases(struct explanation *explanation, const struct aligned_search *search, int i,
                       unsigned x)
{
    const struct choice *choice = &search->best;
    const uint16_t *digits = search->marks->digits;
    int a = choice->cell[i], b = choice->cell[(i + 1) % search->order];
    int c = choice->cell[(i + search->order - 1) % search->order]; /* in a pair, c is b */
    int ways = 0;
    tell(explanation, ". If %c=%d, no way to fill the %s works: ", a, x,
         b == c ? "other" : "others");
    FOR_BITS (second, digits[b] & ~(sees(a, b) ? x : 0)) {
        unsigned y = 1u << second;
        FOR_BITS (third, b == c ? y : digits[c] & ~(sees(a, c) ? x : 0) & ~(sees(b, c) ? y : 0)) {
            tell(explanation, b == c ? "%s%c=%d" : "%s%c=%d with %c=%d", ways++ ? "; " : "", b, y,
                 c, 1u << third);
            tell_emptied(explanation, digits, choice, x | y | 1u << third);
        }
    }
    if (ways < size_of(digits[b]) * (b == c ? 1 : size_of(digits[c])))
        tell(explanation, "%sany other way repeats a digit in a row, column or box",
             ways ? "; " : "");
}

static void tell_choice(struct explanation *explanation, const struct aligned_search *search)
{
    const struct choice *choice = &search->best;
    cells chosen = NO_CELLS;
    for (int i = 0; i < search->order; i++)
        chosen |= geometry.cell[choice->cell[i]];
    tell(explanation, "take ");
    tell_marks(explanation, search->marks->digits, chosen);
    tell(explanation, " together, and watch the cells that see %s",
         search->order == 2 ? "both" : "all three");
    for (int i = 0; i < search->order; i++)
        FOR_BITS (digit, choice->excluded[i])
            tell_cases(explanation, search, i, 1u << digit);
    explanation->step.cell = first_cell(chosen);
}

static bool take_best(struct position *position, const struct aligned_search *search)
{
    if (search->best_key == INT_MAX)
        return false;
    const struct choice *best = &search->best;
    if (position->explanation)
        tell_choice(position->explanation, search);
    for (int i = 0; i < search->order; i++)
        remove_digits(position, best->excluded[i], geometry.cell[best->cell[i]]);
    return true;
}

/* For one cell to lose x, each digit y of the other needs an excluder {x,y}. With fewer than three
 * such digits, that is a naked pair or a wing. */
bool aligned_pair(struct position *position)
{
    const struct marks *marks = &position->marks;
    struct aligned_search search = {
        marks, 2, marks->pairs, position->unseen.where, .best_key = INT_MAX, position->plain};
    if (position->plain) {
        try_pairs(&search, position->empty, position->empty);
        return take_best(position, &search);
    }

    cells beside[9][9] = {{NO_CELLS}}; /* by x and y: the cells that see an {x,y} */
    FOR_CELLS (excluder, marks->pairs) {
        unsigned digits = marks->digits[excluder];
        int x = lowest(digits), y = lowest(digits & (digits - 1));
        beside[x][y] = beside[y][x] |= geometry.peers[excluder];
    }
    for (int x = 0; x < 9; x++) {
        cells covered = position->empty & ~marks->pairs & ~(marks->triples & marks->spots[x]);
        beside[x][x] = ALL_CELLS;
#pragma GCC unroll 9
        for (int y = 0; y < 9; y++)
            covered &= beside[x][y] | ~marks->spots[y];
        if (any(covered))
            try_pairs(&search, covered, marks->spots[x]);
    }
    return take_best(position, &search);
}

/* Cells that lie in one house with all their excluders lose nothing that a naked or hidden set has
 * not taken. Excluders outside that house can see them all only where a box and a line meet. */
static bool within_one_house(int a, int b, int c)
{
    uint32_t houses = geometry.houses_of[a] & geometry.houses_of[b] & geometry.houses_of[c];
    return (houses != 0) & !several(houses);
}

/* Tries each three of the cells that two excluders see, if they have all the excluders' digits and
 * include one of the cells `among`. */
static void try_triplets(struct aligned_search *search, cells seen, cells among, unsigned needed)
{
    const uint16_t *digits = search->marks->digits;
    int cell[13], count = 0;
    FOR_CELLS (each, seen & ~among)
        cell[count++] = each;

    /* Whether three cells are worth a try cannot be predicted, so they are listed without a branch.
     */
    uint8_t triplet[13 * 12 * 11 / 6 + 1][4];
    int triplets = 0;
    FOR_CELLS (a, seen & among) {
        for (int j = 1; j < count; j++) {
            for (int k = 0; k < j; k++) {
                int b = cell[j], c = cell[k];
                bool useful = !(needed & ~(digits[a] | digits[b] | digits[c]));
                memcpy(triplet[triplets], (uint8_t[]){a, b, c, 0}, 4);
                triplets += (useful & !within_one_house(a, b, c)) | search->plain;
            }
        }
        cell[count++] = a;
    }
    for (int i = 0; i < triplets; i++)
        try_triplet(search, triplet[i][0], triplet[i][1], triplet[i][2]);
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

/* What one excluder alone rules out, a set or a wing has removed already. So the search starts from
 * each two excluders that both take part. */
bool aligned_triplet(struct position *position)
{
    const struct marks *marks = &position->marks;
    struct aligned_search search = {marks,
                                    3,
                                    marks->pairs | marks->triples,
                                    position->unseen.where,
                                    .best_key = INT_MAX,
                                    position->plain};
    cells later = search.small;
    FOR_CELLS (one, search.small) {
        later &= ~geometry.cell[one];
        FOR_CELLS (other, position->plain ? later : later & across_houses(one)) {
            cells seen = geometry.peers[one] & geometry.peers[other] & position->empty;
            bool is_new = any(search.changed & (geometry.cell[one] | geometry.cell[other]));
            cells among = is_new ? seen : seen & search.changed;
            if (any(among))
                try_triplets(&search, seen, among, marks->digits[one] | marks->digits[other]);
        }
    }
    return take_best(position, &search);
}
