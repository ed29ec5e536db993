#include "service/save/settings.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "schema/codec/encode.h"
#include "schema/records/limits.h"
#include "service/fields/fields.h"
#include "service/world/leases.h"
#include "service/world/restart.h"
#include "service/world/watch.h"
#include "storage/sql/vessels.h"

static status check_observer(world *live, text_list observers, size_t index, error *err) {
    const char *id = observers.items[index];
    for (size_t i = 0; i < index; i++) {
        if (strcmp(observers.items[i], id) == 0) {
            return INVALID(err, "", "\"%s\" is listed twice", id);
        }
    }
    vessel *craft = NULL;
    status result = residents_find(live, id, &craft, err);
    return result == STATUS_NOT_FOUND ? INVALID(err, "", "there is no vessel \"%s\"", id) : result;
}

status settings_check_observers(world *live, text_list observers, error *err) {
    for (size_t i = 0; i < observers.count; i++) {
        TRY_UNDER(check_observer(live, observers, i, err), err, "/observers/%zu", i);
    }
    return STATUS_OK;
}

static status check_same_system(const save_record *before, const save_record *after, error *err) {
    const char *name = before->system.name;
    bool same = name && after->system.name && strcasecmp(name, after->system.name) == 0;
    if (after->system.record) {
        const field whole = {.type = &SYSTEM_RECORD};
        TRY(encode_compare(&whole, before->system.record, after->system.record, &same, err));
    }
    return same ? STATUS_OK : INVALID(err, "/system", "is fixed when a save is made");
}

/* A vessel's mass, past and present, rests on these. */
static status check_resources_kept(const save_record *before, const save_record *after,
                                   error *err) {
    for (size_t i = 0; i < before->resources.count; i++) {
        const resource_record *old = &before->resources.items[i];
        const resource_record *kept = save_find_resource(after, old->name);
        if (!kept || kept->mass_per_unit != old->mass_per_unit || kept->flow != old->flow) {
            TRY_UNDER(FAIL(err, STATUS_CONFLICT, "a resource can be added, but not changed"), err,
                      "/resources/%s", old->name);
        }
    }
    return STATUS_OK;
}

static status check_edit(world *live, const save_record *edited, error *err) {
    if (!text_equal(edited->id, live->id)) {
        return INVALID(err, "/id",
                       "cannot be changed; export the save and import it under another");
    }
    double time = 0;
    TRY_UNDER(moment_resolve(edited->time, world_timeline(live), &time, err), err, "/time");
    if (time != live->now) {
        return INVALID(err, "/time", "is moved only by an advance");
    }
    if (!text_equal(edited->epoch, live->save.epoch)) {
        return INVALID(err, "/epoch", "is fixed when a save is made");
    }
    TRY(fields_check(&live->planets, edited, err));
    TRY(check_same_system(&live->save, edited, err));
    TRY(check_resources_kept(&live->save, edited, err));
    return settings_check_observers(live, edited->observers, err);
}

/* Anchors hold copies of what they feel, so each vessel is still read as it was. */
static status reconcile_page(world *live, char after[ID_SIZE], arena *scratch, error *err) {
    enum { VESSELS_A_PAGE = 1024 };
    vessel_list found;
    TRY(store_list_vessels(live->records, after, VESSELS_A_PAGE, &found, scratch, err));
    snprintf(after, ID_SIZE, "%s",
             found.count == VESSELS_A_PAGE ? found.items[found.count - 1].id : "");
    for (size_t i = 0; i < found.count; i++) {
        vessel *craft = NULL;
        TRY(residents_admit(live, &found.items[i], &craft, err));
        TRY(restart_reconcile(live, craft, err));
    }
    return world_flush(live, err);
}

static status reconcile_all(world *live, error *err) {
    char after[ID_SIZE] = "";
    do {
        arena scratch = {0};
        status result = reconcile_page(live, after, &scratch, err);
        arena_release(&scratch);
        TRY(result);
    } while (after[0]);
    return STATUS_OK;
}

/* A physical vessel may have to wake, and an awake one has looked only one old step ahead. */
static status restart_physical(world *live, error *err) {
    for (size_t i = 0; i < live->residents.count; i++) {
        vessel *craft = live->residents.items[i];
        if (craft->record.simulation == SIMULATION_PHYSICAL) {
            TRY(restart_vessel(live, craft, NULL, RESTART_CHANGED, err));
        }
    }
    return STATUS_OK;
}

static status same_in(const char *name, const save_record *a, const save_record *b, bool *same,
                      error *err) {
    return encode_compare(field_find(&SAVE_RECORD, name), a, b, same, err);
}

/* Each of these acts between grid steps, so a mere change of name must cause none. */
static status take_effect(world *live, const save_record *before, error *err) {
    const settings_record *was = &before->settings;
    const settings_record *is = &live->save.settings;
    bool same_observers = false;
    bool same_settings = false;
    bool same_fields = false;
    TRY(same_in("observers", before, &live->save, &same_observers, err));
    TRY(same_in("settings", before, &live->save, &same_settings, err));
    TRY(same_in("fields", before, &live->save, &same_fields, err));
    TRY(same_observers && same_settings ? STATUS_OK : watch_refresh(live, err));
    TRY(was->step == is->step && was->sleep == is->sleep ? STATUS_OK : restart_physical(live, err));
    bool same_forces =
        same_fields && was->gravity == is->gravity && was->rails_drag == is->rails_drag;
    return same_forces ? STATUS_OK : reconcile_all(live, err);
}

status settings_replace(world *live, const save_record *edited, error *err) {
    save_record before = live->save;
    save_record after = *edited;
    save_complete(&after, &live->planets.system);
    TRY(check_edit(live, &after, err));
    after.system = before.system;
    after.kernels = before.kernels;
    after.observer_leases = before.observer_leases;
    after.utc = NULL;
    after.last_id = before.last_id;
    after.last_revision = before.last_revision;
    live->save = after;
    leases_prune(live);
    world_set_time(live, live->now);
    return take_effect(live, &before, err);
}

status settings_observe(world *live, const char *id, bool observes, bool *changed, arena *memory,
                        error *err) {
    vessel *craft = NULL;
    TRY(residents_find(live, id, &craft, err));
    text_list before = live->save.observers;
    text_list after = {0};
    TRY(ARENA_NEW(memory, after.items, before.count + 1, err));
    for (size_t i = 0; i < before.count; i++) {
        if (strcmp(before.items[i], id) != 0) {
            after.items[after.count++] = before.items[i];
        }
    }
    if (observes) {
        after.items[after.count++] = id;
    }
    *changed = after.count != before.count;
    if (after.count > MOST_OBSERVERS) {
        return INVALID(err, "", "the save is at the limit of %d observers", MOST_OBSERVERS);
    }
    if (!*changed) {
        return STATUS_OK;
    }
    live->save.observers = after;
    leases_prune(live);
    return watch_refresh(live, err);
}

clock_record *settings_clock(world *live) {
    return &live->save.clock;
}
