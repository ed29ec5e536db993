#include "service/world/blips.h"

#include <string.h>

static status find_or_add(blip_set *set, const char *id, blip **found, error *err) {
    *found = name_map_get(&set->by_id, id);
    if (*found) {
        return STATUS_OK;
    }
    size_t size = strlen(id) + 1;
    TRY(ALLOCATED(*found = arena_allocate(&set->memory, 1, sizeof(blip) + size), err));
    memcpy((*found)->id, id, size);
    return name_map_put(&set->by_id, (*found)->id, *found, err);
}

double blip_pull(const conic *orbit, double least) {
    return orbit->gm > 0 ? orbit->gm / (least * least) : 0;
}

status blips_show(blip_set *set, const char *id, const conic *orbit, double least, error *err) {
    blip *mark = NULL;
    TRY(find_or_add(set, id, &mark, err));
    TRY(ALLOCATED(conic_table_put(&set->shown, &mark->entry, orbit), err));
    mark->lowest = approach_floor(orbit, 0);
    mark->pull = blip_pull(orbit, least);
    return STATUS_OK;
}

static blip *find_shown(const blip_set *set, const char *id) {
    blip *mark = conic_table_count(&set->shown) > 0 ? name_map_get(&set->by_id, id) : NULL;
    return mark && mark->entry.listed ? mark : NULL;
}

bool blips_are_showing(const blip_set *set, const char *id) {
    return find_shown(set, id) != NULL;
}

void blips_hide(blip_set *set, const char *id) {
    blip *mark = find_shown(set, id);
    if (mark) {
        conic_table_remove(&set->shown, &mark->entry);
    }
}

bool blips_place_next(const blip_set *set, simd_level simd, double time, blip_batch *batch) {
    batch->first += batch->count;
    for (; batch->shelf < SHELF_COUNT; batch->shelf++, batch->first = 0) {
        const conic_shelf *shelf = &set->shown.shelves[batch->shelf];
        size_t left = shelf->entries.count - batch->first;
        if (left > 0) {
            batch->count = left < BLIPS_A_BATCH ? left : BLIPS_A_BATCH;
            batch->entries = shelf->entries.items + batch->first;
            conic_table_states(simd, &set->shown, batch->shelf, batch->first, batch->count, time,
                               batch->states);
            return true;
        }
    }
    return false;
}

double blips_time_outside(const blip_set *set, const body *centre, blip_watch seen, double least) {
    if (conic_table_count(&set->shown) == 0 || path_is_gone(&seen.observer->anchor->path)) {
        return INFINITY;
    }
    double wait = INFINITY;
    blip_batch batch = {0};
    while (wait >= least &&
           blips_place_next(set, seen.observer->planets->simd, seen.time, &batch)) {
        for (size_t i = 0; wait >= least && i < batch.count; i++) {
            approach pair =
                approach_from_conic(centre, state_in_blocks(batch.states, i),
                                    blip_in(&batch, i)->lowest, seen.observer, seen.time);
            wait = fmin(wait, approach_time_outside(&pair, seen.range));
        }
    }
    return wait >= least ? wait : 0;
}

void blips_release(blip_set *set) {
    conic_table_release(&set->shown);
    name_map_release(&set->by_id);
    arena_release(&set->memory);
    *set = (blip_set){0};
}
