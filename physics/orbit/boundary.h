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
 * (`direction` 1) or in (-1): whether its line dips several skins deep. */
static inline bool boundary_is_heading(state_vector state, double direction, double skin) {
    double half_chord = direction * vec3_dot(state.position, vec3_unit(state.velocity));
    return half_chord > 4 * sqrt(skin * vec3_length(state.position));
}

#endif
