/* Two boxes by themselves, in one lane. */
#include "physics/collision/box_manifold.h"

LANES_INLINE void load_boxes(const placed_convex parts[2], lane_box boxes[2]) {
    for (int i = 0; i < 2; i++) {
        LANE_PUT(boxes[i].centre, 0, parts[i].centre);
        LANE_PUT(boxes[i].half_size, 0, parts[i].shape->half_size);
        LANE_PUT(boxes[i].axes, 0, parts[i].axes);
        boxes[i].reach = parts[i].shape->reach;
    }
}

gap gap_of_boxes(const placed_convex parts[2], double limit, double slop) {
    lane_box boxes[2];
    load_boxes(parts, boxes);
    lane_gap nearest = lane_gap_of_boxes(boxes, limit, slop);
    gap found = {.separation = nearest.separation <= limit ? nearest.separation : INFINITY};
    LANE_TAKE(found.normal, nearest.normal, 0);
    return found;
}

/* For boxes that are nearest at corners or along edges, where their faces do not overlap. */
static void mark_nearest(const placed_convex parts[2], manifold_limits limits, manifold *found) {
    gap nearest = gap_find(parts, limits.range);
    found->normal = nearest.normal;
    manifold_add_nearest(found, &nearest, limits.slop);
    manifold_reduce(found, limits);
}

void manifold_of_boxes(const placed_convex parts[2], vec3 normal, manifold_limits limits,
                       manifold *found) {
    lane_box boxes[2];
    lane_marks made;
    load_boxes(parts, boxes);
    lane_manifold_of_boxes(boxes, (lvec){normal.x, normal.y, normal.z}, limits.range, limits.slop,
                           &made);
    found->normal = normal;
    found->count = (uint32_t)made.count;
    for (uint32_t i = 0; i < found->count; i++) {
        LANE_TAKE(found->marks[i].point, made.points[i], 0);
        found->marks[i].separation = made.separations[i];
        found->marks[i].feature = (uint32_t)made.features[i];
    }
    if (found->count == 0) {
        mark_nearest(parts, limits, found);
    }
}
