#include "service/step/flight.h"

#include "service/step/apply.h"
#include "service/step/crowd.h"
#include "service/step/perform.h"
#include "service/step/prepare.h"
#include "service/world/grid.h"

int64_t flight_next_step(const world *live) {
    if (live->awake.count > 0) {
        return live->next_step;
    }
    if (live->physical.count < 2 || live->packed_only) {
        return INT64_MAX;
    }
    return live->crowd_step > live->next_step ? live->crowd_step : live->next_step;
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
    TRY(step_prepare(live, err));
    TRY(step_perform(live, err));
    return step_apply(live, err);
}
