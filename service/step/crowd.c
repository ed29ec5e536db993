#include "service/step/crowd.h"

#include "physics/math/disjoint.h"
#include "service/motion/approach.h"
#include "service/motion/stepping.h"
#include "service/vessel/posture.h"
#include "service/world/docking.h"
#include "service/world/pinning.h"
#include "service/world/restart.h"
#include "service/world/work.h"

/* [s] How long a vessel must have nothing for physics to do before it sleeps. */
static const double CALM_BEFORE_SLEEP = 1;

/* [m] Spheres this far apart are near. */
static const double CLEARANCE = 0.5;

/* [m/s] Slower than this, things keep their places: 3 cm in a year. */
static const double STILL = 1e-9;

/* Looking for the next meeting costs as much as one step for each this many members. */
enum { MEMBERS_A_STEP = 2 };

static bool is_pinned(const vessel *craft) {
    return craft->record.anchor.path.type == PATH_PINNED;
}

bool crowd_is_guided(const vessel *craft) {
    const vessel_record *record = &craft->record;
    return !isnan(record->anchor.totals.mass) &&
           ((record->handling.propagator == PROPAGATOR_PAWN &&
             record->anchor.path.type == PATH_LINEAR) ||
            (record->handling.propagator == PROPAGATOR_PHYSICS && is_pinned(craft) &&
             record->anchor.path.clamped));
}

static bool collides(const vessel *craft) {
    return crowd_is_guided(craft) || (craft->record.handling.propagator == PROPAGATOR_PHYSICS &&
                                      !path_is_gone(&craft->record.anchor.path));
}

/* Counts `ahead` more calm steps than it has had. */
static bool is_calm(const world *live, const vessel *craft, int ahead) {
    const settings_record *settings = &live->save.settings;
    return settings->sleep &&
           (double)(craft->flight.calm_steps + ahead) * settings->step >= CALM_BEFORE_SLEEP;
}

static bool is_still(const vessel *craft) {
    const totals_record *totals = &craft->record.anchor.totals;
    const spin_record *spin =
        craft->record.flight ? &craft->flight.spin : &craft->record.anchor.spin;
    vec3 rate = inertia_velocity(&totals->inertia, spin->rotation, spin->angular_momentum);
    return craft->track.orbit.form == CONIC_STRAIGHT &&
           vec3_length(rate) * craft->record.reach <= STILL;
}

/* Both are on the ground; or both drift alike without gravity; or one is right inside the other. */
static bool keep_places(const vessel *a, const vessel *b, double time) {
    const anchor_record *first = &a->record.anchor, *second = &b->record.anchor;
    if (a->track.body != b->track.body) {
        return false;
    }
    if ((is_pinned(a) || footing_is_firm(anchor_footing(first))) &&
        (is_pinned(b) || footing_is_firm(anchor_footing(second)))) {
        return true;
    }
    if (first->path.type != PATH_CONIC || second->path.type != PATH_CONIC) {
        return false;
    }
    time = fmin(time, fmax(first->path.time, second->path.time));
    state_vector apart =
        state_vector_subtract(track_state(&a->track, time), track_state(&b->track, time));
    return (vec3_is_zero(apart.position) && vec3_is_zero(apart.velocity)) ||
           (vec3_length(apart.velocity) <= STILL && is_still(a) && is_still(b));
}

static double sphere_of(const vessel *craft) {
    double reach = craft->record.reach;
    const vessel_detail *detail = craft->detail;
    size_t moving = posture_is_moving(&detail->built) ? detail->machinery->island_count : 0;
    for (size_t i = 0; i < moving; i++) {
        reach = fmax(reach, vec3_length(detail->built.links[i].position) +
                                collider_reach(detail->machinery->colliders[i]));
    }
    return reach + detail->capture_range + CLEARANCE / 2;
}

/* Over the step that is about to be taken, and the next. */
static swept_box box_of(const world *live, const vessel *craft, uint32_t index) {
    double h = live->step->duration;
    double time = craft->record.flight ? craft->flight.spin.time : live->now;
    state_vector own = craft->record.flight ? stepping_last_pose(&craft->track).state
                                            : track_state(&craft->track, time);
    state_vector origin = body_state_from(craft->track.body, live->planets.descent[0], live->now);
    vec3 position = vec3_add(vec3_add_scaled(origin.position, -h, origin.velocity),
                             vec3_add_scaled(own.position, live->step->start - time, own.velocity));
    double radius = sphere_of(craft);
    return (swept_box){position,
                       {radius, radius, radius},
                       vec3_scale(2 * h, vec3_add(origin.velocity, own.velocity)),
                       index};
}

static bool spheres_meet(const swept_box *a, const swept_box *b) {
    vec3 apart = vec3_subtract(a->centre, b->centre), travel = vec3_subtract(a->travel, b->travel);
    double square = vec3_dot(travel, travel);
    double nearest = square > 0 ? fmin(1, fmax(0, -vec3_dot(apart, travel) / square)) : 0;
    return vec3_length(vec3_add_scaled(apart, nearest, travel)) <= a->half_size.x + b->half_size.x;
}

/* Designs are checked, but what is left after a cut may yet be too tangled to solve. */
static status rig_or_stop(world *live, vessel *craft, error *err) {
    status result = residents_load_rig(live, craft, err);
    return result == STATUS_TOO_COSTLY
               ? restart_stop(live, craft, "its loops are too tangled to solve", err)
               : result;
}

/* Lists the members, and returns in `*matters` whether any could wake, sleep or dock. */
static status gather(world *live, bool *matters, error *err) {
    crowd *all = &live->step->neighbours;
    size_t ports = 0;
    all->members.count = all->near.count = all->guided_count = 0;
    *matters = false;
    for (size_t i = 0; i < live->physical.count; i++) {
        vessel *craft = live->physical.items[i];
        TRY(craft->record.flight || crowd_is_guided(craft)
                ? rig_or_stop(live, craft, err)
                : residents_load_detail(live, craft, err));
        if (collides(craft)) {
            TRY(ALLOCATED(ARRAY_ADD(all->members, craft), err));
            all->guided_count += crowd_is_guided(craft);
            ports += craft->record.flight && craft->detail->has_ports;
            *matters = *matters ||
                       (craft->record.flight ? is_calm(live, craft, 1) : !crowd_is_guided(craft));
        }
    }
    *matters = all->members.count > 1 && (*matters || ports > 1);
    return STATUS_OK;
}

static status link_members(world *live, error *err) {
    crowd *all = &live->step->neighbours;
    size_t count = all->members.count, kept = 0;
    TRY(ALLOCATED(ARRAY_RESIZE(all->boxes, count) && ARRAY_RESIZE(all->sets, count) &&
                      ARRAY_RESIZE(all->restless, count),
                  err));
    for (uint32_t i = 0; i < count; i++) {
        all->boxes.items[i] = box_of(live, all->members.items[i], i);
        all->sets.items[i] = i;
    }
    live->work_left -= (int64_t)count * WORK_OF_A_LOOK;
    TRY(ALLOCATED(sweep_find_pairs(all->sweeps, all->boxes.items, count, &all->near), err));
    for (size_t i = 0; i < all->near.count; i++) {
        box_pair pair = all->near.items[i];
        if (spheres_meet(&all->boxes.items[pair.first], &all->boxes.items[pair.second])) {
            all->near.items[kept++] = pair;
            disjoint_join(all->sets.items, pair.first, pair.second);
        }
    }
    all->near.count = kept;
    return STATUS_OK;
}

static bool *restless_at(const crowd *all, uint32_t member) {
    return &all->restless.items[disjoint_find(all->sets.items, member)];
}

/* A set is restless if a member `stirs`, or two of them may move against each other. */
static void find_restless(const world *live, bool (*stirs)(const world *, const vessel *)) {
    const crowd *all = &live->step->neighbours;
    for (size_t i = 0; i < all->members.count; i++) {
        all->restless.items[i] = false;
    }
    for (uint32_t i = 0; i < all->members.count; i++) {
        *restless_at(all, i) = *restless_at(all, i) || stirs(live, all->members.items[i]);
    }
    for (size_t i = 0; i < all->near.count; i++) {
        box_pair pair = all->near.items[i];
        bool *restless = restless_at(all, pair.first);
        *restless = *restless || !keep_places(all->members.items[pair.first],
                                              all->members.items[pair.second], live->now);
    }
}

static bool is_awake(const world *live, const vessel *craft) {
    (void)live;
    return craft->record.flight != NULL;
}

status crowd_wake(world *live, error *err) {
    crowd *all = &live->step->neighbours;
    bool matters = false;
    TRY(gather(live, &matters, err));
    TRY(matters ? link_members(live, err) : STATUS_OK);
    if (all->near.count == 0) {
        return STATUS_OK;
    }
    find_restless(live, is_awake);
    for (uint32_t i = 0; i < all->members.count; i++) {
        vessel *craft = all->members.items[i];
        if (*restless_at(all, i) && !craft->record.flight && !crowd_is_guided(craft)) {
            TRY(restart_vessel(live, craft, NULL, RESTART_DISTURBED, err));
            TRY(rig_or_stop(live, craft, err));
            craft->roused = craft->record.flight != NULL;
        }
    }
    return STATUS_OK;
}

static bool can_dock(const vessel *craft) {
    return craft->record.flight && craft->detail->has_ports;
}

status crowd_dock(world *live, error *err) {
    const crowd *all = &live->step->neighbours;
    for (size_t i = 0; i < all->near.count; i++) {
        vessel *first = all->members.items[all->near.items[i].first];
        vessel *second = all->members.items[all->near.items[i].second];
        bool docked = false;
        TRY(can_dock(first) && can_dock(second) ? docking_capture(live, first, second, &docked, err)
                                                : STATUS_OK);
    }
    return STATUS_OK;
}

static bool stays_awake(const world *live, const vessel *craft) {
    const anchor_record *anchor = &craft->record.anchor;
    if (!craft->record.flight || !is_calm(live, craft, 0)) {
        return craft->record.flight != NULL;
    }
    pose at = stepping_last_pose(&craft->track);
    return !footing_is_firm(anchor_footing(anchor)) && restart_must_fly(live, craft, anchor, &at);
}

/* Those that a neighbour keeps awake are marked. It goes backwards, because a vessel that goes to
 * sleep leaves the array. */
status crowd_sleep(world *live, error *err) {
    const crowd *all = &live->step->neighbours;
    if (!live->save.settings.sleep) {
        return STATUS_OK;
    }
    if (all->near.count > 0) {
        find_restless(live, stays_awake);
        for (uint32_t i = 0; i < all->members.count; i++) {
            all->members.items[i]->marked = *restless_at(all, i);
        }
    }
    for (size_t i = live->awake.count; i-- > 0;) {
        vessel *craft = live->awake.items[i];
        if (!craft->marked && !stays_awake(live, craft)) {
            TRY(footing_is_firm(anchor_footing(&craft->record.anchor))
                    ? pinning_settle(live, craft, err)
                    : restart_vessel(live, craft, NULL, RESTART_CALM, err));
        }
    }
    for (size_t i = 0; all->near.count > 0 && i < all->members.count; i++) {
        all->members.items[i]->marked = false;
    }
    return STATUS_OK;
}

/* The rule looks a step ahead along straight lines, which the spare clearance allows for. */
static double time_apart(world *live, const vessel *a, const vessel *b) {
    double h = live->step->duration;
    approach pair = approach_between(&a->track, &b->track, live->now);
    double radius = sphere_of(a) + sphere_of(b) + CLEARANCE + pair.acceleration * h * h;
    live->work_left -= WORK_OF_A_LOOK;
    return keep_places(a, b, live->now) ? INFINITY : approach_time_outside(&pair, radius);
}

/* The search goes through every pair, so it waits until the steps have cost as much as it will. */
void crowd_schedule(world *live) {
    crowd *all = &live->step->neighbours;
    if (!all->searches) {
        all->searches = true;
        all->next_search = live->step->index + (int64_t)all->members.count / MEMBERS_A_STEP;
    }
    if (live->step->index < all->next_search) {
        return;
    }
    double wait = INFINITY, step = live->save.settings.step;
    for (size_t i = 0; i < all->members.count && wait > step; i++) {
        const vessel *moving = all->members.items[i];
        for (size_t j = 0; !is_pinned(moving) && j < all->members.count; j++) {
            const vessel *other = all->members.items[j];
            wait = j > i || is_pinned(other) ? fmin(wait, time_apart(live, moving, other)) : wait;
        }
    }
    live->crowd_step =
        live->now + wait > TIME_LIMIT ? INT64_MAX : (int64_t)floor((live->now + wait) / step) - 1;
    all->next_search = live->step->index + (int64_t)all->members.count / MEMBERS_A_STEP;
}
