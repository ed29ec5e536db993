#include "service/world/residents.h"

#include <stdlib.h>

#include "service/career/career.h"
#include "service/world/damage.h"
#include "service/world/prefetch.h"
#include "storage/sql/damage.h"
#include "storage/sql/structures.h"
#include "storage/sql/vessels.h"

status residents_list(world *live, vessel *craft, error *err) {
    if (!craft->listed) {
        TRY(vessel_array_add(&live->listed, craft, err));
        craft->listed = true;
    }
    return STATUS_OK;
}

status residents_mark_changed(world *live, vessel *craft, error *err) {
    craft->changed = live->altered = true;
    TRY(career_note_vessel(live, craft, err));
    return residents_list(live, craft, err);
}

status residents_admit(world *live, const vessel_record *record, vessel **resident, error *err) {
    *resident = name_map_get(&live->by_id, record->id);
    if (*resident) {
        return STATUS_OK;
    }
    vessel *craft = NULL;
    TRY(vessel_create(&live->planets, record, &craft, err));
    craft->resident_index = live->residents.count;
    status result = vessel_array_add(&live->residents, craft, err);
    if (result != STATUS_OK) {
        vessel_destroy(craft);
        return result;
    }
    *resident = craft;
    TRY(name_map_put(&live->by_id, craft->record.id, craft, err));
    TRY(record->flight ? vessel_array_insert(&live->awake, craft, err) : STATUS_OK);
    TRY(record->simulation == SIMULATION_PHYSICAL ? vessel_array_insert(&live->physical, craft, err)
                                                  : STATUS_OK);
    TRY(queue_set(&live->due, craft, craft->record.next.time, err));
    return residents_list(live, craft, err);
}

static status read_any_stub(world *live, const char *id, vessel_record **record, arena *memory,
                            error *err) {
    TRY(store_find_vessel(live->library, id, record, memory, err));
    return *record ? STATUS_OK : FAIL(err, STATUS_NOT_FOUND, "there is no vessel \"%s\"", id);
}

status world_read_stub(world *live, const char *id, vessel_record **record, arena *memory,
                       error *err) {
    TRY(read_any_stub(live, id, record, memory, err));
    return damage_refuse(*record, err);
}

static const vessel *original_of(const world *live, const char *id) {
    return live->original ? name_map_get(&live->original->by_id, id) : NULL;
}

status residents_find(world *live, const char *id, vessel **resident, error *err) {
    *resident = name_map_get(&live->by_id, id);
    if (*resident) {
        return STATUS_OK;
    }
    const vessel *original = original_of(live, id);
    if (original) {
        return residents_admit(live, &original->record, resident, err);
    }
    arena scratch = {0};
    vessel_record *record = NULL;
    status result = read_any_stub(live, id, &record, &scratch, err);
    if (result == STATUS_OK) {
        result = residents_admit(live, record, resident, err);
    }
    arena_release(&scratch);
    return result;
}

void residents_evict(world *live, vessel *craft) {
    for (size_t i = 0; craft->listed && i < live->listed.count; i++) {
        if (live->listed.items[i] == craft) {
            live->listed.items[i] = live->listed.items[--live->listed.count];
            break;
        }
    }
    vessel *last = live->residents.items[--live->residents.count];
    live->residents.items[craft->resident_index] = last;
    last->resident_index = craft->resident_index;
    name_map_remove(&live->by_id, craft->record.id);
    career_forget_vessel(live, craft);
    queue_remove(&live->due, craft);
    queue_remove(&live->looks, craft);
    vessel_array_remove(&live->awake, craft);
    vessel_array_remove(&live->physical, craft);
    vessel_array_remove(&live->observers, craft);
    vessel_destroy(craft);
}

status residents_assemble(world *live, const vessel_record *record, assembly *built, arena *memory,
                          error *err) {
    if (isnan(record->anchor.totals.mass)) {
        *built = assembly_of_nothing();
        return STATUS_OK;
    }
    const vessel *resident = name_map_get(&live->by_id, record->id);
    structure_record structure = {0};
    if (resident && resident->detail) {
        detail_record_loads(resident->detail);
        structure = resident->detail->built.structure;
        TRY(record_adopt(&STRUCTURE_RECORD, &structure, memory, err));
    } else {
        TRY(store_read_structure(live->library, record->id, &structure, memory, err));
    }
    status result = assembly_build(world_part_source(live), &structure, record->mass_override,
                                   built, memory, err);
    return store_suspect_parts(live->library, record->id, result, err);
}

status residents_load_detail(world *live, vessel *craft, error *err) {
    if (craft->detail || isnan(craft->record.anchor.totals.mass)) {
        return STATUS_OK;
    }
    TRY(residents_list(live, craft, err));
    const vessel *original = original_of(live, craft->id);
    vessel_detail *unstored = original ? original->detail : NULL;
    if (unstored && (unstored->structure_changed || unstored->state_changed)) {
        detail_record_loads(unstored);
        return detail_create(world_part_source(live), &unstored->built.structure,
                             craft->record.mass_override, &craft->detail, err);
    }
    craft->detail = craft->coming ? prefetch_take(craft->coming) : NULL;
    craft->coming = NULL;
    return craft->detail
               ? STATUS_OK
               : detail_read(world_part_source(live), &craft->record, &craft->detail, err);
}

status residents_load_rig(world *live, vessel *craft, error *err) {
    TRY(residents_load_detail(live, craft, err));
    return detail_rig(craft->detail, err);
}

status residents_expect(world *live, vessel *craft, error *err) {
    if (craft->detail || craft->coming || !live->records ||
        isnan(craft->record.anchor.totals.mass)) {
        return STATUS_OK;
    }
    if (!live->parts_pending) {
        live->slow_lane = live->slow_lane ? live->slow_lane : prefetcher_open(live->records);
        craft->coming = live->slow_lane ? prefetch_request(live->slow_lane, craft->id) : NULL;
    }
    return craft->coming ? STATUS_OK : residents_load_detail(live, craft, err);
}

void residents_replace_detail(world *live, vessel *craft, vessel_detail *detail) {
    if (craft->detail) {
        craft->detail->next_retired = live->journal.retired;
        live->journal.retired = craft->detail;
    }
    prefetch_cancel(craft->coming);
    craft->coming = NULL;
    craft->detail = detail;
    craft->parts_removed = !detail;
    if (detail) {
        detail->structure_changed = true;
    }
}
