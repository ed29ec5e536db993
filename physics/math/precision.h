/* Between the lanes of lanes.h and those of singles.h, for a kernel that uses both. One vector of
 * singles is as wide as two of doubles, except in a scalar build. */
#ifndef PHYSICS_MATH_PRECISION_H
#define PHYSICS_MATH_PRECISION_H

#include "physics/math/singles.h"

enum { VECTORS_A_SINGLE = SINGLE_COUNT / LANE_COUNT };

_Static_assert(SINGLE_COUNT == (LANE_COUNT == 1 ? 1 : 2 * LANE_COUNT), "the widths must match");

/* Rounds two vectors into one. A scalar build takes `low` alone. */
LANES_INLINE singles singles_from_lanes(lanes low, lanes high) {
#if SINGLE_COUNT == 8 && defined(__AVX__)
    return _mm256_set_m128(_mm256_cvtpd_ps(high), _mm256_cvtpd_ps(low));
#elif SINGLE_COUNT == 4 && defined(__SSE2__)
    return _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
#else
    singles x;
    for (int lane = 0; lane < SINGLE_COUNT; lane++) {
        SINGLE(x, lane) =
            (float)(lane < LANE_COUNT ? LANE(low, lane) : LANE(high, lane - LANE_COUNT));
    }
    return x;
#endif
}

/* Returns the low (0) or high (1) half of `x`. */
LANES_INLINE lanes lanes_from_singles(singles x, int half) {
#if SINGLE_COUNT == 8 && defined(__AVX__)
    return _mm256_cvtps_pd(half ? _mm256_extractf128_ps(x, 1) : _mm256_castps256_ps128(x));
#elif SINGLE_COUNT == 4 && defined(__SSE2__)
    return half ? _mm_cvtps_pd(_mm_movehl_ps(x, x)) : _mm_cvtps_pd(x);
#else
    lanes wide = lanes_of(0);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        LANE(wide, lane) = SINGLE(x, half * LANE_COUNT + lane);
    }
    return wide;
#endif
}

#if SINGLE_COUNT == 1
typedef int32_t single_wholes;
#define SINGLES_CONVERT(value, type) ((type)(value))
#else
typedef int32_t single_wholes __attribute__((vector_size(sizeof(singles))));
#define SINGLES_CONVERT(value, type) __builtin_convertvector(value, type)
#endif

/* Returns the bits of `x`, read as a whole number and rounded. */
LANES_INLINE singles singles_bits(singles x) {
    single_wholes bits;
    memcpy(&bits, &x, sizeof bits);
    return SINGLES_CONVERT(bits, singles);
}

/* The reverse, for a `number` that fits 32 bits with a sign. */
LANES_INLINE singles singles_with_bits(singles number) {
    single_wholes bits = SINGLES_CONVERT(number, single_wholes);
    singles x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

#endif
