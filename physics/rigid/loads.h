/* A force and a torque that act together. */
#ifndef PHYSICS_RIGID_LOADS_H
#define PHYSICS_RIGID_LOADS_H

#include "physics/mass/properties.h"

typedef struct wrench {
    vec3 force;  /* N */
    vec3 torque; /* N m */
} wrench;

/* The two must be about one point. */
static inline wrench wrench_add(wrench a, wrench b) {
    return (wrench){vec3_add(a.force, b.force), vec3_add(a.torque, b.torque)};
}

#endif
