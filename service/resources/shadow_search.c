#include "service/resources/shadow_search.h"

#include <float.h>

#include "physics/fields/shadow.h"
#include "service/resources/sunlight.h"

/* [s] To which an edge is solved, where the time has that many digits. */
static const double EDGE_RESOLUTION = 2e-7;

/* Of the radius: on the ground, night begins this far behind the terminator. So round-off does not
 * make day and night at the pole of an upright body. */
static const double TERMINATOR_SKIN = 1e-14;

/* A path that keeps within this share of the body's radius of an edge is hugging it. After so many
 * probes of that the least stride starts to grow, or a path along an edge would never end. */
static const double HUGGING = 1e-6, STRIDE_GROWTH = 1.25;
enum { PATIENT_PROBES = 96 };

/* A clearance is kept only if the gap is this share of the distances that went into it, and only
 * for this share of its time. Round-off then cannot make a search disagree with it. */
static const double SURE_GAP = 1e-9, SURE_TIME = 0.9;

/* Of the radii: a shadow that is this near to a vessel's range is taken to have reached it. */
static const double THREAT_MARGIN = 0.01;
enum { MOST_THREAT_PROBES = 200 };

typedef struct search {
    light_course *course;
    const shadow *cast;
    body_bounds star, home; /* Each relative to the caster. */
} search;

/* The star and the vessel's body, relative to the caster. */
typedef struct lineup {
    state_vector star, home;
} lineup;

typedef struct probe {
    shadow_gap gap;
    clearance clear;
} probe;

static search search_for(light_course *course, const shadow *cast) {
    return (search){course, cast, course_bounds_between(cast->star, cast->caster),
                    course_bounds_between(course->path.body, cast->caster)};
}

static lineup lineup_at(const search *hunt, double time) {
    const body *caster = hunt->cast->caster;
    return (lineup){course_body(hunt->course, hunt->cast->star, caster, time),
                    course_body(hunt->course, hunt->course->path.body, caster, time)};
}

/* Bounds the motion of a point at `offset` from the caster, in axes that turn with the star. They
 * turn at no more than w = v / d, which changes at no more than a / d + w². That adds the Coriolis,
 * Euler and centrifugal terms, for as long as the point keeps within `farthest`. */
static pace pace_in_shadow_axes(const search *hunt, vec3 star, vec3 offset, pace own) {
    double speed = own.speed + hunt->home.speed;
    double distance = vec3_length(offset);
    double farthest = 3 * distance + 2 * hunt->cast->caster->radius;
    double lasting = fmin(own.lasting, (farthest - distance) / speed);
    double nearest = hunt->star.nearest;
    double half = vec3_length(star) / 2;
    if (nearest < half) {
        nearest = half;
        lasting = fmin(lasting, half / hunt->star.speed);
    }
    double turning = hunt->star.speed / nearest;
    double swing = hunt->star.acceleration / nearest + 2 * turning * turning;
    double apparent = 2 * turning * speed + swing * farthest;
    return (pace){speed, own.acceleration + hunt->home.acceleration + apparent, lasting};
}

/* Returns the gap between the shadow and a sphere about the vessel's body. */
static shadow_gap gap_to_sphere(const search *hunt, const lineup *bodies, double radius) {
    shadow_place at = shadow_locate(bodies->star, bodies->home);
    pace most = pace_in_shadow_axes(hunt, bodies->star.position, bodies->home.position,
                                    (pace){.lasting = INFINITY});
    shadow_gap gap = shadow_gap_of(&at, hunt->cast->caster->radius, most.acceleration);
    if (gap.shaded || !(gap.distance > radius)) {
        return (shadow_gap){.shaded = true};
    }
    gap.distance -= radius;
    gap.safe =
        fmin(most.lasting, shadow_time_to_cover(gap.distance, gap.closing, most.acceleration));
    return gap;
}

/* Returns for how long [s] a whole orbit misses its body's shadow; perhaps less than nothing. No
 * part of it is nearer to the axis than the periapsis × the sine of the beta angle. */
static double orbit_lull(const search *hunt, vec3 sunward) {
    const light_course *course = hunt->course;
    double margin =
        fabs(vec3_dot(course->axis, sunward)) - hunt->cast->caster->radius / course->range.least;
    return margin > 0 ? margin * hunt->star.nearest / hunt->star.speed : 0;
}

/* The same for a polar day or night, from the heights at noon and at midnight. */
static double polar_lull(const search *hunt, vec3 sunward, vec3 position, double dip) {
    vec3 axis = hunt->course->axis;
    double middle = vec3_dot(position, axis) * vec3_dot(sunward, axis) + dip;
    double swing = vec3_length(vec3_cross(position, axis)) * vec3_length(vec3_cross(sunward, axis));
    double margin = (fabs(middle) - swing) / hunt->course->range.most;
    return margin > 0 && !vec3_is_zero(axis) ? margin * hunt->star.nearest / hunt->star.speed : 0;
}

static shadow_gap own_gap(const search *hunt, const course_point *point, state_vector star) {
    double radius = hunt->cast->caster->radius;
    shadow_place at = shadow_locate(star, point->state);
    pace most = pace_in_shadow_axes(hunt, star.position, point->state.position, point->most);
    if (!hunt->course->grounded) {
        shadow_gap gap = shadow_gap_of(&at, radius, most.acceleration);
        gap.safe = fmax(fmin(gap.safe, most.lasting), orbit_lull(hunt, at.sunward));
        return gap;
    }
    double height = hunt->course->range.most - radius;
    double dip = height > TERMINATOR_SKIN * radius ? sqrt(height * (height + 2 * radius))
                                                   : TERMINATOR_SKIN * radius;
    shadow_gap gap = shadow_gap_on_sphere(&at, dip, most.acceleration);
    gap.safe = fmax(fmin(gap.safe, most.lasting),
                    polar_lull(hunt, at.sunward, point->state.position, dip));
    return gap;
}

static clearance clearance_of(shadow_gap gap, double scale, double time, double within) {
    bool sure = !gap.shaded && gap.distance > SURE_GAP * scale;
    return sure ? (clearance){time, time + SURE_TIME * gap.safe, within}
                : (clearance){time, time, 0};
}

/* The vessel's body moves far more gently than the vessel, so a distant shadow is ruled out for
 * longer from the whole neighbourhood than from the vessel itself. */
static probe probe_other(const search *hunt, const course_point *point, const lineup *bodies) {
    state_vector offset = state_vector_add(bodies->home, point->state);
    shadow_place at = shadow_locate(bodies->star, offset);
    pace most = pace_in_shadow_axes(hunt, bodies->star.position, offset.position, point->most);
    shadow_gap gap = shadow_gap_of(&at, hunt->cast->caster->radius, most.acceleration);
    gap.safe = fmin(gap.safe, most.lasting);

    double radius = vec3_length(point->state.position);
    double scale = radius + vec3_length(bodies->home.position);
    bool bounded = isfinite(hunt->course->range.most);
    double within = bounded ? hunt->course->range.most : 2 * radius;
    shadow_gap wide = gap_to_sphere(hunt, bodies, within);
    probe result = {gap, wide.safe > gap.safe ? clearance_of(wide, scale, point->time, within)
                                              : clearance_of(gap, scale, point->time, INFINITY)};
    if (bounded) {
        result.gap.safe = fmax(gap.safe, wide.safe);
    }
    return result;
}

static probe probe_at(const search *hunt, const course_point *point) {
    lineup bodies = lineup_at(hunt, point->time);
    if (hunt->cast->caster == hunt->course->path.body) {
        return (probe){.gap = own_gap(hunt, point, bodies.star)};
    }
    return probe_other(hunt, point, &bodies);
}

static probe probe_time(const search *hunt, double time) {
    course_point point = course_at(hunt->course, time);
    return probe_at(hunt, &point);
}

static double resolution_at(double time) {
    return fmax(EDGE_RESOLUTION, DBL_EPSILON * fabs(time));
}

/* The vessel is `shaded` at `before`, and the opposite at `after`. */
static double bisect(const search *hunt, bool shaded, double before, double after) {
    while (after - before > 3 * resolution_at(after)) {
        double middle = before + (after - before) / 2;
        *(probe_time(hunt, middle).gap.shaded == shaded ? &before : &after) = middle;
    }
    return after;
}

/* Safe strides close on an edge quadratically, and the resolution added to each carries the last
 * one over it. Anywhere else there is no need to look for what is briefer than a spell. */
static double stride_from(shadow_gap gap, double time, int hugging) {
    double stride = gap.safe + resolution_at(time);
    if (hugging > PATIENT_PROBES) {
        return fmax(stride, SHORTEST_SPELL * pow(STRIDE_GROWTH, hugging - PATIENT_PROBES));
    }
    bool imminent = gap.distance < gap.closing * SHORTEST_SPELL;
    return imminent ? stride : fmax(stride, SHORTEST_SPELL);
}

static bool is_ruled_out(const light_course *course, const clearance *clear,
                         const course_point *from, double until) {
    return clear->from <= from->time && until < clear->until &&
           course_reach(course, from, until) <= clear->within;
}

shadow_edge shadow_next_edge(light_course *course, shadow *cast, const course_point *from,
                             double until) {
    if (is_ruled_out(course, &cast->clear, from, until)) {
        return (shadow_edge){false, INFINITY};
    }
    search hunt = search_for(course, cast);
    probe last = probe_at(&hunt, from);
    bool shaded = last.gap.shaded;
    int hugging = 0;
    for (double time = from->time; isfinite(last.gap.distance) && time + last.gap.safe < until;) {
        bool hugs =
            last.gap.distance < HUGGING * cast->caster->radius || last.gap.safe < SHORTEST_SPELL;
        hugging = hugs ? hugging + 1 : 0;
        double sure = time + last.gap.safe;
        time = fmin(time + stride_from(last.gap, time, hugging), until);
        last = probe_time(&hunt, time);
        if (last.gap.shaded != shaded) {
            return (shadow_edge){shaded, bisect(&hunt, shaded, sure, time)};
        }
    }
    cast->clear = last.clear;
    return (shadow_edge){shaded, INFINITY};
}

double shadow_first_threat(light_course *course, const shadow *cast, double from, double until) {
    search hunt = search_for(course, cast);
    double margin = THREAT_MARGIN * (course->range.most + cast->caster->radius);
    double time = from;
    for (int i = 0; i < MOST_THREAT_PROBES && time < until; i++) {
        lineup bodies = lineup_at(&hunt, time);
        shadow_gap gap = gap_to_sphere(&hunt, &bodies, course->range.most);
        time += gap.safe;
        if (gap.distance < margin && gap.closing >= 0) {
            break;
        }
    }
    return fmin(time, until);
}
