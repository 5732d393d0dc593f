/* bytes.h: a vector of bytes, as wide as the CPU can shuffle. Only for *.kernel.c files. */
#ifndef BYTES_H
#define BYTES_H

#include "common/kernel.h"

#include <stdint.h>
#include <string.h>

#if defined __x86_64__
#include <immintrin.h>
#elif defined __aarch64__
#include <arm_neon.h>
#endif

#if KERNEL_HAS_AVX512
enum { WIDTH = 64 };
#else
enum { WIDTH = 16 };
#endif

#if defined __aarch64__ || KERNEL_HAS_AVX2
enum { HAS_QUICK_SHUFFLE = 1 };
#else
enum { HAS_QUICK_SHUFFLE = 0 };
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
#if KERNEL_HAS_AVX512
    return (bytes)_mm512_permutexvar_epi8((__m512i)index, (__m512i)from);
#elif KERNEL_HAS_AVX2
    return (bytes)_mm_shuffle_epi8((__m128i)from, (__m128i)index);
#elif defined __aarch64__
    return (bytes)vqtbl1q_u8((uint8x16_t)from, (uint8x16_t)index);
#else
    uint8_t table[WIDTH], which[WIDTH], result[WIDTH];
    store(table, from);
    store(which, index % WIDTH);
#pragma GCC unroll 16
    for (int i = 0; i < WIDTH; i++)
        result[i] = table[which[i]];
    return load(result);
#endif
}

/* The index of the first byte that is not zero, or WIDTH. */
static inline size_t first_nonzero(bytes value)
{
#if KERNEL_HAS_AVX512
    uint64_t bits = _mm512_test_epi8_mask((__m512i)value, (__m512i)value);
    return bits ? (size_t)__builtin_ctzll(bits) : WIDTH;
#elif defined __x86_64__
    return (size_t)__builtin_ctz(~(unsigned)_mm_movemask_epi8((__m128i)(value == 0)));
#elif defined __aarch64__ && !defined __AARCH64EB__
    /* Shifting each pair of bytes right by 4 and keeping its low byte leaves 4 bits for each. */
    uint64_t bits = vget_lane_u64((uint64x1_t)vshrn_n_u16((uint16x8_t)(value != 0), 4), 0);
    return bits ? (size_t)__builtin_ctzll(bits) / 4 : WIDTH;
#else
    size_t i = 0;
    while (i < WIDTH && !value[i])
        i++;
    return i;
#endif
}

#endif
