/* How much mass a thing has and how it is spread: moving and summing mass properties, and the
 * principal form of an inertia tensor, in which spin and angular momentum are related. */
#ifndef PHYSICS_MASS_PROPERTIES_H
#define PHYSICS_MASS_PROPERTIES_H

#include <stddef.h>

#include "physics/math/matrix.h"

typedef struct mass_properties {
    double mass;  /* kg */
    vec3 center;  /* m */
    mat3 inertia; /* kg m², about center */
} mass_properties;

typedef struct principal_inertia {
    vec3 moments; /* kg m², in no particular order */
    quat frame;   /* principal axes to the body's */
} principal_inertia;

static inline double inertia_least_moment(const principal_inertia *inertia) {
    return fmin(inertia->moments.x, fmin(inertia->moments.y, inertia->moments.z));
}

static inline double inertia_greatest_moment(const principal_inertia *inertia) {
    return fmax(inertia->moments.x, fmax(inertia->moments.y, inertia->moments.z));
}

/* Returns `part` in the axes of a container that holds it at `position` [m] and `rotation`. The
 * tensor is exactly symmetric. */
mass_properties mass_placed(const mass_properties *part, vec3 position, quat rotation);

/* Returns `part`, whose mass must be positive, with `mass` [kg] spread in the same way. */
mass_properties mass_scaled_to(const mass_properties *part, double mass);

/* Returns the whole made of `parts`, which share their axes, by the parallel-axis rule. The centre
 * is found first, so distance from the origin costs no accuracy. No mass at all gives zeros. */
mass_properties mass_sum(const mass_properties *parts, size_t count);

/* Returns the principal form of a symmetric tensor. A diagonal one keeps its order of moments and
 * gives the identity frame. */
principal_inertia inertia_principal(mat3 tensor);

/* Return the tensor [kg m²] and its inverse in the body's axes, both exactly symmetric. */
mat3 inertia_tensor(const principal_inertia *inertia);
mat3 inertia_inverse_tensor(const principal_inertia *inertia);

/* Returns the tensor [kg m²] in inertial axes of a body at `rotation`. */
mat3 inertia_turned_tensor(const principal_inertia *inertia, quat rotation);

/* Returns whether some body has these principal moments: all positive and finite, and none greater
 * than the sum of the others by more than round-off. */
bool inertia_is_possible(vec3 moments);

/* Returns the angular momentum [kg m²/s] of a body at `rotation` with `angular_velocity` [rad/s].
 * Both vectors are in inertial axes, as are all those below. */
vec3 inertia_momentum(const principal_inertia *inertia, quat rotation, vec3 angular_velocity);

/* Returns the angular velocity [rad/s] of a body at `rotation` with `angular_momentum`. */
vec3 inertia_velocity(const principal_inertia *inertia, quat rotation, vec3 angular_momentum);

/* Returns the angular acceleration [rad/s²] under `torque` [N m], by Euler's equations. */
vec3 inertia_acceleration(const principal_inertia *inertia, quat rotation, vec3 angular_momentum,
                          vec3 torque);

#endif
