#include "service/world/approach.h"

/* Of a distance from the body: some thousand times what evaluating a conic loses. */
static const double RELATIVE_ROUND_OFF = 1e-12;

/* What is sure of one vessel, for `lasting` seconds. */
typedef struct motion_bound {
    double least_radius, acceleration, lasting;
} motion_bound;

/* Far from periapsis a better bound holds for a while: it cannot halve its distance sooner than at
 * the speed that it would have on getting there. */
static motion_bound bound_motion(const track *path, state_vector state) {
    double radius = vec3_length(state.position);
    double gm = path->body->gm;
    if (path->anchor->path.type != PATH_CONIC) {
        return (motion_bound){radius, vec3_dot(path->body->spin, path->body->spin) * radius,
                              INFINITY};
    }
    if (path->orbit.form == CONIC_STRAIGHT) {
        return (motion_bound){0, 0, INFINITY};
    }
    double least = fmin(track_shell(path).least, radius);
    double lasting = INFINITY;
    if (least < radius / 2) {
        least = radius / 2;
        lasting = least / sqrt(vec3_dot(state.velocity, state.velocity) + 2 * gm / radius);
    }
    return (motion_bound){least, gm / (least * least), lasting};
}

static double most_acceleration_from(const body *planet, const body *ancestor) {
    double sum = 0;
    for (; planet != ancestor; planet = planet->parent) {
        double periapsis = conic_periapsis(&planet->orbit);
        sum += planet->parent->gm / (periapsis * periapsis);
    }
    return sum;
}

/* Two that fall together differ only by the tide, which is at most 2 gm / r³ a metre along the line
 * between them. While they are within r / 2 of each other that line stays above 0.96 r. */
static void bound_tide(approach *pair, double gm, double least_radius) {
    double radius = 0.96 * least_radius;
    if (radius > 0) {
        pair->tide = 2 * gm / (radius * radius * radius);
        pair->tide_reach = least_radius / 2;
    }
}

approach approach_between(const track *a, const track *b, double time) {
    state_vector first = track_state(a, time);
    state_vector second = track_state(b, time);
    state_vector bodies = body_state_from(a->body, b->body, time);
    state_vector apart = state_vector_add(state_vector_subtract(first, second), bodies);
    motion_bound first_bound = bound_motion(a, first);
    motion_bound second_bound = bound_motion(b, second);
    const body *common = body_common_ancestor(a->body, b->body);
    approach pair = {
        .distance = vec3_length(apart.position),
        .range_rate = vec3_dot(vec3_unit(apart.position), apart.velocity),
        .speed = vec3_length(apart.velocity),
        .round_off =
            RELATIVE_ROUND_OFF * (vec3_length(first.position) + vec3_length(second.position) +
                                  vec3_length(bodies.position)),
        .acceleration = first_bound.acceleration + second_bound.acceleration +
                        most_acceleration_from(a->body, common) +
                        most_acceleration_from(b->body, common),
        .lasting = fmin(first_bound.lasting, second_bound.lasting),
        .tide = INFINITY,
    };
    path_kind kind = a->anchor->path.type;
    if (a->body == b->body && kind == b->anchor->path.type && kind == PATH_CONIC) {
        bound_tide(&pair, a->body->gm, fmin(first_bound.least_radius, second_bound.least_radius));
    } else if (a->body == b->body && kind == b->anchor->path.type) {
        /* Both turn with the ground, in whose axes neither moves. */
        vec3 fixed = vec3_subtract(a->anchor->path.state.position, b->anchor->path.state.position);
        pair = (approach){.distance = vec3_length(fixed), .lasting = INFINITY, .tide = INFINITY};
    }
    return pair;
}

/* Returns when speed × t + acceleration × t² / 2 first reaches `gap`. `speed` may be negative. */
static double time_to_cover(double gap, double speed, double acceleration) {
    if (speed <= 0 && acceleration == 0) {
        return INFINITY;
    }
    if (gap <= 0) {
        return 0;
    }
    double root = sqrt(speed * speed + 2 * acceleration * gap);
    return speed > 0 ? 2 * gap / (speed + root) : (root - speed) / acceleration;
}

static double acceleration_within(const approach *pair, double radius) {
    return radius <= pair->tide_reach ? fmin(pair->acceleration, pair->tide * radius)
                                      : pair->acceleration;
}

/* Along a straight line the distance d is at most d + d' t + v² t² / 2d, and at most d + v t. */
static double time_inside(const approach *pair, double radius, double acceleration) {
    double gap = radius - pair->distance - pair->round_off;
    double time = time_to_cover(gap, pair->speed, acceleration);
    if (pair->distance > 0) {
        double curving = pair->speed * pair->speed / pair->distance;
        time = fmax(time, time_to_cover(gap, pair->range_rate, acceleration + curving));
    }
    return time;
}

double approach_time_inside(const approach *pair, double radius) {
    return fmin(pair->lasting, time_inside(pair, radius, acceleration_within(pair, radius)));
}

/* Along a straight line the distance is convex in time, so it is at least d + d' t. The tide's
 * bound serves for as long as they stay within twice their present distance. */
double approach_time_outside(const approach *pair, double radius) {
    double gap = pair->distance - radius - pair->round_off;
    double time = time_to_cover(gap, -pair->range_rate, pair->acceleration);
    double tidal = acceleration_within(pair, 2 * pair->distance);
    if (tidal < pair->acceleration) {
        time = fmax(time, fmin(time_to_cover(gap, -pair->range_rate, tidal),
                               time_inside(pair, 2 * pair->distance, tidal)));
    }
    return fmin(pair->lasting, time);
}

/* Returns the lengths that the sum of two vectors can have. */
static shell combine(shell a, shell b) {
    return (shell){fmax(0, fmax(a.least - b.most, b.least - a.most)), a.most + b.most};
}

static shell seen_from_ancestor(shell about, const body *planet, const body *ancestor) {
    for (; planet != ancestor; planet = planet->parent) {
        about = combine(about,
                        (shell){conic_periapsis(&planet->orbit), conic_apoapsis(&planet->orbit)});
    }
    return about;
}

bool approach_shell(const track *observer, const body *centre, double within, shell *near) {
    shell own = track_shell(observer);
    const body *common = body_common_ancestor(observer->body, centre);
    if (common != observer->body && own.most + within < observer->body->soi) {
        return false; /* Vessels about `centre` are outside a sphere that holds the whole bubble. */
    }
    shell distance = combine(seen_from_ancestor(own, observer->body, common),
                             seen_from_ancestor((shell){0, 0}, centre, common));
    *near = (shell){distance.least * (1 - RELATIVE_ROUND_OFF) - within,
                    distance.most * (1 + RELATIVE_ROUND_OFF) + within};
    return near->least <= centre->soi;
}
