#include "service/world/restart.h"

#include "schema/codec/encode.h"
#include "service/motion/dynamics.h"
#include "service/motion/replay.h"
#include "service/world/blows.h"
#include "service/world/ground.h"
#include "service/world/helm.h"
#include "service/world/islands.h"
#include "service/world/pinning.h"
#include "service/world/propagators.h"
#include "service/world/rails.h"
#include "service/world/refit.h"
#include "service/world/snapshot.h"
#include "service/world/tanks.h"
#include "service/world/watch.h"
#include "service/world/works.h"

/* [s] The stick's torque is smoothed, and so outlasts it. */
static const double STICK_EASING = 2;

pose present_pose(const world *live, const vessel *craft) {
    snapshot present = snapshot_of(craft->track, live->now);
    return track_pose(&present.track, live->now);
}

static bool can_fly(const world *live, const vessel *craft, const anchor_record *anchor) {
    path_kind type = anchor->path.type;
    return craft->record.simulation == SIMULATION_PHYSICAL && !live->packed_only &&
           (type == PATH_CONIC || type == PATH_INTEGRATED);
}

/* Of the waking radius: one that has just been woken there must not doze off by round-off. */
static const double WAKING_SLACK = 1e-9;

static bool nears_ground(const world *live, const vessel *craft, const anchor_record *anchor,
                         const pose *at) {
    if (!ground_is_solid_for(live, &craft->record) || at->body->radius == 0) {
        return false;
    }
    conic orbit = conic_from_state(at->body->gm, anchor->path.state, anchor->path.time);
    double waking = ground_waking_radius(craft, at->body, &orbit);
    return vec3_length(at->state.position) <= waking * (1 + WAKING_SLACK);
}

bool restart_must_fly(const world *live, const vessel *craft, const anchor_record *anchor,
                      const pose *at) {
    const dynamics_record *dynamics = anchor->dynamics;
    return !live->save.settings.sleep || vec3_length(at->state.position) < at->body->air_radius ||
           (dynamics && (dynamics_is_pushed(dynamics) || dynamics->stands_on != FOOTING_NONE)) ||
           nears_ground(live, craft, anchor, at);
}

static bool is_waking(restart_cause cause) {
    return cause == RESTART_DISTURBED || cause == RESTART_UNPACKED;
}

static void put_to_sleep(world *live, vessel *craft) {
    craft->record.flight = NULL;
    vessel_array_remove(&live->awake, craft);
}

static status keep_awake(world *live, vessel *craft, const pose *at, restart_cause cause,
                         bool jumped, error *err) {
    bool was_awake = craft->record.flight != NULL;
    flight_record *flight = &craft->flight;
    *flight = was_awake ? *flight : (flight_record){.fresh = true};
    flight->pilot.primed &= cause == RESTART_ROUTINE && flight->spin.time == live->now;
    flight->spin = (spin_record){live->now, at->rotation, at->angular_momentum};
    flight->offset = flight->momentum = flight->joint_spin = (vec3){0, 0, 0};
    flight->calm_steps = is_waking(cause) ? 0 : flight->calm_steps;
    flight->fresh = flight->fresh || jumped;
    flight_normalise(flight);
    craft->record.flight = flight;
    return was_awake ? STATUS_OK : vessel_array_insert(&live->awake, craft, err);
}

/* A vessel remembers where it last stood, until it is down again or about another body. `room`
 * holds a site that is new. */
static status update_site(world *live, vessel *craft, const draft *next, path_record *room,
                          error *err) {
    vessel_record *record = &craft->record;
    const path_record *path = &next->anchor.path;
    bool was_pinned = record->anchor.path.type == PATH_PINNED && !record->anchor.path.aloft;
    if (next->centre != craft->track.body || path_is_gone(path) ||
        (path->type == PATH_PINNED && !path->aloft)) {
        record->site = NULL;
    } else if (was_pinned) {
        *room = record->anchor.path;
        record->site = room;
        if (record->flight) {
            TRY(residents_load_detail(live, craft, err));
            ground_make_room(&craft->detail->built, next->centre, record->anchor.spin.rotation,
                             room);
        }
    } else if (footing_is_firm(anchor_footing(&next->anchor))) {
        *room = ground_site(craft, &next->at, anchor_footing(&next->anchor), live->now);
        record->site = room;
    }
    return STATUS_OK;
}

static status log_liftoff(world *live, const vessel *craft, const draft *next, error *err) {
    path_kind type = next->anchor.path.type;
    if (!footing_is_firm(anchor_footing(&craft->record.anchor)) ||
        footing_is_firm(anchor_footing(&next->anchor)) ||
        (type != PATH_CONIC && type != PATH_INTEGRATED)) {
        return STATUS_OK;
    }
    event_record event = event_of(EVENT_LIFTOFF, craft->record.id, live->now);
    event.body = craft->track.body->name;
    return journal_log(live, event, err, "lifted off from %s", event.body);
}

static status install(world *live, vessel *craft, draft *next, error *err) {
    vessel_record *record = &craft->record;
    path_record site;
    TRY(log_liftoff(live, craft, next, err));
    TRY(update_site(live, craft, next, &site, err));
    if (next->new_path || next->new_spin || next->anchor.pointing || next->anchor.economy ||
        record->anchor.economy) {
        TRY(journal_close_anchor(live, craft, live->now, err));
        next->anchor.start = live->now;
        record->anchor = next->anchor;
    }
    if (next->new_path) {
        record->searched_from = live->now;
        record->entered_air = false;
    }
    TRY(vessel_refresh(craft, &live->planets, next->centre, err));
    TRY(islands_follow_flight(live, craft, err));
    TRY(rails_plan(live, craft, err));
    live->crowd_step = record->simulation == SIMULATION_PHYSICAL ? INT64_MIN : live->crowd_step;
    return next->new_path ? watch_path_changed(live, craft, err) : STATUS_OK;
}

static draft draft_of(const world *live, const vessel *craft, arena *scratch) {
    draft next = {.live = live,
                  .craft = craft,
                  .anchor = craft->record.anchor,
                  .centre = craft->track.body,
                  .memory = scratch};
    next.anchor.pointing = NULL;
    return next;
}

/* A vessel that had no place goes on from where it last was, as if no time had passed. */
static status recall(world *live, vessel *craft, bool *recalled, error *err) {
    anchor_record *anchor = &craft->record.anchor;
    *recalled = anchor->path.type == PATH_NOWHERE && !path_was_never_placed(&anchor->path) &&
                craft->record.handling.propagator != PROPAGATOR_NONE;
    if (!*recalled) {
        return STATUS_OK;
    }
    TRY(journal_close_anchor(live, craft, live->now, err));
    anchor->path.type = anchor->path.was == PATH_PINNED ? PATH_PINNED : PATH_CONIC;
    anchor->path.time = anchor->spin.time = live->now;
    return vessel_refresh(craft, &live->planets, craft->track.body, err);
}

static void continue_dynamics(const vessel *craft, dynamics_record *dynamics) {
    const dynamics_record *before = craft->record.anchor.dynamics;
    if (dynamics && before && before->drive.thrusters.count == dynamics->drive.thrusters.count) {
        dynamics->continues = true;
        dynamics->first_step = craft->record.flight ? NAN : craft->track.replay->solver.next_step;
    }
}

static status propagate(const vessel *craft, restart_cause cause, draft *next, error *err) {
    TRY(propagator_of(&craft->record)->anchor(next, err));
    if (cause == RESTART_ROUTINE) {
        continue_dynamics(craft, next->anchor.dynamics);
    }
    return STATUS_OK;
}

/* Whether it is steered depends on whether it is awake, which depends on its path. */
static status find_path(const works *job, restart_cause cause, draft *next, bool *awake,
                        error *err) {
    const world *live = job->live;
    const vessel *craft = job->craft;
    const helm_record *helm = craft->record.helm;
    draft steered = *next;
    TRY(propagate(craft, cause, next, err));
    bool wanted = is_waking(cause) || (craft->record.flight && cause != RESTART_CALM);
    *awake = can_fly(live, craft, &next->anchor) &&
             (wanted || restart_must_fly(live, craft, &next->anchor, &next->at));
    if (!*awake) {
        return helm_point(craft, next, err);
    }
    if (!(helm_has_aim(helm) || helm_has_stick(helm, live->now - STICK_EASING)) ||
        !(job->loaded.swivels || components_can_turn(&craft->detail->built))) {
        return STATUS_OK;
    }
    steered.drive.steered = true;
    steered.drive.jet_thrust = job->loaded.jet_thrust;
    *next = steered;
    return propagate(craft, cause, next, err);
}

/* The thrust depends on the light, the light on the path, and the path on the thrust. So the light
 * is first taken along the path without thrust, and then along the one that that gives. */
static status find_powered_path(works *job, restart_cause cause, draft *next, bool *awake,
                                error *err) {
    draft start = *next;
    TRY(find_path(job, cause, next, awake, err));
    for (int pass = 0; start.anchor.economy && pass < 2; pass++) {
        TRY(works_balance(job, next, &start, err));
        if (start.drive.thrusters.count == 0 && next->drive.thrusters.count == 0) {
            break;
        }
        *next = start;
        TRY(find_path(job, cause, next, awake, err));
        if (!works_follow_light(next)) {
            break;
        }
    }
    return STATUS_OK;
}

/* Takes the draft's pose to the masses and postures that the vessel has now, and loads it. */
static status take_stock(works *job, draft *next, error *err) {
    tanks_weigh(job->craft, next);
    TRY(islands_take_posture(job->live, job->craft, &next->at, &next->anchor.totals, err));
    return works_load(job, next, err);
}

/* Sets `again` if starting the new anchor has itself changed the vessel, as a flameout does. */
static status restart(world *live, vessel *craft, const pose *moved, restart_cause cause,
                      footing stands_on, bool *again, arena *scratch, error *err) {
    bool recalled = false, awake = false;
    works job = {.live = live, .craft = craft};
    TRY(blows_keep_pushes(live, craft, err));
    TRY(works_unload(live, craft, err));
    TRY(recall(live, craft, &recalled, err));
    draft next = draft_of(live, craft, scratch);
    next.at = moved ? *moved : present_pose(live, craft);
    next.moved = moved != NULL;
    next.disturbed = cause == RESTART_DISTURBED;
    next.stands_on = recalled ? anchor_footing(&next.anchor) : stands_on;
    next.new_path = recalled;
    bool jumped =
        moved && craft->record.flight &&
        vec3_distance(present_pose(live, craft).state.position, moved->state.position) > 0;
    TRY(take_stock(&job, &next, err));
    TRY(find_powered_path(&job, cause, &next, &awake, err));
    TRY(works_start(&job, &next, again, err));
    if (!awake) {
        put_to_sleep(live, craft);
    }
    TRY(awake ? keep_awake(live, craft, &next.at, cause, jumped, err) : STATUS_OK);
    return install(live, craft, &next, err);
}

static status restart_once(world *live, vessel *craft, const pose *moved, restart_cause cause,
                           footing stands_on, bool *again, error *err) {
    *again = false;
    if (craft->record.anchor.path.type == PATH_WRECK || craft->record.docked_to) {
        return rails_plan(live, craft, err);
    }
    bool vanishes = moved || craft->record.handling.propagator != PROPAGATOR_PHYSICS;
    TRY(vanishes ? pinning_wake_near(live, craft, err) : STATUS_OK);
    arena scratch = {0};
    status result = restart(live, craft, moved, cause, stands_on, again, &scratch, err);
    arena_release(&scratch);
    return result;
}

status restart_standing(world *live, vessel *craft, const pose *moved, restart_cause cause,
                        footing stands_on, error *err) {
    bool again = false;
    TRY(restart_once(live, craft, moved, cause, stands_on, &again, err));
    while (again) {
        stands_on = anchor_footing(&craft->record.anchor);
        TRY(restart_once(live, craft, NULL, RESTART_CHANGED, stands_on, &again, err));
    }
    return STATUS_OK;
}

status restart_vessel(world *live, vessel *craft, const pose *moved, restart_cause cause,
                      error *err) {
    footing stands_on = moved ? FOOTING_NONE : anchor_footing(&craft->record.anchor);
    return restart_standing(live, craft, moved, cause, stands_on, err);
}

static status settle(world *live, vessel *craft, path_record path, spin_record spin, arena *scratch,
                     error *err) {
    works job = {.live = live, .craft = craft};
    bool again = false;
    TRY(works_unload(live, craft, err));
    TRY(path.type == PATH_WRECK ? helm_end_burn(live, craft, "it was destroyed", err) : STATUS_OK);
    draft next = draft_of(live, craft, scratch);
    next.at = present_pose(live, craft);
    next.anchor.path = path;
    next.anchor.spin = spin;
    next.anchor.dynamics = NULL;
    next.new_path = true;
    TRY(take_stock(&job, &next, err));
    TRY(works_balance(&job, &next, &next, err));
    TRY(works_start(&job, &next, &again, err));
    put_to_sleep(live, craft);
    TRY(install(live, craft, &next, err));
    return again ? restart_vessel(live, craft, NULL, RESTART_CHANGED, err) : STATUS_OK;
}

status restart_settle(world *live, vessel *craft, path_record path, spin_record spin, error *err) {
    arena scratch = {0};
    status result = settle(live, craft, path, spin, &scratch, err);
    arena_release(&scratch);
    return result;
}

status restart_catch_up(world *live, vessel *craft, error *err) {
    return tanks_are_behind(live, craft) ? restart_vessel(live, craft, NULL, RESTART_ROUTINE, err)
                                         : STATUS_OK;
}

/* Dynamics were chosen from the pose at the anchor's start, and must be compared from there. */
static status has_right_dynamics(const world *live, const vessel *craft, bool *right,
                                 arena *scratch, error *err) {
    static const field member = {FIELD(anchor_record, dynamics, DYNAMICS_RECORD, ""),
                                 .form = FORM_OPTIONAL};
    const anchor_record *anchor = &craft->record.anchor;
    pose at =
        anchor->dynamics ? replay_at(&craft->track, anchor->start) : present_pose(live, craft);
    anchor_record wanted = *anchor;
    footing stands_on = craft->record.flight ? anchor_footing(anchor) : FOOTING_NONE;
    drive_record drive = anchor->dynamics ? anchor->dynamics->drive : (drive_record){0};
    if (drive.thrusters.count > 0) {
        drive.pressure_models = propagator_models(live, "air_pressure");
    }
    TRY(propagator_dynamics(live, &craft->record, &at, stands_on, &drive, &wanted.dynamics, scratch,
                            err));
    if (wanted.dynamics && anchor->dynamics) {
        wanted.dynamics->continues = anchor->dynamics->continues;
        wanted.dynamics->first_step = anchor->dynamics->first_step;
    }
    TRY(encode_compare(&member, anchor, &wanted, right, err));
    if (!craft->record.flight && can_fly(live, craft, anchor) &&
        restart_must_fly(live, craft, anchor, &at)) {
        *right = false;
    }
    return STATUS_OK;
}

static status is_current(world *live, vessel *craft, bool *right, arena *scratch, error *err) {
    path_kind type = craft->record.anchor.path.type;
    *right = type == PATH_WRECK || craft->record.docked_to ||
             (propagator_of(&craft->record)->paths & VARIANT(type)) != 0;
    bool falls = type == PATH_CONIC || type == PATH_INTEGRATED;
    TRY(*right && falls ? has_right_dynamics(live, craft, right, scratch, err) : STATUS_OK);
    return *right ? works_are_current(live, craft, right, scratch, err) : STATUS_OK;
}

status restart_reconcile(world *live, vessel *craft, error *err) {
    arena scratch = {0};
    bool right = false;
    status result = is_current(live, craft, &right, &scratch, err);
    arena_release(&scratch);
    TRY(result);
    return right ? rails_plan(live, craft, err)
                 : restart_vessel(live, craft, NULL, RESTART_CHANGED, err);
}

status restart_vanish(world *live, vessel *craft, error *err) {
    vessel_record *record = &craft->record;
    bool due = record->expires <= live->now;
    record->expires = due ? NAN : record->expires;
    if (!due || path_is_gone(&record->anchor.path) ||
        !state_is_within_limits(present_pose(live, craft).state)) {
        return rails_plan(live, craft, err);
    }
    TRY(journal_log(live, event_of(EVENT_DESTROYED, craft->id, live->now), err,
                    "was lost from tracking"));
    TRY(pinning_wake_near(live, craft, err));
    return refit_wreck(live, craft, err);
}
