#include "service/motion/track.h"

#include "physics/math/axes.h"
#include "physics/rigid/tumble.h"
#include "schema/records/limits.h"
#include "service/bodies/kernels.h"
#include "service/motion/dynamics.h"
#include "service/motion/pointing.h"
#include "service/motion/replay.h"
#include "service/motion/stepping.h"

track track_about(const planets *all, const body *centre, const anchor_record *anchor) {
    track result = {.anchor = anchor, .planets = all, .body = centre, .ground = centre->radius};
    path_kind type = anchor->path.type;
    if (type == PATH_CONIC || type == PATH_INTEGRATED || type == PATH_LINEAR) {
        bool falls = type == PATH_CONIC || (anchor->dynamics && dynamics_falls(anchor->dynamics));
        result.orbit =
            conic_from_state(falls ? centre->gm : 0, anchor->path.state, anchor->path.time);
    }
    return result;
}

status track_of(const planets *all, const anchor_record *anchor, track *result, arena *memory,
                error *err) {
    const body *centre = NULL;
    TRY_UNDER(planets_find(all, anchor->path.body, &centre, err), err, "/path/body");
    *result = track_about(all, centre, anchor);
    return anchor->dynamics ? ARENA_NEW(memory, result->replay, 1, err) : STATUS_OK;
}

bool track_is_conic(const track *path) {
    return path->anchor->path.type == PATH_CONIC || path->anchor->path.type == PATH_LINEAR;
}

bool path_turns_with_body(const path_record *path) {
    return path->type == PATH_PINNED || path->type == PATH_FIXED;
}

bool path_is_gone(const path_record *path) {
    return path->type == PATH_WRECK || path->type == PATH_NOWHERE;
}

double anchor_mass_rate(const anchor_record *anchor) {
    return anchor->economy && !isnan(anchor->economy->mass_rate) ? anchor->economy->mass_rate : 0;
}

bool anchor_turns(const anchor_record *anchor) {
    return !anchor->pointing && dynamics_turns(anchor->dynamics);
}

footing anchor_footing(const anchor_record *anchor) {
    if (anchor->path.type == PATH_PINNED && !anchor->path.aloft) {
        return anchor->path.afloat ? FOOTING_WATER : FOOTING_GROUND;
    }
    return anchor->dynamics ? anchor->dynamics->stands_on : FOOTING_NONE;
}

pose track_glide(const track *path, const pose *from, double elapsed) {
    if (elapsed == 0) {
        return *from;
    }
    vec3 spin = path->body->spin;
    quat turn = quat_from_rotation_vector(vec3_scale(elapsed, spin));
    vec3 pace = vec3_subtract(from->state.velocity, vec3_cross(spin, from->state.position));
    vec3 position = quat_rotate(turn, vec3_add_scaled(from->state.position, elapsed, pace));
    quat own =
        quat_from_rotation_vector(vec3_scale(elapsed, vec3_subtract(track_spin(path, from), spin)));
    return (pose){path->body,
                  {position, vec3_add(quat_rotate(turn, pace), vec3_cross(spin, position))},
                  quat_normalise(quat_multiply(turn, quat_multiply(own, from->rotation))),
                  quat_rotate(turn, from->angular_momentum)};
}

bool path_was_never_placed(const path_record *path) {
    return path->type == PATH_NOWHERE && path->was == PATH_NOWHERE;
}

state_vector track_state(const track *path, double time) {
    const path_record *anchored = &path->anchor->path;
    state_vector state = anchored->state;
    error ignored;
    switch (anchored->type) {
    case PATH_CONIC:
    case PATH_LINEAR:
        return conic_state_at(&path->orbit, time);
    case PATH_INTEGRATED:
        return path->flight ? stepping_view(path, time).state : replay_at(path, time).state;
    case PATH_PINNED:
    case PATH_FIXED:
        return body_from_fixed(path->body, (state_vector){.position = state.position}, time);
    case PATH_WRECK:
        return state;
    default:
        if (anchored->type == PATH_KERNEL && kernels_state(path->planets, anchored, path->body,
                                                           time, &state, &ignored) == STATUS_OK) {
            return state;
        }
        return (state_vector){NO_VECTOR, NO_VECTOR};
    }
}

pose track_pose(const track *path, double time) {
    const anchor_record *anchor = path->anchor;
    const spin_record *spin = &anchor->spin;
    const principal_inertia *inertia = &anchor->totals.inertia;
    path_kind type = anchor->path.type;
    if (path->flight) {
        return stepping_view(path, time);
    }
    if (type == PATH_INTEGRATED &&
        (anchor_turns(anchor) || footing_is_firm(anchor->dynamics->stands_on))) {
        return replay_at(path, time);
    }
    pose at = {path->body, track_state(path, time), spin->rotation, spin->angular_momentum};
    double elapsed = time - spin->time;
    if (anchor->pointing) {
        pointing_apply(anchor->pointing, &anchor->totals, &at);
    } else if (type == PATH_CONIC || type == PATH_INTEGRATED) {
        at.rotation = tumble_rotation(inertia, spin->rotation, spin->angular_momentum, elapsed);
    } else if (path_turns_with_body(&anchor->path)) {
        at.rotation = quat_multiply(body_rotation(path->body, time), spin->rotation);
        at.angular_momentum = inertia_momentum(inertia, at.rotation, path->body->spin);
    } else if (!path_is_gone(&anchor->path) && elapsed != 0) {
        vec3 rate = inertia_velocity(inertia, spin->rotation, spin->angular_momentum);
        at.rotation =
            quat_multiply(quat_from_rotation_vector(vec3_scale(elapsed, rate)), spin->rotation);
        at.angular_momentum = inertia_momentum(inertia, at.rotation, rate);
    }
    return at;
}

vec3 track_spin(const track *path, const pose *at) {
    const anchor_record *anchor = path->anchor;
    if (path_turns_with_body(&anchor->path)) {
        return path->body->spin;
    }
    vec3 spin = locks_solve(anchor->dynamics ? turn_locks(anchor->dynamics->locks) : 0,
                            &anchor->totals.inertia, at->rotation, at->angular_momentum);
    return path->flight ? vec3_add(spin, path->flight->joint_spin) : spin;
}

/* An imported vessel may start under the surface, or outside the sphere. */
shell conic_shell(const conic *orbit, double surface_radius, double sphere_radius) {
    double anchored = vec3_length(orbit->start.position);
    return (shell){fmin(anchored, fmax(conic_periapsis(orbit), surface_radius)),
                   fmax(anchored, fmin(conic_apoapsis(orbit), sphere_radius))};
}

path_record path_through(const body *centre, state_vector state, double time) {
    return (path_record){.type = PATH_CONIC, .body = centre->name, .time = time, .state = state};
}

path_record path_pinned(const body *centre, vec3 position, double ground_altitude, double time) {
    return (path_record){.type = PATH_PINNED,
                         .body = centre->name,
                         .time = time,
                         .state.position = position,
                         .ground_altitude = ground_altitude};
}

/* Twice, because the limits on input are for each component. */
bool state_is_within_limits(state_vector state) {
    return vec3_length(state.position) <= 2 * MOST_DISTANCE &&
           vec3_length(state.velocity) <= 2.0 * MOST_SPEED;
}

status state_check(const body *centre, state_vector state, error *err) {
    double radius = vec3_length(state.position);
    if (!state_is_within_limits(state)) {
        return INVALID(err, "", "this is past the limit of 1e20 m, or of the speed of light");
    }
    if (radius < centre->radius) {
        return INVALID(err, "", "this is under the surface of %s", centre->name);
    }
    if (radius == 0 && centre->gm > 0) {
        return INVALID(err, "", "this is the very centre of %s", centre->name);
    }
    return STATUS_OK;
}

static void normalise_spin(spin_record *spin) {
    spin->rotation = quat_tidy(spin->rotation);
    spin->angular_momentum = vec3_tidy(spin->angular_momentum);
}

void anchor_normalise(anchor_record *anchor) {
    anchor->path.state.position = vec3_tidy(anchor->path.state.position);
    anchor->path.state.velocity = vec3_tidy(anchor->path.state.velocity);
    normalise_spin(&anchor->spin);
    anchor->totals.center_of_mass = vec3_tidy(anchor->totals.center_of_mass);
    anchor->totals.inertia.frame = quat_tidy(anchor->totals.inertia.frame);
}

void flight_normalise(flight_record *flight) {
    normalise_spin(&flight->spin);
    flight->offset = vec3_tidy(flight->offset);
    flight->momentum = vec3_tidy(flight->momentum);
    flight->owed_velocity = vec3_tidy(flight->owed_velocity);
    flight->owed_momentum = vec3_tidy(flight->owed_momentum);
}
