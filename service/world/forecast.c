#include "service/world/forecast.h"

#include "service/motion/approach.h"
#include "service/world/restart.h"
#include "service/world/run.h"

static status copy_observer(world *copy, const vessel_record *record, error *err) {
    vessel *observer = NULL;
    TRY(residents_admit(copy, record, &observer, err));
    observer->observes = true;
    return vessel_array_insert(&copy->observers, observer, err);
}

/* An observer holds itself in physics; another vessel is held by those near it now. */
static status copy_bubble(world *live, world *copy, const vessel *craft, error *err) {
    text_list ids = live->save.observers;
    if (save_find_observer(&live->save, craft->record.id)) {
        return copy_observer(copy, &craft->record, err);
    }
    for (size_t i = 0; i < ids.count; i++) {
        vessel *observer = NULL;
        TRY(residents_find(live, ids.items[i], &observer, err));
        double distance = approach_between(&craft->track, &observer->track, live->now).distance;
        if (observer->record.simulation == SIMULATION_PHYSICAL &&
            distance <= live->save.settings.rails_range.unload) {
            TRY(copy_observer(copy, &observer->record, err));
        }
    }
    return STATUS_OK;
}

static status collect(const world *copy, const vessel *craft, forecast_kind kind, forecast *future,
                      arena *memory, error *err) {
    const journal *log = &copy->journal;
    *future = (forecast){.vessel = craft->record};
    TRY(record_adopt(&VESSEL_STUB, &future->vessel, memory, err));
    for (size_t i = 0; kind == FORECAST_PATH && i < log->segments.count; i++) {
        TRY(ARENA_GROW(memory, future->segments, err));
        segment_record *segment = &future->segments.items[future->segments.count++];
        *segment = log->segments.items[i].segment;
        TRY(record_adopt(&SEGMENT_RECORD, segment, memory, err));
    }
    for (size_t i = 0; kind == FORECAST_PATH && i < log->events.count; i++) {
        TRY(ARENA_GROW(memory, future->events, err));
        event_record *event = &future->events.items[future->events.count++];
        *event = log->events.items[i];
        TRY(record_adopt(&EVENT_RECORD, event, memory, err));
    }
    return STATUS_OK;
}

static status populate(world *live, world *copy, const vessel_record *record, forecast_kind kind,
                       vessel **craft, error *err) {
    copy->library = live->library;
    copy->planets = live->planets;
    copy->save = live->save;
    copy->work_left = live->work_left;
    copy->epoch = live->epoch;
    copy->observers_known = true;
    copy->packed_only = kind == FORECAST_PATH;
    world_set_time(copy, live->now);
    TRY(residents_admit(copy, record, craft, err));
    if (kind == FORECAST_STATE && record->simulation == SIMULATION_PHYSICAL) {
        return copy_bubble(live, copy, *craft, err);
    }
    copy->neighbours_known = true; /* So it keeps its simulation state. */
    return record->flight ? restart_vessel(copy, *craft, NULL, RESTART_ROUTINE, err) : STATUS_OK;
}

status forecast_run(world *live, const vessel_record *record, forecast_kind kind, double time,
                    forecast *future, arena *memory, error *err) {
    world *copy = NULL;
    vessel *craft = NULL;
    TRY(world_open(NULL, live->id, live->def, &copy, err));
    status result = populate(live, copy, record, kind, &craft, err);
    if (result == STATUS_OK) {
        result = world_run(copy, time, INFINITY, err);
    }
    if (result == STATUS_OK) {
        result = collect(copy, craft, kind, future, memory, err);
    }
    live->work_left = copy->work_left;
    world_close(copy);
    return result;
}
