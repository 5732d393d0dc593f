/* count_sum.kernel.c: tabulate each band's fillings, and sum their products.
 *
 * No lane overflows. A band has at most 288 fillings for given column splits, so they fit 16 bits.
 * The partial sums have at most 56 * 56 products of two of them, which fits 32 bits, and a whole
 * sum has at most 15,680 * 15,680 products of three, which fits 53. */
#include "tools/search/count_sum.h"

#include "tools/base/vector.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef uint32_t words __attribute__((vector_size(PLANE_BYTES)));

enum {
    WORDS = PLANE_BYTES / 4,

    /* The most pairs of outer triples that one pass over the inner triples serves. The groups of
     * the longest lists have 28, 42 or 56 triples, so this leaves none over. */
    DEPTH = 7,
};

/* In each word, the product of the low halves plus the product of the high halves. */
INLINE words multiply_halves(words a, words b)
{
#if defined(X86)
    return (words)X86(madd_epi16)((X86_VECTOR)a, (X86_VECTOR)b);
#elif defined(__SSE2__)
    return (words)_mm_madd_epi16((__m128i)a, (__m128i)b);
#else
    return (a & 0xffff) * (b & 0xffff) + (a >> 16) * (b >> 16);
#endif
}

/* Fills in how many of band b's triples cross each choice of three column splits. The choice in box
 * ACROSS is that of triple i in half i / WORDS of word i % WORDS. Row splits give way to column
 * splits one box at a time, which is far less work than testing all three boxes together. */
static void tabulate_fillings(const struct problem_band *band, int b,
                              const struct chute_triple *across, int count)
{
    words crosses[SPLITS]; /* for each row split in box ACROSS: 1 where it crosses */
    memset(crosses, 0, band->row_splits[ACROSS] * sizeof(words));
    for (int i = 0; i < count; i++) {
        const struct crossings *rows = &band->crossings[ACROSS][across[i].number[b]];
        for (int r = 0; r < rows->count; r++)
            crosses[rows->number[r]][i % WORDS] |= 1U << 16 * (i / WORDS);
    }

    words *fillings = band->fillings;
    for (int outer = 0; outer < band->column_splits[OUTER]; outer++) {
        words so_far[SPLITS]; /* for each row split in box INNER: triples that cross in the rest */
        memset(so_far, 0, band->row_splits[INNER] * sizeof(words));
        const struct crossings *rows = &band->crossings[OUTER][outer];
        for (int r = 0; r < rows->count; r++) {
            const int *start = &band->triples.start[rows->number[r]];
            const struct split_pair *end = &band->triples.entry[start[1]];
            for (const struct split_pair *t = &band->triples.entry[start[0]]; t < end; t++)
                so_far[t->second] += crosses[t->first];
        }
        for (int inner = 0; inner < band->column_splits[INNER]; inner++) {
            rows = &band->crossings[INNER][inner];
            words sum = {0};
            for (int r = 0; r < rows->count; r++)
                sum += so_far[rows->number[r]];
            *fillings++ = sum;
        }
    }
}

/* A band's fillings for one outer split, by inner split. */
INLINE const words *fillings_for(const struct problem_band *band, int outer)
{
    return (const words *)band->fillings + outer * band->column_splits[INNER];
}

/* Joins the fillings of two outer splits, which start at bit `shift` of each word. They become the
 * low and high halves of every depth-th vector of `joined`. */
INLINE void join_fillings(words *joined, int depth, const struct problem_band *band, int low,
                          int high, uint32_t high_mask, int shift)
{
    const words *lows = fillings_for(band, low), *highs = fillings_for(band, high);
    for (int s = 0; s < band->column_splits[INNER]; s++)
        joined[depth * s] = (lows[s] >> shift & 0xffff) | (highs[s] >> shift << 16 & high_mask);
}

struct workspace {
    words middle[DEPTH * SPLITS], bottom[DEPTH * SPLITS]; /* joined fillings of bands 1 and 2 */
    words partial[SPLITS];                                /* by the inner split in band 0 */
};

/* For `count` outer triples, which is 1 or even, and every inner triple, adds the product of the
 * fillings of bands 1 and 2 to a partial sum.
 *
 * Two outer triples share each word, so that one multiplication serves both. Loads would then set
 * the pace, so band 1's factors stay in registers while the inner triples that share them pass. */
INLINE void add_products(struct workspace *work, const struct count_problem *problem,
                         const struct split_pair *outer, int count, int shift)
{
    const struct problem_band *band = problem->band;
    const int depth = (count + 1) / 2;
    const uint32_t mask = count > 1 ? UINT32_MAX : 0; /* a lone triple leaves the high halves 0 */
    for (int k = 0; k < depth; k++) {
        struct split_pair low = outer[2 * k], high = outer[2 * k + (count > 1)];
        join_fillings(work->middle + k, depth, &band[1], low.first, high.first, mask, shift);
        join_fillings(work->bottom + k, depth, &band[2], low.second, high.second, mask, shift);
    }

    const struct split_pair *inner = problem->inner.entry;
    const int *start = problem->inner.start;
    for (int tile = 0; tile < problem->inner.tiles; tile++)
        for (int s = 0; s < band[1].column_splits[INNER]; s++) {
            words middle[DEPTH];
            UNROLL (k, depth)
                middle[k] = work->middle[depth * s + k];
            for (const struct split_pair *end = &problem->inner.entry[*++start]; inner < end;
                 inner++) {
                const words *bottom = &work->bottom[depth * inner->second];
                words sum = work->partial[inner->first];
                UNROLL (k, depth)
                    sum += multiply_halves(middle[k], bottom[k]);
                work->partial[inner->first] = sum;
            }
        }
}

/* The sums of the WORDS triples whose fillings start at bit `shift`. Band 0's factor is the same
 * for all pairs of triples that agree in band 0, so it multiplies only their partial sum. */
static void sum_products(const struct count_problem *problem, int shift, uint64_t *sums)
{
    const struct problem_band *top = &problem->band[0];
    struct workspace work;
    plane low = {0}, high = {0}; /* the sums for the two words in each 64 bits */
    for (int s = 0; s < top->column_splits[OUTER]; s++) {
        memset(work.partial, 0, top->column_splits[INNER] * sizeof(words));
        const struct split_pair *outer = &problem->outer.entry[problem->outer.start[s]];
        const struct split_pair *end = &problem->outer.entry[problem->outer.start[s + 1]];
        for (; end - outer >= 2 * DEPTH; outer += 2 * DEPTH)
            add_products(&work, problem, outer, 2 * DEPTH, shift);
        for (; end - outer >= 6; outer += 6)
            add_products(&work, problem, outer, 6, shift);
        for (; end - outer >= 2; outer += 2)
            add_products(&work, problem, outer, 2, shift);
        if (outer < end)
            add_products(&work, problem, outer, 1, shift);

        const words *fillings = fillings_for(top, s);
        for (int i = 0; i < top->column_splits[INNER]; i++) {
            plane a = (plane)work.partial[i], b = (plane)(fillings[i] >> shift & 0xffff);
            low += (a & UINT32_MAX) * (b & UINT32_MAX);
            high += (a >> 32) * (b >> 32);
        }
    }
    for (int i = 0; i < WORDS; i++)
        sums[i] = (i % 2 == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) ? low : high)[i / 2];
}

static void sum(const struct count_problem *problem, const struct chute_triple *across, int count,
                uint64_t *sums)
{
    for (int b = 0; b < 3; b++)
        tabulate_fillings(&problem->band[b], b, across, count);
    sum_products(problem, 0, sums);
    if (count > WORDS)
        sum_products(problem, 16, sums + WORDS);
}

const struct sum_kernel KERNEL_NAME(sum_kernel) = {2 * WORDS, sum};
