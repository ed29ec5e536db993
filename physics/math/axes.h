/* Rotations given in other ways than as quaternions. */
#ifndef PHYSICS_MATH_AXES_H
#define PHYSICS_MATH_AXES_H

#include "physics/math/matrix.h"

/* Returns the turn by the length of `v` [rad] about its direction. */
quat quat_from_rotation_vector(vec3 v);

/* Returns the rotation vector [rad] of the shorter way round. */
vec3 quat_to_rotation_vector(quat q);

/* Returns the rotation that takes x, y and z to these right-handed unit axes (Shepperd's method).
 */
quat quat_from_axes(vec3 x, vec3 y, vec3 z);

/* Returns the unit vector across the unit vector `axis` that is nearest to `wanted`. Where that
 * lies along the axis, returns one that depends on the axis alone. */
vec3 vec3_across(vec3 axis, vec3 wanted);

#endif
