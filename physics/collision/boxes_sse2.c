/* The search of plain boxes, two lanes wide. */
#define LANE_COUNT 2

#include "physics/collision/boxes_kernel.h"

void boxes_touch_sse2(const collider_pair *pairs, size_t count, touch *found, bool *answered) {
    search_pairs(pairs, count, found, answered);
}
