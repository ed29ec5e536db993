#include "service/world/flight.h"

#include "service/motion/dynamics.h"
#include "service/motion/stepping.h"
#include "service/world/rails.h"
#include "service/world/restart.h"
#include "service/world/work.h"

/* [s] How long a vessel must have nothing for physics to do before it sleeps. */
static const double CALM_BEFORE_SLEEP = 1;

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
    TRY(ARENA_NEW(&arrays->memory, arrays->tracks, capacity, err));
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
        arrays->bodies[i] = stepping_gather(&craft->track, time);
        arrays->tracks[i] = &craft->track;
        arrays->stresses[i] = craft->detail ? &craft->detail->stress : NULL;
        arrays->orbits[2 * i] = arrays->orbits[2 * i + 1] = &craft->track.orbit;
        arrays->times[2 * i] = craft->flight.spin.time;
        arrays->times[2 * i + 1] = time;
    }
}

static void solve_loads(const track *path, const pose *at, stress_model *stress) {
    const dynamics_record *dynamics = path->anchor->dynamics;
    const totals_record *totals = &path->anchor->totals;
    stress_clear(stress);
    for (size_t i = 0; dynamics && i < dynamics->pushes.count; i++) {
        const push_record *push = &dynamics->pushes.items[i];
        if (push->at.part != NO_INTEGER) {
            wrench given = dynamics_wrench(push, totals, at);
            given = (wrench){quat_unrotate(at->rotation, given.force),
                             quat_unrotate(at->rotation, given.torque)};
            stress_push(stress, (size_t)push->at.part, given, totals->center_of_mass);
        }
    }
    stress_solve(stress, quat_unrotate(at->rotation, track_spin(path, at)));
}

/* Writes to nothing but the arrays. */
static void perform(step_arrays *arrays, size_t count, simd_level simd) {
    conic_states_at(simd, 2 * count, arrays->orbits, arrays->times, arrays->references);
    for (size_t i = 0; i < count; i++) {
        const track *path = arrays->tracks[i];
        rigid_body *rigid = &arrays->bodies[i];
        rigid->reference_start = arrays->references[2 * i].position;
        rigid->reference_end = arrays->references[2 * i + 1].position;
        if (path->anchor->dynamics) {
            stepping_forced(path, rigid);
        } else {
            rigid_step(rigid, 1);
        }
        if (arrays->stresses[i]) {
            pose at = stepping_pose(path, rigid, arrays->references[2 * i + 1]);
            solve_loads(path, &at, arrays->stresses[i]);
        }
    }
}

static void write_back(world *live, vessel *craft, const rigid_body *rigid) {
    const dynamics_record *dynamics = craft->record.anchor.dynamics;
    double radius = vec3_length(vec3_add(rigid->reference_end, rigid->position));
    bool calm =
        radius >= craft->track.body->air_radius && !(dynamics && dynamics->pushes.count > 0);
    craft->flight = (flight_record){.spin = {live->now, rigid->rotation, rigid->angular_momentum},
                                    .offset = rigid->position,
                                    .momentum = rigid->momentum,
                                    .calm_steps = calm ? craft->flight.calm_steps + 1 : 0};
    flight_normalise(&craft->flight);
    live->work_left -= work_of_physics_step(&craft->track, live->save.settings.step);
    if (craft->detail) {
        craft->detail->loads_changed = true;
        live->work_left -= (int64_t)craft->detail->stress.count / PARTS_A_UNIT_OF_WORK;
    }
}

static status settle(world *live, vessel *craft, int64_t index, error *err) {
    const settings_record *settings = &live->save.settings;
    if (settings->sleep && (double)craft->flight.calm_steps * settings->step >= CALM_BEFORE_SLEEP) {
        return restart_vessel(live, craft, NULL, RESTART_CALM, err);
    }
    if (index % STEPS_PER_SAMPLE == 0) {
        return restart_vessel(live, craft, NULL, RESTART_ROUTINE, err);
    }
    return craft->record.anchor.dynamics ? rails_plan_step(live, craft, err)
                                         : residents_mark_changed(live, craft, err);
}

/* No result can be out of bounds: the step was looked along before it was taken. Settling goes
 * backwards, because a vessel that goes to sleep leaves the array. */
static status apply(world *live, int64_t index, error *err) {
    for (size_t i = 0; i < live->awake.count; i++) {
        write_back(live, live->awake.items[i], &live->step.bodies[i]);
    }
    for (size_t i = live->awake.count; i-- > 0;) {
        TRY(settle(live, live->awake.items[i], index, err));
    }
    return STATUS_OK;
}

status flight_step(world *live, int64_t index, error *err) {
    size_t count = live->awake.count;
    if (count == 0) {
        return STATUS_OK;
    }

    TRY(reserve(&live->step, count, err));
    prepare(&live->awake, live->now, &live->step);
    perform(&live->step, count, live->def.simd);
    return apply(live, index, err);
}
