#include "service/save/archive.h"

#include <inttypes.h>

#include "schema/builtin/builtin.h"
#include "service/bodies/kernels.h"
#include "service/career/archiving.h"
#include "service/fields/fields.h"
#include "service/save/import_docking.h"
#include "service/save/import_vessel.h"
#include "service/save/settings.h"
#include "service/world/chronology.h"
#include "service/world/watch.h"
#include "storage/sql/history.h"
#include "storage/sql/library.h"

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

/* Which bodies the kernels cover can only be told from a first build of them. */
static status pin_kernels(world *live, const system_record *system, double time, arena *memory,
                          error *err) {
    planets bare;
    TRY_UNDER(planets_build(system, &bare, memory, err), err, "/system");
    bare.epoch = isnan(live->epoch) ? 0 : live->epoch;
    return kernels_pin_for_bodies(&bare, live->def.kernels, &live->save, time, memory, err);
}

static status read_time(world *live, const system_record *system, double *time, error *err) {
    const save_record *save = &live->save;
    TRY(save_epoch(save, &live->epoch, err));
    if (text_equal(system->name, "sol") && live->epoch != 0) {
        return INVALID(err, "/epoch", "that of sol is J2000; set `time` to start at another date");
    }
    if (save->time.origin == MOMENT_FROM_NOW) {
        return INVALID(err, "/time", "a new save has no \"now\"; give seconds since its epoch");
    }
    TRY_UNDER(moment_resolve(save->time, (timeline){0, live->epoch}, time, err), err, "/time");
    return STATUS_OK;
}

static status import_save(world *live, archive_record *archive, arena *memory, error *err) {
    save_record *save = &live->save;
    *save = archive->save;
    system_record system;
    double time = 0;
    if (save->system.record) {
        system = *save->system.record;
    } else {
        const char *name = save->system.name ? save->system.name : DEFAULT_SYSTEM;
        TRY_UNDER(builtin_system(name, &system, memory, err), err, "/system");
    }
    save_complete(save, &system);
    TRY(read_time(live, &system, &time, err));
    if (archive->is_new) {
        save->kernels = (kernel_list){0};
        TRY(live->def.kernels.count > 0 ? pin_kernels(live, &system, time, memory, err)
                                        : STATUS_OK);
    }
    TRY_UNDER(world_set_system(live, &system, err), err, "/system");
    TRY(world_check_ready(live, err));
    TRY_UNDER(kernels_check_time(&live->planets, time, err), err, "/time");
    TRY(fields_check(&live->planets, save, err));
    world_set_time(live, time);
    archive->save.time = save->time;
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

static status import_vessels(world *live, archive_record *archive, error *err) {
    for (size_t i = 0; i < archive->vessels.count; i++) {
        archived_vessel archived = archive->vessels.items[i];
        arena scratch = {0};
        status result = archiving_seat_crew(live, &archived, &scratch, err);
        if (result == STATUS_OK) {
            result = import_vessel(live, &archived, &scratch, err);
        }
        arena_release(&scratch);
        TRY_IN(result, err, "vessel %s", archived.vessel.id);
        TRY((i + 1) % VESSELS_A_FLUSH == 0 ? world_flush(live, err) : STATUS_OK);
    }
    return STATUS_OK;
}

static status import_events(world *live, event_list events, error *err) {
    int64_t last = 0;
    double latest = -INFINITY;
    for (size_t i = 0; i < events.count; i++) {
        event_record *event = &events.items[i];
        event->seq = event->seq == NO_INTEGER ? last + 1 : event->seq;
        if (event->seq <= last) {
            TRY_IN(INVALID(err, "/seq", "must be above the one before, %" PRId64, last), err,
                   "event %zu", i + 1);
        }
        TRY_IN(chronology_check(live->now, event->time, &latest, err), err, "event %zu", i + 1);
        last = event->seq;
        TRY(store_add_event(live->records, event, err));
    }
    return STATUS_OK;
}

static status import_all(world *live, archive_record *archive, arena *memory, error *err) {
    TRY(import_save(live, archive, memory, err));
    TRY(import_library(live, archive, memory, err));
    TRY(import_events(live, archive->events, err));
    TRY(import_check_docking(archive, err));
    TRY(archiving_import_crew(live, archive, memory, err));
    live->unwatched = true;
    TRY(import_vessels(live, archive, err));
    live->unwatched = false;
    TRY(settings_check_observers(live, live->save.observers, err));
    TRY(watch_reconcile(live, err));
    TRY(archiving_import_rest(live, archive, memory, err));
    return world_flush(live, err);
}

status archive_to_store(store *records, archive_record *archive, world_def def, arena *memory,
                        error *err) {
    world *live = NULL;
    TRY(world_open(records, "", def, &live, err));
    status result = import_all(live, archive, memory, err);
    world_close(live);
    return result;
}
