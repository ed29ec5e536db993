/* The gravity of point masses, and the torque of a gravity gradient. Units are SI. A mass exerts
 * nothing at its very centre, where its pull has no direction. */
#ifndef PHYSICS_FIELDS_GRAVITY_H
#define PHYSICS_FIELDS_GRAVITY_H

#include "physics/math/matrix.h"

/* Returns the pull of a mass of `gm` at `offset` from it. */
vec3 gravity_pull(double gm, vec3 offset);

/* Returns the pull at `position` of a mass at `place`, less its pull at the origin. The two nearly
 * cancel when the mass is far away, and Battin's f(q) gives the difference in full precision. */
vec3 gravity_tide(double gm, vec3 place, vec3 position);

/* Returns the gradient [1/s²] of gravity_pull. */
mat3 gravity_gradient(double gm, vec3 offset);

/* Returns the torque [N·m] about its centre of mass on a body of `inertia` [kg·m²] in a symmetric
 * `gradient` [1/s²]. All three are in the same axes. */
vec3 gravity_gradient_torque(mat3 gradient, mat3 inertia);

#endif
