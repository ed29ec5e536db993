/* Two-body motion: the exact path of a particle about a point mass, of every kind.
 *
 * Units are SI and radians. Positions and velocities are relative to the attracting body, in axes
 * that do not turn; elements are measured from the xy plane and the x axis. */
#ifndef PHYSICS_ORBIT_CONIC_H
#define PHYSICS_ORBIT_CONIC_H

#include <stddef.h>

#include "physics/math/simd.h"
#include "physics/math/vector.h"

typedef struct orbital_elements {
    double semi_major_axis; /* negative for a hyperbola */
    double eccentricity, inclination, ascending_node, periapsis_argument, mean_anomaly;
} orbital_elements;

/* Which equation gives the state. */
typedef enum conic_form {
    CONIC_ELLIPTIC,   /* Kepler's, in the eccentric anomaly */
    CONIC_HYPERBOLIC, /* Kepler's, in the hyperbolic anomaly */
    CONIC_UNIVERSAL,  /* the universal one, for eccentricities near 1, radial orbits included */
    CONIC_STRAIGHT    /* none: there is no gravity */
} conic_form;

/* A plain value. Outside this folder read only `gm`, `epoch` and `start`. What a batch reads comes
 * first. */
typedef struct conic {
    conic_form form;
    bool from_apoapsis; /* the apsis that `since_apsis` counts from; universal form only */
    double epoch;
    double since_apsis; /* [s] at the epoch; negative before the apsis */
    /* Mean motion [turns/s], as its leading 26 bits and the rest, so that the phase loses nothing
     * over millions of revolutions. */
    double frequency_head, frequency_tail;
    double eccentricity;
    double semi_major_axis; /* negative for a hyperbola, INFINITY for a parabola */
    double semi_minor_axis; /* elliptic and hyperbolic forms only */
    vec3 major, minor;      /* unit vectors: towards periapsis, and along the motion there */
    double periapsis;
    double gm;
    state_vector start; /* at the epoch */
} conic;

/* Returns the conic through `state` at `epoch`, about a mass of `gm` [m³/s²] ≥ 0. It may be
 * circular, elliptic, parabolic, hyperbolic or radial. The path is straight if `gm` is 0, or if it
 * starts at the centre, where gravity has no direction. */
conic conic_from_state(double gm, state_vector state, double epoch);

/* Returns the conic that has `elements` at `epoch`, with their semi-major axis and mean motion kept
 * exactly. Needs gm > 0, and either a > 0 and 0 ≤ e ≤ 1, or a < 0 and e ≥ 1. Any finite angles will
 * do. */
conic conic_from_elements(double gm, const orbital_elements *elements, double epoch);

/* Returns the same path run backwards: its state at -t is that of `orbit` at t, with the velocity
 * negated. */
conic conic_reversed(const conic *orbit);

/* Returns the state at `time`; at the epoch, the very bits of `start`. It is always finite (tested
 * for lengths and gm up to 1e40, and times up to 1e13 s): a radial orbit rebounds from the centre,
 * as the limit of ever thinner ellipses does. */
state_vector conic_state_at(const conic *orbit, double time);

/* Sets states[i] to conic_state_at(orbits[i], times[i]), bit for bit, several at a time. `level`
 * must not exceed simd_best_level(). Allocates nothing. */
void conic_states_at(simd_level level, size_t count, const conic *const *orbits,
                     const double *times, state_vector *states);

/* Returns the elements at `time`. The inclination is in [0, π]; the node, the argument and an
 * elliptic mean anomaly are in [0, 2π). An orbit that is equatorial to round-off has node 0; one
 * that is circular to round-off has eccentricity 0 and argument 0; a radial one lies in the least
 * inclined plane that holds it. What does not exist is NAN: the semi-major axis and mean anomaly of
 * a parabola, and every element of a straight path. */
orbital_elements conic_elements_at(const conic *orbit, double time);

/* Returns the least distance [m] from the centre, past or future. */
double conic_periapsis(const conic *orbit);

/* Returns the greatest distance [m] from the centre, or INFINITY if there is none. */
double conic_apoapsis(const conic *orbit);

/* Returns the period [s], or INFINITY for an open or straight path. */
double conic_period(const conic *orbit);

/* Returns the first time [s], at or after `from`, at which `orbit` falls through `radius` [m], or
 * INFINITY if it never does. An orbit that is already inside must first come out. */
double conic_time_of_descent(const conic *orbit, double radius, double from);

/* Returns the first time [s], at or after `from`, at which `orbit` rises through `radius` [m], or
 * INFINITY if it never does. An orbit that is already outside must first come in. */
double conic_time_of_ascent(const conic *orbit, double radius, double from);

#endif
