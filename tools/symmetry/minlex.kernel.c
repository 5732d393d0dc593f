#include "common/buffer.h"
#include "tools/symmetry/row.h"
#include "tools/symmetry/kernels.h"

#include <pthread.h>
#include <stdlib.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLL(i, count) _Pragma("GCC unroll 18") for (int i = 0; i < (count); i++)

enum { GROUP = 16, CROWD = 4096, UNSEEN = 0xf0, PAIRS = 0333, MOST_FORKS = 216 };

static const uint8_t orders[6][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                     {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
static const bytes16 in_order = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
static const bytes16 nine_bytes = {255, 255, 255, 255, 255, 255, 255, 255, 255};

INLINE bytes16 lesser(bytes16 a, bytes16 b)
{
    bytes16 r;
    for (int i = 0; i < 16; i++)
        r[i] = a[i] < b[i] ? a[i] : b[i];
    return r;
}
INLINE bytes16 greater(bytes16 a, bytes16 b)
{
    bytes16 r;
    for (int i = 0; i < 16; i++)
        r[i] = a[i] > b[i] ? a[i] : b[i];
    return r;
}

struct column_sort {
    bytes16 next, previous, is_first, is_last;
};
static struct column_sort sorts[PAIRS + 1];
static bytes16 forks[11 * 11 * 11], stack_orders[6];
static uint16_t first_fork[PAIRS + 2];

static void make_tables(void)
{
    int count = 0;
    for (int pairs = 0; pairs <= PAIRS; pairs++) {
        first_fork[pairs] = count;
        if (pairs & ~PAIRS)
            continue;
        struct column_sort sort = {in_order, in_order, {0}, {0}};
        forks[count++] = in_order;
        for (int first = 0, last; first < 9; first = last + 1) {
            for (last = first; pairs >> last & 1; last++) {
                sort.next[last] = last + 1;
                sort.previous[last + 1] = last;
                int end = count;
                for (int f = first_fork[pairs]; f < end; f++)
                    for (int other = first; other <= last; other++) {
                        forks[count] = forks[f];
                        forks[count][last + 1] = forks[f][other];
                        forks[count++][other] = forks[f][last + 1];
                    }
            }
            sort.next[last] = first;
            sort.previous[first] = last;
            sort.is_first[first] = 0xff;
            sort.is_last[last] = first < last ? 0xff : 0;
        }
        sorts[pairs] = sort;
    }
    first_fork[PAIRS + 1] = count;
    for (int o = 0; o < 6; o++) {
        stack_orders[o] = in_order;
        for (int c = 0; c < 9; c++)
            stack_orders[o][c] = 3 * orders[o][c / 3] + c % 3;
    }
}

struct lines {
    bytes16 line[18];
    uint32_t empty;
};

struct partial {
    bytes16 columns, labels;
    uint32_t left, choices;
    uint8_t board, free, labelled;
};

struct row_trial {
    bytes16 row;
    uint64_t key;
    uint32_t partial;
    uint8_t line, board;
};

struct minlex_search {
    struct lines lines[GROUP];
    uint8_t form[GROUP][96];
    uint64_t least[GROUP];
    struct buffer partials, next, trials;
};

INLINE bool clashes(const struct lines *lines)
{
    const bytes16 bit_tables[2] = {{0, 1, 2, 4, 8, 16, 32, 64, 128},
                                   {0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
    const bytes16 next = {1, 2, 0, 4, 5, 3, 7, 8, 6, 9, 9, 9, 9, 9, 9, 9};
    bytes16 twice = {0};
    UNROLL (t, 2)
        UNROLL (side, 2) {
            bytes16 in_lines = {0};
            UNROLL (band, 3) {
                bytes16 in_band = {0};
                UNROLL (i, 3) {
                    bytes16 bits = shuffle16(bit_tables[t], lines->line[9 * side + 3 * band + i]);
                    twice |= in_lines & bits;
                    in_lines |= bits;
                    in_band |= bits;
                }
                if (side == 0)
                    twice |= in_band & shuffle16(in_band, next);
            }
        }
    return top_bits16((bytes16)(twice != 0));
}

INLINE void read_lines(const struct board *board, struct lines *lines)
{
    const uint8_t *cell = (const uint8_t *)board;
    UNROLL (r, 9) {
        lines->line[r] = load16(cell + 9 * r) & nine_bytes;
        lines->line[9 + r] = (bytes16){0};
    }
    UNROLL (r, 9)
        UNROLL (c, 9)
            ((volatile uint8_t *)&lines->line[9 + c])[r] = cell[9 * r + c];
}

INLINE void start(struct minlex_search *s, int b)
{
    struct lines *lines = &s->lines[b];
    uint8_t clues[2][3][16];
    bytes16 weight[2];
    UNROLL (side, 2) {
        bytes16 n[3];
        UNROLL (k, 3) {
            const bytes16 *across = &lines->line[9 * !side + 3 * k];
            n[k] = 3 + (bytes16)(across[0] == 0) + (bytes16)(across[1] == 0) +
                   (bytes16)(across[2] == 0);
            store16(clues[side][k], n[k]);
        }
        bytes16 low = lesser(lesser(n[0], n[1]), n[2]), high = greater(greater(n[0], n[1]), n[2]);
        weight[side] = (low * 16 + (n[0] ^ n[1] ^ n[2] ^ low ^ high) * 4 + high) | ~nine_bytes;
    }
    bytes16 least = lesser(weight[0], weight[1]);
    UNROLL (i, 4)
        least = lesser(least, shuffle16(least, in_order ^ (uint8_t)(1 << i)));
    lines->empty = top_bits16((bytes16)(weight[0] == 0)) | top_bits16((bytes16)(weight[1] == 0))
                                                               << 9;
    uint32_t firsts =
        top_bits16((bytes16)(weight[0] == least)) | top_bits16((bytes16)(weight[1] == least)) << 9;
    firsts &= ~((lines->empty << 1 & 0666666) | (lines->empty << 2 & 0444444));

    struct partial *begin = (struct partial *)buffer_reserve(&s->partials, 109 * sizeof *begin),
                   *p = begin;
    for (; firsts; firsts &= firsts - 1) {
        int line = __builtin_ctz(firsts), side = line >= 9, i = line - 9 * side;
        UNROLL (o, 6) {
            *p = (struct partial){stack_orders[o],
                                  UNSEEN & (bytes16)(in_order != 0),
                                  0777u << 9 * side,
                                  1u << line,
                                  b,
                                  PAIRS,
                                  0};
            p += (clues[side][orders[o][0]][i] <= clues[side][orders[o][1]][i]) &
                 (clues[side][orders[o][1]][i] <= clues[side][orders[o][2]][i]);
        }
    }
    s->partials.size += (p - begin) * sizeof *p;
}

INLINE bool add_row(struct minlex_search *s, int row, int choices, bool may_give_up)
{
    const struct partial *partials = (struct partial *)s->partials.bytes;
    size_t count = s->partials.size / sizeof *partials;
    struct row_trial *trials = (struct row_trial *)buffer_reserve(&s->trials,
                                                                  count * choices * sizeof *trials),
                     *t = trials;
    memset(s->least, 0xff, sizeof s->least);
    for (size_t i = 0; i < count; i++) {
        struct partial p = partials[i];
        const struct lines *lines = &s->lines[p.board];
        struct column_sort sort = sorts[p.free];
        uint32_t empty = lines->empty & p.choices;
        uint32_t barred = empty & ((empty << 1 & 0666666) | (empty << 2 & 0444444));
        uint64_t least = s->least[p.board];
        UNROLL (k, choices) {
            int line = __builtin_ctz(p.choices);
            p.choices &= p.choices - 1;
            bytes16 x = shuffle16(p.labels, shuffle16(lines->line[line], p.columns)) | p.columns;
            bytes16 y = shuffle16(x, sort.next), z = shuffle16(x, sort.previous);
            bytes16 low = lesser(lesser(x, y), z), high = greater(greater(x, y), z);
            x = (low & sort.is_first) | (high & sort.is_last) |
                ((x ^ y ^ z ^ low ^ high) & ~(sort.is_first | sort.is_last));
            x = (x & nine_bytes) | (in_order & ~nine_bytes);
            uint64_t key;
            memcpy(&key, &x, 8);
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
            key = __builtin_bswap64(key);
#endif
            key = (key & 0xf0f0f0f0f0f0f0f0) | x[8] >> 4;
            key |= barred >> line & 1;
            key |= (uint64_t)(barred >> line & 1) << 63;
            least = key < least ? key : least;
            *t++ = (struct row_trial){x, key, i, line, p.board};
        }
        s->least[p.board] = least;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count * choices; i++) {
        bool is_least = trials[i].key == s->least[trials[i].board];
        trials[kept] = trials[i];
        kept += is_least;
    }
    s->next.size = 0;
    for (size_t i = 0; i < kept; i++) {
        struct row_trial trial = trials[i];
        struct partial p = partials[trial.partial];
        if (s->next.size + MOST_FORKS * sizeof p > s->next.capacity)
            buffer_reserve(&s->next, MOST_FORKS * sizeof p);
        if (may_give_up && s->next.size > CROWD * sizeof p)
            return false;
        bytes16 labels = trial.row >> 4, unseen = (bytes16)(labels == 15), rank = unseen & 1;
        UNROLL (k, 4)
            rank += shuffle16(rank, (in_order - (uint8_t)(1 << k)) & 15) &
                    (bytes16)(in_order >= (uint8_t)(1 << k));
        labels = (labels & ~unseen) | ((rank + p.labelled) & unseen);
        store16(s->form[p.board] + 9 * row, labels);
        unsigned is_unseen = top_bits16(unseen), is_hole = top_bits16((bytes16)(labels == 0));
        unsigned ties = p.free & is_unseen & is_unseen >> 1;
        p.free &= is_hole & is_hole >> 1;
        p.labelled += rank[8];
        p.left &= ~(1u << trial.line);
        p.choices = row % 3 == 2 ? p.left : p.left & 7u << trial.line / 3 * 3;
        uint8_t label[16], digit[16];
        store16(label, labels << 4);
        struct partial *to = (struct partial *)(s->next.bytes + s->next.size);
        for (int f = first_fork[ties]; f < first_fork[ties + 1]; f++, to++) {
            p.columns = shuffle16(trial.row & 15, forks[f]);
            *to = p;
            store16(digit, shuffle16(s->lines[p.board].line[trial.line], p.columns));
            UNROLL (c, 9)
                ((uint8_t *)&to->labels)[digit[c]] = label[c];
        }
        s->next.size = (char *)to - s->next.bytes;
    }
    struct buffer swap = s->partials;
    s->partials = s->next;
    s->next = swap;
    return true;
}

static bool search_group(struct minlex_search *s, const struct board *boards, int count,
                         struct board *forms, uint32_t *automorphisms)
{
    s->partials.size = 0;
    for (int b = 0; b < count; b++)
        read_lines(&boards[b], &s->lines[b]);
    for (int b = 0; b < count; b++)
        if (!clashes(&s->lines[b]))
            start(s, b);
    const int choices[9] = {1, 2, 1, 6, 2, 1, 3, 2, 1};
    UNROLL (row, 9)
        if (!add_row(s, row, choices[row], count > 1))
            return false;
    uint32_t found[GROUP] = {0};
    for (size_t i = 0; i < s->partials.size / sizeof(struct partial); i++)
        found[((struct partial *)s->partials.bytes)[i].board]++;
    for (int b = 0; b < count; b++) {
        memmove(&forms[b], found[b] ? (void *)s->form[b] : &boards[b], sizeof *forms);
        if (automorphisms) {
            static const uint8_t ways[8] = {1, 1, 1, 2, 1, 2, 2, 6};
            automorphisms[b] = found[b];
            for (int chute = 0; found[b] && chute < 6; chute++)
                automorphisms[b] *= ways[s->lines[b].empty >> 3 * chute & 7];
        }
    }
    return true;
}

void KERNEL_NAME(find_minlexes)(const struct board *boards, size_t count, struct board *forms,
                                uint32_t *automorphisms)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    struct minlex_search s;
    s.partials = s.next = s.trials = (struct buffer){0};
    for (size_t at = 0; at < count; at += GROUP) {
        int size = count - at < GROUP ? (int)(count - at) : GROUP;
        if (!search_group(&s, boards + at, size, forms + at,
                          automorphisms ? automorphisms + at : NULL))
            for (size_t i = at; i < at + size; i++)
                search_group(&s, boards + i, 1, forms + i,
                             automorphisms ? automorphisms + i : NULL);
    }
    free(s.partials.bytes);
    free(s.next.bytes);
    free(s.trials.bytes);
}
