#include "service/motion/dynamics.h"

#include "physics/math/axes.h"
#include "service/fields/fields.h"
#include "service/motion/pointing.h"

enum { AXIS_COUNT = 3, ALL_AXES = 7 };

/* How much a smooth force may grow within one step, and the share of gravity that covers one that
 * starts from nothing. */
static const double GROWTH = 4;
static const double LEAST_SHARE = 1e-4;

/* [rad] */
static const double NEARLY_VERTICAL = 1e-3;

/* Of the anchor's mass. It ends long before this, but an integrator's last step may reach past. */
static const double LEAST_MASS_SHARE = 0.5;

static const vec3 ZERO = {0, 0, 0};

axis_locks move_locks(int64_t locks) {
    return (axis_locks)locks & ALL_AXES;
}

axis_locks turn_locks(int64_t locks) {
    return (axis_locks)locks >> AXIS_COUNT;
}

static bool has_push(const dynamics_record *dynamics, bool (*test)(const push_record *)) {
    for (size_t i = 0; i < dynamics->pushes.count; i++) {
        if (test(&dynamics->pushes.items[i])) {
            return true;
        }
    }
    return false;
}

static bool replaces_gravity(const push_record *push) {
    return push->type == EFFECT_ACCELERATION_OVERRIDE;
}

static bool gives_torque(const push_record *push) {
    return push->type == EFFECT_TORQUE || push->type == EFFECT_ANGULAR_ACCELERATION ||
           push->type == EFFECT_ANGULAR_ACCELERATION_OVERRIDE || !isnan(push->at.point.x);
}

static bool is_local(const push_record *push) {
    return push->frame == EFFECT_LOCAL || !isnan(push->at.point.x);
}

bool dynamics_falls(const dynamics_record *dynamics) {
    return move_locks(dynamics->locks) == 0 && !has_push(dynamics, replaces_gravity);
}

bool dynamics_turns(const dynamics_record *dynamics) {
    return dynamics->tidal_torque || dynamics->angular_damping > 0 ||
           turn_locks(dynamics->locks) != 0 || has_push(dynamics, gives_torque) ||
           drive_acts(&dynamics->drive);
}

bool dynamics_has_local_push(const dynamics_record *dynamics) {
    return has_push(dynamics, is_local) || drive_acts(&dynamics->drive);
}

bool dynamics_is_pushed(const dynamics_record *dynamics) {
    return dynamics->pushes.count > 0 || dynamics->drive.thrusters.count > 0;
}

double dynamics_mass(const track *path, double time) {
    const anchor_record *anchor = path->anchor;
    double mass = anchor->totals.mass;
    return fmax(mass + anchor_mass_rate(anchor) * (time - anchor->path.time + path->slip),
                LEAST_MASS_SHARE * mass);
}

quat dynamics_frame(effect_frame frame, const pose *at) {
    vec3 north = quat_rotate(at->body->equator, (vec3){0, 0, 1});
    if (frame == EFFECT_ORBITAL && !vec3_is_zero(at->state.velocity)) {
        vec3 prograde = vec3_unit(at->state.velocity);
        vec3 normal = vec3_cross(vec3_unit(at->state.position), prograde);
        normal = vec3_across(prograde, vec3_length(normal) > 1e-12 ? normal : north);
        return quat_from_axes(prograde, normal, vec3_cross(prograde, normal));
    }
    if (frame == EFFECT_SURFACE && !vec3_is_zero(at->state.position)) {
        vec3 up = vec3_unit(at->state.position);
        north = vec3_across(up, north);
        return quat_from_axes(vec3_cross(north, up), north, up);
    }
    return frame == EFFECT_LOCAL ? at->rotation : QUAT_IDENTITY;
}

quat dynamics_frame_at(effect_frame frame, const application *where, const pose *at) {
    quat axes = dynamics_frame(frame, at);
    return frame == EFFECT_LOCAL && where->posture ? quat_multiply(axes, where->posture->rotation)
                                                   : axes;
}

/* On a vertical path, normal and radial have no direction, and they flip as it passes through. A
 * push along them fades out there, which is the mean of what it would do by flipping to and fro. */
static vec3 faded(vec3 value, state_vector state) {
    double lean = vec3_length(vec3_cross(vec3_unit(state.position), vec3_unit(state.velocity)));
    double share = vec3_is_zero(state.velocity) ? 1 : fmin(1, lean / NEARLY_VERTICAL);
    return (vec3){value.x, share * value.y, share * value.z};
}

static vec3 inertial_value(const push_record *push, const pose *at) {
    if (push->frame == EFFECT_INERTIAL) {
        return push->value;
    }
    vec3 value = push->frame == EFFECT_ORBITAL ? faded(push->value, at->state) : push->value;
    return quat_rotate(dynamics_frame_at(push->frame, &push->at, at), value);
}

wrench dynamics_apply_at(const application *where, vec3 linear, const totals_record *totals,
                         const pose *at) {
    if (isnan(where->point.x)) {
        return (wrench){linear, ZERO};
    }
    if (where->frame == POINT_INERTIAL) {
        return (wrench){linear,
                        vec3_cross(vec3_subtract(where->point, at->state.position), linear)};
    }
    vec3 point = where->posture ? transform_point(*where->posture, where->point) : where->point;
    vec3 arm = quat_rotate(at->rotation, vec3_subtract(point, totals->center_of_mass));
    return (wrench){linear, vec3_cross(arm, linear)};
}

wrench dynamics_wrench(const push_record *push, const totals_record *totals, const pose *at) {
    if (push->type == EFFECT_FORCE) {
        return dynamics_apply_at(&push->at, inertial_value(push, at), totals, at);
    }
    return (wrench){ZERO, push->type == EFFECT_TORQUE ? inertial_value(push, at) : ZERO};
}

vec3 dynamics_constrain(axis_locks locks, const totals_record *totals, const pose *at) {
    if (locks == 0) {
        return at->angular_momentum;
    }
    vec3 spin = locks_solve(locks, &totals->inertia, at->rotation, at->angular_momentum);
    return inertia_momentum(&totals->inertia, at->rotation, spin);
}

static void add_gravity(const track *path, const pose *at, double time, forcing *law) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    const principal_inertia *inertia = &path->anchor->totals.inertia;
    vec3 position = at->state.position;
    law->acceleration =
        dynamics->full_gravity
            ? fields_gravity(path->planets, dynamics->gravity_models, path->body, position, time)
            : body_gravity(path->body, position);
    if (dynamics->tidal_torque) {
        mat3 gradient = fields_gravity_gradient(path->planets, dynamics->gravity_models, path->body,
                                                position, time);
        law->torque =
            gravity_gradient_torque(gradient, inertia_turned_tensor(inertia, at->rotation));
    }
}

/* The air turns with the body, and drag is ½ ρ v² C A against the wind. */
airflow dynamics_airflow(const track *path, const pose *at, double time) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    vec3 wind = vec3_cross(path->body->spin, at->state.position);
    double density = fields_air_density(path->planets, dynamics->air_models, path->body,
                                        at->state.position, time);
    return (airflow){wind, density * vec3_distance(at->state.velocity, wind) / 2};
}

/* A part at r meets the air at u + ω × r. The first term acts at the centre of pressure. The second
 * slows the spin, and is taken as the same about every axis. */
static void add_drag(const track *path, const pose *at, double time, forcing *law) {
    const totals_record *totals = &path->anchor->totals;
    airflow air = dynamics_airflow(path, at, time);
    double resistance = air.flux * path->anchor->dynamics->drag_area;
    double slowing = resistance / dynamics_mass(path, time);
    law->resistance += slowing;
    law->acceleration = vec3_add_scaled(law->acceleration, slowing, air.wind);
    if (path->drag) {
        vec3 moments = totals->inertia.moments;
        vec3 force = vec3_scale(resistance, vec3_subtract(air.wind, at->state.velocity));
        vec3 arm =
            quat_rotate(at->rotation, vec3_subtract(path->drag->centre, totals->center_of_mass));
        double rate = 2 * resistance * path->drag->spread / (moments.x + moments.y + moments.z);
        vec3 with_air = inertia_momentum(&totals->inertia, at->rotation, path->body->spin);
        law->torque =
            vec3_add_scaled(vec3_add(law->torque, vec3_cross(arm, force)), rate, with_air);
        law->angular_resistance += rate;
    }
}

/* Returns the torque that gives `spin_up`, leaving out what the locks forbid. */
static vec3 torque_for(const track *path, const pose *at, vec3 spin_up) {
    return inertia_momentum(&path->anchor->totals.inertia, at->rotation,
                            locks_clear(turn_locks(path->anchor->dynamics->locks), spin_up));
}

/* Returns its force and torque, and adds any acceleration to `law`. */
static wrench take_push(const track *path, const push_record *push, const pose *at, forcing *law) {
    if (push->type == EFFECT_ACCELERATION) {
        law->acceleration = vec3_add(law->acceleration, inertial_value(push, at));
    }
    return push->type == EFFECT_ANGULAR_ACCELERATION
               ? (wrench){ZERO, torque_for(path, at, inertial_value(push, at))}
               : dynamics_wrench(push, &path->anchor->totals, at);
}

static wrench thrust_of(const track *path, const pose *at, double time) {
    const drive_record *drive = &path->anchor->dynamics->drive;
    wrench own = drive_wrench(drive, drive_pressure(drive, path->planets, at, time),
                              path->anchor->totals.center_of_mass);
    own = path->flight ? wrench_add(own, path->flight->trim) : own;
    vec3 force = quat_rotate(at->rotation, own.force);
    const pointing_record *held = path->anchor->pointing;
    return (wrench){held ? pointing_thrust(held, at, force, path->anchor->totals.mass) : force,
                    quat_rotate(at->rotation, own.torque)};
}

/* To replace the whole angular acceleration it must cancel the gyroscopic term of Euler's
 * equations. */
static void apply_override(const track *path, const push_record *push, const pose *at,
                           forcing *law) {
    if (push->type == EFFECT_ACCELERATION_OVERRIDE) {
        law->acceleration = inertial_value(push, at);
        law->resistance = 0;
        law->forced = ZERO;
    } else if (push->type == EFFECT_ANGULAR_ACCELERATION_OVERRIDE) {
        vec3 spin = track_spin(path, at);
        vec3 momentum = inertia_momentum(&path->anchor->totals.inertia, at->rotation, spin);
        law->torque =
            vec3_add(torque_for(path, at, inertial_value(push, at)), vec3_cross(spin, momentum));
        law->angular_resistance = 0;
    }
}

static forcing surroundings_alone(const track *path, const pose *at, double time) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    forcing law = {.resistance = dynamics->linear_damping,
                   .angular_resistance = dynamics->angular_damping};
    add_gravity(path, at, path->backwards ? -time : time, &law);
    if (dynamics->drag_area > 0) {
        add_drag(path, at, time, &law);
    }
    return law;
}

static void add_pushes(const track *path, const pose *at, double time, forcing *law) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    wrench sum = drive_acts(&dynamics->drive) ? thrust_of(path, at, time) : (wrench){0};
    for (size_t i = 0; i < dynamics->pushes.count; i++) {
        sum = wrench_add(sum, take_push(path, &dynamics->pushes.items[i], at, law));
    }
    law->forced = locks_clear(move_locks(dynamics->locks),
                              vec3_scale(1 / dynamics_mass(path, time), sum.force));
    law->acceleration = vec3_add(law->acceleration, law->forced);
    law->torque = vec3_add(law->torque, sum.torque);
}

forcing dynamics_pushes(const track *path, const pose *at, double time) {
    forcing law = {.resistance = 0};
    add_pushes(path, at, time, &law);
    law.acceleration = locks_clear(move_locks(path->anchor->dynamics->locks), law.acceleration);
    return law;
}

forcing dynamics_forcing(const track *path, const pose *at, double time) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    forcing law = surroundings_alone(path, at, time);
    add_pushes(path, at, time, &law);
    for (size_t i = 0; i < dynamics->pushes.count; i++) {
        apply_override(path, &dynamics->pushes.items[i], at, &law);
    }
    law.acceleration = locks_clear(move_locks(dynamics->locks), law.acceleration);
    return law;
}

vec3 forcing_acceleration(const forcing *law, vec3 velocity) {
    return vec3_add_scaled(law->acceleration, -law->resistance, velocity);
}

vec3 forcing_torque(const forcing *law, vec3 angular_momentum) {
    return vec3_add_scaled(law->torque, -law->angular_resistance, angular_momentum);
}

/* Pushes may turn, so their sizes are added. Drag that starts from rest can at most cancel the
 * rest. */
double dynamics_most_push(const track *path, const pose *at, double time) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    const drive_record *drive = &dynamics->drive;
    double lightest =
        path->anchor->totals.mass * (anchor_mass_rate(path->anchor) < 0 ? LEAST_MASS_SHARE : 1);
    double pushes =
        drive_most_force(drive, drive_pressure(drive, path->planets, at, time)) / lightest;
    for (size_t i = 0; i < dynamics->pushes.count; i++) {
        const push_record *push = &dynamics->pushes.items[i];
        if (push->type == EFFECT_FORCE) {
            pushes += vec3_length(push->value) / lightest;
        } else if (push->type == EFFECT_ACCELERATION || replaces_gravity(push)) {
            pushes += vec3_length(push->value);
        }
    }
    vec3 central = body_gravity(path->body, at->state.position);
    forcing law = surroundings_alone(path, at, time);
    double other = vec3_distance(forcing_acceleration(&law, at->state.velocity), central);
    bool may_cancel = dynamics->linear_damping > 0 || dynamics->air_models.count > 0 ||
                      vec3_length(at->state.position) < path->body->air_radius ||
                      !dynamics_falls(dynamics);
    double contacts = dynamics->stands_on == FOOTING_NONE ? 0 : MOST_QUIET_JOLT;
    if (footing_is_firm(dynamics->stands_on)) {
        vec3 spin = path->body->spin;
        contacts += vec3_length(central) + vec3_dot(spin, spin) * vec3_length(at->state.position) +
                    2 * vec3_length(spin) * vec3_length(at->state.velocity);
    }
    return GROWTH * other + (may_cancel ? 2 : 1) * pushes + contacts +
           (may_cancel ? 2 : LEAST_SHARE) * vec3_length(central);
}
