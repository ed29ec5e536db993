/* Vectors, matrices and rotations whose every number is a vector of lanes. Each has the layout of
 * its scalar namesake, so LANE_PUT and LANE_TAKE can move a whole one in or out of a lane. */
#ifndef PHYSICS_MATH_LANE_ALGEBRA_H
#define PHYSICS_MATH_LANE_ALGEBRA_H

#include "physics/math/lanes.h"
#include "physics/math/matrix.h"

typedef struct lvec {
    lanes x, y, z;
} lvec;

typedef struct lmat {
    lvec x, y, z;
} lmat;

typedef struct lquat {
    lvec axis;
    lanes w;
} lquat;

/* Copies one lane to or from an array of `lanes`, which has `size` bytes. */
LANES_INLINE void lane_copy(void *to, size_t to_width, const void *from, size_t from_width,
                            size_t size) {
#pragma GCC unroll 32
    for (size_t i = 0; i < size / sizeof(lanes); i++) {
        memcpy((char *)to + i * to_width * sizeof(double),
               (const char *)from + i * from_width * sizeof(double), sizeof(double));
    }
}

#define LANE_START(wide, lane) ((char *)&(wide) + (size_t)(lane) * sizeof(double))
#define LANE_PUT(wide, lane, scalar)                                                               \
    lane_copy(LANE_START(wide, lane), LANE_COUNT, &(scalar), 1, sizeof(wide))
#define LANE_TAKE(scalar, wide, lane)                                                              \
    lane_copy(&(scalar), 1, LANE_START(wide, lane), LANE_COUNT, sizeof(wide))

LANES_INLINE lanes lanes_max(lanes a, lanes b) {
    return lanes_if_less(a, b, b, a);
}

/* Returns whether any lane is above 0. */
LANES_INLINE bool lanes_any(lanes flags) {
#if LANE_COUNT == 4 && defined(__AVX__)
    return _mm256_movemask_pd((lanes)(flags > 0)) != 0;
#else
    bool any = false;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        any = any || LANE(flags, lane) > 0;
    }
    return any;
#endif
}

/* Returns 1 / x, or 0 unless x is above 0. */
LANES_INLINE lanes lanes_inverse_or_zero(lanes x) {
    return lanes_if_less(lanes_of(0), x, 1 / x, lanes_of(0));
}

/* Every member is named, here and in lmat_uniform, or GCC would first clear the whole in memory. */
LANES_INLINE lvec lvec_zero(void) {
    return (lvec){lanes_of(0), lanes_of(0), lanes_of(0)};
}

LANES_INLINE lvec lvec_add(lvec a, lvec b) {
    return (lvec){a.x + b.x, a.y + b.y, a.z + b.z};
}

LANES_INLINE lvec lvec_subtract(lvec a, lvec b) {
    return (lvec){a.x - b.x, a.y - b.y, a.z - b.z};
}

LANES_INLINE lvec lvec_negate(lvec v) {
    return (lvec){-v.x, -v.y, -v.z};
}

LANES_INLINE lvec lvec_scale(lanes factor, lvec v) {
    return (lvec){factor * v.x, factor * v.y, factor * v.z};
}

/* Returns a + factor b. */
LANES_INLINE lvec lvec_add_scaled(lvec a, lanes factor, lvec b) {
    return lvec_add(a, lvec_scale(factor, b));
}

LANES_INLINE lanes lvec_dot(lvec a, lvec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

LANES_INLINE lvec lvec_cross(lvec a, lvec b) {
    return (lvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Returns `then` where `flag` is above 0. */
LANES_INLINE lvec lvec_if(lanes flag, lvec then, lvec otherwise) {
    lanes zero = lanes_of(0);
    return (lvec){lanes_if_less(zero, flag, then.x, otherwise.x),
                  lanes_if_less(zero, flag, then.y, otherwise.y),
                  lanes_if_less(zero, flag, then.z, otherwise.z)};
}

LANES_INLINE lmat lmat_uniform(lanes value) {
    lanes zero = lanes_of(0);
    return (lmat){{value, zero, zero}, {zero, value, zero}, {zero, zero, value}};
}

LANES_INLINE lmat lmat_add(lmat a, lmat b) {
    return (lmat){lvec_add(a.x, b.x), lvec_add(a.y, b.y), lvec_add(a.z, b.z)};
}

LANES_INLINE lmat lmat_subtract(lmat a, lmat b) {
    return (lmat){lvec_subtract(a.x, b.x), lvec_subtract(a.y, b.y), lvec_subtract(a.z, b.z)};
}

LANES_INLINE lmat lmat_transpose(lmat m) {
    return (lmat){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

/* Returns m v. */
LANES_INLINE lvec lmat_apply(lmat m, lvec v) {
    return (lvec){lvec_dot(m.x, v), lvec_dot(m.y, v), lvec_dot(m.z, v)};
}

/* Returns mᵀ v. */
LANES_INLINE lvec lmat_apply_transposed(lmat m, lvec v) {
    return lvec_add_scaled(lvec_add_scaled(lvec_scale(v.x, m.x), v.y, m.y), v.z, m.z);
}

LANES_INLINE lmat lmat_multiply(lmat a, lmat b) {
    return (lmat){lmat_apply_transposed(b, a.x), lmat_apply_transposed(b, a.y),
                  lmat_apply_transposed(b, a.z)};
}

/* Returns aᵀ b. */
LANES_INLINE lmat lmat_multiply_transposed(lmat a, lmat b) {
    return lmat_multiply(lmat_transpose(a), b);
}

/* Returns `m` with its upper triangle mirrored, so the compiler never computes the lower. */
LANES_INLINE lmat lmat_mirrored(lmat m) {
    return (lmat){m.x, {m.x.y, m.y.y, m.y.z}, {m.x.z, m.y.z, m.z.z}};
}

/* Returns m [v], where [v] u = v × u. */
LANES_INLINE lmat lmat_times_cross(lmat m, lvec v) {
    return (lmat){lvec_cross(m.x, v), lvec_cross(m.y, v), lvec_cross(m.z, v)};
}

/* Returns factor v vᵀ. */
LANES_INLINE lmat lmat_square(lanes factor, lvec v) {
    lvec scaled = lvec_scale(factor, v);
    return lmat_mirrored(
        (lmat){lvec_scale(scaled.x, v), lvec_scale(scaled.y, v), lvec_scale(scaled.z, v)});
}

/* By Cramer's rule. */
LANES_INLINE lmat lmat_inverse_symmetric(lmat m) {
    lmat adjugate = {lvec_cross(m.y, m.z), lvec_cross(m.z, m.x), lvec_cross(m.x, m.y)};
    lanes scale = 1 / lvec_dot(m.x, adjugate.x);
    return lmat_mirrored((lmat){lvec_scale(scale, adjugate.x), lvec_scale(scale, adjugate.y),
                                lvec_scale(scale, adjugate.z)});
}

/* Returns the rotation that applies `b` first, then `a`. */
LANES_INLINE lquat lquat_multiply(lquat a, lquat b) {
    lvec axis =
        lvec_add_scaled(lvec_add_scaled(lvec_cross(a.axis, b.axis), a.w, b.axis), b.w, a.axis);
    return (lquat){axis, a.w * b.w - lvec_dot(a.axis, b.axis)};
}

LANES_INLINE lquat lquat_inverse(lquat q) {
    return (lquat){lvec_negate(q.axis), q.w};
}

LANES_INLINE lquat lquat_normalise(lquat q) {
    lanes scale = 1 / lanes_sqrt(lvec_dot(q.axis, q.axis) + q.w * q.w);
    return (lquat){lvec_scale(scale, q.axis), scale * q.w};
}

LANES_INLINE lvec lquat_rotate(lquat q, lvec v) {
    lvec cross = lvec_cross(q.axis, v);
    lvec twice = lvec_add(cross, cross);
    return lvec_add(lvec_add_scaled(v, q.w, twice), lvec_cross(q.axis, twice));
}

/* Returns R m Rᵀ: the symmetric tensor `m` turned by `q`. */
LANES_INLINE lmat lmat_rotate(lquat q, lmat m) {
    lvec v = q.axis, twice = lvec_add(v, v), w = lvec_scale(q.w, twice);
    lanes xx = twice.x * v.x, yy = twice.y * v.y, zz = twice.z * v.z;
    lanes xy = twice.x * v.y, xz = twice.x * v.z, yz = twice.y * v.z;
    lmat turn = {{1 - (yy + zz), xy - w.z, xz + w.y},
                 {xy + w.z, 1 - (xx + zz), yz - w.x},
                 {xz - w.y, yz + w.x, 1 - (xx + yy)}};
    return lmat_mirrored(lmat_multiply(lmat_multiply(turn, m), lmat_transpose(turn)));
}

#endif
