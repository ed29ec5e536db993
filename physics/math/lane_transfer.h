/* Moves structs of doubles into and out of their namesakes in lanes, every lane at once, and copies
 * structs of lanes. Sizes must be known when compiling, so that each is straight-line code. */
#ifndef PHYSICS_MATH_LANE_TRANSFER_H
#define PHYSICS_MATH_LANE_TRANSFER_H

#include "physics/math/lanes.h"

/* Assigns a struct of lanes, vector by vector. For a plain assignment of a large one, GCC builds
 * the value on the stack and moves it with a string instruction, which costs more than its sums. */
#define LANES_SET(to, value)                                                                       \
    do {                                                                                           \
        const __typeof__(to) assigned = (value);                                                   \
        lanes_copy(&(to), &assigned, sizeof assigned);                                             \
    } while (0)

/* Fills `wide` from the struct that each of LANE_COUNT pointers has at `offset`, or the reverse. */
#define LANES_READ(wide, sources, offset)                                                          \
    lanes_read((lanes *)&(wide), sources, offset, sizeof(wide))
#define LANES_WRITE(targets, wide) lanes_write(targets, (const lanes *)&(wide), sizeof(wide))

LANES_INLINE void lanes_copy(void *to, const void *from, size_t size) {
#pragma GCC unroll 32
    for (size_t i = 0; i < size / sizeof(lanes); i++) {
        ((lanes *)to)[i] = ((const lanes *)from)[i];
    }
}

/* Numbers go two at a time, which takes half the loads, stores and shuffles. */
LANES_INLINE void lanes_read_two(lanes *to, const void *const *sources, size_t offset) {
#if LANE_COUNT == 4 && defined(__AVX__)
    const double *from[] = {(const double *)((const char *)sources[0] + offset),
                            (const double *)((const char *)sources[1] + offset),
                            (const double *)((const char *)sources[2] + offset),
                            (const double *)((const char *)sources[3] + offset)};
    lanes even = _mm256_loadu2_m128d(from[2], from[0]), odd = _mm256_loadu2_m128d(from[3], from[1]);
    to[0] = _mm256_unpacklo_pd(even, odd);
    to[1] = _mm256_unpackhi_pd(even, odd);
#else
    lanes first = lanes_of(0), second = first;
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const double *from = (const double *)((const char *)sources[lane] + offset);
        LANE(first, lane) = from[0];
        LANE(second, lane) = from[1];
    }
    to[0] = first;
    to[1] = second;
#endif
}

LANES_INLINE void lanes_write_two(void *const *targets, size_t index, lanes first, lanes second) {
#if LANE_COUNT == 4 && defined(__AVX__)
    _mm256_storeu2_m128d((double *)targets[2] + index, (double *)targets[0] + index,
                         _mm256_unpacklo_pd(first, second));
    _mm256_storeu2_m128d((double *)targets[3] + index, (double *)targets[1] + index,
                         _mm256_unpackhi_pd(first, second));
#else
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        ((double *)targets[lane])[index] = LANE(first, lane);
        ((double *)targets[lane])[index + 1] = LANE(second, lane);
    }
#endif
}

/* Here and below there are two numbers or more. Of an odd count, the last pair overlaps. */
LANES_INLINE void lanes_read(lanes *to, const void *const *sources, size_t offset, size_t size) {
    size_t count = size / sizeof(lanes);
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i += 2) {
        size_t at = i + 1 < count ? i : i - 1;
        lanes_read_two(to + at, sources, offset + at * sizeof(double));
    }
}

LANES_INLINE void lanes_write(void *const *targets, const lanes *from, size_t size) {
    size_t count = size / sizeof(lanes);
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i += 2) {
        size_t at = i + 1 < count ? i : i - 1;
        lanes_write_two(targets, at, from[at], from[at + 1]);
    }
}

#endif
