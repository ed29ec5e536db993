#include "physics/collision/boxes.h"

#include "physics/collision/tree.h"

static bool is_plain(const collider *body) {
    return body->count == 1 && body->parts->centred && body->parts->shape->kind == SOLID_BOX;
}

bool boxes_are_plain(const collider_pair *pair) {
    return pair->window.from == 0 && is_plain(pair->first.shape) && is_plain(pair->second.shape);
}

void boxes_touch(simd_level simd, const collider_pair *pairs, size_t count, touch *found,
                 bool *answered) {
    static boxes_kernel *const BUILDS[SIMD_LEVEL_COUNT] = {boxes_touch_scalar, boxes_touch_sse2,
                                                           boxes_touch_avx2};
    BUILDS[simd](pairs, count, found, answered);
}
