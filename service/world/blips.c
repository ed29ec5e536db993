#include "service/world/blips.h"

#include <stdlib.h>
#include <string.h>

#include "service/motion/approach.h"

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
    mark->orbit = *orbit;
    mark->pull = blip_pull(orbit, least);
    if (mark->slot == 0) {
        TRY(ALLOCATED(ARRAY_ADD(set->shown, mark), err));
        mark->slot = set->shown.count;
    }
    return STATUS_OK;
}

static blip *find_shown(const blip_set *set, const char *id) {
    blip *mark = set->shown.count > 0 ? name_map_get(&set->by_id, id) : NULL;
    return mark && mark->slot > 0 ? mark : NULL;
}

bool blips_are_showing(const blip_set *set, const char *id) {
    return find_shown(set, id) != NULL;
}

void blips_hide(blip_set *set, const char *id) {
    blip *mark = find_shown(set, id);
    if (mark) {
        blip *last = set->shown.items[--set->shown.count];
        set->shown.items[mark->slot - 1] = last;
        last->slot = mark->slot;
        mark->slot = 0;
    }
}

double blips_time_outside(const blip_set *set, const body *centre, blip_watch seen, double least) {
    static const anchor_record falling = {.path.type = PATH_CONIC};
    track path = {.anchor = &falling, .planets = seen.observer->planets, .body = centre};
    double wait = INFINITY;
    bool sees = !path_is_gone(&seen.observer->anchor->path);
    for (size_t i = 0; sees && wait >= least && i < set->shown.count; i++) {
        path.orbit = set->shown.items[i]->orbit;
        approach pair = approach_between(&path, seen.observer, seen.time);
        wait = fmin(wait, approach_time_outside(&pair, seen.range));
    }
    return wait >= least ? wait : 0;
}

void blips_release(blip_set *set) {
    free(set->shown.items);
    name_map_release(&set->by_id);
    arena_release(&set->memory);
    *set = (blip_set){0};
}
