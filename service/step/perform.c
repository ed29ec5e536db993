/* Each vessel first flies free, under its own law and as an offset from its own conic. The scene
 * then adds what joints, contacts and water do.
 *
 * The scene needs one start for all. A vessel that was restarted inside the step is carried back to
 * that start under its body's pull alone, and what else acts on it now is spread over the step. */
#include "service/step/perform.h"

#include <string.h>

#include "physics/math/axes.h"
#include "service/motion/stepping.h"
#include "service/step/ahead.h"
#include "service/step/forces.h"
#include "service/vessel/posture.h"
#include "service/world/ground.h"

enum { VESSELS_A_TASK = 32 };

static pose carried_back(const track *path, const pose *last, vec3 pull, double lateness) {
    if (lateness == 0 || footing_is_firm(anchor_footing(path->anchor))) {
        return track_glide(path, last, -lateness);
    }
    vec3 velocity = vec3_add_scaled(last->state.velocity, -lateness, pull);
    quat turn = quat_from_rotation_vector(vec3_scale(-lateness, track_spin(path, last)));
    return (pose){last->body,
                  {vec3_add_scaled(last->state.position, -lateness / 2,
                                   vec3_add(velocity, last->state.velocity)),
                   velocity},
                  quat_normalise(quat_multiply(turn, last->rotation)),
                  last->angular_momentum};
}

/* Sets the flyer's `start`, and returns the mean acceleration and torque of its free flight. */
static wrench find_start(flyer *moved, const pose *last, double lateness, double duration) {
    const track *path = &moved->craft->track;
    vec3 pull = lateness == 0 ? (vec3){0, 0, 0} : body_gravity(path->body, last->state.position);
    pose end = stepping_pose(path, &moved->free, moved->reference);
    vec3 gained = vec3_subtract(end.state.velocity, last->state.velocity);
    moved->start = carried_back(path, last, pull, lateness);
    return (wrench){
        vec3_scale(1 / duration, vec3_add_scaled(gained, lateness, pull)),
        vec3_scale(1 / duration, vec3_subtract(end.angular_momentum, last->angular_momentum))};
}

static void pay_what_is_owed(flyer *moved) {
    const vessel_record *record = &moved->craft->record;
    rigid_body *end = &moved->free;
    end->momentum =
        vec3_add_scaled(end->momentum, record->anchor.totals.mass, record->flight->owed_velocity);
    end->angular_momentum = vec3_add(end->angular_momentum, record->flight->owed_momentum);
}

static void place_links(flyer *moved) {
    const vessel *craft = moved->craft;
    const assembly *built = &craft->detail->built;
    size_t count = craft->detail->machinery->island_count;
    const pose *start = &moved->start;
    if (count == 1) {
        *moved->links = (rigid_motion){.rotation = start->rotation,
                                       .angular_velocity = track_spin(&craft->track, start)};
    } else if (posture_is_moving(built) &&
               quat_equal(built->links[built->main].rotation, start->rotation)) {
        memcpy(moved->links, built->links, count * sizeof *moved->links);
    } else {
        posture_links(built, start->rotation, start->angular_momentum, moved->links);
    }
    memcpy(moved->moving, moved->links, count * sizeof *moved->links);
}

static mechanism mechanism_of(const flyer *moved, state_vector origin) {
    const vessel *craft = moved->craft;
    const rig *machinery = craft->detail->machinery;
    return (mechanism){.frame = machinery->frame,
                       .shapes = (const collider *const *)machinery->colliders,
                       .materials = machinery->materials,
                       .origin = origin,
                       .centre = moved->start.state,
                       .angular_momentum = moved->start.angular_momentum,
                       .links = moved->moving,
                       .joints = machinery->joints};
}

/* `references` are its conic's states at its last step and at this one. Until find_start, the
 * flyer's `start` is its pose as of the first. */
static rigid_body *load_awake(flyer *moved, const state_vector references[2], double now) {
    const track *path = &moved->craft->track;
    moved->free = stepping_gather(path, now);
    moved->reference = references[1];
    moved->free.reference_start = references[0].position;
    moved->free.reference_end = references[1].position;
    moved->start = stepping_pose(path, &moved->free, references[0]);
    forces_load(moved);
    return &moved->free;
}

/* Takes one task's awake vessels through their free flight. */
static void fly_freely(const world *live, size_t first, size_t count) {
    flyer *flyers = &live->step->flyers.items[first];
    const conic *orbits[2 * VESSELS_A_TASK] = {0};
    double times[2 * VESSELS_A_TASK] = {0};
    state_vector references[2 * VESSELS_A_TASK];
    rigid_body *bodies[VESSELS_A_TASK];
    for (size_t i = 0; i < count; i++) {
        orbits[2 * i] = orbits[2 * i + 1] = &flyers[i].craft->track.orbit;
        times[2 * i] = flyers[i].craft->flight.spin.time;
        times[2 * i + 1] = live->now;
    }
    conic_states_at(live->def.simd, 2 * count, orbits, times, references);
    for (size_t i = 0; i < count; i++) {
        fetch_vessel_ahead(live->step, first + i);
        bodies[i] = load_awake(&flyers[i], &references[2 * i], live->now);
    }
    rigid_step_all(live->def.simd, bodies, count);
}

static void stage_awake(const world *live, size_t index, state_vector origin) {
    const step_arrays *step = live->step;
    flyer *moved = &step->flyers.items[index];
    const vessel *craft = moved->craft;
    const dynamics_record *dynamics = craft->record.anchor.dynamics;
    double lateness = craft->flight.spin.time - step->start;
    pose last = moved->start;
    moved->share = fmax(0, 1 - lateness / step->duration);
    pay_what_is_owed(moved);
    wrench rates = find_start(moved, &last, lateness, step->duration);
    place_links(moved);
    if (dynamics && dynamics->drag_area > 0) {
        moved->air = dynamics_airflow(&craft->track, &moved->start, step->start);
    }
    mechanism *thing = &step->mechanisms.items[index];
    *thing = mechanism_of(moved, origin);
    thing->acceleration = rates.force;
    thing->torque = rates.torque;
    thing->free_rotation = moved->free.rotation;
    thing->fresh = craft->flight.fresh;
    thing->joined = thing->fresh && !craft->roused ? fmax(0, lateness) : 0;
    thing->move_locks = dynamics ? move_locks(dynamics->locks) : 0;
    thing->turn_locks = turn_locks(handling_locks(&craft->record.handling));
    if ((dynamics || craft->flight.blows.count > 0) && craft->detail->machinery->island_count > 1) {
        forces_share(moved, step);
        thing->pushes = craft->detail->machinery->pushes;
    }
    if (ground_is_solid_for(live, &craft->record)) {
        thing->under = ground_under(craft, moved->start.state.position, step->start);
    } else {
        thing->shapes = NULL;
    }
}

static void stage_guided(const world *live, size_t index, state_vector origin) {
    const step_arrays *step = live->step;
    flyer *moved = &step->flyers.items[index];
    const track *path = &moved->craft->track;
    moved->start = track_pose(path, step->start);
    place_links(moved);
    mechanism *thing = &step->mechanisms.items[index];
    *thing = mechanism_of(moved, origin);
    thing->guided = true;
    thing->joined = fmax(0, path->anchor->start - step->start);
    thing->fresh = moved->craft->record.launched >= step->start;
    if (path_turns_with_body(&path->anchor->path)) {
        thing->acceleration = vec3_cross(path->body->spin, moved->start.state.velocity);
        thing->stands_on = anchor_footing(path->anchor);
    }
}

/* Places matter only between vessels, so one alone is spared finding where its body is. */
static void stage_vessels(void *context, size_t first, size_t end, size_t worker) {
    const world *live = context;
    const step_arrays *step = live->step;
    const body *root = live->planets.descent[0], *known = root;
    state_vector origin = {0};
    (void)worker;
    if (first < step->awake_count) {
        fly_freely(live, first, (end < step->awake_count ? end : step->awake_count) - first);
    }
    for (size_t i = first; i < end; i++) {
        fetch_flyer_ahead(step, i);
        const body *centre = step->flyers.items[i].craft->track.body;
        if (centre != known && step->flyers.count > 1) {
            origin = body_state_from(centre, root, step->start);
            known = centre;
        }
        (i < step->awake_count ? stage_awake : stage_guided)(live, i, origin);
    }
}

static void add_bearing(step_arrays *step, uint32_t index, uint32_t part, wrench load,
                        bool counting) {
    if (index >= step->awake_count || vec3_is_zero(load.force)) {
        return;
    }
    flyer *moved = &step->flyers.items[index];
    if (!counting) {
        step->bearings.items[moved->first_bearing + moved->bearing_count] = (bearing){part, load};
    }
    moved->bearing_count++;
}

static void list_bearings(step_arrays *step, bool counting) {
    for (size_t i = 0; i < step->report.contact_count; i++) {
        const contact *met = &step->report.contacts[i];
        for (int side = 0; side < 2; side++) {
            add_bearing(step, met->memory.key.mechanisms[side], met->memory.key.parts[side],
                        met->loads[side], counting);
        }
    }
    for (size_t i = 0; i < step->report.water_count; i++) {
        const water_load *wet = &step->report.water[i];
        add_bearing(step, wet->mechanism, wet->part, wet->load, counting);
    }
}

static status sort_bearings(step_arrays *step, error *err) {
    size_t count = 0;
    list_bearings(step, true);
    for (flyer *moved = step->flyers.items; moved < step->flyers.items + step->awake_count;
         moved++) {
        moved->first_bearing = count;
        count += moved->bearing_count;
        moved->bearing_count = 0;
    }
    TRY(ALLOCATED(ARRAY_RESIZE(step->bearings, count), err));
    list_bearings(step, false);
    return STATUS_OK;
}

static void stress_vessels(void *context, size_t first, size_t end, size_t worker) {
    const world *live = context;
    const step_arrays *step = live->step;
    (void)worker;
    for (size_t i = first; i < end; i++) {
        if (step->flyers.items[i].has_rigid_edges && !step->mechanisms.items[i].result.unstable) {
            forces_stress(&step->flyers.items[i], step, live->def.simd);
        }
    }
}

status step_perform(world *live, error *err) {
    step_arrays *step = live->step;
    thread_pool *pool = live->def.pool;
    parallel_for(pool, step->flyers.count, VESSELS_A_TASK, stage_vessels, live);
    scene_def def = {step->duration,
                     live->def.simd,
                     live->save.settings.solver_mode,
                     pool,
                     step->mechanisms.items,
                     step->flyers.count,
                     step->remembered.items,
                     step->remembered.count};
    TRY(ALLOCATED(scene_step(step->stage, &def, &step->report), err));
    TRY(sort_bearings(step, err));
    parallel_for(pool, step->awake_count, VESSELS_A_TASK, stress_vessels, live);
    return STATUS_OK;
}
