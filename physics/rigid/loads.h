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

static inline wrench wrench_scale(double factor, wrench a) {
    return (wrench){vec3_scale(factor, a.force), vec3_scale(factor, a.torque)};
}

/* Returns `force`, acting at `arm` from the point that the torque is about. */
static inline wrench wrench_at(vec3 arm, vec3 force) {
    return (wrench){force, vec3_cross(arm, force)};
}

#endif
