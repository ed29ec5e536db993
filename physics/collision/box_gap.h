/* The fifteen axes that can part two boxes (Gottschalk, Lin and Manocha 1996), in the first's axes.
 * A pair of boxes is in each lane. */
#ifndef PHYSICS_COLLISION_BOX_GAP_H
#define PHYSICS_COLLISION_BOX_GAP_H

#include "physics/collision/convex.h"
#include "physics/math/lane_algebra.h"

/* Edges whose angle has a smaller sine, squared, give no axis that the faces do not. */
#define PARALLEL_EDGES 1e-14

typedef struct lane_box {
    lvec centre, half_size;
    lmat axes;
    lanes reach;
} lane_box;

typedef struct lane_gap {
    lvec normal;
    lanes separation;
} lane_gap;

/* The best of the axes across an edge of each. Separations are kept as s|s|, which spares a root.
 */
typedef struct edge_axis {
    lanes signed_square;
    lanes first, second; /* 0, 1 or 2 */
} edge_axis;

LANES_INLINE lanes flag_if_less(lanes a, lanes b) {
    return lanes_if_less(a, b, lanes_of(1), lanes_of(0));
}

LANES_INLINE lvec lvec_abs(lvec v) {
    return (lvec){lanes_abs(v.x), lanes_abs(v.y), lanes_abs(v.z)};
}

LANES_INLINE lanes lvec_greatest(lvec v) {
    return lanes_max(lanes_max(v.x, v.y), v.z);
}

/* Returns the unit vector along the greatest component, the first if there is a tie. Lanes cannot
 * index, so it is by products with this that they choose. */
LANES_INLINE lvec lvec_greatest_axis(lvec v) {
    lanes z = flag_if_less(lanes_max(v.x, v.y), v.z), y = flag_if_less(v.x, v.y) * (1 - z);
    return (lvec){1 - y - z, y, z};
}

LANES_INLINE lvec numbered_axis(lanes index) {
    lanes x = flag_if_less(index, lanes_of(1)), z = flag_if_less(lanes_of(1), index);
    return (lvec){x, 1 - x - z, z};
}

LANES_INLINE void try_edges(edge_axis *best, lanes room, lanes length_squared, double first,
                            double second) {
    lanes claim = lanes_if_less(lanes_of(PARALLEL_EDGES), length_squared,
                                room * lanes_abs(room) / length_squared, lanes_of(-INFINITY));
    best->first = lanes_if_less(best->signed_square, claim, lanes_of(first), best->first);
    best->second = lanes_if_less(best->signed_square, claim, lanes_of(second), best->second);
    best->signed_square = lanes_max(best->signed_square, claim);
}

/* Tries one edge of the second box against all three of the first. `shadow` is what the second's
 * other two edges add to the width along each of those axes. */
LANES_INLINE void try_edge(edge_axis *best, double index, lvec edge, lvec shadow, lvec between,
                           lvec half) {
    lvec size = lvec_abs(edge), square = {edge.x * edge.x, edge.y * edge.y, edge.z * edge.z};
    lvec room = lvec_subtract(lvec_abs(lvec_cross(edge, between)), shadow);
    try_edges(best, room.x - half.y * size.z - half.z * size.y, square.y + square.z, 0, index);
    try_edges(best, room.y - half.z * size.x - half.x * size.z, square.z + square.x, 1, index);
    try_edges(best, room.z - half.x * size.y - half.y * size.x, square.x + square.y, 2, index);
}

LANES_INLINE lvec blend(lanes a, lvec u, lanes b, lvec v) {
    return lvec_add_scaled(lvec_scale(a, u), b, v);
}

/* Returns 0 for boxes with an axis in common, as in a stack: those are parted by faces if at all.
 */
LANES_INLINE lanes are_askew(const lmat *spread, const lane_box boxes[2], lanes slop) {
    lanes cosine = lvec_greatest(
        (lvec){lvec_greatest(spread->x), lvec_greatest(spread->y), lvec_greatest(spread->z)});
    lanes span = boxes[0].reach + boxes[1].reach;
    return 1 - flag_if_less((1 + ROUND_OFF - cosine * cosine) * span * span, slop * slop);
}

/* Puts an axis across two edges in the place of the face's, where `askew` and it is the better. */
LANES_INLINE void prefer_edges(lane_gap *found, const lane_box boxes[2], const edge_axis *edges,
                               lanes askew, lanes slop) {
    lanes square = edges->signed_square, to_beat = found->separation + slop;
    lanes room = lanes_copysign(lanes_sqrt(lanes_abs(square)), square);
    lanes better = askew * flag_if_less(to_beat * lanes_abs(to_beat), square);
    found->separation =
        lanes_if_less(lanes_of(0), askew, lanes_max(found->separation, room), found->separation);
    if (lanes_any(better)) {
        lvec across =
            lvec_cross(lmat_apply_transposed(boxes[0].axes, numbered_axis(edges->first)),
                       lmat_apply_transposed(boxes[1].axes, numbered_axis(edges->second)));
        across = lvec_scale(1 / lanes_sqrt(lvec_dot(across, across)), across);
        found->normal = lvec_if(better, across, found->normal);
    }
}

/* As gap_of_boxes. Over `limit` [m], the separation is that of the faces. */
LANES_INLINE lane_gap lane_gap_of_boxes(const lane_box boxes[2], lanes limit, lanes slop) {
    const lmat *first = &boxes[0].axes, *second = &boxes[1].axes;
    lvec a = boxes[0].half_size, b = boxes[1].half_size;
    lvec offset = lvec_subtract(boxes[1].centre, boxes[0].centre);
    lvec between = lmat_apply(*first, offset);
    lmat turn = {lmat_apply(*first, second->x), lmat_apply(*first, second->y),
                 lmat_apply(*first, second->z)};
    lmat spread = {lvec_abs(turn.x), lvec_abs(turn.y), lvec_abs(turn.z)};

    lvec first_rooms =
        lvec_subtract(lvec_abs(between), lvec_add(a, lmat_apply_transposed(spread, b)));
    lvec second_rooms =
        lvec_subtract(lvec_abs(lmat_apply(*second, offset)), lvec_add(b, lmat_apply(spread, a)));
    lanes first_room = lvec_greatest(first_rooms), second_room = lvec_greatest(second_rooms);
    lane_gap found = {lvec_if(second_room - (first_room + slop),
                              lmat_apply_transposed(*second, lvec_greatest_axis(second_rooms)),
                              lmat_apply_transposed(*first, lvec_greatest_axis(first_rooms))),
                      lanes_max(first_room, second_room)};

    lanes askew = are_askew(&spread, boxes, slop) * (1 - flag_if_less(limit, found.separation));
    if (lanes_any(askew)) {
        edge_axis edges = {.signed_square = lanes_of(-INFINITY)};
        try_edge(&edges, 0, turn.x, blend(b.y, spread.z, b.z, spread.y), between, a);
        try_edge(&edges, 1, turn.y, blend(b.z, spread.x, b.x, spread.z), between, a);
        try_edge(&edges, 2, turn.z, blend(b.x, spread.y, b.y, spread.x), between, a);
        prefer_edges(&found, boxes, &edges, askew, slop);
    }
    found.normal =
        lvec_scale(lanes_copysign(lanes_of(1), lvec_dot(found.normal, offset)), found.normal);
    return found;
}

#endif
