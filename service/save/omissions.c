#include "service/save/omissions.h"

#include "schema/base/name_map.h"
#include "service/career/roster.h"
#include "service/vessel/homes.h"

static status omit(archive_record *archive, const vessel_record *stub, name_map *gone,
                   arena *memory, error *err) {
    const char *cause = stub->damage
                            ? stub->damage
                            : arena_format(memory, "it is docked to \"%s\"", stub->docked_to);
    event_list *log = &archive->events;
    event_record event = event_of(EVENT_SET_ASIDE, stub->id, archive->save.time.seconds);
    event.seq = log->count > 0 ? log->items[log->count - 1].seq + 1 : 1;
    event.vessel_name = stub->name;
    event.message = cause ? arena_format(memory, "was left out of an export: %s", cause) : NULL;
    TRY(ALLOCATED(event.message, err));
    TRY(ARENA_GROW(memory, *log, err));
    log->items[log->count++] = event;
    TRY(ARENA_GROW(memory, archive->left_out, err));
    archive->left_out.items[archive->left_out.count++] = (damage_record){stub->id, cause};
    save_drop_observer(&archive->save, stub->id);
    return name_map_put(gone, stub->id, archive, err);
}

/* A docked vessel's parts stay where they are, as its carrier's own. */
static void drop_references(archive_record *archive, const name_map *gone) {
    size_t kept = 0;
    for (size_t i = 0; i < archive->vessels.count; i++) {
        archived_vessel each = archive->vessels.items[i];
        for (size_t k = 0; k < each.structure.parts.count; k++) {
            const part_home *home = each.structure.parts.items[k].home;
            if (home && name_map_get(gone, home->vessel)) {
                homes_forget(&each.structure, home->vessel);
            }
        }
        archive->vessels.items[kept] = each;
        kept += !name_map_get(gone, each.vessel.id);
    }
    archive->vessels.count = kept;
    for (size_t i = 0; i < archive->crew.count; i++) {
        crew_record *member = &archive->crew.items[i];
        if (member->status == CREW_ABOARD && member->vessel && name_map_get(gone, member->vessel)) {
            roster_release(member);
        }
    }
}

static status find_omissions(archive_record *archive, name_map *gone, arena *memory, error *err) {
    for (size_t i = 0; i < archive->vessels.count; i++) {
        const vessel_record *stub = &archive->vessels.items[i].vessel;
        TRY(stub->damage ? omit(archive, stub, gone, memory, err) : STATUS_OK);
    }
    for (size_t i = 0; i < archive->vessels.count; i++) {
        const vessel_record *stub = &archive->vessels.items[i].vessel;
        bool stranded = stub->docked_to && name_map_get(gone, stub->docked_to);
        TRY(stranded ? omit(archive, stub, gone, memory, err) : STATUS_OK);
    }
    return STATUS_OK;
}

status omit_damaged(archive_record *archive, arena *memory, error *err) {
    name_map gone = {0};
    status result = find_omissions(archive, &gone, memory, err);
    if (result == STATUS_OK && archive->left_out.count > 0) {
        drop_references(archive, &gone);
    }
    name_map_release(&gone);
    return result;
}
