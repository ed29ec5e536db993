/* How far apart two placed shapes are, or how deep in each other, and in which direction. */
#ifndef PHYSICS_COLLISION_GAP_H
#define PHYSICS_COLLISION_GAP_H

#include "physics/collision/convex.h"

typedef struct gap {
    vec3 normal;       /* From the first to the second. */
    double separation; /* m; if negative, the least move that would part them */
    vec3 point;        /* m, the second's nearest or deepest */
} gap;

/* Finds the gap of any two shapes. Once it is known to be over `limit` [m], all that is returned is
 * some separation over that. */
gap gap_find(const placed_convex parts[2], double limit);

/* The same for two boxes, but faster, by the separating axis theorem. It finds no point, and too
 * small a separation where the nearest points are corners. The normal is a face's, the first box's
 * for choice, unless another is better by `slop` [m]. */
gap gap_of_boxes(const placed_convex parts[2], double limit, double slop);

/* Returns the room [m] between them along the unit vector `normal`, which is never more than their
 * separation. */
static inline double gap_along(const placed_convex parts[2], vec3 normal) {
    return -placed_extent(&parts[1], vec3_negate(normal)) - placed_extent(&parts[0], normal);
}

#endif
