/* The body's own two boundaries are met at times that have a closed form. The earlier of them
 * limits the search for moons. */
#include "physics/orbit/crossing.h"

#include "physics/orbit/boundary.h"
#include "physics/orbit/encounter.h"

/* The steps that one call shares among the moons within reach, and the least that any gets. */
enum { STEP_BUDGET = 768, LEAST_STEPS = 16 };

/* An arrival carries the round-off of the parent's far larger frame, so a path that is plainly
 * heading in may start outside by this share of the sphere's radius. */
static const double ARRIVAL_SHARE = 1e-9;

static double time_of_impact(const conic *orbit, double radius, state_vector state, double from) {
    double height = vec3_length(state.position) - radius;
    double skin = boundary_skin(orbit, from, radius, vec3_length(state.velocity));
    if (height > skin) {
        return conic_time_of_descent(orbit, radius, from);
    }
    if (height < -skin || vec3_dot(state.position, state.velocity) <= 0) {
        return from;
    }
    double aloft = conic_time_of_ascent(orbit, radius + 2 * skin, from);
    return isfinite(aloft) ? conic_time_of_descent(orbit, radius, aloft) : from;
}

static double time_of_exit(const conic *orbit, double radius, state_vector state, double from) {
    double depth = radius - vec3_length(state.position);
    double skin = boundary_skin(orbit, from, radius, vec3_length(state.velocity));
    double pull = boundary_pull(orbit, state.position);
    bool arriving =
        depth > -ARRIVAL_SHARE * radius && boundary_is_heading(state, -1, fmax(skin, -depth), pull);
    if (depth > skin || arriving) {
        return conic_time_of_ascent(orbit, radius, from);
    }
    if (depth < -skin || boundary_is_heading(state, 1, skin, pull)) {
        return from;
    }
    double inside = conic_time_of_descent(orbit, radius - 2 * skin, from);
    double outside = conic_time_of_ascent(orbit, radius + 2 * skin, from);
    return inside < outside ? conic_time_of_ascent(orbit, radius, inside) : outside;
}

static crossing earlier(crossing a, crossing b) {
    return b.time < a.time ? b : a;
}

static crossing first_own_crossing(const conic *orbit, const surroundings *around, double from) {
    crossing first = {CROSSING_NONE, INFINITY, 0};
    state_vector state = conic_state_at(orbit, from);
    if (around->surface_radius > 0) {
        double time = time_of_impact(orbit, around->surface_radius, state, from);
        first = earlier(first, (crossing){CROSSING_SURFACE, time, 0});
    }
    if (isfinite(around->sphere_radius)) {
        double time = time_of_exit(orbit, around->sphere_radius, state, from);
        first = earlier(first, (crossing){CROSSING_EXIT, time, 0});
    }
    return first;
}

crossing crossing_find(const conic *orbit, const surroundings *around, double from) {
    crossing first = first_own_crossing(orbit, around, from);
    size_t within_reach = 0;
    for (size_t i = 0; i < around->moon_count; i++) {
        within_reach += encounter_is_within_reach(orbit, &around->moons[i]);
    }
    if (within_reach == 0) {
        return first;
    }
    size_t steps = LEAST_STEPS + STEP_BUDGET / within_reach;
    for (size_t i = 0; i < around->moon_count; i++) {
        if (encounter_is_within_reach(orbit, &around->moons[i])) {
            crossing found = encounter_find(orbit, &around->moons[i], from, first.time, steps);
            found.moon = found.kind == CROSSING_ENTRY ? i : 0;
            first = earlier(first, found);
        }
    }
    return first;
}
