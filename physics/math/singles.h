/* Lanes of single precision, twice as many to a vector as in lanes.h. A source file defines
 * SINGLE_COUNT as 1, 4 or 8. Each function is exact or correctly rounded and keeps to its own lane,
 * so a result has the same bits at every width. */
#ifndef PHYSICS_MATH_SINGLES_H
#define PHYSICS_MATH_SINGLES_H

#include "physics/math/lanes.h"
#include "physics/math/vector.h"

#ifndef SINGLE_COUNT
#define SINGLE_COUNT 1
#endif

#if SINGLE_COUNT == 1
typedef float singles;
#else
typedef float singles __attribute__((vector_size(SINGLE_COUNT * sizeof(float))));
#endif

/* One lane of a variable. */
#define SINGLE(vector, index) (((float *)&(vector))[index])

/* Names the instruction for this width, where there is one. */
#if SINGLE_COUNT == 8 && defined(__AVX__)
#define SINGLES_NATIVE(operation) _mm256_##operation##_ps
#elif SINGLE_COUNT == 4 && defined(__SSE2__)
#define SINGLES_NATIVE(operation) _mm_##operation##_ps
#endif

LANES_INLINE singles singles_of(float value) {
    return value - (singles){0};
}

/* Returns a < b ? then : otherwise. */
LANES_INLINE singles singles_if_less(singles a, singles b, singles then, singles otherwise) {
#if SINGLE_COUNT == 1
    return a < b ? then : otherwise;
#else
    typedef int32_t bits __attribute__((vector_size(sizeof(singles))));
    bits less = a < b;
    return (singles)((less & (bits)then) | (~less & (bits)otherwise));
#endif
}

/* In these two, a NaN on either side gives `b`. */
LANES_INLINE singles singles_min(singles a, singles b) {
#ifdef SINGLES_NATIVE
    return SINGLES_NATIVE(min)(a, b);
#else
    return singles_if_less(a, b, a, b);
#endif
}

LANES_INLINE singles singles_max(singles a, singles b) {
#ifdef SINGLES_NATIVE
    return SINGLES_NATIVE(max)(a, b);
#else
    return singles_if_less(b, a, a, b);
#endif
}

LANES_INLINE singles singles_sqrt(singles x) {
#ifdef SINGLES_NATIVE
    return SINGLES_NATIVE(sqrt)(x);
#else
    for (int lane = 0; lane < SINGLE_COUNT; lane++) {
        SINGLE(x, lane) = sqrtf(SINGLE(x, lane));
    }
    return x;
#endif
}

typedef struct svec {
    singles x, y, z;
} svec;

typedef struct smat {
    svec x, y, z;
} smat;

LANES_INLINE void svec_put(svec *to, int lane, vec3 from) {
    SINGLE(to->x, lane) = (float)from.x;
    SINGLE(to->y, lane) = (float)from.y;
    SINGLE(to->z, lane) = (float)from.z;
}

LANES_INLINE vec3 svec_take(const svec *from, int lane) {
    return (vec3){SINGLE(from->x, lane), SINGLE(from->y, lane), SINGLE(from->z, lane)};
}

LANES_INLINE svec svec_add(svec a, svec b) {
    return (svec){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANES_INLINE svec svec_subtract(svec a, svec b) {
    return (svec){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE svec svec_scale(singles factor, svec v) {
    return (svec){factor * v.x, factor * v.y, factor * v.z};
}

LANES_INLINE singles svec_dot(svec a, svec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE svec svec_cross(svec a, svec b) {
    return (svec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Returns m v. */
LANES_INLINE svec smat_apply(const smat *m, svec v) {
    return (svec){svec_dot(m->x, v), svec_dot(m->y, v), svec_dot(m->z, v)};
}

/* Returns mᵀ v. */
LANES_INLINE svec smat_apply_transposed(const smat *m, svec v) {
    return svec_add(svec_add(svec_scale(v.x, m->x), svec_scale(v.y, m->y)), svec_scale(v.z, m->z));
}

/* Returns m v for a symmetric `m`, of which it reads only the upper triangle. */
LANES_INLINE svec smat_apply_symmetric(const smat *m, svec v) {
    return (svec){svec_dot(m->x, v), svec_dot((svec){m->x.y, m->y.y, m->y.z}, v),
                  svec_dot((svec){m->x.z, m->y.z, m->z.z}, v)};
}

/* Each lane has a row of floats, where a vector starts at `place` and takes four, the last spare.
 * So four rows are turned into lanes by a few shuffles. */
#ifdef SINGLES_NATIVE

LANES_INLINE singles singles_load_row(const float *const *rows, int row, int place) {
#if SINGLE_COUNT == 8
    return _mm256_loadu2_m128(rows[row + 4] + place, rows[row] + place);
#else
    return _mm_loadu_ps(rows[row] + place);
#endif
}

LANES_INLINE void singles_store_row(float *const *rows, int row, int place, singles value) {
#if SINGLE_COUNT == 8
    _mm256_storeu2_m128(rows[row + 4] + place, rows[row] + place, value);
#else
    _mm_storeu_ps(rows[row] + place, value);
#endif
}

LANES_INLINE svec svec_gather(const float *const *rows, int place) {
    singles a = singles_load_row(rows, 0, place), b = singles_load_row(rows, 1, place);
    singles c = singles_load_row(rows, 2, place), d = singles_load_row(rows, 3, place);
    singles ab = SINGLES_NATIVE(unpacklo)(a, b), cd = SINGLES_NATIVE(unpacklo)(c, d);
    singles z_ab = SINGLES_NATIVE(unpackhi)(a, b), z_cd = SINGLES_NATIVE(unpackhi)(c, d);
    return (svec){SINGLES_NATIVE(shuffle)(ab, cd, _MM_SHUFFLE(1, 0, 1, 0)),
                  SINGLES_NATIVE(shuffle)(ab, cd, _MM_SHUFFLE(3, 2, 3, 2)),
                  SINGLES_NATIVE(shuffle)(z_ab, z_cd, _MM_SHUFFLE(1, 0, 1, 0))};
}

LANES_INLINE void svec_scatter(float *const *rows, int place, svec v) {
    singles ab = SINGLES_NATIVE(unpacklo)(v.x, v.y), cd = SINGLES_NATIVE(unpackhi)(v.x, v.y);
    singles_store_row(rows, 0, place, SINGLES_NATIVE(shuffle)(ab, v.z, _MM_SHUFFLE(0, 0, 1, 0)));
    singles_store_row(rows, 1, place, SINGLES_NATIVE(shuffle)(ab, v.z, _MM_SHUFFLE(1, 1, 3, 2)));
    singles_store_row(rows, 2, place, SINGLES_NATIVE(shuffle)(cd, v.z, _MM_SHUFFLE(2, 2, 1, 0)));
    singles_store_row(rows, 3, place, SINGLES_NATIVE(shuffle)(cd, v.z, _MM_SHUFFLE(3, 3, 3, 2)));
}

#else

LANES_INLINE svec svec_gather(const float *const *rows, int place) {
    svec v;
    for (int lane = 0; lane < SINGLE_COUNT; lane++) {
        SINGLE(v.x, lane) = rows[lane][place];
        SINGLE(v.y, lane) = rows[lane][place + 1];
        SINGLE(v.z, lane) = rows[lane][place + 2];
    }
    return v;
}

LANES_INLINE void svec_scatter(float *const *rows, int place, svec v) {
    for (int lane = 0; lane < SINGLE_COUNT; lane++) {
        rows[lane][place] = SINGLE(v.x, lane);
        rows[lane][place + 1] = SINGLE(v.y, lane);
        rows[lane][place + 2] = SINGLE(v.z, lane);
    }
}

#endif

#endif
