/* row.h: a row of a board in a 16-byte vector. */
#ifndef SYMMETRY_ROW_H
#define SYMMETRY_ROW_H

#include <stdint.h>
#include <string.h>

#ifdef __SSSE3__
#include <immintrin.h>
#endif

typedef uint8_t bytes16 __attribute__((vector_size(16)));

static inline bytes16 load16(const void *from)
{
    bytes16 value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void store16(void *to, bytes16 value)
{
    memcpy(to, &value, sizeof value);
}

static inline bytes16 shuffle16(bytes16 from, bytes16 index)
{
#ifdef __SSSE3__
    return (bytes16)_mm_shuffle_epi8((__m128i)from, (__m128i)index);
#else
    uint8_t result[16];
    for (int i = 0; i < 16; i++)
        result[i] = from[index[i] % 16];
    return load16(result);
#endif
}

static inline unsigned top_bits16(bytes16 value)
{
#ifdef __SSSE3__
    return (unsigned)_mm_movemask_epi8((__m128i)value);
#else
    unsigned bits = 0;
    for (int i = 0; i < 16; i++)
        bits |= (unsigned)(value[i] >> 7) << i;
    return bits;
#endif
}

#endif
