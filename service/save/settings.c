#include "service/save/settings.h"

#include <string.h>
#include <strings.h>

#include "schema/codec/encode.h"
#include "schema/records/limits.h"
#include "service/world/watch.h"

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
    TRY_UNDER(moment_resolve(edited->time, live->now, &time, err), err, "/time");
    if (time != live->now) {
        return INVALID(err, "/time", "is moved only by an advance");
    }
    TRY(check_same_system(&live->save, edited, err));
    TRY(check_resources_kept(&live->save, edited, err));
    return settings_check_observers(live, edited->observers, err);
}

status settings_replace(world *live, const save_record *edited, error *err) {
    TRY(check_edit(live, edited, err));
    save_record before = live->save;
    live->save = *edited;
    live->save.system = before.system;
    live->save.last_id = before.last_id;
    live->save.last_revision = before.last_revision;

    world_set_time(live, live->now);
    /* A refresh acts between grid steps, so a mere change of name must not cause one. */
    bool same_observers = false;
    bool same_settings = false;
    TRY(encode_compare(field_find(&SAVE_RECORD, "observers"), &before, edited, &same_observers,
                       err));
    TRY(encode_compare(field_find(&SAVE_RECORD, "settings"), &before, edited, &same_settings, err));
    return same_observers && same_settings ? STATUS_OK : watch_refresh(live, err);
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
    return watch_refresh(live, err);
}
