/* `stop_before` needs the future. Any slicing tells the same story, so a reader that runs ahead
 * finds just what the advance itself would. */
#include "service/host/journey.h"

#include "schema/records/limits.h"
#include "service/host/open_save.h"

/* [s] More than the microsecond by which a run may be carried on to a grid step. */
static const double LEAST_MARGIN = 1e-3;

typedef struct scouting {
    journey *trip;
    bool briefly;
    clearance *clear;
} scouting;

const char *journey_interruption(const journey *trip) {
    const atomic_bool *abandoned = trip->controls.abandoned;
    if (atomic_load(&trip->saves->interrupted) || (abandoned && atomic_load(abandoned))) {
        return STOPPED_BY_SHUTDOWN;
    }
    if (trip->controls.cancelled && atomic_load(trip->controls.cancelled)) {
        return STOPPED_BY_CANCELLING;
    }
    return wall_clock() >= trip->deadline ? STOPPED_BY_BUDGET : NULL;
}

status journey_keep_event(const journey *trip, const world *live, event_record *event, error *err) {
    TRY(record_adopt(&EVENT_RECORD, event, trip->memory, err));
    return events_date((event_list){event, 1}, world_timeline(live), trip->memory, err);
}

/* Covering the margin gains nothing, so a brief look goes on for at least as long again. */
static status run_ahead(world *live, const scouting *look, double lead, run_plan *plan,
                        error *err) {
    double began = wall_clock();
    double gain_from = world_timeline(live).now + lead;
    double enough = INFINITY;
    do {
        plan->deadline = fmin(look->trip->deadline, wall_clock() + ADVANCE_SLICE / 2);
        world_forget_events(live);
        TRY(world_run_plan(live, plan, err));
        if (look->briefly && enough == INFINITY && world_timeline(live).now > gain_from) {
            enough = began + 2 * (wall_clock() - began);
        }
    } while (!plan->found && world_timeline(live).now < plan->target && wall_clock() < enough &&
             !journey_interruption(look->trip));
    return STATUS_OK;
}

static status scout(world *live, void *context, error *err) {
    const scouting *look = context;
    const journey *trip = look->trip;
    const save_record *save = world_save(live);
    double start = save->time.seconds;
    double target = trip->reply->target;
    double margin = fmax(trip->margin, LEAST_MARGIN);
    /* Physics finds an event at the end of the step in which it lies. */
    double lead = margin + (save->observers.count > 0 ? save->settings.step : 0);
    run_plan plan = {.target = fmin(target + lead, TIME_LIMIT), .stop_on = trip->stop_before};
    TRY(run_ahead(live, look, lead, &plan, err));
    double reached = world_timeline(live).now;
    double until = plan.found              ? plan.event.time - margin
                   : reached < plan.target ? reached - lead
                                           : target;
    *look->clear = (clearance){fmax(start, fmin(until, target)), NULL};
    if (!plan.found || fmax(start, until) >= target) {
        return STATUS_OK;
    }
    TRY(ARENA_NEW(trip->memory, look->clear->event, 1, err));
    *look->clear->event = plan.event;
    return journey_keep_event(trip, live, look->clear->event, err);
}

status journey_scout(journey *trip, bool briefly, clearance *clear, error *err) {
    *clear = (clearance){trip->reply->target, NULL};
    if (!trip->stop_before) {
        return STATUS_OK;
    }
    return host_peek(trip->saves, trip->id, scout, &(scouting){trip, briefly, clear}, err);
}
