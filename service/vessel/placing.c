#include "service/vessel/placing.h"

#include <string.h>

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

static status find_place(const assembly *built, effect_record *effect, error *err) {
    effect->at = (application){effect->point, effect->point_frame, NO_INTEGER, NULL};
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
                effect->at.point = vec3_tidy(built->masses[i].center);
            }
            return STATUS_OK;
        }
    }
    return INVALID(err, "/part", "the vessel has no part \"%s\"", effect->part);
}

status effect_set_place(const assembly *built, effect_record *effect, error *err) {
    TRY(find_place(built, effect, err));
    assembly_bend(built, &effect->at);
    return STATUS_OK;
}
