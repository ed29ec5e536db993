#include "service/world/pinning.h"

#include "service/motion/dynamics.h"
#include "service/world/effects.h"
#include "service/world/ground.h"
#include "service/world/restart.h"
#include "service/world/watch.h"

void pinning_let_go(const anchor_record *anchor, double now, pose *at) {
    quat axes = body_rotation(at->body, now);
    at->state.velocity =
        vec3_add(at->state.velocity, quat_rotate(axes, anchor->path.state.velocity));
    at->angular_momentum =
        vec3_add(at->angular_momentum, quat_rotate(axes, anchor->spin.angular_momentum));
}

pose pinning_released_pose(const world *live, const vessel *craft) {
    pose at = present_pose(live, craft);
    if (craft->record.anchor.path.type == PATH_PINNED) {
        pinning_let_go(&craft->record.anchor, live->now, &at);
    }
    return at;
}

void pinning_hold(draft *next) {
    const pose *at = &next->at;
    double now = next->live->now;
    quat to_fixed = quat_inverse(body_rotation(at->body, now));
    vec3 carried = inertia_momentum(&next->anchor.totals.inertia, at->rotation, at->body->spin);
    next->centre = at->body;
    next->anchor.path = ground_site(next->craft, at, next->stands_on, now);
    next->anchor.path.state = body_to_fixed(at->body, at->state, now);
    next->anchor.spin =
        (spin_record){now, quat_multiply(to_fixed, at->rotation),
                      quat_rotate(to_fixed, vec3_subtract(at->angular_momentum, carried))};
    next->anchor.dynamics = NULL;
    next->new_path = next->new_spin = true;
}

bool pinning_is_due(const draft *next) {
    const vessel_record *record = &next->craft->record;
    if (ground_is_solid_for(next->live, record)) {
        return false;
    }
    bool leaves_bubble = record->flight && record->simulation != SIMULATION_PHYSICAL;
    bool in_air = vec3_length(next->at.state.position) < next->at.body->air_radius;
    bool rests =
        footing_is_firm(next->stands_on) && record->handling.propagator == PROPAGATOR_PHYSICS;
    return rests || (leaves_bubble && in_air && next->live->save.settings.pin_airborne);
}

status pinning_is_lifted(const draft *next, bool *lifted, error *err) {
    const world *live = next->live;
    const pose *at = &next->at;
    arena scratch = {0};
    anchor_record anchor = next->anchor;
    status result = propagator_dynamics(live, &next->craft->record, at, FOOTING_NONE, &next->drive,
                                        &anchor.dynamics, &scratch, err);
    *lifted = false;
    if (result == STATUS_OK && anchor.dynamics && dynamics_is_pushed(anchor.dynamics)) {
        axis_locks locks = move_locks(anchor.dynamics->locks);
        anchor.dynamics->locks = 0;
        anchor.path = path_through(at->body, at->state, live->now);
        track loose = track_about(&live->planets, at->body, &anchor);
        forcing law = dynamics_forcing(&loose, at, live->now);
        vec3 needed = vec3_cross(at->body->spin, at->state.velocity);
        vec3 spare = vec3_subtract(forcing_acceleration(&law, at->state.velocity), needed);
        *lifted = vec3_dot(spare, at->state.position) > 0 &&
                  vec3_dot(locks_clear(locks, spare), at->state.position) > 0;
    }
    arena_release(&scratch);
    return result;
}

static bool physics_takes_it(const draft *next) {
    const vessel_record *record = &next->craft->record;
    const path_record *path = &next->anchor.path;
    if (path->clamped || record->simulation != SIMULATION_PHYSICAL || next->live->packed_only) {
        return false;
    }
    bool may_sleep = path->settled && next->live->save.settings.sleep && !next->disturbed &&
                     !effects_are_pushing(record->effects, next->live->now) &&
                     next->drive.thrusters.count == 0;
    return path->aloft || (ground_is_solid_for(next->live, record) && !may_sleep);
}

status pinning_is_over(const draft *next, bool *over, error *err) {
    const path_record *path = &next->anchor.path;
    *over = physics_takes_it(next);
    bool may_lift = !*over && !path->clamped && !path->aloft && next->drive.thrusters.count > 0;
    return may_lift ? pinning_is_lifted(next, over, err) : STATUS_OK;
}

static status pin_now(world *live, vessel *craft, bool settled, error *err) {
    draft next = {.live = live,
                  .craft = craft,
                  .at = pinning_released_pose(live, craft),
                  .anchor = craft->record.anchor,
                  .stands_on = anchor_footing(&craft->record.anchor)};
    pinning_hold(&next);
    next.anchor.path.settled = settled;
    next.anchor.path.clamped = !settled;
    if (settled) {
        next.anchor.path.state.velocity = next.anchor.spin.angular_momentum = (vec3){0, 0, 0};
    }
    return restart_settle(live, craft, next.anchor.path, next.anchor.spin, err);
}

status pinning_settle(world *live, vessel *craft, error *err) {
    return pin_now(live, craft, true, err);
}

static bool may_rest_on(const world *live, const vessel *sleeper, const vessel *craft,
                        const pose *at) {
    const path_record *path = &sleeper->record.anchor.path;
    return sleeper != craft && path->type == PATH_PINNED && !path->clamped &&
           sleeper->track.body == at->body && ground_is_solid_for(live, &sleeper->record) &&
           vec3_distance(present_pose(live, sleeper).state.position, at->state.position) <=
               sleeper->record.reach + craft->record.reach + TOUCH_MARGIN;
}

status pinning_wake_near(world *live, const vessel *craft, error *err) {
    const anchor_record *anchor = &craft->record.anchor;
    if (craft->record.simulation != SIMULATION_PHYSICAL ||
        !(anchor->path.type == PATH_PINNED || footing_is_firm(anchor_footing(anchor)))) {
        return STATUS_OK;
    }
    TRY(watch_gather_bubbles(live, err));
    pose at = present_pose(live, craft);
    for (size_t i = 0; i < live->physical.count; i++) {
        vessel *other = live->physical.items[i];
        TRY(may_rest_on(live, other, craft, &at)
                ? restart_vessel(live, other, NULL, RESTART_DISTURBED, err)
                : STATUS_OK);
    }
    return STATUS_OK;
}

static status log_pinning(world *live, const vessel *craft, event_kind type, error *err) {
    event_record event = event_of(type, craft->record.id, live->now);
    event.body = craft->track.body->name;
    return journal_log(live, event, err, "was %s %s",
                       type == EVENT_PINNED ? "pinned to" : "unpinned from", event.body);
}

status pinning_clamp(world *live, vessel *craft, error *err) {
    const vessel_record *record = &craft->record;
    if (!propagator_of(record)->feels_forces || path_is_gone(&record->anchor.path)) {
        return FAIL(err, STATUS_CONFLICT, "\"%s\" is not moved by physics, so it cannot be pinned",
                    record->id);
    }
    if (record->anchor.path.type == PATH_PINNED && record->anchor.path.clamped) {
        return FAIL(err, STATUS_CONFLICT, "\"%s\" is already pinned by command", record->id);
    }
    pose at = present_pose(live, craft);
    at.state.velocity = vec3_cross(at.body->spin, at.state.position);
    if (!state_is_within_limits(at.state)) {
        return FAIL(err, STATUS_CONFLICT, "turning with %s so far out would be faster than light",
                    at.body->name);
    }
    TRY(log_pinning(live, craft, EVENT_PINNED, err));
    return pin_now(live, craft, false, err);
}

/* One on the ground is then pinned only for as long as it is out of physics. */
status pinning_release(world *live, vessel *craft, error *err) {
    anchor_record anchor = craft->record.anchor;
    if (anchor.path.type != PATH_PINNED || !(anchor.path.clamped || anchor.path.aloft) ||
        !propagator_of(&craft->record)->feels_forces) {
        return FAIL(err, STATUS_CONFLICT, "\"%s\" is not pinned by command, or in the air",
                    craft->record.id);
    }
    TRY(log_pinning(live, craft, EVENT_UNPINNED, err));
    anchor.path.clamped = false;
    pose at = pinning_released_pose(live, craft);
    TRY(restart_settle(live, craft, anchor.path, anchor.spin, err));
    return restart_vessel(live, craft, anchor.path.aloft ? &at : NULL, RESTART_DISTURBED, err);
}
