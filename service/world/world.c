#include "service/world/world.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "service/bodies/kernels.h"
#include "service/career/agenda.h"
#include "service/career/career.h"
#include "service/step/flight.h"
#include "service/world/damage.h"
#include "service/world/forecast.h"
#include "service/world/grid.h"
#include "service/world/prefetch.h"
#include "service/world/radar.h"
#include "service/world/work.h"
#include "storage/sql/career.h"
#include "storage/sql/damage.h"
#include "storage/sql/history.h"
#include "storage/sql/structures.h"
#include "storage/sql/vessels.h"

status world_open(store *records, const char *id, world_def def, world **opened, error *err) {
    world *live = calloc(1, sizeof *live);
    TRY(ALLOCATED(live, err));
    live->records = live->library = records;
    live->def = def;
    live->parts_pending = true;
    live->crowd_step = INT64_MIN;
    live->due.kind = QUEUE_DUE;
    live->looks.kind = QUEUE_LOOK;
    snprintf(live->id, sizeof live->id, "%s", id);
    *opened = live;
    return STATUS_OK;
}

static void clear_journal(journal *log) {
    while (log->retired) {
        vessel_detail *next = log->retired->next_retired;
        detail_destroy(log->retired);
        log->retired = next;
    }
    arena_release(&log->memory);
    *log = (journal){0};
}

/* Frees every resident and the journal. */
static void forget(world *live) {
    agenda_drop(live);
    forecast_forget(live);
    for (size_t i = 0; i < live->residents.count; i++) {
        vessel_destroy(live->residents.items[i]);
    }
    name_map_release(&live->by_id);
    vessel_array_release(&live->residents);
    vessel_array_release(&live->listed);
    vessel_array_release(&live->observers);
    vessel_array_release(&live->physical);
    vessel_array_release(&live->awake);
    queue_release(&live->due);
    queue_release(&live->looks);
    radar_stop(live);
    flight_release(live);
    live->crowd_step = INT64_MIN;
    clear_journal(&live->journal);
    live->observers_known = live->bubbles_known = live->neighbours_known = live->altered = false;
}

void world_close(world *live) {
    if (live) {
        forget(live);
        prefetcher_close(live->slow_lane);
        almanac_release(&live->daylight);
        arena_release(&live->save_memory);
        arena_release(&live->planets_memory);
        free(live);
    }
}

status world_set_system(world *live, const system_record *system, error *err) {
    planets built;
    arena *memory = &live->planets_memory;
    TRY(planets_build(system, &built, memory, err));
    built.epoch = isnan(live->epoch) ? 0 : live->epoch;
    built.simd = live->def.simd;
    live->unready = NULL;
    status attached = kernels_attach(&built, live->def.kernels, live->save.kernels, memory, err);
    if (attached == STATUS_CONFLICT) {
        TRY(ARENA_NEW(memory, live->unready, 1, &(error){0}));
        *live->unready = *err;
    } else {
        TRY(attached);
    }
    almanac_release(&live->daylight);
    live->planets = built;
    live->kernel_count = live->save.kernels.count;
    return STATUS_OK;
}

/* Bodies never follow a kernel that joins later, so only the set for vessels changes. */
status world_pin_kernels(world *live, int64_t spice_id, error *err) {
    TRY(kernels_pin_for_vessel(&live->planets, live->def.kernels, &live->save, spice_id,
                               &live->save_memory, err));
    if (live->save.kernels.count == live->kernel_count) {
        return STATUS_OK;
    }
    live->altered = true;
    live->kernel_count = live->save.kernels.count;
    return kernels_select(live->def.kernels, live->save.kernels, &live->planets.kernels,
                          &live->planets_memory, err);
}

status world_check_ready(const world *live, error *err) {
    if (live->unready) {
        *err = *live->unready;
        return STATUS_CONFLICT;
    }
    return STATUS_OK;
}

timeline world_timeline(const world *live) {
    return (timeline){live->now, live->epoch};
}

status world_resolve_time(const world *live, moment when, double *time, error *err) {
    TRY(moment_resolve(when, world_timeline(live), time, err));
    return *time == live->now ? STATUS_OK : kernels_check_time(&live->planets, *time, err);
}

void world_set_time(world *live, double time) {
    live->now = time;
    live->save.time = (moment){time, MOMENT_FROM_EPOCH};
    live->next_step = grid_after(live->save.settings.step, time);
}

static status read_system(world *live, error *err) {
    system_record system;
    forget(live);
    live->generation = store_generation(live->records);
    arena_release(&live->planets_memory);
    live->planets = (planets){0};
    TRY(save_epoch(&live->save, &live->epoch, err));
    TRY(store_read_system(live->records, &system, &live->planets_memory, err));
    return world_set_system(live, &system, err);
}

status world_begin(world *live, error *err) {
    agenda_drop(live);
    forecast_forget(live);
    TRY(store_begin(live->records, err));
    live->parts_pending = false;
    arena_release(&live->save_memory);
    TRY(store_read_save(live->records, &live->save, &live->save_memory, err));
    if (!live->planets.bodies.items || live->kernel_count != live->save.kernels.count ||
        live->generation != store_generation(live->records)) {
        TRY(read_system(live, err));
    }
    live->save.id = live->id;
    live->save.system.name = live->planets.system.name;
    live->save.system.record = &live->planets.system;
    live->work_left = PREDICTION_WORK_LIMIT;
    world_set_time(live, live->save.time.seconds);
    damage_expect(live);
    return STATUS_OK;
}

static status write_detail(world *live, const char *id, vessel_detail *detail, error *err) {
    const structure_record *structure = &detail->built.structure;
    detail_record_loads(detail);
    if (detail->structure_changed) {
        TRY(store_write_structure(live->records, id, structure, err));
    } else if (detail->state_changed) {
        TRY(store_write_motion(live->records, id, structure, err));
        TRY(detail->amounts_changed ? store_write_tanks(live->records, id, structure, err)
                                    : STATUS_OK);
    }
    detail->structure_changed = detail->state_changed = detail->amounts_changed = false;
    return STATUS_OK;
}

static status write_vessel(world *live, vessel *craft, error *err) {
    bool writes_stub = craft->changed && !craft->record.damage;
    TRY(writes_stub ? store_write_vessel(live->records, &craft->record, err) : STATUS_OK);
    if (craft->parts_removed) {
        TRY(store_write_structure(live->records, craft->id, &(structure_record){0}, err));
    }
    craft->changed = craft->parts_removed = false;
    return craft->detail ? write_detail(live, craft->id, craft->detail, err) : STATUS_OK;
}

static status write_journal(world *live, error *err) {
    const journal *log = &live->journal;
    for (size_t i = 0; i < log->segments.count; i++) {
        const closed_segment *closed = &log->segments.items[i];
        TRY(store_add_segment(live->records, closed->vessel, &closed->segment, err));
    }
    for (size_t i = 0; i < log->events.count; i++) {
        TRY(store_add_event(live->records, &log->events.items[i], err));
    }
    for (size_t i = 0; i < log->lost_crew.count; i++) {
        TRY(store_write_item(live->records, TABLE_CREW, &log->lost_crew.items[i], err));
    }
    clear_journal(&live->journal);
    return store_forget_segments(live->records, live->now - HISTORY_RETENTION, err);
}

static void evict_listed(world *live) {
    while (live->listed.count > 0) {
        vessel *craft = live->listed.items[--live->listed.count];
        craft->listed = false;
        if (craft->record.simulation != SIMULATION_BACKGROUND) {
            continue;
        }
        vessel_drop_detail(craft);
        if (craft->queue_slots[QUEUE_LOOK] == 0 && !craft->observes) {
            residents_evict(live, craft);
        }
    }
}

status world_flush(world *live, error *err) {
    TRY(career_flush(live, err));
    live->parts_pending = true;
    for (size_t i = 0; i < live->listed.count; i++) {
        TRY(write_vessel(live, live->listed.items[i], err));
    }
    TRY(write_journal(live, err));
    TRY(store_write_save(live->records, &live->save, err));
    evict_listed(live);
    return STATUS_OK;
}

status world_commit(world *live, error *err) {
    TRY(damage_record_found(live, err));
    TRY(career_settle(live, err));
    TRY(world_flush(live, err));
    TRY(store_commit(live->records, err));
    live->altered = false;
    damage_forget(live);
    return STATUS_OK;
}

void world_abandon(world *live) {
    store_rollback(live->records);
    forget(live);
}

void world_refuse(world *live, status cause) {
    bool has_stand_ins = store_noted_damage(live->records).count > 0;
    damage_forget(live);
    if (live->altered || has_stand_ins || cause >= STATUS_BUSY) {
        world_abandon(live);
        return;
    }
    store_rollback(live->records);
    evict_listed(live);
}

store *world_store(const world *live) {
    return live->records;
}

void world_ration(world *live, double share) {
    live->work_left = (int64_t)(share * PREDICTION_WORK_LIMIT);
}

const save_record *world_save(const world *live) {
    return &live->save;
}

event_list world_events(const world *live) {
    return live->journal.events;
}

void world_forget_events(world *live) {
    clear_journal(&live->journal);
}

part_source world_part_source(const world *live) {
    return (part_source){live->library, &live->save};
}

status world_generate_id(world *live, const char *prefix, const char **id, error *err) {
    *id = arena_format(&live->save_memory, "%s-%" PRId64, prefix, ++live->save.last_id);
    return ALLOCATED(*id, err);
}
