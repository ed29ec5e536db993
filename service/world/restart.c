#include "service/world/restart.h"

#include "schema/codec/encode.h"
#include "service/motion/replay.h"
#include "service/world/blows.h"
#include "service/world/ground.h"
#include "service/world/islands.h"
#include "service/world/pinning.h"
#include "service/world/propagators.h"
#include "service/world/rails.h"
#include "service/world/snapshot.h"
#include "service/world/watch.h"

/* [s] Of save time. */
static const double DEFAULT_LEASE = 10;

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
           (dynamics && (dynamics->pushes.count > 0 || dynamics->stands_on != FOOTING_NONE)) ||
           nears_ground(live, craft, anchor, at);
}

static status set_awake(world *live, vessel *craft, const pose *at, bool awake, bool keeps_calm,
                        error *err) {
    bool was_awake = craft->record.flight != NULL;
    flight_record *flight = &craft->flight;
    if (!awake) {
        craft->record.flight = NULL;
        vessel_array_remove(&live->awake, craft);
        return STATUS_OK;
    }
    bool jumped = !was_awake ||
                  vec3_distance(present_pose(live, craft).state.position, at->state.position) > 0;
    *flight = was_awake ? *flight : (flight_record){0};
    flight->spin = (spin_record){live->now, at->rotation, at->angular_momentum};
    flight->offset = flight->momentum = flight->joint_spin = (vec3){0, 0, 0};
    flight->calm_steps = keeps_calm ? flight->calm_steps : 0;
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
    if (next->new_path || next->new_spin) {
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
    return (draft){.live = live,
                   .craft = craft,
                   .anchor = craft->record.anchor,
                   .centre = craft->track.body,
                   .memory = scratch};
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

static status restart(world *live, vessel *craft, const pose *moved, restart_cause cause,
                      footing stands_on, arena *scratch, error *err) {
    bool recalled = false;
    TRY(recall(live, craft, &recalled, err));
    TRY(blows_keep_pushes(live, craft, err));
    draft next = draft_of(live, craft, scratch);
    next.at = moved ? *moved : present_pose(live, craft);
    next.moved = moved != NULL;
    next.disturbed = cause == RESTART_DISTURBED;
    next.stands_on = recalled ? anchor_footing(&next.anchor) : stands_on;
    next.new_path = recalled;
    TRY(islands_take_posture(live, craft, &next.at, &next.anchor.totals, err));
    TRY(propagator_of(&craft->record)->anchor(&next, err));
    bool was_awake = craft->record.flight != NULL;
    if (cause == RESTART_ROUTINE && next.anchor.dynamics && craft->track.replay) {
        next.anchor.dynamics->continues = true;
        next.anchor.dynamics->first_step = was_awake ? NAN : craft->track.replay->solver.next_step;
    }
    bool woken = cause == RESTART_DISTURBED || cause == RESTART_UNPACKED;
    bool wanted = woken || (was_awake && cause != RESTART_CALM);
    bool awake = can_fly(live, craft, &next.anchor) &&
                 (wanted || restart_must_fly(live, craft, &next.anchor, &next.at));
    TRY(set_awake(live, craft, &next.at, awake, !woken, err));
    return install(live, craft, &next, err);
}

status restart_standing(world *live, vessel *craft, const pose *moved, restart_cause cause,
                        footing stands_on, error *err) {
    if (craft->record.anchor.path.type == PATH_WRECK || craft->record.docked_to) {
        return rails_plan(live, craft, err);
    }
    bool vanishes = moved || craft->record.handling.propagator != PROPAGATOR_PHYSICS;
    TRY(vanishes ? pinning_wake_near(live, craft, err) : STATUS_OK);
    arena scratch = {0};
    status result = restart(live, craft, moved, cause, stands_on, &scratch, err);
    arena_release(&scratch);
    return result;
}

status restart_vessel(world *live, vessel *craft, const pose *moved, restart_cause cause,
                      error *err) {
    footing stands_on = moved ? FOOTING_NONE : anchor_footing(&craft->record.anchor);
    return restart_standing(live, craft, moved, cause, stands_on, err);
}

status restart_settle(world *live, vessel *craft, path_record path, spin_record spin, error *err) {
    draft next = draft_of(live, craft, NULL);
    next.at = present_pose(live, craft);
    TRY(islands_take_posture(live, craft, &next.at, &next.anchor.totals, err));
    next.anchor.path = path;
    next.anchor.spin = spin;
    next.anchor.dynamics = NULL;
    next.new_path = true;
    TRY(set_awake(live, craft, NULL, false, false, err));
    return install(live, craft, &next, err);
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
    TRY(propagator_dynamics(live, &craft->record, &at, stands_on, &wanted.dynamics, scratch, err));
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

status restart_reconcile(world *live, vessel *craft, error *err) {
    const propagator *source = propagator_of(&craft->record);
    path_kind type = craft->record.anchor.path.type;
    bool right =
        type == PATH_WRECK || craft->record.docked_to || (source->paths & VARIANT(type)) != 0;
    if (right && (type == PATH_CONIC || type == PATH_INTEGRATED)) {
        arena scratch = {0};
        status result = has_right_dynamics(live, craft, &right, &scratch, err);
        arena_release(&scratch);
        TRY(result);
    }
    return right ? rails_plan(live, craft, err)
                 : restart_vessel(live, craft, NULL, RESTART_CHANGED, err);
}

void lease_renew(const world *live, vessel_record *record) {
    double lease = record->handling.lease;
    record->lease_ends = live->now + (isnan(lease) ? DEFAULT_LEASE : lease);
}

static status set_propagator(world *live, vessel *craft, event_kind type, propagator_kind to,
                             const char *reason, error *err) {
    vessel_record *record = &craft->record;
    event_record event = event_of(type, record->id, live->now);
    event.from = PROPAGATOR_CHOICE.choices[record->handling.propagator];
    event.to = PROPAGATOR_CHOICE.choices[to];
    record->handling.propagator = to;
    record->lease_holder = NULL;
    record->lease_ends = NAN;
    if (to == PROPAGATOR_PAWN) {
        lease_renew(live, record);
    }
    return journal_log(live, event, err, "went from %s to %s%s%s", event.from, event.to,
                       reason[0] ? ": " : "", reason);
}

status restart_hand_over(world *live, vessel *craft, propagator_kind to, const char *reason,
                         error *err) {
    TRY(set_propagator(live, craft, EVENT_PROPAGATOR_CHANGE, to, reason, err));
    return restart_vessel(live, craft, NULL, RESTART_DISTURBED, err);
}

status restart_stop(world *live, vessel *craft, const char *cause, error *err) {
    return restart_stop_at(live, craft, present_pose(live, craft), cause, err);
}

status restart_stop_at(world *live, vessel *craft, pose at, const char *cause, error *err) {
    at.state.velocity = at.angular_momentum = (vec3){0, 0, 0};
    TRY(set_propagator(live, craft, EVENT_STOPPED, PROPAGATOR_CUSTOM, cause, err));
    return restart_vessel(live, craft, &at, RESTART_CHANGED, err);
}
