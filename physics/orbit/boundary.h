/* Which side of a sphere a path starts on. After a hand-over it starts on the sphere, and round-off
 * picks the side. So a sphere has a skin, thicker than any round-off: a path that starts in the
 * skin is judged by its heading, and if that is too near a tangent to tell, by the side on which it
 * first gets two skins clear. Getting there takes time, so hand-overs cannot loop. */
#ifndef PHYSICS_ORBIT_BOUNDARY_H
#define PHYSICS_ORBIT_BOUNDARY_H

#include <float.h>

#include "physics/orbit/conic.h"

/* Returns the half-thickness [m] of the skin at `time`. It covers the round-off of positions as
 * large as `size` [m], and the distance covered at `speed` [m/s] in the round-off of the time. */
static inline double boundary_skin(const conic *orbit, double time, double size, double speed) {
    const double position_error = 1e-13;
    const double time_error = 4 * DBL_EPSILON;
    return position_error * size + time_error * (fabs(time) + fabs(orbit->epoch)) * speed;
}

/* Tells whether a state in the skin, relative to the sphere's centre, is plainly heading out
 * (`direction` 1) or in (-1): whether it goes several skins further before the sphere's curve and
 * an acceleration of `pull` [m/s²] can turn it. */
static inline bool boundary_is_heading(state_vector state, double direction, double skin,
                                       double pull) {
    double radius = vec3_length(state.position);
    double rate = direction * vec3_dot(state.position, state.velocity) / radius;
    double turning = vec3_dot(state.velocity, state.velocity) / radius + pull;
    return rate > 4 * sqrt(skin * turning);
}

/* Returns the acceleration [m/s²] on `orbit` at `position`. */
static inline double boundary_pull(const conic *orbit, vec3 position) {
    return orbit->form == CONIC_STRAIGHT ? 0 : orbit->gm / vec3_dot(position, position);
}

#endif
