/* bytes.h: a vector of bytes, as wide as the CPU can shuffle. Only for *.kernel.c files. */
#ifndef BYTES_H
#define BYTES_H

#include <stdint.h>
#include <string.h>

#if defined __x86_64__
#include <immintrin.h>
#elif defined __aarch64__
#include <arm_neon.h>
#endif

#ifdef __AVX512VBMI__
enum { WIDTH = 64 };
#else
enum { WIDTH = 16 };
#endif

typedef uint8_t bytes __attribute__((vector_size(WIDTH)));

static inline bytes load(const void *from)
{
    bytes value;
    memcpy(&value, from, WIDTH);
    return value;
}

static inline void store(void *to, bytes value)
{
    memcpy(to, &value, WIDTH);
}

/* Byte i of the result is from[index[i]]. */
static inline bytes shuffle(bytes from, bytes index)
{
#if defined __AVX512VBMI__
    return (bytes)_mm512_permutexvar_epi8((__m512i)index, (__m512i)from);
#elif defined __x86_64__ && defined __SSSE3__
    return (bytes)_mm_shuffle_epi8((__m128i)from, (__m128i)index);
#elif defined __aarch64__
    return (bytes)vqtbl1q_u8((uint8x16_t)from, (uint8x16_t)index);
#else
    bytes result = {0};
    for (int i = 0; i < WIDTH; i++)
        result[i] = from[index[i] % WIDTH];
    return result;
#endif
}

/* Bit i of the result tells whether byte i is not zero. */
static inline uint64_t nonzero_bits(bytes value)
{
#if defined __AVX512VBMI__
    return _mm512_test_epi8_mask((__m512i)value, (__m512i)value);
#elif defined __x86_64__
    return (uint64_t)_mm_movemask_epi8((__m128i)(value != 0));
#elif defined __aarch64__
    bytes weight = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = (uint8x16_t)((bytes)(value != 0) & weight);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
#else
    uint64_t bits = 0;
    for (int i = 0; i < WIDTH; i++)
        bits |= (uint64_t)(value[i] != 0) << i;
    return bits;
#endif
}

#endif
