/* A force and a torque that act together. */
#ifndef PHYSICS_RIGID_LOADS_H
#define PHYSICS_RIGID_LOADS_H

#include "physics/mass/properties.h"

typedef struct wrench {
    vec3 force;  /* N */
    vec3 torque; /* N m */
} wrench;

#endif
