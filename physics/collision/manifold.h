/* The few points at which two placed shapes touch, or soon may. */
#ifndef PHYSICS_COLLISION_MANIFOLD_H
#define PHYSICS_COLLISION_MANIFOLD_H

#include "physics/collision/facet.h"
#include "physics/collision/gap.h"

/* A feature has 16 bits for each shape. Those name an edge by its two ends, or a corner twice, or
 * are all ones for anywhere else. So the AND of two shapes' features is the place where they cross.
 */
#define FEATURE_ANYWHERE UINT32_MAX

static inline uint32_t feature_of(unsigned shape, uint32_t one, uint32_t other) {
    uint32_t ends = one < other ? one << 8 | other : other << 8 | one;
    return shape == 0 ? ends << 16 | UINT16_MAX : (uint32_t)UINT16_MAX << 16 | ends;
}

/* What two facets can have in common, and the point of their gap. */
enum { MOST_MARKS = 2 * MOST_HULL_VERTICES + 1 };

typedef struct mark {
    vec3 point;        /* m, on the second shape */
    double separation; /* m, back along the normal to the first */
    uint32_t feature;
} mark;

typedef struct manifold {
    vec3 normal; /* From the first to the second. */
    uint32_t count;
    mark marks[MOST_MARKS];
} manifold;

typedef struct manifold_limits {
    double range; /* m, the greatest separation of a mark */
    double slop;  /* m; a smaller difference is no reason to choose another face or point */
} manifold_limits;

/* Each gives at most MOST_TOUCH_POINTS marks, from the gap that gap_find or gap_of_boxes found. */
void manifold_of_shapes(const placed_convex parts[2], const gap *nearest, manifold_limits limits,
                        manifold *found);
void manifold_of_boxes(const placed_convex parts[2], vec3 normal, manifold_limits limits,
                       manifold *found);

/* Returns that of the deepest mark [m], or INFINITY if there is none. */
double manifold_least_separation(const manifold *found);

/* Adds the point of `nearest`, unless some mark is as deep to within `slop` [m]. */
void manifold_add_nearest(manifold *found, const gap *nearest, double slop);

/* Drops the marks that are out of range. Of too many, keeps the deepest and those that span the
 * most area with it. */
void manifold_reduce(manifold *found, manifold_limits limits);

#endif
