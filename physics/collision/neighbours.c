#include "physics/collision/neighbours.h"

#include "physics/collision/crowd.h"
#include "physics/collision/geometry.h"

/* A room is wider than its box by this share of the box's mean half size, on every side. */
static const double SPARE = 0.4;

/* A box that moves slowly among the rest has room ahead of it too, for this many travels. */
static const double TRAVELS_AHEAD = 4;

/* How all the rooms have been moved, which changes none of their pairs. */
typedef struct drift {
    vec3 centre, travel;
    double noise; /* m, what round-off may hide */
} drift;

HOT_INLINE double size_of(const swept_box *box) {
    return vec3_sum(
        vec3_add(vec3_add(vec3_abs(box->centre), vec3_abs(box->travel)), box->half_size));
}

/* Both move in straight lines, so a box that is inside at each end is inside throughout. */
HOT_INLINE bool is_inside(const swept_box *box, const swept_box *room, const drift *moved) {
    vec3 start = vec3_subtract(vec3_subtract(box->centre, room->centre), moved->centre);
    vec3 gained = vec3_subtract(vec3_subtract(box->travel, room->travel), moved->travel);
    vec3 stray = vec3_greater(vec3_abs(start), vec3_abs(vec3_add(start, gained)));
    vec3 left = vec3_subtract(vec3_subtract(room->half_size, box->half_size), stray);
    return (left.x > moved->noise) & (left.y > moved->noise) & (left.z > moved->noise) &
           (vec3_least(box->half_size) >= 0) & (box->owner == room->owner);
}

/* The rooms follow this one, so things that fly together keep theirs. */
static size_t find_leader(const swept_box *boxes, size_t count) {
    size_t first = 0;
    while (first + 1 < count && !crowd_admits(&boxes[first])) {
        first++;
    }
    return first;
}

static bool all_are_inside(const neighbours *known, const swept_box *boxes, size_t count) {
    const swept_box *rooms = known->rooms.items;
    if (count != known->rooms.count) {
        return false;
    }
    size_t first = find_leader(boxes, count);
    drift moved = {vec3_subtract(boxes[first].centre, rooms[first].centre),
                   vec3_subtract(boxes[first].travel, rooms[first].travel),
                   4 * ROUND_OFF * (size_of(&boxes[first]) + known->size)};
    for (size_t i = 0; i < count; i++) {
        if (!is_inside(&boxes[i], &rooms[i], &moved) &&
            (crowd_admits(&boxes[i]) || crowd_admits(&rooms[i]))) {
            return false;
        }
    }
    return true;
}

static swept_box room_for(const swept_box *box, const swept_box *leader) {
    if (!crowd_admits(box)) {
        return SWEPT_NOTHING;
    }
    double size = vec3_sum(box->half_size) / 3, spare = SPARE * size;
    vec3 own = vec3_subtract(box->travel, leader->travel);
    vec3 lead = vec3_span(own) < size ? vec3_scale(TRAVELS_AHEAD / 2, own) : (vec3){0, 0, 0};
    swept_box room = *box;
    room.centre = vec3_add(box->centre, lead);
    room.half_size =
        vec3_add(box->half_size, vec3_add(vec3_abs(lead), (vec3){spare, spare, spare}));
    return room;
}

static bool sweep_rooms(neighbours *known, const swept_box *boxes, size_t count) {
    known->sweeps = known->sweeps ? known->sweeps : sweeper_create();
    known->rooms.count = 0;
    known->size = 0;
    if (!known->sweeps || !ARRAY_RESERVE(known->rooms, count)) {
        return false;
    }
    const swept_box *leader = &boxes[find_leader(boxes, count)];
    for (size_t i = 0; i < count; i++) {
        known->rooms.items[i] = room_for(&boxes[i], leader);
        known->size = greater(size_of(&known->rooms.items[i]), known->size);
    }
    if (!sweep_find_pairs(known->sweeps, known->rooms.items, count, &known->near)) {
        return false;
    }
    known->rooms.count = count;
    return true;
}

bool neighbours_find_pairs(neighbours *known, const swept_box *boxes, size_t count,
                           box_pairs *pairs) {
    pairs->count = 0;
    if (count < 2) {
        return true;
    }
    if ((!all_are_inside(known, boxes, count) && !sweep_rooms(known, boxes, count)) ||
        !ARRAY_RESERVE(*pairs, known->near.count)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < known->near.count; i++) {
        box_pair pair = known->near.items[i];
        pairs->items[kept] = pair;
        kept += swept_boxes_meet(&boxes[pair.first], &boxes[pair.second]);
    }
    pairs->count = kept;
    return true;
}

void neighbours_release(neighbours *known) {
    sweeper_destroy(known->sweeps);
    free(known->rooms.items);
    free(known->near.items);
    *known = (neighbours){0};
}
