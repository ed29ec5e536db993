#include "service/step/flight.h"

#include "service/step/apply.h"
#include "service/step/crowd.h"
#include "service/step/meter.h"
#include "service/step/perform.h"
#include "service/step/prepare.h"
#include "service/world/grid.h"
#include "service/world/run.h"

static status (*const PHASES[PHASE_COUNT])(world *, error *) = {step_prepare, step_perform,
                                                                step_apply};

static status run_phases(world *live, error *err) {
    step_meter *meter = live->def.meter;
    bool timed = meter && atomic_fetch_add(&meter->steps, 1) % STEPS_A_SAMPLE == 0;
    for (step_phase phase = 0; phase < PHASE_COUNT; phase++) {
        double began = timed ? wall_clock() : 0;
        TRY(PHASES[phase](live, err));
        if (timed) {
            atomic_fetch_add(&meter->nanoseconds[phase], (uint64_t)(1e9 * (wall_clock() - began)));
            atomic_fetch_add(&meter->samples[phase], 1);
        }
    }
    return STATUS_OK;
}

int64_t flight_next_step(const world *live) {
    if (live->awake.count > 0) {
        return live->next_step;
    }
    if (live->physical.count < 2 || live->packed_only) {
        return INT64_MAX;
    }
    return live->crowd_step > live->next_step ? live->crowd_step : live->next_step;
}

size_t flight_island_count(const world *live) {
    return live->step && live->awake.count > 0 ? live->step->links.count / 2 : 0;
}

status flight_step(world *live, int64_t index, error *err) {
    if (live->awake.count == 0 &&
        (live->physical.count < 2 || live->packed_only || index < live->crowd_step)) {
        return STATUS_OK;
    }
    TRY(step_arrays_open(live, err));
    step_arrays *step = live->step;
    step->index = index;
    step->start = grid_time(live->save.settings.step, index - 1);
    step->duration = live->now - step->start;
    TRY(crowd_wake(live, err));
    if (live->awake.count == 0) {
        crowd_schedule(live);
        return STATUS_OK;
    }
    return run_phases(live, err);
}
