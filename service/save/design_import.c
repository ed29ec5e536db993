#include "service/save/design_import.h"

#include "schema/records/limits.h"
#include "service/save/library.h"
#include "service/save/settings.h"

/* The save's list has room for it. */
static status add_resource(save_record *save, const resource_record *wanted, error *err) {
    const resource_record *held = save_find_resource(save, wanted->name);
    if (held) {
        return held->mass_per_unit == wanted->mass_per_unit && held->flow == wanted->flow
                   ? STATUS_OK
                   : FAIL(err, STATUS_CONFLICT, "the save defines it otherwise");
    }
    if (save->resources.count == MOST_RESOURCES) {
        return FAIL(err, STATUS_TOO_LARGE, "is past the limit of %d kinds of resource",
                    MOST_RESOURCES);
    }
    save->resources.items[save->resources.count++] = *wanted;
    return STATUS_OK;
}

static status add_resources(world *live, resource_list wanted, arena *memory, error *err) {
    save_record edited = *world_save(live);
    resource_list held = edited.resources;
    TRY(ARENA_NEW(memory, edited.resources.items, held.count + wanted.count, err));
    for (size_t i = 0; i < held.count; i++) {
        edited.resources.items[i] = held.items[i];
    }
    for (size_t i = 0; i < wanted.count; i++) {
        TRY_UNDER(add_resource(&edited, &wanted.items[i], err), err, "/resources/%s",
                  wanted.items[i].name);
    }
    return edited.resources.count > held.count ? settings_replace(live, &edited, err) : STATUS_OK;
}

status design_import_put(world *live, design_import *given, bool may_replace, bool *replaced,
                         arena *memory, error *err) {
    TRY(add_resources(live, given->resources, memory, err));
    TRY_UNDER(design_put(live, &given->design, may_replace, replaced, memory, err), err, "/design");
    return STATUS_OK;
}
