/* The piece of a convex shape that lies below a plane. */
#ifndef PHYSICS_COLLISION_SLICE_H
#define PHYSICS_COLLISION_SLICE_H

#include "physics/collision/convex.h"

typedef struct slice {
    double volume; /* m³ */
    vec3 moment;   /* m⁴, the volume times its centroid */
    double area;   /* m², of the cut */
} slice;

/* Returns the piece where dot(point, up) ≤ `level` [m], all in the shape's own axes. */
slice slice_below(const convex *shape, vec3 up, double level);

#endif
