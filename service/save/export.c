#include "service/save/archive.h"

#include "service/career/archiving.h"
#include "service/save/omissions.h"
#include "service/world/residents.h"
#include "storage/sql/history.h"
#include "storage/sql/library.h"
#include "storage/sql/vessels.h"

static status export_vessel(world *live, archived_vessel *archived, arena *memory, error *err) {
    vessel_record *stub = &archived->vessel;
    assembly built;
    if (stub->damage) {
        return STATUS_OK;
    }
    stub->format = SAVE_FORMAT;
    TRY(residents_assemble(live, stub, &built, memory, err));
    archived->structure = built.structure;
    for (size_t i = 0; i < built.structure.parts.count; i++) {
        built.structure.parts.items[i].crew = (crew_list){0}; /* They are in the archive's list. */
    }
    if (built.structure.parts.count == 0) { /* An import requires the list, even an empty one. */
        TRY(ARENA_NEW(memory, archived->structure.parts.items, 0, err));
    }
    return store_list_segments(live->records, stub->id, -INFINITY, STORE_ALL, &stub->history,
                               memory, err);
}

status archive_of_world(world *live, archive_record *archive, arena *memory, error *err) {
    store *records = live->records;
    *archive = (archive_record){.save = live->save};
    archive->save.format = SAVE_FORMAT;
    archive->save.system.name = NULL; /* The bodies themselves go, not just their name. */
    /* An empty list is left out however it came to be empty, so that equal saves export alike. */
    archive->save.observers.items = live->save.observers.count ? live->save.observers.items : NULL;
    archive->save.resources.items = live->save.resources.count ? live->save.resources.items : NULL;
    vessel_list stubs;
    event_filter everything = {.from = -INFINITY, .to = INFINITY};
    TRY(store_list_part_revisions(records, &archive->catalog, memory, err));
    TRY(store_list_designs(records, NULL, STORE_ALL, &archive->designs, memory, err));
    TRY(store_list_events(records, everything, STORE_ALL, &archive->events, memory, err));
    TRY(store_list_vessels(records, NULL, STORE_ALL, &stubs, memory, err));
    TRY(ARENA_NEW(memory, archive->vessels.items, stubs.count, err));
    archive->vessels.count = stubs.count;
    for (size_t i = 0; i < stubs.count; i++) {
        archive->vessels.items[i].vessel = stubs.items[i];
        TRY(export_vessel(live, &archive->vessels.items[i], memory, err));
    }
    TRY(archiving_export(live, archive, memory, err));
    return omit_damaged(archive, memory, err);
}
