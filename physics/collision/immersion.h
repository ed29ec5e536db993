/* How much of each part of a body is under water. */
#ifndef PHYSICS_COLLISION_IMMERSION_H
#define PHYSICS_COLLISION_IMMERSION_H

#include "physics/collision/touch.h"

typedef struct immersion {
    uint32_t part;    /* Its id. */
    double volume;    /* m³; the part's true volume once it is all under */
    vec3 arm;         /* m, from the body's centre of mass to that volume's, in inertial axes */
    double waterline; /* m², of the part's section at the surface */
} immersion;

typedef ARRAY_OF(immersion) immersion_list;

/* Adds each wet part to `found`, in order of id. Returns false if memory has run out. */
bool immersion_find(ground_shape sea, const collider *body, transform place, immersion_list *found);

#endif
