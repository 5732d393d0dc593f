/* permute.kernel.c: the keyed permutation from positions to the numbers of grids.
 *
 * It is a Feistel network: each round adds to one part of the number a hash of the other, modulo
 * that part's range. A round can be undone, so two positions never get the same number.
 *
 * sdk-gen(1) promises that a seed's sequence never changes, so no result here may change. */
#include "tools/grids/numbers.h"

enum { ROUNDS = 4 };

/* Only the high bits of the result are well mixed. */
static inline uint64_t hash(uint64_t value, uint64_t key)
{
    value = (value ^ key) * UINT64_C(0xbf58476d1ce4e5b9);
    return (value ^ value >> 32) * UINT64_C(0x94d049bb133111eb);
}

/* Reads the top 48 bits as a fraction, and takes that share of a range below 2^40. The bits are
 * multiplied in two halves, so that no product passes 64 bits. */
static inline uint64_t scale(uint64_t bits, uint64_t range)
{
    uint64_t high = bits >> 40, low = bits >> 16 & 0xffffff;
    return (high * range + (low * range >> 24)) >> 24;
}

static inline uint64_t wrap(uint64_t sum, uint64_t range)
{
    return sum >= range ? sum - range : sum;
}

void KERNEL_NAME(permute_positions)(struct grid_sequence sequence, uint64_t start,
                                    struct grid_numbers *numbers)
{
    /* The keys depend on the first digit too. Otherwise the sequences of the nine first digits
     * would be relabellings of one another. */
    uint64_t key[ROUNDS + 1];
    for (int k = 0; k <= ROUNDS; k++) {
        uint64_t salt = hash(k, sequence.first << 8 | 0x80);
        key[k] = hash(hash(sequence.seed, salt), salt);
    }

    /* A position starts as a pattern and a variant: its quotient and remainder by VARIANTS. The sum
     * of skip and start may pass 2^64, so each is divided on its own. */
    uint64_t rest = sequence.skip % VARIANTS + start % VARIANTS;
    uint64_t quotient = sequence.skip / VARIANTS + start / VARIANTS + rest / VARIANTS;
    uint64_t remainder = rest % VARIANTS;
    for (uint64_t i = 0; i < NUMBERS; i++) {
        uint64_t pattern = quotient + (remainder + i >= VARIANTS),
                 variant = wrap(remainder + i, VARIANTS);
        pattern = wrap(pattern + scale(hash(variant, key[0]), PATTERNS), PATTERNS);
        variant = wrap(variant + scale(hash(pattern, key[1]), VARIANTS), VARIANTS);
        pattern = wrap(pattern + scale(hash(variant, key[2]), PATTERNS), PATTERNS);
        variant = wrap(variant + scale(hash(pattern, key[3]), VARIANTS), VARIANTS);
        numbers->pattern[i] = pattern;
        numbers->variant[i] = (uint32_t)variant;
        numbers->corner[i] = (uint32_t)scale(hash(pattern << 24 ^ variant, key[ROUNDS]), 9);
    }
    if (sequence.first)
        for (int i = 0; i < NUMBERS; i++)
            numbers->corner[i] = sequence.first - 1;
}
