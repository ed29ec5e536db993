/* The convex hull of a mesh, by qhull, kept small enough to search vertex by vertex. */
#ifndef PHYSICS_COLLISION_HULL_H
#define PHYSICS_COLLISION_HULL_H

#include <stddef.h>
#include <stdint.h>

#include "physics/math/vector.h"

/* The last two follow from the first, by Euler's formula. */
enum {
    MOST_HULL_VERTICES = 64,
    MOST_HULL_FACES = 2 * MOST_HULL_VERTICES - 4,
    MOST_HULL_CORNERS = 3 * MOST_HULL_FACES
};

typedef struct hull_face {
    vec3 normal;           /* Outwards. */
    uint64_t vertices;     /* A bit for each. */
    uint16_t first, count; /* Among the corners, anticlockwise from outside. */
} hull_face;

typedef struct hull {
    uint32_t vertex_count, face_count;
    vec3 vertices[MOST_HULL_VERTICES];
    hull_face faces[MOST_HULL_FACES];
    uint8_t corners[MOST_HULL_CORNERS]; /* Indices of vertices. */
} hull;

typedef enum hull_outcome { HULL_BUILT, HULL_REFUSED, HULL_NO_MEMORY } hull_outcome;

/* Wraps `points`, whose bounds are `middle` ± `half_size` [m], and measures the hull from `middle`.
 * Faces in one plane are merged. Of too many vertices, those that stand out furthest are kept. */
hull_outcome hull_build(const vec3 *points, size_t count, vec3 middle, vec3 half_size, hull *built);

/* Returns the index of the vertex that is furthest along `direction`. */
uint32_t hull_furthest(const hull *shape, vec3 direction);

#endif
