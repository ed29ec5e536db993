/* What meeting.c does for parts that are slow or already touch, for a pair of boxes in each lane.
 */
#ifndef PHYSICS_COLLISION_BOXES_KERNEL_H
#define PHYSICS_COLLISION_BOXES_KERNEL_H

#include "physics/collision/box_manifold.h"
#include "physics/collision/boxes.h"
#include "physics/collision/meeting.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): it is a name */
#define GATHER_VECTOR(items, member)                                                               \
    ((lvec){LANES_GATHER(items, member.x), LANES_GATHER(items, member.y),                          \
            LANES_GATHER(items, member.z)})
/* NOLINTEND(bugprone-macro-parentheses) */

/* The first box is at rest at the origin. The rest is as in a `search` of meeting.c. */
typedef struct lane_search {
    lane_box boxes[2];
    lvec spins[2], drift;
    lanes duration, size, slop, touching, swing, travel;
} lane_search;

typedef struct lane_touch {
    lvec normal, arms[MOST_TOUCH_POINTS][2];
    lanes depth, speed, closings[MOST_TOUCH_POINTS];
    lane_marks marks;
} lane_touch;

LANES_INLINE lanes lvec_length(lvec v) {
    return lanes_sqrt(lvec_dot(v, v));
}

/* As axes_of. */
LANES_INLINE lmat lane_axes_of(lvec v, lanes w) {
    lanes x = 2 * v.x, y = 2 * v.y, z = 2 * v.z;
    return (lmat){{1 - y * v.y - z * v.z, x * v.y + z * w, x * v.z - y * w},
                  {x * v.y - z * w, 1 - x * v.x - z * v.z, y * v.z + x * w},
                  {x * v.z + y * w, y * v.z - x * w, 1 - x * v.x - y * v.y}};
}

LANES_INLINE void load_side(lane_search *hunt, int side, const moving_collider *const *bodies) {
    const convex *shapes[LANE_COUNT];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        shapes[lane] = bodies[lane]->shape->parts->shape;
    }
    hunt->boxes[side].half_size = GATHER_VECTOR(shapes, half_size);
    hunt->boxes[side].reach = LANES_GATHER(shapes, reach);
    hunt->boxes[side].axes = lane_axes_of(GATHER_VECTOR(bodies, motion.rotation),
                                          LANES_GATHER(bodies, motion.rotation.w));
    hunt->spins[side] = GATHER_VECTOR(bodies, motion.angular_velocity);
}

LANES_INLINE void begin_search(lane_search *hunt, const collider_pair *const *pairs) {
    const moving_collider *firsts[LANE_COUNT], *seconds[LANE_COUNT];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        firsts[lane] = &pairs[lane]->first;
        seconds[lane] = &pairs[lane]->second;
    }
    load_side(hunt, 0, firsts);
    load_side(hunt, 1, seconds);
    lane_box *boxes = hunt->boxes;
    boxes[0].centre = (lvec){0};
    boxes[1].centre = lvec_subtract(GATHER_VECTOR(seconds, motion.position),
                                    GATHER_VECTOR(firsts, motion.position));
    hunt->drift = lvec_subtract(GATHER_VECTOR(seconds, motion.velocity),
                                GATHER_VECTOR(firsts, motion.velocity));
    hunt->duration = LANES_GATHER(pairs, window.to);
    hunt->size = lanes_min(boxes[0].reach, boxes[1].reach);
    hunt->swing =
        lvec_length(hunt->spins[0]) * boxes[0].reach + lvec_length(hunt->spins[1]) * boxes[1].reach;
    hunt->travel = (lvec_length(hunt->drift) + hunt->swing) * hunt->duration;
    lanes slop = MEETING_SLOP * lanes_min(hunt->size, lanes_of(1));
    lanes noise = ROUND_OFF * (boxes[0].reach + boxes[1].reach + hunt->travel);
    hunt->slop = slop + noise;
    hunt->touching = MEETING_TOUCHING * slop + noise;
}

LANES_INLINE void take_points(const lane_search *hunt, lane_touch *found) {
    const lvec normal = found->normal;
    const lvec levers[] = {lvec_cross(normal, hunt->spins[0]), lvec_cross(normal, hunt->spins[1])};
    const lanes nearing = -lvec_dot(normal, hunt->drift);
    found->speed = lanes_of(0);
    for (int i = 0; i < MOST_TOUCH_POINTS; i++) {
        lanes separation = found->marks.separations[i];
        lvec *arms = found->arms[i];
        arms[0] = lvec_add_scaled(found->marks.points[i], -separation, normal);
        arms[1] = lvec_subtract(found->marks.points[i], hunt->boxes[1].centre);
        lanes closing = nearing + (lvec_dot(levers[0], arms[0]) - lvec_dot(levers[1], arms[1]));
        lanes arriving = lanes_if_less(hunt->touching, separation - closing * hunt->duration,
                                       found->speed, lanes_max(found->speed, closing));
        found->speed = lanes_if_less(lanes_of(i), found->marks.count, arriving, found->speed);
        found->closings[i] = closing;
    }
}

/* Returns 1 where they are too fast to be taken as they are, or slip too far to be sure to meet. */
LANES_INLINE lanes needs_search(const lane_search *hunt, lanes separation,
                                const lane_touch *found) {
    lanes slow_travel = lanes_min(lanes_of(TOUCH_MARGIN), MEETING_SLOW * hunt->size);
    lanes flying = flag_if_less(slow_travel, hunt->travel) * flag_if_less(hunt->slop, separation);
    lanes slip =
        (lvec_length(lvec_cross(hunt->drift, found->normal)) + hunt->swing) * hunt->duration;
    lanes doubtful = flag_if_less(lanes_of(0), found->speed) *
                     flag_if_less(hunt->touching, separation) * flag_if_less(hunt->slop, slip);
    return lanes_max(flying, doubtful);
}

LANES_INLINE void store_touch(const lane_touch *from, int lane, const collider_pair *pair,
                              touch *to) {
    to->parts[0] = pair->first.shape->parts->id;
    to->parts[1] = pair->second.shape->parts->id;
    LANE_TAKE(to->normal, from->normal, lane);
    to->depth = LANE(from->depth, lane);
    to->speed = LANE(from->speed, lane);
    to->count = (uint32_t)LANE(from->marks.count, lane);
    for (uint32_t i = 0; i < to->count; i++) {
        touch_point *point = &to->points[i];
        LANE_TAKE(point->arms, from->arms[i], lane);
        point->separation = LANE(from->marks.separations[i], lane);
        point->closing = LANE(from->closings[i], lane);
        point->feature = (uint32_t)LANE(from->marks.features[i], lane);
    }
}

/* Only the first `count` lanes are answered for. */
static inline void search_lanes(const collider_pair *const *pairs, int count, touch *found,
                                bool *answered) {
    lane_search hunt;
    begin_search(&hunt, pairs);
    lane_gap nearest = lane_gap_of_boxes(hunt.boxes, TOUCH_MARGIN + hunt.travel, hunt.slop);
    lanes closing = lanes_max(-lvec_dot(hunt.drift, nearest.normal), lanes_of(0)) + hunt.swing;
    lanes range = TOUCH_MARGIN + closing * hunt.duration;
    lanes near = flag_if_less(lanes_abs(nearest.separation) + hunt.travel, lanes_of(INFINITY)) *
                 (1 - flag_if_less(range, nearest.separation));
    for (int lane = 0; lane < count; lane++) {
        found[lane].count = 0;
        answered[lane] = true;
    }
    if (!lanes_any(near)) {
        return;
    }
    lane_touch made;
    made.normal = nearest.normal;
    made.depth = lanes_max(lanes_of(0), -nearest.separation);
    lane_manifold_of_boxes(hunt.boxes, nearest.normal, range, hunt.slop, &made.marks);
    take_points(&hunt, &made);
    lanes unsure = needs_search(&hunt, nearest.separation, &made);
    for (int lane = 0; lane < count; lane++) {
        if (LANE(near, lane) > 0) {
            store_touch(&made, lane, pairs[lane], &found[lane]);
            answered[lane] = found[lane].count > 0 && LANE(unsure, lane) == 0;
        }
    }
}

static inline void search_pairs(const collider_pair *pairs, size_t count, touch *found,
                                bool *answered) {
    for (size_t first = 0; first < count; first += LANE_COUNT) {
        int taken = count - first < LANE_COUNT ? (int)(count - first) : LANE_COUNT;
        const collider_pair *each[LANE_COUNT];
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            each[lane] = &pairs[first + (size_t)(lane < taken ? lane : 0)];
        }
        search_lanes(each, taken, found + first, answered + first);
    }
}

#endif
