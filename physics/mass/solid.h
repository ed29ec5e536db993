/* The shapes that parts are made of, with their exact mass properties and bounds. */
#ifndef PHYSICS_MASS_SOLID_H
#define PHYSICS_MASS_SOLID_H

#include <stdint.h>

#include "physics/mass/properties.h"

typedef enum solid_kind {
    SOLID_BOX,
    SOLID_SPHERE,
    SOLID_CYLINDER,
    SOLID_CAPSULE,
    SOLID_CONE,
    SOLID_MESH
} solid_kind;

typedef struct triangle {
    uint32_t corners[3]; /* indices of vertices */
} triangle;

/* Lengths are in metres. A primitive is centred on the origin, with its long axis along z. A cone
 * has its base at -height/2 and its apex at +height/2. A mesh borrows its arrays, and its bounds
 * take in every vertex, used or not. */
typedef struct solid {
    solid_kind kind;
    vec3 size;     /* a box's full lengths */
    double radius; /* of a sphere, cylinder, capsule or a cone's base */
    double height; /* a capsule's is that of its cylinder, between the centres of the caps */
    const vec3 *vertices;
    size_t vertex_count;
    const triangle *triangles;
    size_t triangle_count;
} solid;

/* Returns the exact mass properties of `shape` filled at `density` [kg/m³], in its own axes. A mesh
 * must pass mesh_check; one wound inwards throughout counts the same as one wound outwards. */
mass_properties solid_mass(const solid *shape, double density);

/* Returns the greatest dot(point, direction) [m] over `shape`, for a unit `direction`. */
double solid_extent(const solid *shape, vec3 direction);

/* Returns the greatest distance [m] of any point of `shape` from the origin. */
double solid_reach(const solid *shape);

/* Returns the cross-section [m²] of `shape` averaged over all directions: a quarter of its surface,
 * by Cauchy's theorem. That is exact if it is convex, and too much if one face can hide another. */
double solid_mean_area(const solid *shape);

#endif
