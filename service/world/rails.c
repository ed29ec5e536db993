#include "service/world/rails.h"

#include "service/world/flight.h"
#include "service/world/watch.h"
#include "service/world/work.h"

static double next_air_entry(const track *path, double from) {
    double air_radius = path->body->air_radius;
    return air_radius > 0 ? conic_time_of_descent(&path->orbit, air_radius, from) : INFINITY;
}

static milestone_record find_milestone(const vessel *craft) {
    static const milestone_kind kinds[] = {
        [CROSSING_NONE] = MILESTONE_NONE,       [CROSSING_SEARCH] = MILESTONE_SEARCH,
        [CROSSING_SURFACE] = MILESTONE_SURFACE, [CROSSING_EXIT] = MILESTONE_SOI_EXIT,
        [CROSSING_ENTRY] = MILESTONE_SOI_ENTRY,
    };
    const track *path = &craft->track;
    double from = craft->record.searched_from;
    if (path->anchor->path.type != PATH_CONIC) {
        return (milestone_record){MILESTONE_NONE, INFINITY, NULL};
    }
    crossing found = crossing_find(&path->orbit, &path->body->around, from);
    double air_entry = craft->record.entered_air ? INFINITY : next_air_entry(path, from);
    if (air_entry < found.time) {
        return (milestone_record){MILESTONE_ATMOSPHERE, air_entry, NULL};
    }
    const char *moon = found.kind == CROSSING_ENTRY ? path->body->moons[found.moon]->name : NULL;
    return (milestone_record){kinds[found.kind], found.time, moon};
}

status rails_schedule(world *live, vessel *craft, error *err) {
    vessel_record *record = &craft->record;
    bool asleep = record->simulation == SIMULATION_PHYSICAL && !record->flight &&
                  record->anchor.path.type == PATH_CONIC;
    record->wakes = asleep ? next_air_entry(&craft->track, record->anchor.start) : INFINITY;
    record->due = fmin(record->next.time, record->wakes);
    TRY(queue_set(&live->due, craft, record->due, err));
    return residents_mark_changed(live, craft, err);
}

status rails_plan(world *live, vessel *craft, error *err) {
    shell reach = track_shell(&craft->track);
    bool wrecked = craft->record.anchor.path.type == PATH_WRECK;
    craft->record.least_radius = wrecked ? NAN : reach.least; /* No observer finds a wreck. */
    craft->record.most_radius = reach.most;
    craft->record.next = find_milestone(craft);
    return rails_schedule(live, craft, err);
}

status rails_set_path(world *live, vessel *craft, const body *centre, path_record path,
                      error *err) {
    vessel_record *record = &craft->record;
    record->anchor.path = path;
    anchor_normalise(&record->anchor);
    craft->track = track_about(centre, &record->anchor);
    record->searched_from = record->anchor.start;
    record->entered_air = false;
    TRY(rails_plan(live, craft, err));
    return watch_path_changed(live, craft, err);
}

/* Returns the same motion, relative to `to`, which is the parent or a moon of the orbit's body. */
static path_record hand_over(const conic *orbit, const body *from, const body *to, double time) {
    return path_through(
        to, state_vector_add(conic_state_at(orbit, time), body_state_from(from, to, time)), time);
}

static status change_sphere(world *live, vessel *craft, error *err) {
    const body *from = craft->track.body;
    const body *to = from->parent;
    if (craft->record.next.type == MILESTONE_SOI_ENTRY) {
        TRY(planets_find(&live->planets, craft->record.next.body, &to, err));
    }
    event_record event = event_of(EVENT_SOI_CHANGE, craft->record.id, live->now);
    event.from = from->name;
    event.to = to->name;
    TRY(journal_log(live, event, err, "left the sphere of %s for that of %s", from->name,
                    to->name));
    TRY(journal_close_anchor(live, craft, live->now, err));
    return rails_set_path(live, craft, to, hand_over(&craft->track.orbit, from, to, live->now),
                          err);
}

static status log_at_body(world *live, const vessel *craft, event_kind type, double speed,
                          const char *what, error *err) {
    event_record event = event_of(type, craft->record.id, live->now);
    event.body = craft->track.body->name;
    event.speed = speed;
    return journal_log(live, event, err, "%s %s at %.1f m/s", what, event.body, speed);
}

static state_vector state_over_ground(const world *live, const vessel *craft) {
    return body_to_fixed(craft->track.body, track_state(&craft->track, live->now), live->now);
}

/* With no drag a low periapsis dips in on every orbit; only the first is worth an event. */
static status enter_air(world *live, vessel *craft, error *err) {
    double speed = vec3_length(state_over_ground(live, craft).velocity);
    TRY(log_at_body(live, craft, EVENT_ATMOSPHERE_ENTRY, speed, "entered the atmosphere of", err));
    craft->record.entered_air = true;
    return rails_plan(live, craft, err);
}

/* At the ground a vessel is a point: it lands if its weakest part can take the speed. */
static status hit_ground(world *live, vessel *craft, error *err) {
    TRY(craft->record.flight ? flight_rest(live, craft, err) : STATUS_OK);
    const body *centre = craft->track.body;
    state_vector fixed = state_over_ground(live, craft);
    double speed = vec3_length(fixed.velocity);
    attitude pose = track_attitude(&craft->track, live->now);
    path_record path = path_through(centre, track_state(&craft->track, live->now), live->now);
    TRY(log_at_body(live, craft, EVENT_IMPACT, speed, "hit", err));
    if (speed <= craft->record.crash_speed) {
        path = path_pinned(centre, fixed.position, 0, live->now);
        path.afloat = centre->record->ocean;
        quat to_fixed = quat_inverse(body_rotation(centre, live->now));
        pose = (attitude){.rotation = quat_multiply(to_fixed, pose.rotation)};
        TRY(log_at_body(live, craft, EVENT_LANDED, speed,
                        path.afloat ? "splashed down on" : "landed on", err));
    } else {
        path.type = PATH_WRECK;
        TRY(log_at_body(live, craft, EVENT_DESTROYED, speed, "was destroyed on", err));
    }
    TRY(journal_close_anchor(live, craft, live->now, err));
    craft->record.anchor.spin = (spin_record){live->now, pose.rotation, pose.angular_momentum};
    return rails_set_path(live, craft, centre, path, err);
}

status rails_arrive(world *live, vessel *craft, error *err) {
    vessel_record *record = &craft->record;
    live->work_left -= WORK_OF_A_MILESTONE;
    if (record->wakes < record->next.time) {
        return flight_wake(live, craft, err);
    }
    switch (record->next.type) {
    case MILESTONE_ATMOSPHERE:
        return enter_air(live, craft, err);
    case MILESTONE_SURFACE:
        return hit_ground(live, craft, err);
    case MILESTONE_SOI_EXIT:
    case MILESTONE_SOI_ENTRY:
        return change_sphere(live, craft, err);
    default:
        record->searched_from = live->now;
        return rails_plan(live, craft, err);
    }
}

/* Returns the first crossing from `from` towards now, in ordinary time whichever way that is. */
static crossing search_towards(const world *live, const body *centre, const conic *orbit,
                               double from) {
    if (from <= live->now) {
        return crossing_find(orbit, &centre->around, from);
    }
    conic reversed = conic_reversed(orbit);
    crossing found = crossing_find(&reversed, &centre->backwards, -from);
    found.time = -found.time;
    return found;
}

status rails_carry(world *live, const body **centre, path_record *path, error *err) {
    bool backwards = path->time > live->now;
    for (double from = path->time;;) {
        TRY(state_check(*centre, path->state, err));
        conic orbit = conic_from_state((*centre)->gm, path->state, path->time);
        crossing found = search_towards(live, *centre, &orbit, from);
        bool at_ground_now = found.kind == CROSSING_SURFACE && found.time == live->now;
        if (at_ground_now || (backwards ? found.time <= live->now : found.time > live->now)) {
            return STATUS_OK;
        }
        if (found.kind == CROSSING_SURFACE) {
            return INVALID(err, "/time", "between then and now the path meets %s, at %g s",
                           (*centre)->name, found.time);
        }
        if (found.time != path->time && (live->work_left -= WORK_OF_A_MILESTONE) < 0) {
            return FAIL_AT(err, STATUS_TOO_COSTLY, "/time",
                           "carrying this to now is past the limit on work; give a nearer time");
        }
        from = found.time;
        if (found.kind != CROSSING_SEARCH) {
            const body *to =
                found.kind == CROSSING_EXIT ? (*centre)->parent : (*centre)->moons[found.moon];
            *path = hand_over(&orbit, *centre, to, from);
            *centre = to;
        }
    }
}
