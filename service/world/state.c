#include "service/world/state.h"

#include "service/motion/dynamics.h"
#include "service/resources/amounts.h"

view_frame view_frame_default(const world *live) {
    return (view_frame){.clock = world_timeline(live)};
}

status view_frame_of(const world *live, frame_query query, view_frame *frame, error *err) {
    *frame = view_frame_default(live);
    frame->axes = query.frame;
    if (query.body) {
        TRY_UNDER(planets_find(&live->planets, query.body, &frame->origin, err), err, "/body");
    }
    return STATUS_OK;
}

/* A wreck stays as it was when it hit, and the bodies are taken as they were then too. */
static double time_of(const snapshot *taken) {
    const path_record *path = &taken->track.anchor->path;
    return path->type == PATH_WRECK ? path->time : taken->time;
}

state_vector state_express(const snapshot *taken, state_vector state, view_frame frame,
                           const body **origin) {
    *origin = frame.origin ? frame.origin : taken->track.body;
    if (*origin != taken->track.body) {
        state =
            state_vector_add(state, body_state_from(taken->track.body, *origin, time_of(taken)));
    }
    return frame.axes == FRAME_FIXED ? body_to_fixed(*origin, state, time_of(taken)) : state;
}

int64_t state_express_work(const snapshot *taken, view_frame frame) {
    const body *own = taken->track.body;
    return frame.origin && frame.origin != own
               ? body_depth_work(own) + body_depth_work(frame.origin)
               : 0;
}

status state_describe_orbit(const body *centre, const conic *orbit, double time, orbit_view **view,
                            arena *memory, error *err) {
    *view = NULL;
    if (orbit->form == CONIC_STRAIGHT) {
        return STATUS_OK;
    }
    conic about_equator = *orbit;
    if (centre->equator.w != 1) {
        state_vector state = {quat_unrotate(centre->equator, orbit->start.position),
                              quat_unrotate(centre->equator, orbit->start.velocity)};
        about_equator = conic_from_state(centre->gm, state, orbit->epoch);
    }
    orbital_elements elements = conic_elements_at(&about_equator, time);
    TRY(ARENA_NEW(memory, *view, 1, err));
    **view = (orbit_view){.body = centre->name,
                          .time = time,
                          .semi_major_axis = elements.semi_major_axis,
                          .eccentricity = elements.eccentricity,
                          .inclination_deg = degrees(elements.inclination),
                          .ascending_node_deg = degrees(elements.ascending_node),
                          .periapsis_argument_deg = degrees(elements.periapsis_argument),
                          .mean_anomaly_deg = degrees(elements.mean_anomaly),
                          .periapsis_altitude = conic_periapsis(orbit) - centre->radius,
                          .apoapsis_altitude = conic_apoapsis(orbit) - centre->radius,
                          .period = conic_period(orbit)};
    return STATUS_OK;
}

status state_describe_surface(const body *centre, state_vector state, double time,
                              surface_view **view, arena *memory, error *err) {
    if (centre->radius == 0) {
        return STATUS_OK;
    }
    state_vector fixed = body_to_fixed(centre, state, time);
    vec3 at = fixed.position;
    TRY(ARENA_NEW(memory, *view, 1, err));
    **view = (surface_view){.latitude_deg = degrees(atan2(at.z, hypot(at.x, at.y))),
                            .longitude_deg = degrees(atan2(at.y, at.x)),
                            .altitude = vec3_length(state.position) - centre->radius,
                            .speed = vec3_length(fixed.velocity)};
    return STATUS_OK;
}

static situation situation_of(const snapshot *taken, state_vector state) {
    const path_record *path = &taken->track.anchor->path;
    const body *centre = taken->track.body;
    if (path->type == PATH_WRECK) {
        return SITUATION_DESTROYED;
    }
    footing stands_on = anchor_footing(taken->track.anchor);
    if (footing_is_firm(stands_on)) {
        return stands_on == FOOTING_WATER ? SITUATION_SPLASHED : SITUATION_LANDED;
    }
    if (vec3_length(state.position) < centre->air_radius) {
        return SITUATION_FLYING;
    }
    conic orbit = snapshot_conic(taken, centre, state);
    bool leaves = conic_apoapsis(&orbit) >= centre->soi;
    bool rising = vec3_dot(state.position, state.velocity) > 0;
    bool dips = conic_periapsis(&orbit) < fmax(centre->radius, centre->air_radius);
    if (dips && !(leaves && rising)) {
        return SITUATION_SUBORBITAL;
    }
    return leaves ? SITUATION_ESCAPING : SITUATION_ORBITING;
}

/* A kernel holds no accelerations, so one is taken from the velocities a second apart. */
static vec3 kernel_acceleration(const snapshot *taken) {
    vec3 before = track_state(&taken->track, taken->time - 0.5).velocity;
    return vec3_subtract(track_state(&taken->track, taken->time + 0.5).velocity, before);
}

static void describe_forced(const snapshot *taken, const pose *at, state_view *view) {
    const anchor_record *anchor = taken->track.anchor;
    forcing law = dynamics_forcing(&taken->track, at, taken->time);
    vec3 gyroscopic = vec3_cross(view->angular_velocity, at->angular_momentum);
    vec3 torque = vec3_subtract(forcing_torque(&law, at->angular_momentum), gyroscopic);
    view->acceleration = forcing_acceleration(&law, at->state.velocity);
    view->angular_acceleration = locks_solve(turn_locks(anchor->dynamics->locks),
                                             &anchor->totals.inertia, at->rotation, torque);
}

/* Fills in rotation and the rates of change, in inertial axes about the vessel's own body. */
static void describe_motion(const snapshot *taken, state_view *view) {
    const anchor_record *anchor = taken->track.anchor;
    path_kind type = anchor->path.type;
    pose at = track_pose(&taken->track, taken->time);
    view->rotation = at.rotation;
    view->angular_momentum = isnan(anchor->totals.mass) ? NO_VECTOR : at.angular_momentum;
    view->angular_velocity = track_spin(&taken->track, &at);
    view->acceleration = view->angular_acceleration = (vec3){0, 0, 0};
    bool borne = footing_is_firm(anchor_footing(anchor));
    if (type == PATH_INTEGRATED && !borne) {
        describe_forced(taken, &at, view);
    } else if (type == PATH_KERNEL) {
        view->acceleration = kernel_acceleration(taken);
    } else if (borne || path_turns_with_body(&anchor->path)) {
        view->acceleration = vec3_cross(at.body->spin, at.state.velocity);
    } else if (type != PATH_LINEAR) {
        view->acceleration = body_gravity(at.body, at.state.position);
        view->angular_acceleration = inertia_acceleration(&anchor->totals.inertia, at.rotation,
                                                          at.angular_momentum, (vec3){0, 0, 0});
    }
    if (anchor->pointing) {
        view->angular_acceleration = (vec3){0, 0, 0};
    }
}

/* In axes that turn at Ω, an acceleration loses 2 Ω × v - Ω × (Ω × r), with v the inertial
 * velocity, and an angular acceleration loses Ω × ω. */
static void turn_with(const body *origin, double time, state_view *view) {
    quat axes = body_rotation(origin, time);
    vec3 spin = origin->spin;
    vec3 carried = vec3_subtract(vec3_scale(2, view->velocity), vec3_cross(spin, view->position));
    vec3 acceleration = vec3_subtract(view->acceleration, vec3_cross(spin, carried));
    vec3 spin_up =
        vec3_subtract(view->angular_acceleration, vec3_cross(spin, view->angular_velocity));
    state_vector fixed =
        body_to_fixed(origin, (state_vector){view->position, view->velocity}, time);
    view->frame = FRAME_FIXED;
    view->position = fixed.position;
    view->velocity = fixed.velocity;
    view->acceleration = quat_unrotate(axes, acceleration);
    view->rotation = quat_multiply(quat_inverse(axes), view->rotation);
    view->angular_velocity = quat_unrotate(axes, vec3_subtract(view->angular_velocity, spin));
    view->angular_acceleration = quat_unrotate(axes, spin_up);
    view->angular_momentum = quat_unrotate(axes, view->angular_momentum);
}

status state_describe(const snapshot *taken, state_vector state, view_frame frame, state_view *view,
                      arena *memory, error *err) {
    const anchor_record *anchor = taken->track.anchor;
    record_init(&STATE_VIEW, view);
    view->time = taken->time;
    view->simulation = taken->simulation;
    TRY(amounts_of_vessel(&taken->track, taken->time, &view->resources, &view->mass, memory, err));
    TRY(timeline_date(frame.clock, taken->time, &view->utc, memory, err));
    if (!vec3_is_finite(state.position)) {
        return STATUS_OK;
    }
    const body *origin = NULL;
    double time = time_of(taken);
    state_vector seen = state_express(taken, state, (view_frame){.origin = frame.origin}, &origin);
    view->body = origin->name;
    view->position = seen.position;
    view->velocity = seen.velocity;
    view->situation = situation_of(taken, state);
    view->pinned = anchor->path.type == PATH_FIXED ||
                   (anchor->path.type == PATH_PINNED &&
                    (taken->simulation != SIMULATION_PHYSICAL || anchor->path.clamped));
    describe_motion(taken, view);
    view->acceleration =
        vec3_add(view->acceleration, body_acceleration_from(taken->track.body, origin, time));
    if (frame.axes == FRAME_FIXED) {
        turn_with(origin, time, view);
    }
    if (anchor->path.type != PATH_PINNED && anchor->path.type != PATH_WRECK &&
        !footing_is_firm(anchor_footing(anchor))) {
        conic orbit = snapshot_conic(taken, origin, seen);
        TRY(state_describe_orbit(origin, &orbit, time, &view->orbit, memory, err));
    }
    return state_describe_surface(origin, seen, time, &view->surface, memory, err);
}
