/* Makes a conic from a state. Every conic is held in its own plane, timed from an apsis: there no
 * formula cancels, however eccentric the orbit or however far out it starts. The few quantities
 * that do cancel on the way in (energy, angular momentum) are taken in long double. */
#include "physics/orbit/conic.h"

#include "physics/math/lanes.h"
#include "physics/orbit/shape.h"
#include "physics/orbit/universal.h"

/* Kepler's equation loses a factor of 1/|1 - e| near periapsis; this is as near as it is used. */
static const double NEAR_PARABOLIC = 0.04;

/* A start this near [m] is at the centre. */
static const double CENTRE_RADIUS = 1e-20;

/* A gm this small [m³/s²], or this small beside r v², bends nothing and would overflow the cubes.
 */
static const double LEAST_GM = 1e-100;
static const double LEAST_GRAVITY_SHARE = 1e-60;

conic conic_of_shape(double gm, long double inverse_axis, double eccentricity, double periapsis) {
    long double curvature = fabsl(inverse_axis);
    long double frequency = curvature * sqrtl(gm * curvature) / LONG_TAU;
    conic orbit = {.form = CONIC_UNIVERSAL,
                   .frequency_head = lanes_leading_half((double)frequency),
                   .eccentricity = eccentricity,
                   .semi_major_axis = curvature > 0 ? (double)(1 / inverse_axis) : INFINITY,
                   .periapsis = periapsis,
                   .gm = gm};
    orbit.frequency_tail = (double)(frequency - orbit.frequency_head);
    if (fabs(eccentricity - 1) >= NEAR_PARABOLIC) {
        orbit.form = eccentricity < 1 ? CONIC_ELLIPTIC : CONIC_HYPERBOLIC;
        orbit.semi_minor_axis = sqrt(fabs(orbit.semi_major_axis) * periapsis * (1 + eccentricity));
    }
    return orbit;
}

static long double long_dot(vec3 a, vec3 b) {
    return (long double)a.x * b.x + (long double)a.y * b.y + (long double)a.z * b.z;
}

static vec3 long_cross(vec3 a, vec3 b) {
    return (vec3){(double)((long double)a.y * b.z - (long double)a.z * b.y),
                  (double)((long double)a.z * b.x - (long double)a.x * b.z),
                  (double)((long double)a.x * b.y - (long double)a.y * b.x)};
}

static conic straight_path(double gm, state_vector state, double epoch) {
    conic path = {.form = CONIC_STRAIGHT, .epoch = epoch, .gm = gm, .start = state};
    double speed = vec3_length(state.velocity);
    if (speed > 0) {
        path.since_apsis = vec3_dot(state.position, state.velocity) / speed / speed;
        path.periapsis = vec3_length(long_cross(state.position, state.velocity)) / speed;
    } else {
        path.periapsis = vec3_length(state.position);
    }
    return path;
}

/* Returns the unit vector across `outward` in the direction of motion. A radial orbit has none, and
 * is given the level one. */
static vec3 direction_ahead(vec3 outward, vec3 momentum) {
    vec3 ahead = vec3_unit(vec3_cross(momentum, outward));
    if (vec3_is_zero(ahead)) {
        ahead = vec3_unit((vec3){-outward.y, outward.x, 0});
    }
    return vec3_is_zero(ahead) ? (vec3){0, 1, 0} : ahead;
}

/* Turns the axes so that the point at `anomaly` lies along `outward`. Taking them from the anomaly,
 * not from the eccentricity vector, keeps the two consistent when the orbit is nearly circular. */
static void set_axes(conic *orbit, double anomaly, vec3 outward, vec3 momentum) {
    vec3 ahead = direction_ahead(outward, momentum);
    vec3 in_plane = vec3_unit(universal_in_plane(orbit, orbit->from_apoapsis, anomaly).position);
    orbit->major = vec3_add_scaled(vec3_scale(in_plane.x, outward), -in_plane.y, ahead);
    orbit->minor = vec3_add_scaled(vec3_scale(in_plane.y, outward), in_plane.x, ahead);
}

conic conic_from_state(double gm, state_vector state, double epoch) {
    long double radius = sqrtl(long_dot(state.position, state.position));
    long double speed_squared = long_dot(state.velocity, state.velocity);
    if (radius < CENTRE_RADIUS || gm < LEAST_GM ||
        gm < LEAST_GRAVITY_SHARE * radius * speed_squared) {
        return straight_path(gm, state, epoch);
    }
    long double inverse_axis = (2 * gm - radius * speed_squared) / (gm * radius);
    vec3 momentum = long_cross(state.position, state.velocity);
    long double semi_latus = long_dot(momentum, momentum) / gm;
    double climb = (double)(long_dot(state.position, state.velocity) / gm);

    /* e cos E and e sin E on an ellipse; e cosh H and e sinh H on a hyperbola. */
    double root_binding = (double)sqrtl(gm * fabsl(inverse_axis));
    double e_cosine = (double)(1 - radius * inverse_axis);
    double e_sine = climb * root_binding;
    double e = inverse_axis > 0 ? fmin(hypot(e_cosine, e_sine), 1)
                                : (double)sqrtl(1 - semi_latus * inverse_axis);

    conic orbit = conic_of_shape(gm, inverse_axis, e, (double)(semi_latus / (1 + e)));
    orbit.from_apoapsis = orbit.form == CONIC_UNIVERSAL && e_cosine < 0;
    double anomaly = climb;
    if (inverse_axis > 0) {
        double side = orbit.from_apoapsis ? -1 : 1;
        anomaly = atan2(side * e_sine, side * e_cosine) / root_binding;
    } else if (inverse_axis < 0) {
        anomaly = asinh(e_sine / e) / root_binding;
    }
    orbit.epoch = epoch;
    orbit.start = state;
    orbit.since_apsis = universal_time(&orbit, orbit.from_apoapsis, anomaly);
    set_axes(&orbit, anomaly, vec3_unit(state.position), momentum);
    return orbit;
}

conic conic_reversed(const conic *orbit) {
    conic reversed = *orbit;
    reversed.epoch = -orbit->epoch;
    reversed.since_apsis = -orbit->since_apsis;
    reversed.minor = vec3_scale(-1, orbit->minor);
    reversed.start.velocity = vec3_scale(-1, orbit->start.velocity);
    return reversed;
}

double conic_periapsis(const conic *orbit) {
    return orbit->periapsis;
}

double conic_apoapsis(const conic *orbit) {
    if (conic_is_periodic(orbit)) {
        return fmax(orbit->semi_major_axis * (1 + orbit->eccentricity), orbit->periapsis);
    }
    bool at_rest = orbit->form == CONIC_STRAIGHT && vec3_length(orbit->start.velocity) == 0;
    return at_rest ? orbit->periapsis : INFINITY;
}

double conic_period(const conic *orbit) {
    return conic_is_periodic(orbit) ? (double)(1 / conic_frequency(orbit)) : INFINITY;
}
