/* The shape of one rigid body: its convex parts, under a tree of bounds. */
#ifndef PHYSICS_COLLISION_COLLIDER_H
#define PHYSICS_COLLISION_COLLIDER_H

#include "physics/mass/solid.h"
#include "physics/math/transform.h"

/* One part's shape, which any number of parts may share. Primitives are exact; a mesh collides
 * as its convex hull, thinned to 64 vertices. */
typedef struct convex convex;

/* Returns null if memory has run out. It keeps nothing of `shape`. */
convex *convex_create(const solid *shape);

/* Takes null. */
void convex_destroy(convex *shape);

typedef struct collider_part {
    const convex *shape; /* It must outlive the collider. */
    transform place;     /* In the body's axes, from its centre of mass. */
    uint32_t id;         /* The caller's name for it. */
} collider_part;

typedef struct collider collider;

/* Copies `parts`, of which there is at least one. Returns null if memory has run out. */
collider *collider_create(const collider_part *parts, size_t count);

/* Takes null. */
void collider_destroy(collider *body);

/* Returns a bound on the distance [m] of any point of it from its centre of mass. */
double collider_reach(const collider *body);

/* Gives a box along the axes that holds it at `rotation`, from its centre of mass. */
void collider_bounds(const collider *body, quat rotation, vec3 *centre, vec3 *half_size);

#endif
