/* Conservative advancement. The distance d between two points has d'' ≥ -A, where A bounds their
 * relative acceleration, so the gap to the sphere stays above
 *
 *     gap + d' h - A h²/2
 *
 * and a step to that parabola's root can jump over nothing. Close to an entry the step becomes
 * Newton's, so the same loop refines the root. Stretches outside the moon's band of distances are
 * skipped in closed form. */
#include "physics/orbit/encounter.h"

#include "physics/orbit/boundary.h"

/* A step's bound on gravity holds down to this share of the distance at its start. */
static const double FLOOR_SHARE = 0.75;

/* A skip stops short of the band by this share of the sphere's radius. */
static const double BAND_MARGIN = 1.0 / 64;

/* A proof that the paths stay apart is given up at a clearance of this share of that radius. */
static const double LEAST_CLEARANCE = 1.0 / 64;

/* Steps allowed beyond the budget to settle a root that is already within the skin. */
enum { SETTLING_STEPS = 64 };

static const crossing NO_CROSSING = {CROSSING_NONE, INFINITY, 0};

typedef struct band {
    double inner, outer;
} band;

static band band_of(const moon_sphere *moon) {
    return (band){conic_periapsis(&moon->orbit) - moon->radius,
                  conic_apoapsis(&moon->orbit) + moon->radius};
}

bool encounter_is_within_reach(const conic *orbit, const moon_sphere *moon) {
    band swept = band_of(moon);
    return conic_apoapsis(orbit) >= swept.inner && conic_periapsis(orbit) <= swept.outer;
}

/* Returns when `orbit`, now in `state`, is next near the moon's band: `time` if it is already. It
 * skips only from two margins out to one, so round-off cannot put the passage in the past. */
static double next_near_band(const conic *orbit, const moon_sphere *moon, state_vector state,
                             double time) {
    band swept = band_of(moon);
    double radius = vec3_length(state.position);
    double margin = BAND_MARGIN * moon->radius +
                    boundary_skin(orbit, time, radius, vec3_length(state.velocity));
    if (radius < swept.inner - 2 * margin) {
        return conic_time_of_ascent(orbit, swept.inner - margin, time);
    }
    if (radius > swept.outer + 2 * margin) {
        return conic_time_of_descent(orbit, swept.outer + margin, time);
    }
    return time;
}

/* Returns the positive root h of gap + rate h - pull h²/2, or INFINITY if it has none. */
static double time_to_close(double gap, double rate, double pull) {
    double root = sqrt(rate * rate + 2 * pull * gap);
    if (rate < 0) {
        return 2 * gap / (root - rate);
    }
    return pull > 0 ? (root + rate) / pull : INFINITY;
}

/* Gravity stays below `pull` [m/s²] for `duration` [s]. */
typedef struct gravity_bound {
    double pull, duration;
} gravity_bound;

static gravity_bound bound_gravity(const conic *orbit, state_vector state) {
    if (orbit->form == CONIC_STRAIGHT) {
        return (gravity_bound){0, INFINITY};
    }
    double radius = vec3_length(state.position);
    double lowest = FLOOR_SHARE * radius;
    if (orbit->periapsis >= lowest) {
        return (gravity_bound){orbit->gm / (orbit->periapsis * orbit->periapsis), INFINITY};
    }
    double pull = orbit->gm / (lowest * lowest);
    double climb = vec3_dot(state.position, state.velocity) / radius;
    return (gravity_bound){pull, time_to_close(radius - lowest, climb, pull)};
}

/* Returns a lower bound on the distance [m] from `point` to the curve that `path` follows. In its
 * plane that curve is |r| + e x = p, and the left side has a slope of at most 1 + e. */
static double distance_to_curve(const conic *path, vec3 point) {
    double x = vec3_dot(point, path->major);
    double y = vec3_dot(point, path->minor);
    double z = vec3_dot(point, vec3_cross(path->major, path->minor));
    double e = path->eccentricity;
    double across = (sqrt(x * x + y * y) + e * x) / (1 + e) - path->periapsis;
    return sqrt(across * across + z * z);
}

/* Tries to prove that a whole revolution stays clear of the moon's path, wherever on it the moon
 * may be. */
static bool stays_clear_of_path(const conic *orbit, const moon_sphere *moon, size_t steps) {
    double time = orbit->epoch;
    double end = time + conic_period(orbit);
    for (size_t step = 0; step < steps && time < end; step++) {
        state_vector state = conic_state_at(orbit, time);
        double near = next_near_band(orbit, moon, state, time);
        if (near > time) {
            time = near;
            continue;
        }
        double clearance = distance_to_curve(&moon->orbit, state.position) - moon->radius;
        if (clearance < LEAST_CLEARANCE * moon->radius) {
            return false;
        }
        gravity_bound gravity = bound_gravity(orbit, state);
        time += fmin(time_to_close(clearance, -vec3_length(state.velocity), gravity.pull),
                     gravity.duration);
    }
    return time >= end;
}

/* The vessel and the moon at one time. */
typedef struct sighting {
    state_vector vessel, moon, relative;
    double distance, skin;
} sighting;

static sighting sight(const conic *orbit, const moon_sphere *moon, double time) {
    sighting seen = {.vessel = conic_state_at(orbit, time),
                     .moon = conic_state_at(&moon->orbit, time)};
    seen.relative = state_vector_subtract(seen.vessel, seen.moon);
    seen.distance = vec3_length(seen.relative.position);
    seen.skin = boundary_skin(orbit, time, vec3_length(seen.moon.position) + moon->radius,
                              vec3_length(seen.relative.velocity));
    return seen;
}

/* Returns a time [s] for which the vessel stays further than `radius` from the moon. The gap is
 * widened by the positions' last bit, or the steps could shrink without ever closing it. */
static double safe_step(const conic *orbit, const moon_sphere *moon, const sighting *seen,
                        double radius) {
    gravity_bound own = bound_gravity(orbit, seen->vessel);
    gravity_bound other = bound_gravity(&moon->orbit, seen->moon);
    double last_bit = DBL_EPSILON / 4 * (vec3_length(seen->moon.position) + moon->radius);
    double rate = vec3_dot(seen->relative.position, seen->relative.velocity) / seen->distance;
    double step = time_to_close(seen->distance - radius + last_bit, rate, own.pull + other.pull);
    return fmin(step, fmin(own.duration, other.duration));
}

static crossing advance(const conic *orbit, const moon_sphere *moon, double time, double until,
                        size_t steps) {
    sighting seen = sight(orbit, moon, time);
    double gap = seen.distance - moon->radius;
    double pull = boundary_pull(orbit, seen.vessel.position) +
                  boundary_pull(&moon->orbit, seen.moon.position);
    bool plain = gap < -seen.skin || boundary_is_heading(seen.relative, -1, seen.skin, pull);
    /* A doubtful start in the skin aims beneath it until it has come out above. An entry is always
     * at a time when the vessel is inside, as the moon's own, thinner skin requires. */
    double radius = plain ? moon->radius : moon->radius - 2 * seen.skin;
    for (size_t step = 0;; step++) {
        bool in_skin = seen.distance <= moon->radius + seen.skin;
        radius = in_skin ? radius : moon->radius;
        if (seen.distance <= radius) {
            return (crossing){CROSSING_ENTRY, time, 0};
        }
        if (step >= steps + (in_skin ? SETTLING_STEPS : 0)) {
            return (crossing){CROSSING_SEARCH, time, 0};
        }
        double next = fmax(next_near_band(orbit, moon, seen.vessel, time),
                           time + safe_step(orbit, moon, &seen, radius));
        time = next > time ? next : nextafter(time, INFINITY);
        if (time >= until) {
            return NO_CROSSING;
        }
        seen = sight(orbit, moon, time);
    }
}

crossing encounter_find(const conic *orbit, const moon_sphere *moon, double from, double until,
                        size_t steps) {
    bool repeats = until - from > conic_period(orbit) && moon->orbit.form != CONIC_STRAIGHT;
    if (from >= until || (repeats && stays_clear_of_path(orbit, moon, steps))) {
        return NO_CROSSING;
    }
    return advance(orbit, moon, from, until, steps);
}
