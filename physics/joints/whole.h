/* Links seen as one thing: its momenta, and the rigid motions that set them. `masses` are in the
 * links' own axes; motions are of their centres of mass, in inertial axes. */
#ifndef PHYSICS_JOINTS_WHOLE_H
#define PHYSICS_JOINTS_WHOLE_H

#include "physics/mass/properties.h"
#include "physics/math/transform.h"

typedef struct whole_motion {
    mass_properties mass;  /* In inertial axes. */
    vec3 velocity;         /* m/s, of its centre */
    vec3 angular_momentum; /* kg m²/s, about that centre */
} whole_motion;

whole_motion whole_of(const mass_properties *masses, const rigid_motion *links, size_t count);

/* Moves the links as one, so that their centre of mass is at rest at the origin and their angular
 * momentum is as given. Their motion against each other is kept. */
void whole_conform(const mass_properties *masses, rigid_motion *links, size_t count,
                   vec3 angular_momentum);

/* Turns the links, and their velocities, about the origin. */
void whole_turn(rigid_motion *links, size_t count, quat turn);

/* Returns the greatest speed [m/s] that a link has beyond the whole's rigid motion, at its centre
 * or a radius of gyration from it. */
double whole_unrest(const mass_properties *masses, const rigid_motion *links, size_t count);

#endif
