#include "service/world/snapshot.h"

#include "schema/base/number.h"

#include "service/bodies/kernels.h"
#include "service/motion/replay.h"
#include "service/world/forecast.h"
#include "service/world/grid.h"
#include "service/world/run.h"
#include "service/world/work.h"
#include "storage/sql/history.h"
#include "storage/sql/vessels.h"

double snapshot_earliest(const world *live, const vessel_record *record) {
    double kept = fmin(record->anchor.start, live->now - HISTORY_RETENTION);
    return fmin(live->now, fmax(record->launched, kept));
}

status snapshot_check_time(const world *live, const vessel_record *record, double time,
                           error *err) {
    double earliest = snapshot_earliest(live, record);
    if (time >= earliest) {
        return STATUS_OK;
    }
    return INVALID(err, "", "the vessel \"%s\" has no state before %s s, %s", record->id,
                   number_format(earliest).text,
                   earliest == record->launched ? "when it joined the save"
                                                : "because history is kept for 365 days");
}

status snapshot_first_event(world *live, const char *id, int64_t *after, arena *memory,
                            error *err) {
    event_record *removal = NULL;
    TRY(store_find_last_event(live->records, id, EVENT_REMOVED, INFINITY, &removal, memory, err));
    *after = removal ? removal->seq : 0;
    return STATUS_OK;
}

static status take_past(world *live, const vessel_record *record, snapshot *taken, arena *memory,
                        error *err) {
    TRY(snapshot_check_time(live, record, taken->time, err));
    const anchor_record *anchor = &record->anchor;
    if (taken->time < anchor->start) {
        segment_list found;
        TRY(store_list_segments(live->records, record->id, taken->time, 1, &found, memory, err));
        if (found.count == 0 || found.items->anchor.start > taken->time) {
            return INVALID(err, "", "the vessel \"%s\" has no history at that time", record->id);
        }
        anchor = &found.items->anchor;
    }
    event_record *change = NULL;
    TRY(store_find_last_event(live->records, record->id, EVENT_SIMULATION_CHANGE, taken->time,
                              &change, memory, err));
    int64_t after = 0;
    TRY(change ? snapshot_first_event(live, record->id, &after, memory, err) : STATUS_OK);
    bool changed = change && change->to && change->seq > after;
    int state = changed ? choice_find(&SIMULATION_CHOICE, change->to) : SIMULATION_BACKGROUND;
    taken->simulation = state < 0 ? SIMULATION_UNKNOWN : (simulation_state)state;
    return track_of(&live->planets, anchor, &taken->track, memory, err);
}

static status take_present(const world *live, const vessel_record *record, snapshot *taken,
                           arena *memory, error *err) {
    TRY(track_of(&live->planets, &record->anchor, &taken->track, memory, err));
    taken->track.flight = record->flight;
    return STATUS_OK;
}

/* A vessel is an observer if it is listed, or carries one that is. */
static status is_observer(world *live, const vessel_record *record, bool *observes, error *err) {
    text_list ids = live->save.observers;
    *observes = save_find_observer(&live->save, record->id) != NULL;
    for (size_t i = 0; !*observes && record->simulation == SIMULATION_PHYSICAL && i < ids.count;
         i++) {
        vessel *observer = NULL;
        TRY(residents_find(live, ids.items[i], &observer, err));
        *observes = text_equal(observer->record.docked_to, record->id);
    }
    return STATUS_OK;
}

/* Whether another vessel will be near an observer is not predicted. */
static status future_simulation(world *live, const vessel_record *future, simulation_state *state,
                                error *err) {
    bool observes = false;
    *state = SIMULATION_BACKGROUND;
    if (live->save.observers.count > 0 && !path_is_gone(&future->anchor.path)) {
        TRY(is_observer(live, future, &observes, err));
        *state = observes ? SIMULATION_PHYSICAL : SIMULATION_UNKNOWN;
    }
    return STATUS_OK;
}

/* Tells whether the vessel's anchor may have ended by a time to come. */
static status is_eventful(world *live, const vessel_record *record, double time, bool *eventful,
                          arena *memory, error *err) {
    double until = time + GRID_TOLERANCE;
    vessel_list docked = {0};
    *eventful = record->simulation == SIMULATION_PHYSICAL || record->next.time <= until;
    TRY(*eventful ? STATUS_OK
                  : store_list_docked(live->library, record->id, until, &docked, memory, err));
    *eventful = *eventful || docked.count > 0;
    return STATUS_OK;
}

static status choose_anchor(world *live, const vessel_record *asked, double time, snapshot *taken,
                            arena *memory, error *err) {
    const vessel_record *record = NULL;
    TRY(snapshot_holder(live, asked, time, &record, err));
    *taken = (snapshot){.time = time, .simulation = record->simulation};
    if (time < live->now && world_stopping_time(live, time) != live->now) {
        return take_past(live, record, taken, memory, err);
    }
    bool eventful = false;
    TRY(time > live->now ? is_eventful(live, record, time, &eventful, memory, err) : STATUS_OK);
    if (eventful) {
        forecast *future = NULL;
        TRY(ARENA_NEW(memory, future, 1, err));
        TRY(forecast_run(live, asked, FORECAST_STATE, time, future, memory, err));
        record = &future->vessel;
    }
    if (time > live->now) {
        TRY(future_simulation(live, record, &taken->simulation, err));
    }
    return take_present(live, record, taken, memory, err);
}

snapshot snapshot_of(track path, double time) {
    if (path.anchor->path.type == PATH_KERNEL) {
        state_vector state = track_state(&path, time);
        path.body =
            vec3_is_finite(state.position) ? body_holding(path.body, &state, time) : path.body;
    }
    return (snapshot){.track = path, .time = time};
}

/* The replay keeps its place, so evaluating the snapshot afterwards costs little. */
void snapshot_charge(world *live, const snapshot *taken) {
    if (taken->track.replay && !taken->track.flight) {
        int64_t before = work_of_replay(&taken->track);
        replay_at(&taken->track, taken->time);
        live->work_left -= work_of_replay(&taken->track) - before;
    }
}

status snapshot_holder(world *live, const vessel_record *record, double time,
                       const vessel_record **holder, error *err) {
    *holder = record;
    if (record->docked_to && time >= record->anchor.start) {
        vessel *carrier = NULL;
        TRY(residents_find(live, record->docked_to, &carrier, err));
        *holder = &carrier->record;
    }
    return STATUS_OK;
}

status snapshot_take(world *live, const vessel_record *record, double time, snapshot *taken,
                     arena *memory, error *err) {
    TRY(choose_anchor(live, record, time, taken, memory, err));
    taken->track = snapshot_of(taken->track, time).track;
    snapshot_charge(live, taken);
    return STATUS_OK;
}

status snapshot_require_place(const snapshot *taken, const char *id, error *err) {
    const track *path = &taken->track;
    state_vector state;
    if (path->anchor->path.type == PATH_NOWHERE) {
        return FAIL(err, STATUS_CONFLICT, "the vessel \"%s\" has no place", id);
    }
    return path->anchor->path.type == PATH_KERNEL
               ? kernels_state(path->planets, &path->anchor->path, path->body, taken->time, &state,
                               err)
               : STATUS_OK;
}

state_vector snapshot_state(const snapshot *taken) {
    return track_state(&taken->track, taken->time);
}

status snapshot_states(const world *live, const snapshot *taken, size_t count, state_vector *states,
                       arena *memory, error *err) {
    const conic **orbits = NULL;
    double *times = NULL;
    state_vector *on_conics = NULL;
    TRY(ARENA_NEW(memory, orbits, count, err));
    TRY(ARENA_NEW(memory, times, count, err));
    TRY(ARENA_NEW(memory, on_conics, count, err));
    size_t conic_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (track_is_conic(&taken[i].track)) {
            orbits[conic_count] = &taken[i].track.orbit;
            times[conic_count++] = taken[i].time;
        }
    }
    conic_states_at(live->def.simd, conic_count, orbits, times, on_conics);
    for (size_t i = 0; i < count; i++) {
        states[i] = track_is_conic(&taken[i].track) ? *on_conics++ : snapshot_state(&taken[i]);
    }
    return STATUS_OK;
}

conic snapshot_conic(const snapshot *taken, const body *centre, state_vector state) {
    bool on_track = centre == taken->track.body && taken->track.anchor->path.type == PATH_CONIC;
    return on_track ? taken->track.orbit : conic_from_state(centre->gm, state, taken->time);
}
