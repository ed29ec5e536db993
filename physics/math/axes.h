/* Rotations given in other ways than as quaternions. */
#ifndef PHYSICS_MATH_AXES_H
#define PHYSICS_MATH_AXES_H

#include "physics/math/matrix.h"

/* [rad] Up to this turn, which few steps exceed, five terms of a series reach round-off. */
#define SMALL_TURN 0.125

quat quat_from_large_rotation_vector(vec3 v);

/* Returns the turn by the length of `v` [rad] about its direction. */
static inline quat quat_from_rotation_vector(vec3 v) {
    double z = vec3_dot(v, v) / 4; /* The square of half the angle. */
    if (!(z <= SMALL_TURN * SMALL_TURN / 4)) {
        return quat_from_large_rotation_vector(v);
    }
    double sine = 1 - z * ((1.0 / 6 - z * (1.0 / 120)) + z * z * (1.0 / 5040 - z * (1.0 / 362880)));
    double cosine = 1 - z * ((0.5 - z * (1.0 / 24)) + z * z * (1.0 / 720 - z * (1.0 / 40320)));
    vec3 axis = vec3_scale(sine / 2, v);
    return (quat){axis.x, axis.y, axis.z, cosine};
}

/* Returns the rotation vector [rad] of the shorter way round. */
vec3 quat_to_rotation_vector(quat q);

/* Returns the rotation that takes x, y and z to these right-handed unit axes (Shepperd's method).
 */
quat quat_from_axes(vec3 x, vec3 y, vec3 z);

/* Returns the unit vector across the unit vector `axis` that is nearest to `wanted`. Where that
 * lies along the axis, returns one that depends on the axis alone. */
vec3 vec3_across(vec3 axis, vec3 wanted);

#endif
