#include "service/world/flight.h"

#include <stdlib.h>

#include "service/world/grid.h"
#include "service/world/rails.h"
#include "service/world/work.h"

/* [s] How long a vessel must have nothing for physics to do before it sleeps. */
static const double CALM_BEFORE_SLEEP = 1;

/* Flight leaves a segment of history at every multiple of this many steps. */
enum { STEPS_PER_SAMPLE = 500 };

/* All of a body but its reference points. */
static rigid_body gather(const track *path, const flight_record *flight, double time) {
    const anchor_record *anchor = path->anchor;

    return (rigid_body){.position = flight->offset,
                        .momentum = flight->momentum,
                        .rotation = anchor->spin.rotation,
                        .angular_momentum = anchor->spin.angular_momentum,
                        .inverse_mass = 1 / anchor->totals.mass,
                        .inertia = anchor->totals.inertia,
                        .inverse_inertia = inertia_inverse_tensor(&anchor->totals.inertia),
                        .gm = path->orbit.form == CONIC_STRAIGHT ? 0 : path->body->gm,
                        .duration = time - anchor->spin.time};
}

flight_view flight_view_at(const track *path, const flight_record *flight, double time) {
    rigid_body copy = gather(path, flight, time);
    double start = path->anchor->spin.time;
    bool between_steps = copy.duration > GRID_TOLERANCE;
    if (between_steps) {
        copy.reference_start = conic_state_at(&path->orbit, start).position;
        copy.reference_end = conic_state_at(&path->orbit, time).position;
        rigid_step(&copy, 1);
    }
    return (flight_view){{between_steps ? time : start, copy.rotation, copy.angular_momentum},
                         {copy.position, vec3_scale(copy.inverse_mass, copy.momentum)}};
}

status flight_wake(world *live, vessel *craft, error *err) {
    anchor_record *anchor = &craft->record.anchor;
    if (craft->record.flight || anchor->path.type != PATH_CONIC) {
        return STATUS_OK;
    }
    attitude pose = track_attitude(&craft->track, live->now);
    TRY(journal_close_anchor(live, craft, live->now, err));
    anchor->spin = (spin_record){live->now, pose.rotation, pose.angular_momentum};
    anchor_normalise(anchor);
    craft->flight = (flight_record){0};
    craft->record.flight = &craft->flight;
    TRY(vessel_array_insert(&live->awake, craft, err));
    return rails_schedule(live, craft, err);
}

status flight_rest(world *live, vessel *craft, error *err) {
    flight_view view = flight_view_at(&craft->track, &craft->flight, live->now);
    craft->record.anchor.spin = view.spin;
    anchor_normalise(&craft->record.anchor);
    TRY(journal_close_anchor(live, craft, live->now, err));
    craft->record.flight = NULL;
    vessel_array_remove(&live->awake, craft);
    if (vec3_is_zero(view.offset.position) && vec3_is_zero(view.offset.velocity)) {
        return rails_schedule(live, craft, err);
    }
    const body *centre = craft->track.body;
    state_vector state = state_vector_add(track_state(&craft->track, view.spin.time), view.offset);
    return rails_set_path(live, craft, centre, path_through(centre, state, view.spin.time), err);
}

void flight_release_arrays(step_arrays *arrays) {
    arena_release(&arrays->memory);
    *arrays = (step_arrays){0};
}

/* The arrays grow only when more vessels are awake than ever were, never in a steady step. */
static status reserve(step_arrays *arrays, size_t count, error *err) {
    if (count <= arrays->capacity) {
        return STATUS_OK;
    }
    flight_release_arrays(arrays);
    size_t capacity = 2 * count;
    TRY(ARENA_NEW(&arrays->memory, arrays->bodies, capacity, err));
    TRY(ARENA_NEW(&arrays->memory, arrays->stresses, capacity, err));
    TRY(ARENA_NEW(&arrays->memory, arrays->orbits, 2 * capacity, err));
    TRY(ARENA_NEW(&arrays->memory, arrays->times, 2 * capacity, err));
    TRY(ARENA_NEW(&arrays->memory, arrays->references, 2 * capacity, err));
    arrays->capacity = capacity;
    return STATUS_OK;
}

static void prepare(const vessel_array *awake, double time, step_arrays *arrays) {
    for (size_t i = 0; i < awake->count; i++) {
        vessel *craft = awake->items[i];
        arrays->bodies[i] = gather(&craft->track, &craft->flight, time);
        arrays->stresses[i] = craft->detail ? &craft->detail->stress : NULL;
        arrays->orbits[2 * i] = arrays->orbits[2 * i + 1] = &craft->track.orbit;
        arrays->times[2 * i] = craft->record.anchor.spin.time;
        arrays->times[2 * i + 1] = time;
    }
}

static void solve_loads(const rigid_body *rigid, stress_model *stress) {
    vec3 spin = inertia_velocity(&rigid->inertia, rigid->rotation, rigid->angular_momentum);
    vec3 spin_up = inertia_acceleration(&rigid->inertia, rigid->rotation, rigid->angular_momentum,
                                        rigid->torque);
    stress_solve(stress, quat_unrotate(rigid->rotation, spin),
                 quat_unrotate(rigid->rotation, spin_up));
}

/* Touches nothing but the arrays. */
static void perform(step_arrays *arrays, size_t count, simd_level simd) {
    conic_states_at(simd, 2 * count, arrays->orbits, arrays->times, arrays->references);
    for (size_t i = 0; i < count; i++) {
        arrays->bodies[i].reference_start = arrays->references[2 * i].position;
        arrays->bodies[i].reference_end = arrays->references[2 * i + 1].position;
    }
    rigid_step(arrays->bodies, count);
    for (size_t i = 0; i < count; i++) {
        if (arrays->stresses[i]) {
            solve_loads(&arrays->bodies[i], arrays->stresses[i]);
        }
    }
}

static void write_back(vessel *craft, const rigid_body *rigid, double time) {
    const vec3 zero = {0, 0, 0};
    craft->record.anchor.spin = (spin_record){time, rigid->rotation, rigid->angular_momentum};
    anchor_normalise(&craft->record.anchor);
    craft->flight.offset = vec3_add(rigid->position, zero);
    craft->flight.momentum = vec3_add(rigid->momentum, zero);
    double radius = vec3_length(vec3_add(rigid->reference_end, rigid->position));
    bool calm = radius >= craft->track.body->air_radius;
    craft->flight.calm_steps = calm ? craft->flight.calm_steps + 1 : 0;
    if (craft->detail) {
        craft->detail->loads_changed = true;
    }
}

/* Backwards, because a vessel that goes to sleep leaves the array. */
static status apply(world *live, int64_t index, error *err) {
    const settings_record *settings = &live->save.settings;
    for (size_t i = live->awake.count; i-- > 0;) {
        vessel *craft = live->awake.items[i];
        write_back(craft, &live->step.bodies[i], live->now);
        live->work_left -=
            craft->detail ? (int64_t)craft->detail->stress.count / PARTS_A_UNIT_OF_WORK : 0;
        double calm_time = (double)craft->flight.calm_steps * settings->step;
        if (settings->sleep && calm_time >= CALM_BEFORE_SLEEP) {
            TRY(flight_rest(live, craft, err));
        } else if (index % STEPS_PER_SAMPLE == 0) {
            TRY(journal_close_anchor(live, craft, live->now, err));
        } else {
            TRY(residents_mark_changed(live, craft, err));
        }
    }
    return STATUS_OK;
}

status flight_step(world *live, int64_t index, error *err) {
    size_t count = live->awake.count;
    if (count == 0) {
        return STATUS_OK;
    }
    live->work_left -= WORK_OF_A_STEP * (int64_t)count;
    TRY(reserve(&live->step, count, err));
    prepare(&live->awake, live->now, &live->step);
    perform(&live->step, count, live->simd);
    return apply(live, index, err);
}
