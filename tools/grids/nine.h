/* nine.h: nine bytes in a vector, and the one thing that is done with them. */
#ifndef GRIDS_NINE_H
#define GRIDS_NINE_H

#include <stdint.h>
#include <string.h>

#if defined __SSSE3__
#include <tmmintrin.h>
typedef __m128i nine;
#elif defined __aarch64__
#include <arm_neon.h>
typedef uint8x16_t nine;
#else
typedef struct {
    uint8_t byte[9];
} nine;
#endif

/* Both may touch 16 bytes, of which the last seven mean nothing. */
static inline nine load_nine(const uint8_t *from)
{
    nine bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static inline void store_nine(uint8_t *to, nine bytes)
{
    memcpy(to, &bytes, sizeof bytes);
}

/* Byte i of the result is table[index[i]]. */
static inline nine look_up(nine table, nine index)
{
#if defined __SSSE3__
    return _mm_shuffle_epi8(table, index);
#elif defined __aarch64__
    return vqtbl1q_u8(table, index);
#else
    nine result;
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++)
        result.byte[i] = table.byte[index.byte[i]];
    return result;
#endif
}

#endif
