#include "service/save/effect_setup.h"

#include "schema/base/number.h"

/* [s] A shorter window would turn a fair impulse into a force too large to compute with. */
static const double LEAST_WINDOW = 1e-9;

static status resolve(const world *live, moment *when, error *err) {
    double time = 0;
    TRY(moment_resolve(*when, world_timeline(live), &time, err));
    *when = (moment){time, MOMENT_FROM_EPOCH};
    return STATUS_OK;
}

status effect_set_times(const world *live, effect_record *effect, error *err) {
    bool replaces_total = effect->type == EFFECT_ACCELERATION_OVERRIDE ||
                          effect->type == EFFECT_ANGULAR_ACCELERATION_OVERRIDE;
    TRY_UNDER(resolve(live, &effect->start, err), err, "/start");
    if (effect->once || (replaces_total && isnan(effect->end.seconds))) {
        effect->start.seconds = fmax(effect->start.seconds, live->now);
        effect->end = (moment){effect->start.seconds + live->save.settings.step, MOMENT_FROM_EPOCH};
        effect->once = false;
    }
    if (isnan(effect->end.seconds)) {
        return STATUS_OK;
    }
    TRY_UNDER(resolve(live, &effect->end, err), err, "/end");
    if (effect->end.seconds - effect->start.seconds < LEAST_WINDOW) {
        return INVALID(err, "/end", "must be after the start, which is %s s",
                       number_format(effect->start.seconds).text);
    }
    return STATUS_OK;
}
