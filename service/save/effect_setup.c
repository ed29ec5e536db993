#include "service/save/effect_setup.h"

#include <stdlib.h>
#include <string.h>

#include "schema/base/number.h"

/* [s] A shorter window would turn a fair impulse into a force too large to compute with. */
static const double LEAST_WINDOW = 1e-9;

static status resolve(const world *live, moment *when, error *err) {
    double time = 0;
    TRY(moment_resolve(*when, world_timeline(live), &time, err));
    *when = (moment){time, MOMENT_FROM_EPOCH};
    return STATUS_OK;
}

status effect_set_times(const world *live, effect_record *effect, error *err) {
    bool replaces_total = effect->type == EFFECT_ACCELERATION_OVERRIDE ||
                          effect->type == EFFECT_ANGULAR_ACCELERATION_OVERRIDE;
    TRY_UNDER(resolve(live, &effect->start, err), err, "/start");
    if (effect->once || (replaces_total && isnan(effect->end.seconds))) {
        effect->start.seconds = fmax(effect->start.seconds, live->now);
        effect->end = (moment){effect->start.seconds + live->save.settings.step, MOMENT_FROM_EPOCH};
        effect->once = false;
    }
    if (isnan(effect->end.seconds)) {
        return STATUS_OK;
    }
    TRY_UNDER(resolve(live, &effect->end, err), err, "/end");
    if (effect->end.seconds - effect->start.seconds < LEAST_WINDOW) {
        return INVALID(err, "/end", "must be after the start, which is %s s",
                       number_format(effect->start.seconds).text);
    }
    return STATUS_OK;
}

bool effect_needs_parts(const effect_record *effect) {
    return effect->part || (!isnan(effect->point.x) && effect->point_frame == POINT_DESIGN);
}

static int64_t nearest_part(const assembly *built, vec3 point) {
    int64_t nearest = NO_INTEGER;
    double least = INFINITY;
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        double distance = vec3_distance(built->masses[i].center, point);
        if (distance < least) {
            least = distance;
            nearest = (int64_t)i;
        }
    }
    return nearest;
}

status effect_set_place(const assembly *built, effect_record *effect, error *err) {
    effect->at = (application){effect->point, effect->point_frame, NO_INTEGER};
    if (!effect->part) {
        effect->at.part =
            effect_needs_parts(effect) ? nearest_part(built, effect->point) : NO_INTEGER;
        return STATUS_OK;
    }
    for (size_t i = 0; i < built->structure.parts.count; i++) {
        if (strcmp(built->structure.parts.items[i].id, effect->part) == 0) {
            bool linear = effect->type == EFFECT_FORCE || effect->type == EFFECT_IMPULSE;
            effect->at.part = (int64_t)i;
            if (linear && isnan(effect->point.x)) {
                effect->at.point = vec3_add(built->masses[i].center, (vec3){0, 0, 0});
            }
            return STATUS_OK;
        }
    }
    return INVALID(err, "/part", "the vessel has no part \"%s\"", effect->part);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const effect_record *)a)->name, ((const effect_record *)b)->name);
}

void effects_sort(effect_list effects) {
    if (effects.count > 1) {
        qsort(effects.items, effects.count, sizeof *effects.items, compare_names);
    }
}
