/* The search of plain boxes, one lane wide. */
#define LANE_COUNT 1

#include "physics/collision/boxes_kernel.h"

void boxes_touch_scalar(const collider_pair *pairs, size_t count, touch *found, bool *answered) {
    search_pairs(pairs, count, found, answered);
}
