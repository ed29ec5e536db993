#include "service/world/watch.h"

#include <stdlib.h>

#include "service/motion/approach.h"
#include "service/world/restart.h"
#include "service/world/work.h"
#include "storage/sql/vessels.h"

static bool is_gone(const vessel *craft) {
    return path_is_gone(&craft->record.anchor.path);
}

/* Gives the distances from `centre` at which a vessel can be in the observer's bubble, if any. */
static bool shell_near(const world *live, const vessel *observer, const body *centre, shell *near) {
    shell own = {observer->record.least_radius, observer->record.most_radius};
    return !is_gone(observer) && approach_shell(observer->track.body, own, centre,
                                                live->save.settings.rails_range.load, near);
}

static status schedule_look(world *live, vessel *craft, int64_t index, error *err) {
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
        TRY(residents_find(live, live->save.observers.items[i], &craft, err));
        if (craft->record.docked_to) {
            TRY(residents_find(live, craft->record.docked_to, &craft, err));
        }
        TRY(craft->observes ? STATUS_OK : vessel_array_insert(&live->observers, craft, err));
        craft->observes = true;
    }
    live->observers_known = true;
    return STATUS_OK;
}

static status admit_all(world *live, vessel_list records, error *err) {
    for (size_t i = 0; i < records.count; i++) {
        vessel *craft = NULL;
        TRY(residents_admit(live, &records.items[i], &craft, err));
    }
    return STATUS_OK;
}

static int compare_shells(const void *a, const void *b) {
    double first = ((const shell *)a)->least;
    double second = ((const shell *)b)->least;
    return (first > second) - (first < second);
}

/* Shells that overlap are read as one, so that observers at one height share the cost. */
static status admit_neighbours(world *live, vessel_array observers, const body *centre,
                               arena *scratch, error *err) {
    shell *shells = NULL;
    size_t count = 0;
    TRY(ARENA_NEW(scratch, shells, observers.count, err));
    for (size_t i = 0; i < observers.count; i++) {
        count += shell_near(live, observers.items[i], centre, &shells[count]);
    }
    qsort(shells, count, sizeof *shells, compare_shells);
    for (size_t i = 0; i < count;) {
        shell merged = shells[i++];
        for (; i < count && shells[i].least <= merged.most; i++) {
            merged.most = fmax(merged.most, shells[i].most);
        }
        vessel_list found;
        TRY(store_list_in_shell(live->records, centre->name, merged.least, merged.most, &found,
                                scratch, err));
        TRY(admit_all(live, found, err));
    }
    return STATUS_OK;
}

/* Admits the neighbours of `observer`; or if that is null, of all, and whatever is in a bubble. */
static status admit_stored(world *live, vessel *observer, arena *scratch, error *err) {
    vessel_array observers =
        observer ? (vessel_array){.items = &observer, .count = 1} : live->observers;
    if (!observer) {
        vessel_list found;
        TRY(store_list_in_bubbles(live->records, &found, scratch, err));
        TRY(admit_all(live, found, err));
    }
    for (size_t i = 0; observers.count > 0 && i < live->planets.bodies.count; i++) {
        TRY(admit_neighbours(live, observers, &live->planets.bodies.items[i], scratch, err));
    }
    return STATUS_OK;
}

static status enlist(world *live, vessel *observer, int64_t index, error *err) {
    arena scratch = {0};
    status result = live->records ? admit_stored(live, observer, &scratch, err) : STATUS_OK;
    arena_release(&scratch);
    TRY(result);
    for (size_t i = 0; i < live->residents.count; i++) {
        vessel *craft = live->residents.items[i];
        if (craft->record.simulation != SIMULATION_BACKGROUND) {
            TRY(residents_expect(live, craft, err));
        }
        TRY(hasten_look(live, craft, index, err));
    }
    live->neighbours_known = true;
    return STATUS_OK;
}

status watch_gather_bubbles(world *live, error *err) {
    TRY(know_observers(live, err));
    arena scratch = {0};
    vessel_list found = {0};
    bool known = live->neighbours_known || live->bubbles_known;
    status result = known ? STATUS_OK : store_list_in_bubbles(live->records, &found, &scratch, err);
    if (result == STATUS_OK) {
        result = admit_all(live, found, err);
    }
    arena_release(&scratch);
    live->bubbles_known = result == STATUS_OK;
    return result;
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

static bool could_meet(const world *live, const vessel *observer, const vessel *craft) {
    shell near;
    return craft->record.anchor.path.type == PATH_KERNEL ||
           (shell_near(live, observer, craft->track.body, &near) &&
            craft->record.least_radius <= near.most && craft->record.most_radius >= near.least);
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
    for (size_t i = 0; i < live->observers.count; i++) {
        const vessel *observer = live->observers.items[i];
        if (is_gone(observer) || (background && !could_meet(live, observer, craft))) {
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
    if (live->now + seen.wait > TIME_LIMIT) {
        return stop_looking(live, craft, err);
    }
    int64_t index = (int64_t)floor((live->now + seen.wait) / settings->step);
    return schedule_look(live, craft, index > live->next_step ? index : live->next_step, err);
}

status watch_step(world *live, int64_t index, error *err) {
    while (watch_next_step(live) <= index) {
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

/* A look that happens to be due would see what a step has changed, so all must look then. */
static int64_t next_look(const world *live) {
    return live->next_step - live->stepping;
}

status watch_path_changed(world *live, vessel *craft, error *err) {
    if (live->unwatched) {
        return STATUS_OK;
    }
    TRY(know_observers(live, err));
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
    const vessel *first = queue_first(&live->looks);
    return first ? first->look_step : INT64_MAX;
}
