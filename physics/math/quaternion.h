/* Rotations as active unit quaternions, from a thing's own axes to its container's. */
#ifndef PHYSICS_MATH_QUATERNION_H
#define PHYSICS_MATH_QUATERNION_H

#include "physics/math/vector.h"

typedef struct quat {
    double x, y, z, w;
} quat;

#define QUAT_IDENTITY ((quat){0, 0, 0, 1})

/* A quaternion this close to unit length is left alone, so that normalising twice changes no bit.
 */
#define QUAT_UNIT_TOLERANCE 1e-12

/* Returns the rotation that applies `b` first, then `a`. */
static inline quat quat_multiply(quat a, quat b) {
    return (quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                  a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline quat quat_inverse(quat q) {
    return (quat){-q.x, -q.y, -q.z, q.w};
}

static inline vec3 quat_rotate(quat q, vec3 v) {
    vec3 axis = {q.x, q.y, q.z};
    vec3 twice_cross = vec3_scale(2, vec3_cross(axis, v));
    return vec3_add(vec3_add_scaled(v, q.w, twice_cross), vec3_cross(axis, twice_cross));
}

static inline vec3 quat_unrotate(quat q, vec3 v) {
    return quat_rotate(quat_inverse(q), v);
}

static inline double quat_length(quat q) {
    return sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
}

/* Returns `q`, which must not be zero, at unit length. */
static inline quat quat_normalise(quat q) {
    double length = quat_length(q);
    if (fabs(length - 1) <= QUAT_UNIT_TOLERANCE) {
        return q;
    }
    return (quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

/* Returns `q` at unit length and with -0.0 as 0.0, which is how it would come back from storage. */
static inline quat quat_tidy(quat q) {
    return quat_normalise((quat){q.x + 0.0, q.y + 0.0, q.z + 0.0, q.w + 0.0});
}

static inline bool quat_equal(quat a, quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

/* Returns the right-handed turn by `angle` [rad] about the unit vector `axis`. */
static inline quat quat_about(vec3 axis, double angle) {
    vec3 part = vec3_scale(sin(angle / 2), axis);
    return (quat){part.x, part.y, part.z, cos(angle / 2)};
}

/* Returns the shortest turn that takes the unit vector `from` to the unit vector `to`. Opposite
 * vectors are joined by half a turn about an axis that depends on `from` alone. */
quat quat_between(vec3 from, vec3 to);

#endif
