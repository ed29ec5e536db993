/* The vector type that kernels are written over. A source file defines LANE_COUNT as 1, 2 or 4 and
 * includes a kernel, which uses C's operators and the functions below on `lanes`. Each is exact or
 * correctly rounded and keeps to its own lane, so a result has the same bits at every width. */
#ifndef PHYSICS_MATH_LANES_H
#define PHYSICS_MATH_LANES_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#ifndef LANE_COUNT
#define LANE_COUNT 1
#endif

#if LANE_COUNT == 1
typedef double lanes;
typedef uint64_t lane_bits;
#define LANE(vector, index) (*((void)(index), &(vector)))
#else
typedef double lanes __attribute__((vector_size(LANE_COUNT * sizeof(double))));
typedef uint64_t lane_bits __attribute__((vector_size(LANE_COUNT * sizeof(double))));
#define LANE(vector, index) ((vector)[index])
#endif

/* Gathers one member from LANE_COUNT pointers to structs. */
#if LANE_COUNT == 1
#define LANES_GATHER(items, member) ((items)[0]->member)
#elif LANE_COUNT == 2
#define LANES_GATHER(items, member) ((lanes){(items)[0]->member, (items)[1]->member})
#else
#define LANES_GATHER(items, member)                                                                \
    ((lanes){(items)[0]->member, (items)[1]->member, (items)[2]->member, (items)[3]->member})
#endif

/* Kernels are built from small functions, whose vectors must stay in registers. */
#define LANES_INLINE static inline __attribute__((always_inline))

LANES_INLINE lanes lanes_of(double value) {
    return value - (lanes){0};
}

/* Reads LANE_COUNT numbers, which need no alignment. */
LANES_INLINE lanes lanes_load(const double *values) {
    lanes x;
    memcpy(&x, values, sizeof x);
    return x;
}

LANES_INLINE void lanes_store(double *values, lanes x) {
    memcpy(values, &x, sizeof x);
}

LANES_INLINE lane_bits lanes_to_bits(lanes x) {
    lane_bits bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

LANES_INLINE lanes lanes_from_bits(lane_bits bits) {
    lanes x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* Returns a < b ? then : otherwise. */
LANES_INLINE lanes lanes_if_less(lanes a, lanes b, lanes then, lanes otherwise) {
#if LANE_COUNT == 1
    return a < b ? then : otherwise;
#elif LANE_COUNT == 4 && defined(__AVX__)
    return _mm256_blendv_pd(otherwise, then, (lanes)(a < b));
#else
    lane_bits less = (lane_bits)(a < b);
    return lanes_from_bits((less & lanes_to_bits(then)) | (~less & lanes_to_bits(otherwise)));
#endif
}

LANES_INLINE lanes lanes_min(lanes a, lanes b) {
#if LANE_COUNT == 4 && defined(__AVX__)
    return _mm256_min_pd(a, b);
#elif LANE_COUNT == 2 && defined(__SSE2__)
    return _mm_min_pd(a, b);
#else
    return lanes_if_less(a, b, a, b);
#endif
}

LANES_INLINE lanes lanes_copysign(lanes size, lanes sign) {
#if LANE_COUNT == 1
    return copysign(size, sign);
#else
    const uint64_t sign_bit = UINT64_C(1) << 63;
    return lanes_from_bits((lanes_to_bits(size) & ~sign_bit) | (lanes_to_bits(sign) & sign_bit));
#endif
}

LANES_INLINE lanes lanes_abs(lanes x) {
    return lanes_copysign(x, lanes_of(1));
}

LANES_INLINE lanes lanes_sqrt(lanes x) {
#if LANE_COUNT == 4 && defined(__AVX__)
    return _mm256_sqrt_pd(x);
#elif LANE_COUNT == 2 && defined(__SSE2__)
    return _mm_sqrt_pd(x);
#else
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        LANE(x, lane) = sqrt(LANE(x, lane));
    }
    return x;
#endif
}

/* Returns the nearest whole number, for |x| < 2^51: the sum has no bits left for a fraction. */
LANES_INLINE lanes lanes_round(lanes x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

/* Returns the leading 26 bits of `x`. The product of two such numbers is exact. */
LANES_INLINE lanes lanes_leading_half(lanes x) {
    return lanes_from_bits(lanes_to_bits(x) & (UINT64_MAX << 27));
}

/* Converts a whole number below 2^52, by placing it in the significand of 2^52. */
LANES_INLINE lanes lanes_from_whole(lane_bits whole) {
    return lanes_from_bits(whole | lanes_to_bits(lanes_of(0x1p52))) - 0x1p52;
}

/* Rounds `x`, from 0 to 2^52, to a whole number. */
LANES_INLINE lane_bits lanes_to_whole(lanes x) {
    return lanes_to_bits(x + 0x1p52) ^ lanes_to_bits(lanes_of(0x1p52));
}

#endif
