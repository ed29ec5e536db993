/* The flat or straight piece of a shape's surface that it would lay against a plane. */
#ifndef PHYSICS_COLLISION_FACET_H
#define PHYSICS_COLLISION_FACET_H

#include "physics/collision/convex.h"

enum { MOST_RIM_POINTS = 16, BOX_FACES = 6 };

/* A polygon, anticlockwise from outside; or a segment; or the one point of a sphere. */
typedef struct facet {
    vec3 normal; /* Outwards. Zero unless it lies in a face. */
    uint32_t count;
    vec3 points[MOST_HULL_VERTICES];
    uint8_t names[MOST_HULL_VERTICES]; /* Each the same in every facet that has that point. */
} facet;

/* Gives the facet that holds the furthest point along the unit vector `direction`, and best faces
 * that way. A disc is `rim_points` of its rim, a number that divides MOST_RIM_POINTS. They are
 * fixed to the part while it lies flat to within `slop` [m], and turn to take in the furthest point
 * as it leans. */
void facet_toward(const placed_convex *part, vec3 direction, uint32_t rim_points, double slop,
                  facet *found);

/* Gives one face of a box or a mesh, in its own axes. */
void facet_of_face(const convex *shape, uint32_t face, facet *found);

#endif
