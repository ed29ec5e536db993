/* Conics to and from the classical elements. Elements are singular on circular and equatorial
 * orbits, where round-off alone would pick their angles; the conventions here pick them instead. */
#include "physics/orbit/conic.h"

#include "physics/orbit/kepler.h"
#include "physics/orbit/shape.h"

/* An angle [rad] or an eccentricity this small is the round-off of a state, some tens of ulps. */
static const double ROUND_OFF = 1e-14;

static void set_axes(conic *orbit, const orbital_elements *elements) {
    double tilt = elements->inclination;
    double argument = elements->periapsis_argument;
    vec3 node = {cos(elements->ascending_node), sin(elements->ascending_node), 0};
    vec3 summit = {-node.y * cos(tilt), node.x * cos(tilt), sin(tilt)};
    orbit->major = vec3_add_scaled(vec3_scale(cos(argument), node), sin(argument), summit);
    orbit->minor = vec3_add_scaled(vec3_scale(-sin(argument), node), cos(argument), summit);
}

conic conic_from_elements(double gm, const orbital_elements *elements, double epoch) {
    double a = elements->semi_major_axis;
    double e = elements->eccentricity;
    conic orbit = conic_of_shape(gm, 1.0L / a, e, fabs(a * (1 - e)));
    long double mean = elements->mean_anomaly;
    if (a > 0) {
        mean = remainderl(mean, LONG_TAU);
        orbit.from_apoapsis = orbit.form == CONIC_UNIVERSAL && fabsl(mean) > PI / 2;
        mean -= orbit.from_apoapsis ? copysignl(LONG_TAU / 2, mean) : 0;
    }
    orbit.epoch = epoch;
    orbit.since_apsis = (double)(mean / (LONG_TAU * conic_frequency(&orbit)));
    set_axes(&orbit, elements);
    orbit.start = kepler_solve(&orbit, epoch);
    return orbit;
}

/* Returns `angle` in [0, 2π), taking one that falls short of 0 by round-off as 0. */
static double within_turn(double angle) {
    double nearest = remainder(angle, TAU);
    return nearest < -ROUND_OFF ? nearest + TAU : fmax(nearest, 0) + 0.0;
}

static void find_orientation(const conic *orbit, orbital_elements *elements) {
    vec3 normal = vec3_cross(orbit->major, orbit->minor);
    double lean = hypot(normal.x, normal.y);
    vec3 node = {1, 0, 0};
    if (lean < ROUND_OFF) {
        lean = 0;
    } else {
        node = (vec3){-normal.y / lean, normal.x / lean, 0};
    }
    elements->inclination = atan2(lean, normal.z);
    elements->ascending_node = atan2(node.y, node.x);
    elements->periapsis_argument =
        atan2(-vec3_dot(node, orbit->minor), vec3_dot(node, orbit->major));
}

/* A state fixes the direction of periapsis only to ROUND_OFF/e. Where that is enough to bring the
 * argument or the mean anomaly to 0, it is done, and the other takes up the difference. Both come
 * in within π of 0. */
static void settle_periapsis(orbital_elements *elements) {
    double e = elements->eccentricity;
    if (e < ROUND_OFF) {
        elements->eccentricity = 0;
        elements->mean_anomaly += elements->periapsis_argument;
        elements->periapsis_argument = 0;
        return;
    }
    /* dM/dν at periapsis. The shift is beyond round-off only for small e, when it is 1 all round.
     */
    double lag = (1 - e) * sqrt((1 - e) / (1 + e));
    if (fabs(elements->periapsis_argument) * e < ROUND_OFF) {
        elements->mean_anomaly += lag * elements->periapsis_argument;
        elements->periapsis_argument = 0;
    } else if (fabs(elements->mean_anomaly) * e < ROUND_OFF * lag) {
        elements->periapsis_argument += elements->mean_anomaly / lag;
        elements->mean_anomaly = 0;
    }
}

orbital_elements conic_elements_at(const conic *orbit, double time) {
    orbital_elements elements = {NAN, NAN, NAN, NAN, NAN, NAN};
    if (orbit->form == CONIC_STRAIGHT) {
        return elements;
    }
    elements.eccentricity = orbit->eccentricity;
    find_orientation(orbit, &elements);
    long double turns = conic_frequency(orbit) * conic_since_apsis(orbit, time);
    if (conic_is_periodic(orbit)) {
        turns += orbit->from_apoapsis ? 0.5 : 0;
        elements.semi_major_axis = orbit->semi_major_axis;
        elements.mean_anomaly = (double)(LONG_TAU * (turns - rintl(turns)));
        settle_periapsis(&elements);
        elements.mean_anomaly = within_turn(elements.mean_anomaly);
    } else if (orbit->semi_major_axis < 0) {
        elements.semi_major_axis = orbit->semi_major_axis;
        elements.mean_anomaly = (double)(LONG_TAU * turns);
    }
    elements.ascending_node = within_turn(elements.ascending_node);
    elements.periapsis_argument = within_turn(elements.periapsis_argument);
    return elements;
}
