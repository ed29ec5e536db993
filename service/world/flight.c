#include "service/world/flight.h"

#include "service/motion/dynamics.h"
#include "service/motion/stepping.h"
#include "service/world/rails.h"
#include "service/world/restart.h"
#include "service/world/work.h"

/* [s] How long a vessel must have nothing for physics to do before it sleeps. */
static const double CALM_BEFORE_SLEEP = 1;

void flight_release(world *live) {
    (void)live;
}

status flight_step(world *live, int64_t index, error *err) {
    for (size_t i = live->awake.count; i-- > 0;) {
        vessel *craft = live->awake.items[i];
        restart_cause cause =
            (double)++craft->flight.calm_steps * live->save.settings.step >= CALM_BEFORE_SLEEP
                ? RESTART_CALM
                : RESTART_ROUTINE;
        live->work_left -= work_of_physics_step(&craft->track, live->save.settings.step);
        TRY(restart_vessel(live, craft, NULL, index < 0 ? RESTART_ROUTINE : cause, err));
    }
    return STATUS_OK;
}
