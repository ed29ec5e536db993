#include "service/world/rails.h"

#include <string.h>

#include "service/commands/plan.h"
#include "service/motion/clearance.h"
#include "service/motion/dynamics.h"
#include "service/motion/lookahead.h"
#include "service/motion/replay.h"
#include "service/world/effects.h"
#include "service/world/grid.h"
#include "service/world/ground.h"
#include "service/world/propagators.h"
#include "service/world/restart.h"
#include "service/world/watch.h"
#include "service/world/work.h"
#include "service/world/works.h"

static const double FIRST_AUDIT = SECONDS_PER_DAY, AUDIT_GROWTH = 15;

static milestone_record sooner(milestone_record a, milestone_record b) {
    return b.time < a.time ? b : a;
}

static milestone_record next_scheduled(const world *live, const vessel_record *record) {
    double time = INFINITY;
    if (propagator_of(record)->feels_forces) {
        time = effects_next_time(record->effects, live->now);
    } else if (record->handling.propagator == PROPAGATOR_PAWN) {
        time = fmax(record->lease_ends, live->now);
    }
    time = fmin(time, isnan(record->expires) ? INFINITY : fmax(record->expires, live->now));
    double planned = record->plan.count > 0 ? record->plan.items->at.seconds : INFINITY;
    milestone_record next =
        sooner(NO_MILESTONE, (milestone_record){MILESTONE_SCHEDULE, time, NULL});
    next = sooner(next, (milestone_record){MILESTONE_WORKS, works_limit(record), NULL});
    return sooner(next, (milestone_record){MILESTONE_COMMAND, fmax(planned, live->now), NULL});
}

/* Without drag a low periapsis dips in on every orbit, and only the first is worth an event. */
static milestone_record next_air(const world *live, const vessel *craft) {
    const vessel_record *record = &craft->record;
    const body *centre = craft->track.body;
    bool drags = propagator_feels_drag(live, record);
    bool matters = drags || !record->entered_air || record->simulation == SIMULATION_PHYSICAL;
    if (centre->air_radius == 0 || !matters) {
        return NO_MILESTONE;
    }
    double radius = drags ? centre->drag_radius : centre->air_radius;
    return (milestone_record){radius > centre->air_radius ? MILESTONE_DRAG : MILESTONE_ATMOSPHERE,
                              lookahead_descent(&craft->track, radius, live->now), NULL};
}

/* Until its next anchor, an awake vessel cannot get farther than this from where it began. */
static shell range_in_flight(const world *live, const track *path) {
    pose at = replay_at(path, path->anchor->start);
    double radius = vec3_length(at.state.position);
    double duration = (STEPS_PER_SAMPLE + 1) * live->save.settings.step;
    double pull = vec3_length(body_gravity(path->body, at.state.position));
    double acceleration = 2 * (pull + dynamics_most_push(path, &at, path->anchor->start));
    double travel = duration * (vec3_length(at.state.velocity) + acceleration * duration);
    return travel < radius / 2 ? (shell){radius - travel, radius + travel} : (shell){0, INFINITY};
}

/* In physics the ground is for the step to find, and a sleeping vessel must wake before it. */
static track track_to_search(const world *live, const vessel *craft) {
    track path = craft->track;
    if (ground_is_solid_for(live, &craft->record)) {
        path.ground = path.flight ? 0 : ground_waking_radius(craft, path.body, &path.orbit);
    }
    return path;
}

static milestone_record next_in_flight(const world *live, const vessel *craft, double until) {
    double step_time = grid_time(live->save.settings.step, live->next_step);
    track path = track_to_search(live, craft);
    until = fmin(until, step_time);
    return clearance_is_sure(&path, until) ? NO_MILESTONE : lookahead_step(&path, until);
}

static milestone_record next_on_path(world *live, const vessel *craft, double until, shell *radii) {
    const track searched = track_to_search(live, craft);
    const track *path = &searched;
    const path_record *anchored = &path->anchor->path;
    double radius = vec3_length(anchored->state.position);
    milestone_record found = NO_MILESTONE;
    if (track_is_conic(path)) {
        bool falls = anchored->type == PATH_CONIC;
        *radii = conic_shell(&path->orbit, falls ? path->ground : 0, path->body->soi);
        found = lookahead_conic(path, craft->record.searched_from);
        live->work_left -= work_of_conic_search(path);
        found = falls ? sooner(found, next_air(live, craft)) : found;
    } else if (anchored->type == PATH_INTEGRATED && path->flight) {
        *radii = range_in_flight(live, path);
        found = next_in_flight(live, craft, until);
    } else if (anchored->type == PATH_INTEGRATED) {
        found = lookahead_integrated(path, fmin(until, 2 * TIME_LIMIT), radii);
        live->work_left -= work_of_replay(path);
    } else if (anchored->type == PATH_KERNEL) {
        *radii = (shell){0, INFINITY};
    } else { /* No observer finds what is gone. */
        *radii = (shell){path_is_gone(anchored) ? NAN : radius, radius};
    }
    return found;
}

static status enqueue(world *live, vessel *craft, milestone_record next, error *err) {
    craft->record.next = next;
    TRY(queue_set(&live->due, craft, next.time, err));
    return residents_mark_changed(live, craft, err);
}

/* An awake vessel's economy is followed as far as its next sample, once and not at every step. */
static status plan_works(world *live, vessel *craft, double until, error *err) {
    vessel_record *record = &craft->record;
    ledger *book = NULL;
    record->works_due = INFINITY;
    if (!record->anchor.economy) {
        return STATUS_OK;
    }
    if (record->flight) {
        until = fmin(works_limit(record),
                     record->anchor.start + (STEPS_PER_SAMPLE + 1) * live->save.settings.step);
    }
    TRY(vessel_ledger(craft, &book, err));
    int64_t before = ledger_work(book);
    record->works_due = ledger_next_change(book, fmin(until, TIME_LIMIT));
    live->work_left -= ledger_work(book) - before;
    return STATUS_OK;
}

/* What has run out at a moment is seen to before a command for that moment. */
static milestone_record or_works(const vessel *craft, milestone_record next) {
    double due = craft->record.works_due;
    bool first =
        due < next.time ||
        (due == next.time && (next.type == MILESTONE_COMMAND || next.type == MILESTONE_AUDIT));
    return first ? (milestone_record){MILESTONE_WORKS, due, NULL} : next;
}

/* Walking sunlight far ahead is dear, and wasted if a command comes first. So the horizon starts
 * near and grows with the time for which the vessel has been left alone. Where the light is proved
 * to be enough, the audit waits until the proof runs out. */
static milestone_record next_audit(const world *live, const vessel_record *record) {
    const economy_record *economy = record->anchor.economy;
    if (!economy || record->flight || !economy_is_solar(economy)) {
        return NO_MILESTONE;
    }
    double reach = fmax(FIRST_AUDIT, AUDIT_GROWTH * (live->now - economy->time));
    return (milestone_record){MILESTONE_AUDIT, live->now + reach, NULL};
}

status rails_plan(world *live, vessel *craft, error *err) {
    milestone_record scheduled = next_scheduled(live, &craft->record);
    shell radii;
    milestone_record next = sooner(scheduled, next_on_path(live, craft, scheduled.time, &radii));
    craft->record.least_radius = radii.least;
    craft->record.most_radius = radii.most;
    milestone_record audit = next_audit(live, &craft->record);
    TRY(plan_works(live, craft, fmin(next.time, audit.time), err));
    audit.time = craft->book ? fmax(audit.time, ledger_assured_until(craft->book)) : audit.time;
    return enqueue(live, craft, or_works(craft, sooner(next, audit)), err);
}

status rails_plan_step(world *live, vessel *craft, error *err) {
    milestone_record scheduled = or_works(craft, next_scheduled(live, &craft->record));
    return enqueue(live, craft, sooner(scheduled, next_in_flight(live, craft, scheduled.time)),
                   err);
}

const body *rails_next_body(const body *from, milestone_record change) {
    for (size_t i = 0; change.body && i < from->moon_count; i++) {
        if (strcmp(from->moons[i]->name, change.body) == 0) {
            return from->moons[i];
        }
    }
    return from->parent ? from->parent : from;
}

/* Locks hold a vessel relative to its body, so with a new one they may send it straight back
 * across. `at` has the old body, and the state relative to `to`. */
static bool bounces_back(const vessel *craft, const pose *at, const body *to, double time) {
    axis_locks locks = move_locks(handling_locks(&craft->record.handling));
    if (locks == 0 || !propagator_of(&craft->record)->feels_forces) {
        return false;
    }
    state_vector held = {at->state.position, locks_clear(locks, at->state.velocity)};
    if (to->parent == at->body) {
        return vec3_dot(held.position, held.velocity) >= 0;
    }
    held = state_vector_subtract(held, body_state(at->body, time));
    return vec3_dot(held.position, held.velocity) <= 0;
}

static status change_sphere(world *live, vessel *craft, error *err) {
    pose at = present_pose(live, craft);
    const body *to = rails_next_body(at.body, craft->record.next);
    at.state = state_vector_add(at.state, body_state_from(at.body, to, live->now));
    if (bounces_back(craft, &at, to, live->now)) {
        return restart_stop(live, craft, "its locks hold it on the edge of a sphere of influence",
                            err);
    }
    at.body = to;
    TRY(journal_log_sphere_change(live, craft, to, err));
    return restart_vessel(live, craft, &at, RESTART_CHANGED, err);
}

static status enter_air(world *live, vessel *craft, error *err) {
    state_vector state = track_state(&craft->track, live->now);
    double speed = vec3_length(body_to_fixed(craft->track.body, state, live->now).velocity);
    TRY(journal_log_at_body(live, craft, EVENT_ATMOSPHERE_ENTRY, speed, "entered the atmosphere of",
                            err));
    craft->record.entered_air = true;
    return restart_vessel(live, craft, NULL, RESTART_CHANGED, err);
}

/* An effect can put a vessel deep under the ground; it stands on top. */
static path_record resting_place(const world *live, const vessel *craft, vec3 fixed) {
    const body *centre = craft->track.body;
    const path_record *site = craft->record.site;
    vec3 up = vec3_is_zero(fixed) ? (vec3){1, 0, 0} : vec3_unit(fixed);
    double radius = site && !site->afloat ? vec3_length(site->state.position) : centre->radius;
    path_record path =
        path_pinned(centre, vec3_scale(radius, up), site ? site->ground_altitude : 0, live->now);
    path.afloat = site ? site->afloat : centre->record->ocean;
    return path;
}

/* Out of physics a vessel is a point: it lands if its weakest part can take the speed. */
static status hit_ground(world *live, vessel *craft, error *err) {
    pose at = present_pose(live, craft);
    state_vector fixed = body_to_fixed(at.body, at.state, live->now);
    if (craft->record.site && !ground_site_holds(craft->record.site, fixed.position)) {
        craft->record.site = NULL;
        craft->record.searched_from = live->now;
        TRY(restart_vessel(live, craft, NULL, RESTART_CHANGED, err));
        return watch_path_changed(live, craft, err); /* It can now go lower than was known. */
    }
    double speed = vec3_length(fixed.velocity);
    path_record path = path_through(at.body, at.state, live->now);
    spin_record spin = {live->now, at.rotation, at.angular_momentum};
    TRY(journal_log_at_body(live, craft, EVENT_IMPACT, speed, "hit", err));
    if (speed <= craft->record.crash_speed) {
        path = resting_place(live, craft, fixed.position);
        quat to_fixed = quat_inverse(body_rotation(at.body, live->now));
        spin = (spin_record){.time = live->now, .rotation = quat_multiply(to_fixed, at.rotation)};
        TRY(journal_log_at_body(live, craft, EVENT_LANDED, speed,
                                path.afloat ? "splashed down on" : "landed on", err));
    } else {
        path.type = PATH_WRECK;
        craft->record.effects = (effect_list){0};
        TRY(journal_log_at_body(live, craft, EVENT_DESTROYED, speed, "was destroyed on", err));
    }
    return restart_settle(live, craft, path, spin, err);
}

/* A pawn with no mass, or no place, has nothing to give physics. */
static status end_lease(world *live, vessel *craft, error *err) {
    const anchor_record *anchor = &craft->record.anchor;
    bool can_fall = !isnan(anchor->totals.mass) && anchor->path.type != PATH_NOWHERE;
    return restart_hand_over(live, craft, can_fall ? PROPAGATOR_PHYSICS : PROPAGATOR_CUSTOM,
                             "its lease ended", err);
}

status rails_arrive(world *live, vessel *craft, error *err) {
    vessel_record *record = &craft->record;
    live->work_left -= WORK_OF_A_MILESTONE;
    switch (record->next.type) {
    case MILESTONE_SCHEDULE:
        if (record->expires <= live->now) {
            return restart_vanish(live, craft, err);
        }
        return record->handling.propagator == PROPAGATOR_PAWN
                   ? end_lease(live, craft, err)
                   : effects_run(live, craft, false, err);
    case MILESTONE_COMMAND:
        return plan_run_first(live, craft, err);
    case MILESTONE_AUDIT:
        return rails_plan(live, craft, err);
    case MILESTONE_WORKS:
        return restart_vessel(live, craft, NULL, RESTART_ROUTINE, err);
    case MILESTONE_LIMIT:
        return restart_stop(live, craft, "its motion passed the limits of what can be computed",
                            err);
    case MILESTONE_DRAG:
        return restart_vessel(live, craft, NULL, RESTART_CHANGED, err);
    case MILESTONE_ATMOSPHERE:
        return enter_air(live, craft, err);
    case MILESTONE_SURFACE:
        return ground_is_solid_for(live, record)
                   ? restart_vessel(live, craft, NULL, RESTART_DISTURBED, err)
                   : hit_ground(live, craft, err);
    case MILESTONE_SOI_EXIT:
    case MILESTONE_SOI_ENTRY:
        return change_sphere(live, craft, err);
    default:
        if (record->anchor.dynamics) {
            return restart_vessel(live, craft, NULL, RESTART_ROUTINE, err);
        }
        record->searched_from = live->now;
        return rails_plan(live, craft, err);
    }
}
