/* When a conic passes a given distance from the centre. It is inside that distance for the same
 * time before and after each periapsis, and that time has a closed form: nothing is searched for.
 */
#include "physics/orbit/conic.h"

#include "physics/orbit/shape.h"
#include "physics/orbit/universal.h"

/* Returns the time [s] from periapsis out to `radius`, which lies between the apsides. The
 * half-angle forms of r = q + gm e G₂ keep their digits at both ends. */
static double time_to_climb(const conic *orbit, double radius) {
    double height = radius - orbit->periapsis;
    if (orbit->form == CONIC_STRAIGHT) {
        return sqrt(height * (radius + orbit->periapsis)) / vec3_length(orbit->start.velocity);
    }
    double binding = conic_binding(orbit);
    double root = sqrt(fabs(binding));
    double half_anomaly = sqrt(height / (2 * orbit->gm * orbit->eccentricity));
    if (binding > 0) {
        half_anomaly = atan2(sqrt(height), sqrt(conic_apoapsis(orbit) - radius)) / root;
    } else if (binding < 0) {
        half_anomaly = asinh(root * half_anomaly) / root;
    }
    return universal_time(orbit, false, 2 * half_anomaly);
}

/* `direction` is -1 for a descent and 1 for an ascent. */
static double time_of_passage(const conic *orbit, double radius, double from, double direction) {
    if (radius <= orbit->periapsis || radius >= conic_apoapsis(orbit)) {
        return INFINITY;
    }
    long double passage =
        ((long double)direction * time_to_climb(orbit, radius) - orbit->since_apsis) + orbit->epoch;
    if (!conic_is_periodic(orbit)) {
        return (double)passage >= from ? (double)passage : INFINITY;
    }
    long double period = 1 / conic_frequency(orbit);
    passage += orbit->from_apoapsis ? period / 2 : 0;
    /* The comparison is made after rounding, so that asking again from an answer repeats it. */
    long double turns = rintl((from - passage) / period);
    double nearest = (double)(passage + turns * period);
    return nearest >= from ? nearest : fmax((double)(passage + (turns + 1) * period), from);
}

double conic_time_of_descent(const conic *orbit, double radius, double from) {
    return time_of_passage(orbit, radius, from, -1);
}

double conic_time_of_ascent(const conic *orbit, double radius, double from) {
    return time_of_passage(orbit, radius, from, 1);
}
