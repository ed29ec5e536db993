#include "service/save/archive.h"

#include <inttypes.h>

#include "schema/builtin/builtin.h"
#include "service/save/settings.h"
#include "service/world/grid.h"
#include "service/world/rails.h"
#include "service/world/watch.h"
#include "storage/sql/history.h"
#include "storage/sql/library.h"
#include "storage/sql/vessels.h"

/* As TRY, and names the record at fault with a printf pattern. */
#define TRY_IN(call, err, ...)                                                                     \
    do {                                                                                           \
        status tried = (call);                                                                     \
        if (tried != STATUS_OK) {                                                                  \
            error_in(err, __VA_ARGS__);                                                            \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* Vessels are written out in batches, so that few are resident at once. */
enum { VESSELS_A_FLUSH = 1024 };

static const int64_t MOST_REVISION = 1000000000000000;

static status import_save(world *live, const save_record *save, arena *memory, error *err) {
    system_record system;
    if (save->system.record) {
        system = *save->system.record;
    } else {
        const char *name = save->system.name ? save->system.name : DEFAULT_SYSTEM;
        TRY_UNDER(builtin_system(name, &system, memory, err), err, "/system");
    }
    TRY_UNDER(world_set_system(live, &system, err), err, "/system");
    if (save->time.origin != MOMENT_FROM_EPOCH) {
        return INVALID(err, "/time", "a new save has no \"now\"; give seconds since its epoch");
    }
    live->save = *save;
    world_set_time(live, save->time.seconds);
    return store_write_system(live->records, &system, err);
}

/* Keeps a given revision, and sees that none is handed out twice. */
static status claim_revision(world *live, int64_t *revision, error *err) {
    if (*revision == NO_INTEGER) {
        *revision = live->save.last_revision + 1;
    }
    if (*revision < 1 || *revision > MOST_REVISION) {
        return INVALID(err, "/revision", "must be from 1 to 1e15");
    }
    live->save.last_revision =
        *revision > live->save.last_revision ? *revision : live->save.last_revision;
    return STATUS_OK;
}

static status import_part(world *live, catalog_part *part, arena *memory, error *err) {
    if (!part->ref) {
        return INVALID(err, "/ref", "is required");
    }
    TRY(assembly_check_traits(&live->save, &part->traits, memory, err));
    TRY(claim_revision(live, &part->revision, err));
    catalog_part *twin = NULL;
    TRY(store_find_part(live->records, part->ref, part->revision, &twin, memory, err));
    if (!twin && !part->retired) {
        TRY(store_find_part(live->records, part->ref, NO_INTEGER, &twin, memory, err));
    }
    return twin ? INVALID(err, "/ref", "\"%s\" is in the catalogue twice", part->ref)
                : store_add_part(live->records, part, err);
}

static status import_design(world *live, design_record *design, arena *memory, error *err) {
    design_record *twin = NULL;
    assembly built;
    TRY(store_find_design(live->records, design->id, &twin, memory, err));
    if (!design->id || twin) {
        return INVALID(err, "/id", "each design needs an id of its own");
    }
    TRY(graph_name_members(design->parts, design->edges, memory, err));
    TRY(assembly_of_design(world_part_source(live), design, &built, memory, err));
    TRY(claim_revision(live, &design->revision, err));
    return store_write_design(live->records, design, err);
}

static status import_library(world *live, archive_record *archive, arena *memory, error *err) {
    TRY(archive->catalog.items ? STATUS_OK : builtin_catalog(&archive->catalog, memory, err));
    for (size_t i = 0; i < archive->catalog.count; i++) {
        catalog_part *part = &archive->catalog.items[i];
        TRY_IN(import_part(live, part, memory, err), err, "catalogue part %s",
               part->ref ? part->ref : "with no ref");
    }
    for (size_t i = 0; i < archive->designs.count; i++) {
        design_record *design = &archive->designs.items[i];
        TRY_IN(import_design(live, design, memory, err), err, "design %s",
               design->id ? design->id : "with no id");
    }
    return STATUS_OK;
}

static status import_history(world *live, const vessel_record *stub, error *err) {
    double end = -INFINITY;
    for (size_t i = 0; i < stub->history.count; i++) {
        segment_record *segment = &stub->history.items[i];
        track path;
        TRY_UNDER(track_of(&live->planets, &segment->anchor, &path, err), err, "/history/%zu", i);
        if (segment->anchor.start < end || segment->end > stub->anchor.start) {
            TRY_UNDER(INVALID(err, "", "overlaps the segment before, or the present anchor"), err,
                      "/history/%zu", i);
        }
        end = segment->end;
        segment->anchor.path.body = path.body->name;
        TRY(store_add_segment(live->records, stub->id, segment, err));
    }
    return STATUS_OK;
}

/* Fills in what a file may leave out, and drops what a hand edit has made stale. */
static status settle_stub(const world *live, vessel_record *stub, error *err) {
    const anchor_record *anchor = &stub->anchor;
    double latest = live->now + GRID_TOLERANCE;
    if (anchor->start > latest) {
        return INVALID(err, "/start", "is after the save's time");
    }
    double first = stub->history.count > 0 ? stub->history.items->anchor.start : anchor->start;
    stub->launched = stub->launched <= first ? stub->launched : first;
    if (!(stub->searched_from >= stub->launched && stub->searched_from <= latest)) {
        stub->searched_from = live->now;
    }
    if (stub->simulation != SIMULATION_PHYSICAL || anchor->path.type != PATH_CONIC ||
        anchor->spin.time > latest) {
        stub->flight = NULL;
    }
    stub->due = INFINITY;
    return STATUS_OK;
}

static status import_vessel(world *live, archived_vessel *archived, arena *scratch, error *err) {
    vessel_record stub = archived->vessel;
    vessel_record *twin = NULL;
    TRY(store_find_vessel(live->records, stub.id, &twin, scratch, err));
    if (twin) {
        return INVALID(err, "/id", "another vessel has this id");
    }
    assembly built;
    TRY(assembly_build(world_part_source(live), &archived->structure, stub.mass_override, &built,
                       scratch, err));
    assembly_summarise(&built, &stub);
    stub.next = (milestone_record){0};
    TRY(settle_stub(live, &stub, err));
    vessel *craft = NULL;
    TRY(residents_admit(live, &stub, &craft, err));
    if (stub.anchor.path.type == PATH_PINNED &&
        !(vec3_length(stub.anchor.path.state.position) > craft->track.body->radius / 2)) {
        return INVALID(err, "/path/position", "is deep inside %s", craft->track.body->name);
    }
    TRY(rails_plan(live, craft, err));
    if (craft->record.next.time < live->now) { /* The path was edited, or the save's time was. */
        craft->record.searched_from = live->now;
        TRY(rails_plan(live, craft, err));
    }
    TRY(store_write_vessel(live->records, &craft->record, err));
    craft->changed = false;
    TRY(store_write_structure(live->records, stub.id, &built.structure, err));
    return import_history(live, &stub, err);
}

static status import_vessels(world *live, archive_record *archive, error *err) {
    for (size_t i = 0; i < archive->vessels.count; i++) {
        archived_vessel *archived = &archive->vessels.items[i];
        arena scratch = {0};
        status result = import_vessel(live, archived, &scratch, err);
        arena_release(&scratch);
        TRY_IN(result, err, "vessel %s", archived->vessel.id);
        TRY((i + 1) % VESSELS_A_FLUSH == 0 ? world_flush(live, err) : STATUS_OK);
    }
    return STATUS_OK;
}

static status import_events(world *live, event_list events, error *err) {
    int64_t last = 0;
    for (size_t i = 0; i < events.count; i++) {
        event_record *event = &events.items[i];
        event->seq = event->seq == NO_INTEGER ? last + 1 : event->seq;
        if (event->seq <= last) {
            TRY_IN(INVALID(err, "/seq", "must be above the one before, %" PRId64, last), err,
                   "event %zu", i + 1);
        }
        last = event->seq;
        TRY(store_add_event(live->records, event, err));
    }
    return STATUS_OK;
}

static status import_all(world *live, archive_record *archive, arena *memory, error *err) {
    TRY(import_save(live, &archive->save, memory, err));
    TRY(import_library(live, archive, memory, err));
    TRY(import_events(live, archive->events, err));
    TRY(import_vessels(live, archive, err));
    TRY(settings_check_observers(live, live->save.observers, err));
    TRY(watch_reconcile(live, err));
    return world_flush(live, err);
}

status archive_to_store(store *records, archive_record *archive, simd_level simd, arena *memory,
                        error *err) {
    world *live = NULL;
    TRY(world_open(records, "", simd, &live, err));
    status result = import_all(live, archive, memory, err);
    world_close(live);
    return result;
}
