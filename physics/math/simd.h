/* Which build of the vector kernels runs. Every build gives the same bits. */
#ifndef PHYSICS_MATH_SIMD_H
#define PHYSICS_MATH_SIMD_H

#include <stddef.h>

typedef enum simd_level { SIMD_SCALAR, SIMD_SSE2, SIMD_AVX2, SIMD_LEVEL_COUNT } simd_level;

/* Returns the widest level that this processor runs. It runs every narrower one too. */
simd_level simd_best_level(void);

/* Returns how many doubles its vectors hold. */
static inline size_t simd_lane_count(simd_level level) {
    return (size_t)1 << level;
}

/* Returns "scalar", "sse2" or "avx2". */
const char *simd_level_name(simd_level level);

#endif
