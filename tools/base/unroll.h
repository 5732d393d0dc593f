/* unroll.h: loops and calls that leave no trace in the machine code.
 *
 * A small array of vectors lives in registers only if every index is a constant. */
#ifndef UNROLL_H
#define UNROLL_H

#define INLINE static inline __attribute__((always_inline))

/* A sanitizer keeps arrays in memory anyway, and takes minutes to compile the unrolled kernels. */
#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define UNROLL(i, count) for (int i = 0; i < (count); i++)
#endif
#endif

#ifndef UNROLL
#define UNROLL(i, count) _Pragma("GCC unroll 16") for (int i = 0; i < (count); i++)
#endif

#endif
