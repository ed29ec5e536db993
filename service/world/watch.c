#include "service/world/watch.h"

#include "service/motion/approach.h"
#include "service/world/neighbours.h"
#include "service/world/radar.h"
#include "service/world/restart.h"
#include "service/world/work.h"

static bool is_gone(const vessel *craft) {
    return path_is_gone(&craft->record.anchor.path);
}

static status schedule_look(world *live, vessel *craft, int64_t index, error *err) {
    radar_forget(live, craft);
    craft->look_step = index;
    return queue_set(&live->looks, craft, (double)index, err);
}

/* Sees that the vessel is looked at by `index`, and puts no look off. */
static status hasten_look(world *live, vessel *craft, int64_t index, error *err) {
    bool sooner = craft->queue_slots[QUEUE_LOOK] == 0 || index < craft->look_step;
    return sooner ? schedule_look(live, craft, index, err) : STATUS_OK;
}

static status stop_looking(world *live, vessel *craft, error *err) {
    queue_remove(&live->looks, craft);
    return residents_list(live, craft, err);
}

/* An observer that is destroyed, or has no place, stays in the list and carries no bubble. One
 * that has docked looks out from its carrier. */
static status know_observers(world *live, error *err) {
    if (live->observers_known) {
        return STATUS_OK;
    }
    while (live->observers.count > 0) {
        live->observers.items[--live->observers.count]->observes = false;
    }
    for (size_t i = 0; i < live->save.observers.count; i++) {
        vessel *craft = name_map_get(&live->by_id, live->save.observers.items[i]);
        if (!live->records && !(craft && (craft->record.docked_to ||
                                          craft->record.simulation == SIMULATION_PHYSICAL))) {
            continue; /* A prediction has only its own bubble's. */
        }
        status found = residents_find(live, live->save.observers.items[i], &craft, err);
        if (found == STATUS_NOT_FOUND) {
            continue; /* Its row is lost, which a check reports. */
        }
        TRY(found);
        if (craft->record.docked_to) {
            TRY(residents_find(live, craft->record.docked_to, &craft, err));
        }
        TRY(craft->observes ? STATUS_OK : vessel_array_insert(&live->observers, craft, err));
        craft->observes = true;
    }
    live->observers_known = true;
    return STATUS_OK;
}

static status enlist(world *live, vessel *observer, int64_t index, error *err) {
    TRY(live->records ? neighbours_gather(live, observer, err) : STATUS_OK);
    for (size_t i = 0; i < live->residents.count; i++) {
        vessel *craft = live->residents.items[i];
        if (craft->record.simulation != SIMULATION_BACKGROUND) {
            TRY(residents_expect(live, craft, err));
        }
        TRY(radar_has(live, craft) ? STATUS_OK : hasten_look(live, craft, index, err));
    }
    live->neighbours_known = true;
    return STATUS_OK;
}

status watch_gather_bubbles(world *live, error *err) {
    TRY(know_observers(live, err));
    bool known = live->neighbours_known || live->bubbles_known;
    TRY(known ? STATUS_OK : neighbours_gather_bubbles(live, err));
    live->bubbles_known = true;
    return STATUS_OK;
}

status watch_start(world *live, error *err) {
    TRY(know_observers(live, err));
    return live->neighbours_known ? STATUS_OK : enlist(live, NULL, live->next_step, err);
}

status watch_admit(world *live, vessel *craft, simulation_state to, error *err) {
    simulation_state from = craft->record.simulation;
    if (to == from) {
        return STATUS_OK;
    }
    event_record event = event_of(EVENT_SIMULATION_CHANGE, craft->record.id, live->now);
    event.from = SIMULATION_CHOICE.choices[from];
    event.to = SIMULATION_CHOICE.choices[to];
    TRY(journal_log(live, event, err, "went from %s to %s", event.from, event.to));
    craft->record.simulation = to;
    vessel_array_remove(&live->physical, craft);
    TRY(to == SIMULATION_PHYSICAL ? vessel_array_insert(&live->physical, craft, err) : STATUS_OK);
    return residents_mark_changed(live, craft, err);
}

static status change_state(world *live, vessel *craft, simulation_state to, error *err) {
    simulation_state from = craft->record.simulation;
    TRY(watch_admit(live, craft, to, err));
    TRY(to == SIMULATION_BACKGROUND ? STATUS_OK : residents_expect(live, craft, err));
    bool crosses = (to == SIMULATION_PHYSICAL) != (from == SIMULATION_PHYSICAL);
    return crosses ? restart_vessel(live, craft, NULL, RESTART_UNPACKED, err) : STATUS_OK;
}

static simulation_state classify(const settings_record *settings, simulation_state was,
                                 double distance) {
    const load_range *physics = &settings->physics_range;
    const load_range *rails = &settings->rails_range;
    if (distance <= (was == SIMULATION_PHYSICAL ? physics->unload : physics->load)) {
        return SIMULATION_PHYSICAL;
    }
    bool near = distance <= (was == SIMULATION_BACKGROUND ? rails->load : rails->unload);
    return near ? SIMULATION_ON_RAILS : SIMULATION_BACKGROUND;
}

typedef struct sighting {
    double distance; /* [m] To the nearest observer. */
    double wait;     /* [s] For which the vessel is sure to keep its state. */
} sighting;

/* To keep its state it must stay outside the inner range of all observers, and inside the outer
 * range of any one. */
static sighting sight(world *live, const vessel *craft) {
    const settings_record *settings = &live->save.settings;
    bool background = craft->record.simulation == SIMULATION_BACKGROUND;
    bool physical = craft->record.simulation == SIMULATION_PHYSICAL;
    double inner = background ? settings->rails_range.load : settings->physics_range.load;
    double outer = physical ? settings->physics_range.unload : settings->rails_range.unload;
    sighting seen = {INFINITY, INFINITY};
    double held = background ? INFINITY : 0;
    radar_view view = radar_view_of(live, craft);
    for (size_t i = 0; i < live->observers.count; i++) {
        const vessel *observer = live->observers.items[i];
        if (radar_rules_out(live, &view, i)) {
            seen.wait = fmin(seen.wait, view.lasting);
            continue;
        }
        if (is_gone(observer) || (background && !neighbours_could_meet(live, observer, craft))) {
            continue;
        }
        live->work_left -= WORK_OF_A_LOOK;
        approach pair = approach_between(&craft->track, &observer->track, live->now);
        seen.distance = fmin(seen.distance, pair.distance);
        if (!physical) {
            seen.wait = fmin(seen.wait, approach_time_outside(&pair, inner));
        }
        if (!background && pair.distance <= outer) {
            held = fmax(held, approach_time_inside(&pair, outer));
        }
    }
    seen.wait = fmin(seen.wait, held);
    return seen;
}

/* A look that happens to be due would see what a step has changed, so all must look then. */
static int64_t next_look(const world *live) {
    return live->next_step - live->stepping;
}

/* A background vessel needs no look of its own if the radar has it, or watch_start will find it. */
static status plan_look(world *live, vessel *craft, double wait, error *err) {
    bool background = craft->record.simulation == SIMULATION_BACKGROUND;
    double time = background && !live->neighbours_known ? INFINITY : live->now + wait;
    if (background && live->radar && craft->record.anchor.path.type == PATH_CONIC) {
        double look_by = INFINITY;
        TRY(radar_offer(live, craft, &look_by, err));
        time = isinf(look_by) ? INFINITY : fmin(time, look_by);
    }
    if (time > TIME_LIMIT) {
        return stop_looking(live, craft, err);
    }
    int64_t index = (int64_t)floor(time / live->save.settings.step);
    TRY(schedule_look(live, craft, index > live->next_step ? index : live->next_step, err));
    bool crowded = background && live->records && live->looks.count > FEWEST_IN_A_CROWD;
    if (crowded && !live->radar) {
        TRY(radar_start(live, err));
        return enlist(live, NULL, next_look(live), err);
    }
    return STATUS_OK;
}

status watch_look(world *live, vessel *craft, error *err) {
    TRY(know_observers(live, err));
    if (craft->observes || is_gone(craft)) {
        TRY(change_state(live, craft, is_gone(craft) ? SIMULATION_BACKGROUND : SIMULATION_PHYSICAL,
                         err));
        return stop_looking(live, craft, err);
    }
    const settings_record *settings = &live->save.settings;
    sighting seen = sight(live, craft);
    simulation_state state = classify(settings, craft->record.simulation, seen.distance);
    if (state != craft->record.simulation) {
        TRY(change_state(live, craft, state, err));
        seen = sight(live, craft);
    }
    return plan_look(live, craft, seen.wait, err);
}

static int64_t first_look(const world *live) {
    const vessel *first = queue_first(&live->looks);
    return first ? first->look_step : INT64_MAX;
}

static status take_arrivals(world *live, int64_t index, error *err) {
    TRY(radar_step(live, index, err));
    for (;;) {
        vessel *craft = NULL;
        TRY(radar_next_arrival(live, index, &craft, err));
        if (!craft) {
            return STATUS_OK;
        }
        TRY(hasten_look(live, craft, index, err));
    }
}

status watch_step(world *live, int64_t index, error *err) {
    TRY(radar_next_step(live) <= index ? take_arrivals(live, index, err) : STATUS_OK);
    while (first_look(live) <= index) {
        TRY(watch_look(live, queue_first(&live->looks), err));
    }
    return STATUS_OK;
}

/* The step may have changed, so every look is scheduled anew. */
status watch_refresh(world *live, error *err) {
    live->altered = true;
    live->observers_known = false;
    while (queue_first(&live->looks)) {
        TRY(stop_looking(live, queue_first(&live->looks), err));
    }
    TRY(know_observers(live, err));
    TRY(enlist(live, NULL, live->next_step - 1, err));
    return watch_step(live, live->next_step - 1, err);
}

status watch_reconcile(world *live, error *err) {
    TRY(watch_start(live, err));
    for (size_t i = 0; i < live->residents.count; i++) {
        const vessel *craft = live->residents.items[i];
        simulation_state state = craft->record.simulation;
        bool blind = craft->observes && !is_gone(craft) && state != SIMULATION_PHYSICAL;
        if (blind || (live->observers.count == 0 && state != SIMULATION_BACKGROUND)) {
            return watch_refresh(live, err);
        }
    }
    return STATUS_OK;
}

status watch_path_changed(world *live, vessel *craft, error *err) {
    if (live->unwatched) {
        return STATUS_OK;
    }
    TRY(know_observers(live, err));
    radar_forget(live, craft);
    if (craft->observes) {
        TRY(enlist(live, live->neighbours_known ? craft : NULL, next_look(live), err));
    }
    if (craft->observes || is_gone(craft)) {
        return watch_look(live, craft, err);
    }
    return live->observers.count > 0 ? hasten_look(live, craft, next_look(live), err) : STATUS_OK;
}

status watch_docking_changed(world *live, vessel *craft, error *err) {
    if (!save_find_observer(&live->save, craft->id)) {
        return STATUS_OK;
    }
    live->observers_known = false;
    TRY(know_observers(live, err));
    TRY(enlist(live, NULL, next_look(live), err));
    for (size_t i = 0; i < live->observers.count; i++) {
        TRY(watch_look(live, live->observers.items[i], err));
    }
    return STATUS_OK;
}

int64_t watch_next_step(const world *live) {
    int64_t swept = radar_next_step(live);
    swept = swept > live->next_step ? swept : live->next_step;
    return swept < first_look(live) ? swept : first_look(live);
}
