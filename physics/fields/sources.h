/* The fields of a point source and of a dipole, each as a scalar, a vector and that vector's
 * gradient. `offset` [m] is from the source, r is its length and u its direction. Within the `core`
 * radius [m], which is above 0, each is continued in a way that stays finite. */
#ifndef PHYSICS_FIELDS_SOURCES_H
#define PHYSICS_FIELDS_SOURCES_H

#include "physics/math/matrix.h"

typedef struct point_source {
    double strength, falloff, core;
} point_source;

/* Returns strength / r^falloff. It is constant within the core. */
double point_scalar(point_source source, vec3 offset);

/* Returns strength u / r^falloff. Within the core it is proportional to the offset. */
vec3 point_vector(point_source source, vec3 offset);
mat3 point_gradient(point_source source, vec3 offset);

typedef struct dipole_source {
    vec3 moment;
    double core;
} dipole_source;

/* Returns moment·u / r². Within the core it is proportional to the offset. */
double dipole_scalar(dipole_source source, vec3 offset);

/* Returns (3 (moment·u) u - moment) / r³. Within the core, r is the core's radius and u is the
 * offset over that. */
vec3 dipole_vector(dipole_source source, vec3 offset);
mat3 dipole_gradient(dipole_source source, vec3 offset);

#endif
