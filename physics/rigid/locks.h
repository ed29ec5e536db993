/* Motion that is forbidden along or about some of the inertial axes. A lock acts as a frictionless
 * guide would: it takes whatever force or torque it must, and passes on the rest. */
#ifndef PHYSICS_RIGID_LOCKS_H
#define PHYSICS_RIGID_LOCKS_H

#include "physics/mass/properties.h"

/* Bit 0 locks x, bit 1 y, and bit 2 z. */
typedef unsigned axis_locks;

/* Returns `v` with its locked components zero. */
vec3 locks_clear(axis_locks locks, vec3 v);

/* Returns the inverse of `tensor` on the free axes, with zeros in the locked rows and columns. */
mat3 locks_inverse(axis_locks locks, mat3 tensor);

/* Returns the angular velocity, zero about the locked axes, whose angular momentum agrees with
 * `momentum` about the free ones. Given a torque, it likewise returns the angular acceleration.
 * Vectors are in inertial axes. */
vec3 locks_solve(axis_locks locks, const principal_inertia *inertia, quat rotation, vec3 momentum);

#endif
