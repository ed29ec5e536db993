/* A shape against the ground, which is the first of the two. Nothing here subtracts one length the
 * size of the ground from another, unless the shape is large enough to feel its curve. */
#ifndef PHYSICS_COLLISION_GROUND_H
#define PHYSICS_COLLISION_GROUND_H

#include "physics/collision/manifold.h"
#include "physics/collision/touch.h"

/* Returns the height [m] of `point`, and the direction that is up there. */
double ground_height(const ground_shape *ground, vec3 point);
vec3 ground_normal(const ground_shape *ground, vec3 point);

/* These answer to gap_find, gap_along and manifold_of_shapes. */
gap ground_gap(const ground_shape *ground, const placed_convex *part, double slop);
double ground_gap_along(const ground_shape *ground, const placed_convex *part, vec3 normal);
void ground_manifold(const ground_shape *ground, const placed_convex *part, const gap *nearest,
                     manifold_limits limits, manifold *found);

#endif
