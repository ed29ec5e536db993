#include "service/motion/clearance.h"

#include "schema/records/limits.h"
#include "service/motion/boundaries.h"
#include "service/motion/dynamics.h"
#include "service/motion/lookahead.h"

/* On every bound. It covers the errors of a step, and the search's own allowances. */
static const double SAFETY = 2;

/* Of the radius: how far the vessel and its reference may stray, so that gravity keeps within
 * SAFETY of its present value; and the round-off in a position. */
static const double MOST_STRAY = 0.25, ROUND_OFF = 1e-9;

/* Sizes that hold however the vessel turns. */
typedef struct load_bound {
    double force, torque;
} load_bound;

static bool law_is_plain(const track *path) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    return !dynamics->full_gravity && !dynamics->tidal_torque && dynamics->drag_area == 0 &&
           dynamics->linear_damping == 0 && dynamics->angular_damping == 0 &&
           dynamics->locks == 0 && dynamics->drive.pressure_models.count == 0 &&
           dynamics->stands_on == FOOTING_NONE && !path->anchor->pointing;
}

static double lever_of(const application *where, const totals_record *totals) {
    if (isnan(where->point.x)) {
        return 0;
    }
    vec3 point = where->posture ? transform_point(*where->posture, where->point) : where->point;
    return where->frame == POINT_INERTIAL ? INFINITY : vec3_distance(point, totals->center_of_mass);
}

static load_bound bound_of_push(const push_record *push, const totals_record *totals) {
    double size = vec3_length(push->value);
    switch (push->type) {
    case EFFECT_FORCE:
        return (load_bound){size, size * lever_of(&push->at, totals)};
    case EFFECT_ACCELERATION:
        return (load_bound){size * totals->mass, 0};
    case EFFECT_TORQUE:
        return (load_bound){0, size};
    default:
        return (load_bound){INFINITY, INFINITY};
    }
}

static load_bound bound_of_loads(const track *path) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    const totals_record *totals = &path->anchor->totals;
    wrench own =
        wrench_add(drive_wrench(&dynamics->drive, 0, totals->center_of_mass), path->flight->trim);
    load_bound sum = {vec3_length(own.force), vec3_length(own.torque)};
    for (size_t i = 0; i < dynamics->pushes.count; i++) {
        load_bound each = bound_of_push(&dynamics->pushes.items[i], totals);
        sum = (load_bound){sum.force + each.force, sum.torque + each.torque};
    }
    return sum;
}

static bool spin_stays_computable(const track *path, double angular_impulse) {
    const flight_record *flight = path->flight;
    double momentum = vec3_length(flight->spin.angular_momentum) + angular_impulse;
    double spin = momentum / inertia_least_moment(&path->anchor->totals.inertia);
    return isfinite(flight->spin.rotation.w) &&
           SAFETY * (spin + vec3_length(flight->joint_spin)) <= MOST_INTEGRATED_SPIN;
}

static bool meets_no_boundary(const track *path, shell radii) {
    for (size_t i = 0, count = boundary_count(path); i < count; i++) {
        boundary sphere = boundary_at(path, i);
        if (boundary_is_in_reach(&sphere, radii)) {
            return false;
        }
    }
    return true;
}

/* Each test is written so that a NaN fails it. */
bool clearance_is_sure(const track *path, double until) {
    if (!law_is_plain(path)) {
        return false;
    }
    const flight_record *flight = path->flight;
    double duration = fmax(0, until - flight->spin.time), mass = path->anchor->totals.mass;
    load_bound most = bound_of_loads(path);
    state_vector reference = conic_state_at(&path->orbit, flight->spin.time);
    double radius = vec3_length(vec3_add(reference.position, flight->offset));
    double push = most.force / fmin(mass, dynamics_mass(path, until));
    double pull = path->body->gm > 0 ? path->body->gm / (radius * radius) : 0;
    double acceleration = SAFETY * (push + pull);
    double speed = vec3_length(reference.velocity) + vec3_length(flight->momentum) / mass +
                   acceleration * duration;
    double travel = SAFETY * speed * duration + ROUND_OFF * radius;
    shell radii = {radius - travel, radius + travel};
    bool even_pull = pull == 0 || travel + vec3_length(flight->offset) <= MOST_STRAY * radius;
    bool in_vacuum = path->body->drag_radius == 0 || radii.least > path->body->drag_radius;
    return even_pull && in_vacuum && speed <= MOST_SPEED && radii.most <= MOST_DISTANCE &&
           spin_stays_computable(path, most.torque * duration) && meets_no_boundary(path, radii);
}
