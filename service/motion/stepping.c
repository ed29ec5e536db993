#include "service/motion/stepping.h"

#include "physics/math/axes.h"
#include "service/motion/dynamics.h"

/* [rad] The most that a vessel turns while a push that turns with it is held still. */
static const double TURN_A_SUBSTEP = 0.05;

/* [rad] Likewise, of the phase of its swinging in the wind. */
static const double SWING_A_SUBSTEP = 0.5;

enum { MOST_SUBSTEPS = 256 };

rigid_body stepping_gather(const track *path, double time) {
    const flight_record *flight = path->flight;
    const totals_record *totals = &path->anchor->totals;
    return (rigid_body){.position = flight->offset,
                        .momentum = flight->momentum,
                        .rotation = flight->spin.rotation,
                        .angular_momentum = flight->spin.angular_momentum,
                        .inverse_mass = 1 / totals->mass,
                        .inertia = totals->inertia,
                        .inverse_inertia = inertia_inverse_tensor(&totals->inertia),
                        .gm = path->orbit.form == CONIC_STRAIGHT ? 0 : path->body->gm,
                        .duration = fmax(0, time - flight->spin.time)};
}

pose stepping_pose(const track *path, const rigid_body *rigid, state_vector reference) {
    state_vector offset = {rigid->position, vec3_scale(rigid->inverse_mass, rigid->momentum)};
    return (pose){path->body, state_vector_add(reference, offset), rigid->rotation,
                  rigid->angular_momentum};
}

/* Under dx/dt = a - r x, x changes in a time h by its first rate × h × (1 - exp(-r h)) / (r h). */
static double mean_decay(double resistance, double duration) {
    double exponent = resistance * duration;
    return exponent > 0 ? -expm1(-exponent) / exponent : 1;
}

/* Returns the mean dv/dt and dL/dt of a vessel that starts as `from`, while `law` holds. */
static wrench mean_rates(const forcing *law, const pose *from, double duration) {
    return (wrench){vec3_scale(mean_decay(law->resistance, duration),
                               forcing_acceleration(law, from->state.velocity)),
                    vec3_scale(mean_decay(law->angular_resistance, duration),
                               forcing_torque(law, from->angular_momentum))};
}

static quat turned(quat rotation, vec3 spin, double duration) {
    return quat_normalise(
        quat_multiply(quat_from_rotation_vector(vec3_scale(duration, spin)), rotation));
}

static pose guess_ahead(const track *path, const pose *from, double time, double duration) {
    forcing law = dynamics_forcing(path, from, time);
    wrench rates = mean_rates(&law, from, duration);
    pose ahead = *from;
    ahead.state.velocity = vec3_add_scaled(from->state.velocity, duration, rates.force);
    ahead.state.position = vec3_add_scaled(from->state.position, duration / 2,
                                           vec3_add(from->state.velocity, ahead.state.velocity));
    ahead.angular_momentum = vec3_add_scaled(from->angular_momentum, duration, rates.torque);
    ahead.rotation = turned(from->rotation, track_spin(path, from), duration);
    return ahead;
}

/* Returns by what share the mean of 1 / mass over a substep exceeds its value in the middle. With
 * it a step obeys the rocket equation exactly. */
static double lightening(const track *path, double start, double end) {
    double before = dynamics_mass(path, start), after = dynamics_mass(path, end);
    double change = (before - after) / (before + after);
    return change != 0 ? atanh(change) / change - 1 : 0;
}

/* The law is taken once, at a guess of the middle, so force and lever arm share a pose. The pull of
 * the point mass is taken out of it, because the reference and rigid_step supply that. A body
 * whose turns are locked is stepped here, and left with no duration. */
static void load_substep(const track *path, rigid_body *rigid, double start, double end) {
    double duration = end - start;
    state_vector reference = conic_state_at(&path->orbit, start);
    pose from = stepping_pose(path, rigid, reference);
    pose middle = guess_ahead(path, &from, start, duration / 2);
    forcing law = dynamics_forcing(path, &middle, start + duration / 2);
    law.acceleration = vec3_add_scaled(law.acceleration, lightening(path, start, end), law.forced);
    wrench rates = mean_rates(&law, &from, duration);
    if (rigid->gm > 0) {
        rates.force = vec3_subtract(rates.force, body_gravity(path->body, middle.state.position));
    }
    rigid->force = vec3_scale(path->anchor->totals.mass, rates.force);
    rigid->torque = rates.torque;
    rigid->reference_start = reference.position;
    rigid->reference_end = conic_state_at(&path->orbit, end).position;
    rigid->duration = duration;
    axis_locks locks = turn_locks(path->anchor->dynamics->locks);
    if (locks != 0) { /* The free turn does not apply; the explicit midpoint rule does. */
        rigid_step(rigid);
        rigid->duration = 0;
        rigid->rotation = turned(from.rotation, track_spin(path, &middle), duration);
        pose after = {.rotation = rigid->rotation, .angular_momentum = rigid->angular_momentum};
        rigid->angular_momentum = dynamics_constrain(locks, &path->anchor->totals, &after);
    }
}

/* Returns a bound [rad/s] on how fast the air swings the vessel, as it does a weather vane. */
static double vane_frequency(const track *path) {
    const totals_record *totals = &path->anchor->totals;
    drag_shape shape = path->drag ? *path->drag : (drag_shape){.centre = totals->center_of_mass};
    double arm = vec3_distance(shape.centre, totals->center_of_mass);
    if (arm == 0) {
        return 0;
    }
    pose at = stepping_last_pose(path);
    airflow air = dynamics_airflow(path, &at, path->flight->spin.time);
    double drag = air.flux * shape.area * vec3_distance(air.wind, at.state.velocity);
    return sqrt(drag * arm / inertia_least_moment(&totals->inertia));
}

/* Rounds up into the range allowed. A NaN gets the most. */
static int substeps_for(double wanted) {
    return wanted <= 1 ? 1 : (int)fmin(ceil(wanted), MOST_SUBSTEPS);
}

int stepping_substeps(const track *path, double duration) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    int swings = dynamics->drag_area == 0
                     ? 1
                     : substeps_for(vane_frequency(path) * duration / SWING_A_SUBSTEP);
    if (!dynamics_turns(dynamics) && !dynamics_has_local_push(dynamics)) {
        return swings;
    }
    const spin_record *spin = &path->flight->spin;
    pose at = {.rotation = spin->rotation, .angular_momentum = spin->angular_momentum};
    double turn = vec3_length(track_spin(path, &at)) * duration;
    int turns = substeps_for(turn / TURN_A_SUBSTEP);
    return turns > swings ? turns : swings;
}

void stepping_force(const track *path, rigid_body *rigid) {
    double first = path->flight->spin.time;
    double whole = rigid->duration;
    int count = stepping_substeps(path, whole);
    rigid->duration = 0;
    for (int i = 0; i < count; i++) {
        double start = first + whole * i / count;
        double end = first + whole * (i + 1) / count;
        if (end > start) {
            if (rigid->duration > 0) {
                rigid_step(rigid);
            }
            load_substep(path, rigid, start, end);
        }
    }
}

pose stepping_last_pose(const track *path) {
    const flight_record *flight = path->flight;
    state_vector offset = {flight->offset,
                           vec3_scale(1 / path->anchor->totals.mass, flight->momentum)};
    return (pose){path->body,
                  state_vector_add(conic_state_at(&path->orbit, flight->spin.time), offset),
                  flight->spin.rotation, flight->spin.angular_momentum};
}

pose stepping_view(const track *path, double time) {
    double elapsed = fmax(0, time - path->flight->spin.time);
    if (elapsed == 0 || footing_is_firm(anchor_footing(path->anchor))) {
        pose last = stepping_last_pose(path);
        return track_glide(path, &last, elapsed);
    }
    rigid_body copy = stepping_gather(path, time);
    state_vector reference = conic_state_at(&path->orbit, time);
    if (path->anchor->dynamics) {
        stepping_force(path, &copy);
    } else {
        copy.reference_start = conic_state_at(&path->orbit, path->flight->spin.time).position;
        copy.reference_end = reference.position;
    }
    rigid_step(&copy);
    if (!vec3_is_zero(path->flight->joint_spin)) {
        copy.rotation = turned(copy.rotation, path->flight->joint_spin, elapsed);
    }
    return stepping_pose(path, &copy, reference);
}
