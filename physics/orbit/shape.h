/* What the files of this folder share about a conic's fields. */
#ifndef PHYSICS_ORBIT_SHAPE_H
#define PHYSICS_ORBIT_SHAPE_H

#include "physics/orbit/conic.h"

#define LONG_TAU 6.283185307179586476925286766559L

/* Returns a conic with its form, size and mean motion set; its axes and timing are left zero.
 * `inverse_axis` is 1/a [1/m]. Its extra digits go into the mean motion. */
conic conic_of_shape(double gm, long double inverse_axis, double eccentricity, double periapsis);

/* Returns the mean motion [turns/s]; 0 for a parabola or a straight path. */
static inline long double conic_frequency(const conic *orbit) {
    return (long double)orbit->frequency_head + orbit->frequency_tail;
}

/* Returns the time [s] from the conic's reference apsis to `time`. */
static inline long double conic_since_apsis(const conic *orbit, double time) {
    return ((long double)time - orbit->epoch) + orbit->since_apsis;
}

/* Returns β = gm/a [m²/s²], which is -2 times the energy of a kilogram. */
static inline double conic_binding(const conic *orbit) {
    return orbit->gm / orbit->semi_major_axis;
}

static inline bool conic_is_periodic(const conic *orbit) {
    return orbit->semi_major_axis > 0 && isfinite(orbit->semi_major_axis);
}

#endif
