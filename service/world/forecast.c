#include "service/world/forecast.h"

#include <assert.h>

#include "service/motion/approach.h"
#include "service/world/grid.h"
#include "service/world/rails.h"
#include "service/world/restart.h"
#include "service/world/run.h"
#include "service/world/watch.h"
#include "storage/sql/vessels.h"

static bool is_within(const world *live, const vessel *a, const vessel *b, double distance) {
    return a == b || approach_between(&a->track, &b->track, live->now).distance <= distance;
}

/* Finds and marks the observers near `craft` and those near them in turn. */
static status find_observers(world *live, const vessel *craft, vessel_array *found, error *err) {
    double reach = live->save.settings.rails_range.unload;
    for (size_t next = 0; next <= found->count; next++) {
        const vessel *from = next == 0 ? craft : found->items[next - 1];
        for (size_t i = 0; i < live->observers.count; i++) {
            vessel *observer = live->observers.items[i];
            if (!observer->marked && observer->record.simulation == SIMULATION_PHYSICAL &&
                is_within(live, from, observer, reach)) {
                TRY(vessel_array_add(found, observer, err));
                observer->marked = true;
            }
        }
    }
    return STATUS_OK;
}

static status copy_members(world *live, world *copy, vessel_array observers, error *err) {
    double reach = live->save.settings.rails_range.unload;
    for (size_t i = 0; i < live->physical.count; i++) {
        const vessel *craft = live->physical.items[i];
        bool member = false;
        for (size_t j = 0; !member && j < observers.count; j++) {
            member = is_within(live, craft, observers.items[j], reach);
        }
        vessel *twin = NULL;
        TRY(member ? residents_admit(copy, &craft->record, &twin, err) : STATUS_OK);
        if (twin && craft->marked) {
            twin->observes = true;
            TRY(vessel_array_insert(&copy->observers, twin, err));
        }
    }
    return STATUS_OK;
}

/* A bubble is the observers that are within reach of each other, with their physical vessels. */
static status copy_bubble(world *live, world *copy, const vessel *craft, error *err) {
    vessel_array observers = {0};
    TRY(watch_gather_bubbles(live, err));
    status result = find_observers(live, craft, &observers, err);
    if (result == STATUS_OK) {
        result = copy_members(live, copy, observers, err);
    }
    for (size_t i = 0; i < observers.count; i++) {
        observers.items[i]->marked = false;
    }
    vessel_array_release(&observers);
    return result;
}

static status collect_segments(const world *copy, const vessel *craft, forecast *future,
                               arena *memory, error *err) {
    const journal *log = &copy->journal;
    for (size_t i = 0; i < log->segments.count; i++) {
        if (log->segments.items[i].vessel == craft->id) {
            TRY(ARENA_GROW(memory, future->segments, err));
            segment_record *segment = &future->segments.items[future->segments.count++];
            *segment = log->segments.items[i].segment;
            TRY(record_adopt(&SEGMENT_RECORD, segment, memory, err));
        }
    }
    return STATUS_OK;
}

static status collect_events(const world *copy, forecast *future, arena *memory, error *err) {
    const journal *log = &copy->journal;
    for (size_t i = 0; i < log->events.count; i++) {
        TRY(ARENA_GROW(memory, future->events, err));
        event_record *event = &future->events.items[future->events.count++];
        *event = log->events.items[i];
        TRY(record_adopt(&EVENT_RECORD, event, memory, err));
    }
    return STATUS_OK;
}

/* One that will be docked is then wherever its carrier is. */
static status collect(world *copy, const char *id, forecast_kind kind, forecast *future,
                      arena *memory, error *err) {
    vessel *craft = NULL;
    TRY(residents_find(copy, id, &craft, err));
    vessel *holder = craft;
    const char *carrier = craft->record.docked_to;
    TRY(carrier ? residents_find(copy, carrier, &holder, err) : STATUS_OK);
    *future = (forecast){.vessel = holder->record};
    TRY(record_adopt(&VESSEL_STUB, &future->vessel, memory, err));
    if (kind != FORECAST_PATH) {
        return STATUS_OK;
    }
    TRY(collect_segments(copy, craft, future, memory, err));
    TRY(carrier ? collect_segments(copy, holder, future, memory, err) : STATUS_OK);
    return collect_events(copy, future, memory, err);
}

static status populate(world *live, world *copy, const vessel_record *record, forecast_kind kind,
                       error *err) {
    vessel *craft = NULL;
    copy->library = live->library;
    copy->original = live;
    copy->planets = live->planets;
    copy->save = live->save;
    copy->epoch = live->epoch;
    copy->observers_known = true;
    copy->packed_only = kind == FORECAST_PATH;
    world_set_time(copy, live->now);
    TRY(residents_admit(copy, record, &craft, err));
    bool physical = record->simulation == SIMULATION_PHYSICAL;
    if (kind == FORECAST_STATE && physical) {
        return copy_bubble(live, copy, craft, err);
    }
    copy->neighbours_known = true; /* So it keeps its simulation state. */
    if (record->flight) {
        return restart_vessel(copy, craft, NULL, RESTART_ROUTINE, err);
    }
    return physical ? rails_plan(copy, craft, err) : STATUS_OK;
}

/* A docked vessel's own plan may undock it, or switch its parts. */
static status admit_passengers(world *copy, double time, arena *scratch, error *err) {
    for (size_t i = copy->residents.count; i-- > 0;) {
        vessel_list docked;
        vessel *passenger = NULL;
        TRY(store_list_docked(copy->library, copy->residents.items[i]->id, time + GRID_TOLERANCE,
                              &docked, scratch, err));
        for (size_t j = 0; j < docked.count; j++) {
            const vessel_record *stored = &docked.items[j];
            bool resident = name_map_get(&copy->original->by_id, stored->id);
            TRY(resident ? STATUS_OK : residents_admit(copy, stored, &passenger, err));
        }
    }
    vessel_array residents = copy->original->residents;
    for (size_t i = 0; i < residents.count; i++) {
        const vessel_record *record = &residents.items[i]->record;
        vessel *passenger = NULL;
        if (record->docked_to && name_map_get(&copy->by_id, record->docked_to)) {
            TRY(residents_admit(copy, record, &passenger, err));
        }
    }
    return STATUS_OK;
}

/* The copy has no pool, so it never keeps one from the save's own steps. */
static status open_copy(world *live, const vessel_record *record, forecast_kind kind, double time,
                        int64_t work, world **opened, error *err) {
    world_def def = live->def;
    def.pool = NULL;
    TRY(world_open(NULL, live->id, def, opened, err));
    world *copy = *opened;
    assert(copy);
    copy->work_left = work;
    TRY(populate(live, copy, record, kind, err));
    return admit_passengers(copy, time, &copy->journal.memory, err);
}

/* How far ahead a vessel is planned depends on when it was imported, and so would the work. */
status forecast_open(world *live, const vessel_record *record, double time, int64_t work,
                     world **copy, error *err) {
    vessel *twin = NULL;
    TRY(open_copy(live, record, FORECAST_PATH, time, work, copy, err));
    TRY(residents_find(*copy, record->id, &twin, err));
    return record->simulation == SIMULATION_PHYSICAL ? STATUS_OK : rails_plan(*copy, twin, err);
}

static status foresee(world *live, const vessel_record *record, forecast_kind kind, double time,
                      error *err) {
    forecast_forget(live);
    TRY(open_copy(live, record, kind, time, live->work_left, &live->foreseen, err));
    status result = world_run(live->foreseen, time, INFINITY, err);
    live->work_left = live->foreseen->work_left;
    return result;
}

static bool is_foreseen(const world *live, const vessel_record *record, double time) {
    const world *copy = live->foreseen;
    return copy && record->simulation == SIMULATION_PHYSICAL && copy->observers.count > 0 &&
           copy->now == world_stopping_time(copy, time) && name_map_get(&copy->by_id, record->id);
}

status forecast_run(world *live, const vessel_record *record, forecast_kind kind, double time,
                    forecast *future, arena *memory, error *err) {
    const char *id = record->id;
    if (record->docked_to) {
        vessel *carrier = NULL;
        TRY(residents_find(live, record->docked_to, &carrier, err));
        record = &carrier->record;
    }
    bool known = kind == FORECAST_STATE && is_foreseen(live, record, time);
    status result = known ? STATUS_OK : foresee(live, record, kind, time, err);
    if (result == STATUS_OK) {
        result = collect(live->foreseen, id, kind, future, memory, err);
    }
    if (result != STATUS_OK) {
        forecast_forget(live);
    }
    return result;
}

void forecast_forget(world *live) {
    world_close(live->foreseen);
    live->foreseen = NULL;
}
