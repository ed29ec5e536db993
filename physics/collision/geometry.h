/* Small pieces of vector algebra that the files of this folder share. */
#ifndef PHYSICS_COLLISION_GEOMETRY_H
#define PHYSICS_COLLISION_GEOMETRY_H

#include <float.h>

#include "physics/math/matrix.h"

/* The error of a short chain of arithmetic, as a share of the largest length in it. */
#define ROUND_OFF (8 * DBL_EPSILON)

/* For inner loops, where GCC would pass vectors through memory rather than inline. */
#define HOT_INLINE static inline __attribute__((always_inline))

/* Unlike fmin and fmax, these are one instruction. A NaN on either side gives `b`. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamped(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline double vec3_squared(vec3 v) {
    return vec3_dot(v, v);
}

static inline double vec3_sum(vec3 v) {
    return v.x + v.y + v.z;
}

static inline double vec3_least(vec3 v) {
    return lesser(lesser(v.x, v.y), v.z);
}

static inline double vec3_greatest(vec3 v) {
    return greater(greater(v.x, v.y), v.z);
}

static inline vec3 vec3_negate(vec3 v) {
    return (vec3){-v.x, -v.y, -v.z};
}

static inline vec3 vec3_abs(vec3 v) {
    return (vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

/* Returns a bound on its length, with no root. */
static inline double vec3_span(vec3 v) {
    return vec3_sum(vec3_abs(v));
}

static inline vec3 vec3_lesser(vec3 a, vec3 b) {
    return (vec3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

static inline vec3 vec3_greater(vec3 a, vec3 b) {
    return (vec3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

static inline double vec3_component(vec3 v, unsigned axis) {
    return (const double[]){v.x, v.y, v.z}[axis];
}

/* Returns the axis of the greatest component, the first if there is a tie. */
static inline unsigned vec3_greatest_axis(vec3 v) {
    unsigned axis = v.y > v.x;
    return v.z > greater(v.x, v.y) ? 2 : axis;
}

static inline mat3 mat3_abs(mat3 m) {
    return (mat3){vec3_abs(m.x), vec3_abs(m.y), vec3_abs(m.z)};
}

/* "Axes" are a matrix whose rows are a thing's x, y and z in its container. So mat3_apply takes a
 * vector into them, and this takes one out. */
HOT_INLINE vec3 axes_outward(const mat3 *axes, vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(v.x, axes->x), v.y, axes->y), v.z, axes->z);
}

/* Returns `inner`, which is given in `outer`, in the container of that. */
HOT_INLINE mat3 axes_compose(const mat3 *outer, const mat3 *inner) {
    return (mat3){axes_outward(outer, inner->x), axes_outward(outer, inner->y),
                  axes_outward(outer, inner->z)};
}

HOT_INLINE mat3 axes_of(quat q) {
    double x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
    return (mat3){{1 - y * q.y - z * q.z, x * q.y + z * q.w, x * q.z - y * q.w},
                  {x * q.y - z * q.w, 1 - x * q.x - z * q.z, y * q.z + x * q.w},
                  {x * q.z + y * q.w, y * q.z - x * q.w, 1 - x * q.x - y * q.y}};
}

/* A stretch of a straight motion, in shares of it. */
typedef struct stretch {
    double enter, leave;
} stretch;

/* Narrows `when` to where |offset + share × travel| ≤ width. Returns whether any of it is left. */
HOT_INLINE bool stretch_narrow(stretch *when, double offset, double travel, double width) {
    double ahead = -offset * copysign(1, travel), length = fabs(travel);
    if (ahead - width > length || ahead + width < 0) {
        return false;
    }
    if (ahead > width) {
        when->enter = greater(when->enter, (ahead - width) / length);
    }
    if (ahead + width < length) {
        when->leave = lesser(when->leave, (ahead + width) / length);
    }
    return when->enter <= when->leave;
}

HOT_INLINE bool stretch_narrow_to_box(stretch *when, vec3 offset, vec3 travel, vec3 half_size) {
    return stretch_narrow(when, offset.x, travel.x, half_size.x) &&
           stretch_narrow(when, offset.y, travel.y, half_size.y) &&
           stretch_narrow(when, offset.z, travel.z, half_size.z);
}

#endif
