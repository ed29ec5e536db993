/* The manifold of two boxes, a pair in each lane. Seen along the normal, in the axes of the face
 * that best faces that way, one face is a rectangle and the other a parallelogram. What they share
 * has its corners at the ends of the parallelogram's clipped sides, and at those of the rectangle's
 * corners that it covers. Every lane works out all twelve candidates, and then picks its own. */
#ifndef PHYSICS_COLLISION_BOX_MANIFOLD_H
#define PHYSICS_COLLISION_BOX_MANIFOLD_H

#include "physics/collision/box_gap.h"
#include "physics/collision/manifold.h"
#include "physics/collision/touch.h"

/* A normal is a face's own if their cosine is greater than this. */
#define SQUARE_ON (1 - 1e-12)

/* [m] Stands in for a zero that must be divided by. */
#define NEXT_TO_NO_RUN 1e-200

enum { FACE_CORNERS = 4, FIRST_COVERED = 2 * FACE_CORNERS, CANDIDATES = 3 * FACE_CORNERS };

typedef struct box_face {
    lvec centre, x, y, outward;
    lanes half_x, half_y;
    /* What each takes from FEATURE_ANYWHERE. They go round from (-x, -y); side i leaves corner i.
     */
    lanes corners[FACE_CORNERS], sides[FACE_CORNERS];
} box_face;

/* Its z is the separation from the rectangle. */
typedef struct parallelogram {
    lvec centre, u, v; /* The last two are half sides. */
} parallelogram;

/* Places are in the rectangle's axes. */
typedef struct candidates {
    lvec places[CANDIDATES];
    lanes features[CANDIDATES];
    lanes present; /* A bit for each. */
} candidates;

typedef struct lane_marks {
    lvec points[MOST_TOUCH_POINTS];
    lanes separations[MOST_TOUCH_POINTS], features[MOST_TOUCH_POINTS];
    lanes count;
} lane_marks;

/* The face of a box that is turned most toward a direction. */
typedef struct face_choice {
    lvec axis;    /* In the box's own axes, and positive. */
    lanes facing; /* The direction's cosine with that. */
} face_choice;

LANES_INLINE face_choice choose_face(const lane_box *box, lvec direction) {
    lvec own = lmat_apply(box->axes, direction), axis = lvec_greatest_axis(lvec_abs(own));
    return (face_choice){axis, lvec_dot(own, axis)};
}

/* Corners are named as in facet.c, and features as by feature_of. */
LANES_INLINE void name_face(box_face *face, lanes shape, lanes first, lanes x_bit, lanes y_bit) {
    const lanes names[] = {first, first + x_bit, first + x_bit + y_bit, first + y_bit};
    lanes weight = lanes_if_less(lanes_of(0), shape, lanes_of(1), lanes_of(UINT16_MAX + 1));
#pragma GCC unroll 4
    for (int i = 0; i < FACE_CORNERS; i++) {
        lanes next = names[(i + 1) % FACE_CORNERS];
        lanes low = i < 2 ? names[i] : next, high = i < 2 ? next : names[i];
        face->corners[i] = weight * (UINT16_MAX - (UINT8_MAX + 2) * names[i]);
        face->sides[i] = weight * (UINT16_MAX - (UINT8_MAX + 1) * low - high);
    }
}

/* `shape` is 0 or 1, for which of the two it is. */
LANES_INLINE void take_face(const lane_box boxes[2], const face_choice choices[2], lanes shape,
                            box_face *face) {
    const lvec bits = {lanes_of(1), lanes_of(2), lanes_of(4)};
    const lmat axes = {lvec_if(shape, boxes[1].axes.x, boxes[0].axes.x),
                       lvec_if(shape, boxes[1].axes.y, boxes[0].axes.y),
                       lvec_if(shape, boxes[1].axes.z, boxes[0].axes.z)};
    lvec half = lvec_if(shape, boxes[1].half_size, boxes[0].half_size);
    lvec z = lvec_if(shape, choices[1].axis, choices[0].axis);
    lvec x = {z.z, z.x, z.y}, y = {z.y, z.z, z.x};
    lanes facing = lanes_if_less(lanes_of(0), shape, choices[1].facing, choices[0].facing);
    face->outward = lvec_scale(lanes_copysign(lanes_of(1), facing), lmat_apply_transposed(axes, z));
    face->centre = lvec_add_scaled(lvec_if(shape, boxes[1].centre, boxes[0].centre),
                                   lvec_dot(half, z), face->outward);
    face->x = lmat_apply_transposed(axes, x);
    face->y = lmat_apply_transposed(axes, y);
    face->half_x = lvec_dot(half, x);
    face->half_y = lvec_dot(half, y);
    name_face(face, shape, flag_if_less(lanes_of(0), facing) * lvec_dot(bits, z), lvec_dot(bits, x),
              lvec_dot(bits, y));
}

LANES_INLINE parallelogram project(const box_face *frame, const box_face *other, lvec toward) {
    lvec rise = lvec_scale(1 / lvec_dot(frame->outward, toward), frame->outward);
    lmat view = {lvec_add_scaled(frame->x, -lvec_dot(frame->x, toward), rise),
                 lvec_add_scaled(frame->y, -lvec_dot(frame->y, toward), rise), rise};
    return (parallelogram){lmat_apply(view, lvec_subtract(other->centre, frame->centre)),
                           lvec_scale(other->half_x, lmat_apply(view, other->x)),
                           lvec_scale(other->half_y, lmat_apply(view, other->y))};
}

/* `bounds` has the rectangle's half sizes, and then the greatest separation. */
LANES_INLINE void propose(candidates *all, int index, lanes present, lvec place, lanes taken,
                          lvec bounds) {
    all->places[index] = place;
    all->features[index] = FEATURE_ANYWHERE - taken;
    all->present += lanes_if_less(bounds.z, place.z, lanes_of(0), present * (1 << index));
}

/* Proposes the ends of what is in bounds of side `index`, which runs from `start` by `run`. */
LANES_INLINE void propose_side(const box_face *frame, const box_face *other, int index, lvec start,
                               lvec run, lvec bounds, candidates *all) {
    const lanes zero = lanes_of(0), one = lanes_of(1), *walls = frame->sides;
    lanes per_x = 1 / (run.x + lanes_copysign(lanes_of(NEXT_TO_NO_RUN), run.x));
    lanes per_y = 1 / (run.y + lanes_copysign(lanes_of(NEXT_TO_NO_RUN), run.y));
    lanes middle_x = -start.x * per_x, half_x = bounds.x * lanes_abs(per_x);
    lanes middle_y = -start.y * per_y, half_y = bounds.y * lanes_abs(per_y);
    lanes enter = lanes_max(lanes_max(middle_x - half_x, middle_y - half_y), zero);
    lanes leave = lanes_min(lanes_min(middle_x + half_x, middle_y + half_y), one);
    /* The rectangle's sides are -y, +x, +y and -x. */
    lanes way_in = lanes_if_less(middle_y - half_y, middle_x - half_x,
                                 lanes_if_less(zero, per_x, walls[3], walls[1]),
                                 lanes_if_less(zero, per_y, walls[0], walls[2]));
    lanes way_out = lanes_if_less(middle_x + half_x, middle_y + half_y,
                                  lanes_if_less(zero, per_x, walls[1], walls[3]),
                                  lanes_if_less(zero, per_y, walls[2], walls[0]));
    lanes inside = flag_if_less(enter, leave), side = other->sides[index];
    propose(all, 2 * index, inside, lvec_add_scaled(start, enter, run),
            lanes_if_less(zero, enter, side + way_in, other->corners[index]), bounds);
    propose(all, 2 * index + 1, lanes_if_less(leave, one, inside, zero),
            lvec_add_scaled(start, leave, run), side + way_out, bounds);
}

LANES_INLINE void propose_overlap(const box_face *frame, const box_face *other,
                                  const parallelogram *seen, lvec bounds, candidates *all) {
    lvec c = seen->centre, u = seen->u, v = seen->v;
    lvec low = lvec_subtract(c, v), high = lvec_add(c, v);
    lvec along = lvec_add(u, u), up = lvec_add(v, v);
    all->present = lanes_of(0);
    propose_side(frame, other, 0, lvec_subtract(low, u), along, bounds, all);
    propose_side(frame, other, 1, lvec_add(low, u), up, bounds, all);
    propose_side(frame, other, 2, lvec_add(high, u), lvec_negate(along), bounds, all);
    propose_side(frame, other, 3, lvec_subtract(high, u), lvec_negate(up), bounds, all);
    lanes per_area = 1 / (u.x * v.y - u.y * v.x);
#pragma GCC unroll 4
    for (int i = 0; i < FACE_CORNERS; i++) {
        lanes corner_x = i == 1 || i == 2 ? bounds.x : -bounds.x;
        lanes corner_y = i >= 2 ? bounds.y : -bounds.y;
        lanes x = corner_x - c.x, y = corner_y - c.y;
        lanes along_u = (x * v.y - y * v.x) * per_area, along_v = (y * u.x - x * u.y) * per_area;
        propose(all, FIRST_COVERED + i,
                flag_if_less(lanes_max(lanes_abs(along_u), lanes_abs(along_v)), lanes_of(1)),
                (lvec){corner_x, corner_y, c.z + along_u * u.z + along_v * v.z}, frame->corners[i],
                bounds);
    }
}

/* Puts the best of a lane's `present` candidates first, and returns the bits of those. */
static inline unsigned thin_out(candidates *all, int lane, unsigned present, double slop) {
    manifold many;
    many.normal = (vec3){0, 0, 1};
    for (many.count = 0; present != 0; present &= present - 1) {
        int index = __builtin_ctz(present);
        mark *next = &many.marks[many.count++];
        LANE_TAKE(next->point, all->places[index], lane);
        next->separation = next->point.z;
        next->feature = (uint32_t)LANE(all->features[index], lane);
    }
    manifold_reduce(&many, (manifold_limits){INFINITY, slop});
    for (uint32_t i = 0; i < many.count; i++) {
        LANE_PUT(all->places[i], lane, many.marks[i].point);
        LANE(all->features[i], lane) = many.marks[i].feature;
    }
    return (1U << many.count) - 1;
}

/* Leaves the points in the rectangle's axes. Those past a lane's count mean nothing. */
LANES_INLINE void pick_marks(candidates *all, lanes slop, lane_marks *found) {
    const unsigned last = 1U << (CANDIDATES - 1);
    unsigned present[LANE_COUNT];
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        present[lane] = (unsigned)LANE(all->present, lane);
        if (__builtin_popcount(present[lane]) > MOST_TOUCH_POINTS) {
            present[lane] = thin_out(all, lane, present[lane], LANE(slop, lane));
        }
        LANE(found->count, lane) = __builtin_popcount(present[lane]);
    }
    for (int i = 0; i < MOST_TOUCH_POINTS; i++) {
        lvec place = {0};
        lanes feature = lanes_of(0);
#pragma GCC unroll 4
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            int index = __builtin_ctz(present[lane] | last);
            present[lane] &= present[lane] - 1;
            LANE(place.x, lane) = LANE(all->places[index].x, lane);
            LANE(place.y, lane) = LANE(all->places[index].y, lane);
            LANE(place.z, lane) = LANE(all->places[index].z, lane);
            LANE(feature, lane) = LANE(all->features[index], lane);
        }
        found->points[i] = place;
        found->features[i] = feature;
    }
}

/* As manifold_of_boxes, but with no marks where the faces do not overlap. Square on, the rectangle
 * is widened by the slop, so that equal faces that jostle keep their features. */
LANES_INLINE void lane_manifold_of_boxes(const lane_box boxes[2], lvec normal, lanes range,
                                         lanes slop, lane_marks *found) {
    const face_choice choices[] = {choose_face(&boxes[0], normal),
                                   choose_face(&boxes[1], lvec_negate(normal))};
    lanes first = lanes_abs(choices[0].facing), second = lanes_abs(choices[1].facing);
    lanes framing =
        lanes_if_less(lanes_of(SQUARE_ON), first, lanes_of(0), flag_if_less(first, second));
    box_face frame, other;
    take_face(boxes, choices, framing, &frame);
    take_face(boxes, choices, 1 - framing, &other);
    parallelogram seen = project(&frame, &other, lvec_scale(1 - 2 * framing, normal));
    lanes widening = slop * flag_if_less(lanes_of(SQUARE_ON), lanes_max(first, second));
    candidates all;
    propose_overlap(&frame, &other, &seen,
                    (lvec){frame.half_x + widening, frame.half_y + widening, range}, &all);
    pick_marks(&all, slop, found);
    for (int i = 0; i < MOST_TOUCH_POINTS; i++) {
        lvec place = found->points[i];
        lanes x = lanes_min(lanes_max(place.x, -frame.half_x), frame.half_x);
        lanes y = lanes_min(lanes_max(place.y, -frame.half_y), frame.half_y);
        lvec foot = lvec_add_scaled(lvec_add_scaled(frame.centre, x, frame.x), y, frame.y);
        found->separations[i] = place.z;
        found->points[i] = lvec_add_scaled(foot, (1 - framing) * place.z, normal);
    }
}

#endif
