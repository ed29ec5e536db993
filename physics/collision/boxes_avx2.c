/* The search of plain boxes, four lanes wide. */
#define LANE_COUNT 4

#include "physics/collision/boxes_kernel.h"

void boxes_touch_avx2(const collider_pair *pairs, size_t count, touch *found, bool *answered) {
    search_pairs(pairs, count, found, answered);
}
