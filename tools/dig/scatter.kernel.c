/* scatter.kernel.c: each board has one 16-bit lane of a vector. */
#include "tools/dig/scatter.h"

#include "tools/base/random.h"
#include "tools/base/vector.h"

typedef uint16_t lanes __attribute__((vector_size(PLANE_BYTES)));
typedef uint64_t words __attribute__((vector_size(PLANE_BYTES), may_alias));

enum {
    SIDE_BY_SIDE = PLANE_BYTES / 2,
    MOST_DRAWS = 32,
};

/* Compilers are slow to reach one lane of a vector, but not one item of an array. */
typedef union {
    uint16_t lane[SIDE_BY_SIDE];
    lanes all;
} per_lane;

/* A 64-bit word for each board. Transposed, it is four vectors with 16 of those bits a lane. */
typedef union {
    uint64_t word[4][SIDE_BY_SIDE / 4];
    words row[4];
    lanes part[4];
} quad;

INLINE uint64_t *word_of(quad *q, size_t lane)
{
    return &q->word[lane % 4][lane / 4];
}

/* Transposes the 4x4 matrices of 16-bit parts: swaps their off-diagonal blocks of size 2, then
 * those of size 1 within every block. */
INLINE void transpose(quad *q)
{
    UNROLL (step, 2) {
        int size = 2 >> step;
        uint64_t low = size == 2 ? 0x00000000ffffffff : 0x0000ffff0000ffff;
        UNROLL (i, 4) {
            if (i & size)
                continue;
            words differ = (q->row[i] >> 16 * size ^ q->row[i + size]) & low;
            q->row[i] ^= differ << 16 * size;
            q->row[i + size] ^= differ;
        }
    }
}

struct group {
    quad text[BOARD_WORDS]; /* two cells a lane */
    quad random;
    per_lane on_axis, off_axis;
    lanes digit[CELLS]; /* as a bit */
    lanes hole[CELLS + 1];
};

INLINE lanes *pair_of(struct group *g, int cell)
{
    return &g->text[cell / 8].part[cell % 8 / 2];
}

/* 1 << x, for a digit x. AVX2 cannot shift each lane by its own count, so it looks both bytes up:
 * the high one in the same table, eight places back. */
INLINE lanes bit_for(lanes x)
{
#if defined __AVX2__ && !defined __AVX512BW__
    static const uint8_t bit[CHUNK] = {1, 2, 4, 8, 16, 32, 64, 128};
    return (lanes)look_up(bit, (bytes)((x | x << 8) ^ 0x0800));
#else
    return ((lanes){0} + 1) << x;
#endif
}

static void read_digits(struct group *g)
{
    for (int i = 0; i < BOARD_WORDS; i++)
        transpose(&g->text[i]);
    for (int cell = 0; cell < CELLS - 1; cell += 2) {
        g->digit[cell] = bit_for(*pair_of(g, cell) & 0xff);
        g->digit[cell + 1] = bit_for(*pair_of(g, cell) >> 8);
    }
    g->digit[CELLS - 1] = bit_for(*pair_of(g, CELLS - 1) & 0xff);
}

static void cut_holes(struct group *g)
{
    g->hole[CELLS] = (lanes){0};
    for (int cell = 0; cell < CELLS; cell += 2)
        *pair_of(g, cell) &= ~((g->hole[cell] & 0xff) | (g->hole[cell + 1] & 0xff00));
    for (int i = 0; i < BOARD_WORDS; i++)
        transpose(&g->text[i]);
}

/* Chris Doty-Humphrey's generator sfc16, whose state is 64 bits. */
INLINE lanes random_lanes(lanes state[4])
{
    lanes result = state[0] + state[1] + state[3];
    state[0] = state[1] ^ state[1] >> 5;
    state[1] = state[2] + (state[2] << 3);
    state[2] = (state[2] << 6 | state[2] >> 10) + result;
    state[3] += 1;
    return result;
}

/* The high half of a random number times the bound. It is summed from the products of the number's
 * two bytes, because gcc 12 miscompiles a 32-bit product here for armhf, i386 and riscv64. */
INLINE lanes random_lanes_below(lanes state[4], uint8_t bound)
{
    lanes x = random_lanes(state);
    return ((x >> 8) * bound + ((x & 0xff) * bound >> 8)) >> 8;
}

/* Takes each orbit with the chance wanted / left, which makes all choices equally likely. */
static void choose_holes(struct group *g, const struct pattern *pattern, int first, int end,
                         lanes wanted)
{
    lanes state[4];
    memcpy(state, g->random.part, sizeof state);
    for (int i = first; i < end; i++) {
        lanes taken = (lanes)(random_lanes_below(state, (uint8_t)(end - i)) < wanted);
        wanted += taken; /* true is -1 */
        for (int k = 0, cell = pattern->leader[i]; k < pattern->size; k++) {
            g->hole[cell] = taken;
            cell = pattern->next[cell];
        }
    }
    memcpy(g->random.part, state, sizeof state);
}

/* For each row, column and box, some of its digits. */
struct units {
    lanes row[9], column[9], box[9];
};

/* Runs the statement on each `cell`, with its units' entries as `row`, `column` and `box`. */
#define EACH_CELL(units, statement)                                                                \
    UNROLL (band, 3) {                                                                             \
        UNROLL (r, 3) {                                                                            \
            UNROLL (c, 9) {                                                                        \
                int cell = 27 * band + 9 * r + c;                                                  \
                lanes *row = &(units).row[3 * band + r], *column = &(units).column[c];             \
                lanes *box = &(units).box[3 * band + c / 3];                                       \
                statement                                                                          \
            }                                                                                      \
        }                                                                                          \
    }

static lanes is_valid_grid(const struct group *g)
{
    struct units seen = {0};
    EACH_CELL(seen, {
        *row |= g->digit[cell];
        *column |= g->digit[cell];
        *box |= g->digit[cell];
    })
    lanes everywhere = ~(lanes){0};
    UNROLL (i, 9)
        everywhere &= seen.row[i] & seen.column[i] & seen.box[i];
    return (lanes)(everywhere == 0x3fe);
}

INLINE bool is_zero(lanes x)
{
    uint64_t any = 0;
    for (int i = 0; i < SIDE_BY_SIDE / 4; i++)
        any |= ((words)x)[i];
    return !any;
}

/* A hole's candidates are the digits that its row, column and box all lack. If its own is the only
 * one, they lack it no longer. A clue's units never lack its digit, so it needs no exception. */
static lanes is_solved_by_singles(const struct group *g)
{
    struct units lacking = {0};
    EACH_CELL(lacking, {
        *row |= g->digit[cell] & g->hole[cell];
        *column |= g->digit[cell] & g->hole[cell];
        *box |= g->digit[cell] & g->hole[cell];
    })
    for (lanes left = ~(lanes){0};;) {
        EACH_CELL(lacking, {
            lanes filled = (lanes)((*row & *column & *box) == g->digit[cell]) & g->digit[cell];
            *row ^= filled;
            *column ^= filled;
            *box ^= filled;
        })
        lanes before = left;
        left = (lanes){0};
        UNROLL (i, 9) /* any progress lowers this sum */
            left += lacking.column[i];
        if (is_zero((lanes)(left != 0) & (left ^ before)))
            return (lanes)(left == 0);
    }
}

void KERNEL_NAME(scatter)(const struct pattern *pattern, const struct board *boards, size_t count,
                          struct scattering *scatterings, struct board *puzzles)
{
    struct group g = {0};
    uint16_t queue[SCATTER_BOARDS]; /* the boards that want a draw */
    for (size_t i = 0; i < count; i++)
        queue[i] = (uint16_t)i;

    for (int draw = 0; draw < MOST_DRAWS; draw++) {
        size_t unlucky = 0;
        for (size_t first = 0; first < count; first += SIDE_BY_SIDE) {
            size_t used = count - first < SIDE_BY_SIDE ? count - first : SIDE_BY_SIDE;
            for (size_t lane = 0; lane < used; lane++) {
                size_t i = queue[first + lane];
                UNROLL (w, BOARD_WORDS)
                    *word_of(&g.text[w], lane) = board_word(&boards[i], w);
                *word_of(&g.random, lane) = random_word(&scatterings[i].random);
                g.on_axis.lane[lane] = scatterings[i].on_axis;
                g.off_axis.lane[lane] = scatterings[i].off_axis;
            }
            read_digits(&g);
            transpose(&g.random);
            choose_holes(&g, pattern, 0, pattern->on_axis, g.on_axis.all);
            choose_holes(&g, pattern, pattern->on_axis, pattern->orbits, g.off_axis.all);
            lanes valid = is_valid_grid(&g), solved = is_solved_by_singles(&g);
            per_lane done = {.all = valid & solved & 1}, again = {.all = valid & ~solved & 1};
            cut_holes(&g);
            for (size_t lane = 0; lane < used; lane++) {
                size_t i = queue[first + lane];
                UNROLL (w, BOARD_WORDS)
                    set_board_word(&puzzles[i], w, *word_of(&g.text[w], lane));
                scatterings[i].done = done.lane[lane];
                queue[unlucky] = (uint16_t)i;
                unlucky += again.lane[lane];
            }
        }
        count = unlucky;
    }
}
