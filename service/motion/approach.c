#include "service/motion/approach.h"

#include "service/bodies/kernels.h"
#include "service/motion/dynamics.h"
#include "service/motion/replay.h"

/* Of a distance from the body: some thousand times what evaluating a conic loses. */
static const double RELATIVE_ROUND_OFF = 1e-12;

/* [s] For which dynamics_most_push holds of an awake vessel. */
static const double FLIGHT_BOUND_LASTS = 0.5;

/* What is sure of one vessel, for `lasting` seconds. */
typedef struct motion_bound {
    bool falls;
    double least_radius, gravity, push, lasting;
} motion_bound;

/* A vessel cannot halve its distance sooner than at the speed that it would have on getting there.
 */
static motion_bound bound_fall(const body *centre, state_vector state, double least, double push) {
    double radius = vec3_length(state.position);
    double gm = centre->gm;
    double lasting = INFINITY;
    if (gm == 0) {
        return (motion_bound){.push = push, .lasting = lasting};
    }
    if (least < radius / 2) {
        least = radius / 2;
        lasting = least /
                  sqrt(vec3_dot(state.velocity, state.velocity) + 2 * gm / radius + push * radius);
    }
    return (motion_bound){true, least, gm / (least * least), push, lasting};
}

static motion_bound bound_integrated(const track *path, state_vector state, double time) {
    pose at = {.body = path->body, .state = state, .rotation = QUAT_IDENTITY};
    motion_bound bound = bound_fall(path->body, state, 0, dynamics_most_push(path, &at, time));
    const replay *progress = path->replay;
    bool stepped = !path->flight && progress && time > path->anchor->start;
    double lasts = stepped ? progress->solver.end - progress->solver.start : FLIGHT_BOUND_LASTS;
    bound.lasting = fmin(bound.lasting, path->flight || stepped ? lasts : 0);
    return bound;
}

static motion_bound bound_conic(const body *centre, state_vector state, conic_floor lowest) {
    return lowest.straight
               ? (motion_bound){.lasting = INFINITY}
               : bound_fall(centre, state, fmin(lowest.radius, vec3_length(state.position)), 0);
}

conic_floor approach_floor(const conic *orbit, double ground) {
    return (conic_floor){conic_shell(orbit, ground, INFINITY).least, orbit->form == CONIC_STRAIGHT};
}

static motion_bound bound_motion(const track *path, state_vector state, double time) {
    const body *centre = path->body;
    double radius = vec3_length(state.position);
    switch (path->anchor->path.type) {
    case PATH_INTEGRATED:
        return bound_integrated(path, state, time);
    case PATH_CONIC:
    case PATH_LINEAR:
        return bound_conic(centre, state, approach_floor(&path->orbit, path->ground));
    case PATH_KERNEL:
        return (motion_bound){.push = MOST_KERNEL_ACCELERATION,
                              .lasting = kernels_next_break(path->planets, time) - time};
    default:
        return (motion_bound){.push = vec3_dot(centre->spin, centre->spin) * radius,
                              .lasting = INFINITY};
    }
}

static double most_acceleration_from(const body *planet, const body *ancestor) {
    double sum = 0;
    for (; planet != ancestor; planet = planet->parent) {
        sum += planet->parent->gm / (planet->range.least * planet->range.least);
    }
    return sum;
}

double approach_acceleration_between(const body *a, const body *b) {
    const body *common = body_common_ancestor(a, b);
    return most_acceleration_from(a, common) + most_acceleration_from(b, common);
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

approach approach_of(state_vector apart, double acceleration) {
    return (approach){.distance = vec3_length(apart.position),
                      .range_rate = vec3_dot(vec3_unit(apart.position), apart.velocity),
                      .speed = vec3_length(apart.velocity),
                      .acceleration = acceleration,
                      .lasting = INFINITY,
                      .tide = INFINITY};
}

/* One of the two. */
typedef struct party {
    const body *body;
    state_vector state;
    motion_bound bound;
} party;

static party party_of(const track *path, double time) {
    state_vector state = track_state(path, time);
    bool placed = vec3_is_finite(state.position);
    return (party){path->body, state, placed ? bound_motion(path, state, time) : (motion_bound){0}};
}

static approach approach_to(party a, const track *path, double time) {
    party b = party_of(path, time);
    state_vector bodies = body_state_from(a.body, b.body, time);
    state_vector apart = state_vector_add(state_vector_subtract(a.state, b.state), bodies);
    if (!vec3_is_finite(apart.position)) {
        return (approach){.distance = INFINITY,
                          .lasting = kernels_next_break(path->planets, time) - time,
                          .tide = INFINITY};
    }
    motion_bound one = a.bound, other = b.bound;
    approach pair = approach_of(apart, one.gravity + one.push + other.gravity + other.push +
                                           approach_acceleration_between(a.body, b.body));
    pair.push = one.push + other.push;
    pair.lasting = fmin(one.lasting, other.lasting);
    pair.round_off =
        RELATIVE_ROUND_OFF * (vec3_length(a.state.position) + vec3_length(b.state.position) +
                              vec3_length(bodies.position));
    if (a.body == b.body && one.falls && other.falls) {
        bound_tide(&pair, a.body->gm, fmin(one.least_radius, other.least_radius));
    }
    return pair;
}

approach approach_between(const track *a, const track *b, double time) {
    const path_record *paths[] = {&a->anchor->path, &b->anchor->path};
    if (a->body == b->body && path_turns_with_body(paths[0]) && path_turns_with_body(paths[1])) {
        vec3 fixed = vec3_subtract(paths[0]->state.position, paths[1]->state.position);
        return approach_of((state_vector){.position = fixed}, 0);
    }
    return approach_to(party_of(a, time), b, time);
}

approach approach_from_conic(const body *centre, state_vector state, conic_floor lowest,
                             const track *other, double time) {
    return approach_to((party){centre, state, bound_conic(centre, state, lowest)}, other, time);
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
    return radius <= pair->tide_reach ? fmin(pair->acceleration, pair->tide * radius + pair->push)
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

/* The range rate falls at no more than the acceleration a. While they close, position · velocity
 * rises at no more than v² + a d; and v stays under twice what it is, for v / a. */
double approach_time_same_way(const approach *pair) {
    double acceleration = pair->acceleration;
    if (!isfinite(pair->distance) || (pair->speed == 0 && acceleration == 0)) {
        return pair->lasting;
    }
    if (pair->range_rate >= 0) {
        return acceleration > 0 ? fmin(pair->lasting, pair->range_rate / acceleration)
                                : pair->lasting;
    }
    double rise = 4 * pair->speed * pair->speed + acceleration * pair->distance;
    return fmin(fmin(pair->lasting, pair->speed / acceleration),
                -pair->range_rate * pair->distance / rise);
}

/* Returns the lengths that the sum of two vectors can have. */
static shell combine(shell a, shell b) {
    return (shell){fmax(0, fmax(a.least - b.most, b.least - a.most)), a.most + b.most};
}

static shell seen_from_ancestor(shell about, const body *planet, const body *ancestor) {
    for (; planet != ancestor; planet = planet->parent) {
        about = combine(about, planet->range);
    }
    return about;
}

bool approach_shell(const body *home, shell own, const body *centre, double within, shell *near) {

    const body *common = body_common_ancestor(home, centre);
    if (common != home && own.most + within < home->soi) {
        return false; /* Vessels about `centre` are outside a sphere that holds the whole bubble. */
    }
    shell distance = combine(seen_from_ancestor(own, home, common),
                             seen_from_ancestor((shell){0, 0}, centre, common));
    *near = (shell){distance.least * (1 - RELATIVE_ROUND_OFF) - within,
                    distance.most * (1 + RELATIVE_ROUND_OFF) + within};
    return near->least <= centre->soi;
}
