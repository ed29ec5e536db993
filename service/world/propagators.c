#include "service/world/propagators.h"

#include "service/motion/dynamics.h"
#include "service/world/effects.h"
#include "service/world/ground.h"
#include "service/world/pinning.h"

/* The gravity gradient turns a vessel that spins at less than this many times its orbit's rate. On
 * a faster one it nearly averages out, and following it would cost a step for every few degrees. */
static const double MOST_TIDAL_SPIN = 30;

/* Moments that agree this closely give no gravity-gradient torque but round-off. */
static const double ISOTROPY_TOLERANCE = 1e-12;

/* [m/s, rad/s] Damping has brought anything slower to rest: a metre or a radian in 30,000 years. */
static const double LEAST_DAMPED_RATE = 1e-12;

gravity_kind propagator_gravity(const world *live, const handling_record *handling) {
    return handling->gravity != GRAVITY_UNSTATED ? handling->gravity : live->save.settings.gravity;
}

model_list propagator_models(const world *live, const char *name) {
    model_list models = save_field_models(&live->save, name);
    return models.count > 0 ? models : (model_list){0};
}

bool propagator_feels_drag(const world *live, const vessel_record *record) {
    return record->drag_area > 0 &&
           (live->save.settings.rails_drag || record->simulation == SIMULATION_PHYSICAL);
}

bool propagator_nears_kernel(const body *centre, state_vector state) {
    if (centre->moon_count == centre->around.moon_count) {
        return false;
    }
    conic orbit = conic_from_state(centre->gm, state, 0);
    shell radii = conic_shell(&orbit, centre->radius, centre->soi);
    for (size_t i = centre->around.moon_count; i < centre->moon_count; i++) {
        const body *moon = centre->moons[i];
        if (radii.most >= moon->range.least - moon->soi &&
            radii.least <= moon->range.most + moon->soi) {
            return true;
        }
    }
    return false;
}

static bool feels_tidal_torque(const totals_record *totals, const pose *at) {
    double most = inertia_greatest_moment(&totals->inertia);
    if (most - inertia_least_moment(&totals->inertia) <= ISOTROPY_TOLERANCE * most) {
        return false;
    }
    conic orbit = conic_from_state(at->body->gm, at->state, 0);
    double least = conic_shell(&orbit, at->body->radius, at->body->soi).least;
    double orbit_rate = sqrt(at->body->gm / (least * least * least));
    vec3 spin = inertia_velocity(&totals->inertia, at->rotation, at->angular_momentum);
    return vec3_is_zero(spin) || vec3_length(spin) < MOST_TIDAL_SPIN * orbit_rate;
}

static void choose_surroundings(const world *live, const vessel_record *record, const pose *at,
                                dynamics_record *dynamics) {
    model_list gravity = propagator_models(live, "gravity");
    model_list air = propagator_models(live, "air_density");
    bool only_a_point = live->planets.bodies.count == 1 && at->body->gm == 0 && gravity.count == 0;
    if (propagator_gravity(live, &record->handling) == GRAVITY_FULL && !only_a_point) {
        dynamics->full_gravity = true;
        dynamics->gravity_models = gravity;
        dynamics->tidal_torque = feels_tidal_torque(&record->anchor.totals, at);
    }
    bool in_air = vec3_length(at->state.position) < at->body->drag_radius || air.count > 0;
    if (in_air && propagator_feels_drag(live, record)) {
        dynamics->drag_area = record->drag_area;
        dynamics->air_models = air;
    }
}

/* Damping and locks do nothing to a vessel that is at rest and stays so. */
static void choose_restraints(const handling_record *handling, const pose *at,
                              dynamics_record *dynamics) {
    bool turning = dynamics_turns(dynamics) || !vec3_is_zero(at->angular_momentum);
    dynamics->locks = handling_locks(handling);
    if (turning) {
        dynamics->angular_damping = handling->angular_damping;
    } else {
        dynamics->locks = move_locks(dynamics->locks);
    }
    bool moving = !vec3_is_zero(at->state.velocity) || at->body->gm > 0 || dynamics->full_gravity ||
                  dynamics->drag_area > 0 || dynamics->pushes.count > 0 ||
                  drive_acts(&dynamics->drive);
    dynamics->linear_damping = moving ? handling->linear_damping : 0;
}

status propagator_dynamics(const world *live, const vessel_record *record, const pose *at,
                           footing stands_on, const drive_record *drive, dynamics_record **dynamics,
                           arena *memory, error *err) {
    dynamics_record chosen = {.drive = *drive, .stands_on = stands_on, .first_step = NAN};
    choose_surroundings(live, record, at, &chosen);
    TRY(effects_gather_pushes(record->effects, live->now, &chosen, memory, err));
    choose_restraints(&record->handling, at, &chosen);
    bool acts = chosen.full_gravity || chosen.drag_area > 0 || chosen.pushes.count > 0 ||
                chosen.locks != 0 || chosen.linear_damping > 0 || chosen.angular_damping > 0 ||
                stands_on != FOOTING_NONE || drive_acts(drive);
    *dynamics = NULL;
    if (acts || propagator_nears_kernel(at->body, at->state)) {
        TRY(ARENA_NEW(memory, *dynamics, 1, err));
        **dynamics = chosen;
    }
    return STATUS_OK;
}

static void start_path(draft *next, path_kind type) {
    double now = next->live->now;
    next->centre = next->at.body;
    next->anchor.path = path_through(next->centre, next->at.state, now);
    next->anchor.path.type = type;
    next->anchor.spin = (spin_record){now, next->at.rotation, next->at.angular_momentum};
    next->anchor.dynamics = NULL;
    next->new_path = next->new_spin = true;
}

static bool is_on(const draft *next, path_kind type) {
    return !next->moved && next->anchor.path.type == type;
}

static void restrain(draft *next) {
    const vessel_record *record = &next->craft->record;
    unsigned locks = handling_locks(&record->handling);
    pose *at = &next->at;
    vec3 before = at->angular_momentum;
    at->state.velocity = locks_clear(move_locks(locks), at->state.velocity);
    at->angular_momentum = dynamics_constrain(turn_locks(locks), &next->anchor.totals, at);
    vec3 spin = inertia_velocity(&next->anchor.totals.inertia, at->rotation, at->angular_momentum);
    if (record->handling.angular_damping > 0 && vec3_length(spin) < LEAST_DAMPED_RATE) {
        at->angular_momentum = (vec3){0, 0, 0};
    }
    if (record->handling.linear_damping > 0 &&
        vec3_length(at->state.velocity) < LEAST_DAMPED_RATE) {
        at->state.velocity = (vec3){0, 0, 0};
    }
    next->moved = next->moved || vec3_distance(before, at->angular_momentum) > 0;
}

static bool is_still_on_conic(const draft *next) {
    const track *present = &next->craft->track;
    if (next->anchor.path.type != PATH_CONIC || next->at.body != present->body) {
        return false;
    }
    state_vector state = track_state(present, next->live->now);
    return vec3_distance(state.position, next->at.state.position) == 0 &&
           vec3_distance(state.velocity, next->at.state.velocity) == 0;
}

/* A conic that nothing has disturbed is kept, so packing and unpacking cost it no bit. */
static status anchor_falling(draft *next, error *err) {
    const vessel_record *record = &next->craft->record;
    if (is_on(next, PATH_PINNED)) {
        bool over = false;
        TRY(pinning_is_over(next, &over, err));
        if (!over) {
            return STATUS_OK;
        }
        pinning_let_go(&next->anchor, next->live->now, &next->at);
    } else if (pinning_is_due(next)) {
        pinning_hold(next);
        return STATUS_OK;
    }
    restrain(next);
    dynamics_record *dynamics = NULL;
    footing stands_on = ground_is_solid_for(next->live, record) ? next->stands_on : FOOTING_NONE;
    TRY(propagator_dynamics(next->live, record, &next->at, stands_on, &next->drive, &dynamics,
                            next->memory, err));
    if (dynamics || !is_still_on_conic(next)) {
        start_path(next, dynamics ? PATH_INTEGRATED : PATH_CONIC);
        next->anchor.dynamics = dynamics;
    } else if (next->moved || record->flight || record->anchor.pointing) {
        next->anchor.spin =
            (spin_record){next->live->now, next->at.rotation, next->at.angular_momentum};
        next->new_spin = true;
    }
    return STATUS_OK;
}

static status anchor_linear(draft *next, error *err) {
    (void)err;
    if (!is_on(next, PATH_LINEAR) && !is_on(next, PATH_NOWHERE)) {
        start_path(next, PATH_LINEAR);
    }
    return STATUS_OK;
}

static status anchor_static(draft *next, error *err) {
    if (is_on(next, PATH_PINNED) || is_on(next, PATH_FIXED) || is_on(next, PATH_NOWHERE)) {
        return STATUS_OK;
    }
    if (!next->moved && footing_is_firm(next->stands_on)) {
        pinning_hold(next);
        next->anchor.path.state.velocity = next->anchor.spin.angular_momentum = (vec3){0, 0, 0};
        return STATUS_OK;
    }
    vec3 position = next->at.state.position;
    if (!state_is_within_limits(
            (state_vector){position, vec3_cross(next->at.body->spin, position)})) {
        return INVALID(err, "", "turning with %s so far out would be faster than light",
                       next->at.body->name);
    }
    quat to_fixed = quat_inverse(body_rotation(next->at.body, next->live->now));
    next->at = (pose){next->at.body,
                      {.position = quat_rotate(to_fixed, position)},
                      .rotation = quat_multiply(to_fixed, next->at.rotation)};
    start_path(next, PATH_FIXED);
    return STATUS_OK;
}

static status anchor_kernel(draft *next, error *err) {
    (void)err;
    int64_t spice_id = next->craft->record.handling.spice_id;
    if (!is_on(next, PATH_KERNEL) || next->anchor.path.spice_id != spice_id) {
        next->at.body = next->live->planets.descent[0];
        next->at.state = (state_vector){0};
        start_path(next, PATH_KERNEL);
        next->anchor.path.spice_id = spice_id;
        next->anchor.path.kernels = (int64_t)next->live->planets.kernels.count;
    }
    return STATUS_OK;
}

/* It remembers where it was, to go on from there when it has a place again. */
static status anchor_nowhere(draft *next, error *err) {
    (void)err;
    path_record *path = &next->anchor.path;
    if (is_on(next, PATH_NOWHERE)) {
        return STATUS_OK;
    }
    if (!is_on(next, PATH_PINNED) && footing_is_firm(next->stands_on)) {
        pinning_hold(next);
    } else if (!is_on(next, PATH_PINNED)) {
        bool placed = vec3_is_finite(next->at.state.position);
        next->at.state = placed ? next->at.state : (state_vector){0};
        start_path(next, placed ? PATH_CONIC : PATH_NOWHERE);
    }
    path->was = path->type;
    path->type = PATH_NOWHERE;
    next->new_path = true;
    return STATUS_OK;
}

#define ON(kind) VARIANT(PATH_##kind)
#define FALLING                                                                                    \
    .feels_forces = true, .holds_effects = true, .anchor = anchor_falling,                         \
    .paths = (ON(CONIC) | ON(INTEGRATED) | ON(PINNED))
#define GUIDED .takes_telemetry = true, .anchor = anchor_linear, .paths = (ON(LINEAR) | ON(NOWHERE))

static const propagator PROPAGATORS[] = {
    [PROPAGATOR_PHYSICS] = {FALLING},
    [PROPAGATOR_RIGID_BODY] = {FALLING},
    [PROPAGATOR_SPICE] = {.anchor = anchor_kernel, .paths = ON(KERNEL)},
    [PROPAGATOR_CUSTOM] = {GUIDED, .holds_effects = true},
    [PROPAGATOR_PAWN] = {GUIDED},
    [PROPAGATOR_STATIC] = {.takes_telemetry = true,
                           .anchor = anchor_static,
                           .paths = ON(FIXED) | ON(PINNED) | ON(NOWHERE)},
    [PROPAGATOR_NONE] = {.anchor = anchor_nowhere, .paths = ON(NOWHERE)},
};

const propagator *propagator_of(const vessel_record *record) {
    return &PROPAGATORS[record->handling.propagator];
}
