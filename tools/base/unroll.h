/* unroll.h: loops and calls that leave no trace in the machine code.
 *
 * A small array of vectors lives in registers only if every index is a constant. */
#ifndef UNROLL_H
#define UNROLL_H

#define INLINE static inline __attribute__((always_inline))
#define UNROLL(i, count) _Pragma("GCC unroll 16") for (int i = 0; i < (count); i++)

#endif
