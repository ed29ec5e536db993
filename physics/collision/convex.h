/* A part's shape as this folder sees it: a core, known by its furthest point in each direction, and
 * a radius that rounds it. A sphere's core is a point, and a capsule's a segment. No primitive is
 * made of facets, so each is exact and costs a few numbers. */
#ifndef PHYSICS_COLLISION_CONVEX_H
#define PHYSICS_COLLISION_CONVEX_H

#include "physics/collision/collider.h"
#include "physics/collision/geometry.h"
#include "physics/collision/hull.h"

/* Lengths are in metres, from the middle of its bounds. */
struct convex {
    solid_kind kind; /* A mesh that has no hull is the box that bounds it. */
    vec3 half_size;  /* Of the core's bounds. */
    double rounding;
    double reach; /* Of the core. */
    hull *mesh;
    vec3 middle; /* From the solid's origin. */

    double volume; /* m³, of the solid itself */
    vec3 centroid;
    double fill; /* The share of this shape that the solid fills: 1 but for a mesh. */
    vec3 bias;   /* From this shape's centroid to the solid's. */
};

typedef struct placed_convex {
    const convex *shape;
    vec3 centre; /* m */
    mat3 axes;
    double whirl; /* rad, that it turns about its z in the window */
} placed_convex;

/* Returns the radius [m] of a sphere about its middle that holds it. */
static inline double convex_size(const convex *shape) {
    return shape->reach + shape->rounding;
}

/* Returns whether a turn about its z leaves it as it was. */
static inline bool convex_is_revolved(const convex *shape) {
    return shape->kind != SOLID_BOX && shape->kind != SOLID_MESH;
}

/* Returns a point of the core that is furthest along `direction`, in the shape's own axes. */
vec3 convex_support(const convex *shape, vec3 direction);

HOT_INLINE vec3 placed_point(const placed_convex *part, vec3 point) {
    return vec3_add(part->centre, axes_outward(&part->axes, point));
}

/* The same as convex_support, in the axes in which it is placed. */
vec3 placed_support(const placed_convex *part, vec3 direction);

/* Returns the greatest dot(point, direction) [m] over all of it, for a unit `direction`. */
double placed_extent(const placed_convex *part, vec3 direction);

#endif
