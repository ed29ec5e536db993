/* Two-body motion in the universal anomaly s, where ds = dt/r (Stumpff; Danby, Fundamentals of
 * Celestial Mechanics, chapter 6). One set of formulae covers every conic, and passes smoothly
 * through e = 1. Here s counts from an apsis: periapsis, or apoapsis if `from_apoapsis`. On an
 * ellipse it must stay within half a revolution of that apsis. */
#ifndef PHYSICS_ORBIT_UNIVERSAL_H
#define PHYSICS_ORBIT_UNIVERSAL_H

#include "physics/orbit/conic.h"

/* Returns the time [s] from the apsis to `anomaly` [s/m]. */
double universal_time(const conic *orbit, bool from_apoapsis, double anomaly);

/* Returns the state at `anomaly`, with x along the orbit's major axis and y along its minor. */
state_vector universal_in_plane(const conic *orbit, bool from_apoapsis, double anomaly);

/* Returns the state at `time` of a conic of the universal form. */
state_vector universal_state_at(const conic *orbit, double time);

#endif
