/* The loads inside a rigid body. Its parts move as one, so each edge of their tree carries just
 * what the parts beyond it need to follow that motion. */
#ifndef PHYSICS_RIGID_LOADS_H
#define PHYSICS_RIGID_LOADS_H

#include <stdint.h>

#include "physics/mass/properties.h"

/* One part of the tree. Everything in this file is in the body's axes. */
typedef struct load_link {
    uint32_t parent; /* an index less than this link's own; link 0 is the root */
    mass_properties mass;
    vec3 anchor; /* m, of the edge to the parent */
} load_link;

typedef struct wrench {
    vec3 force;  /* N */
    vec3 torque; /* N m */
} wrench;

typedef struct body_motion {
    vec3 center;               /* m */
    vec3 acceleration;         /* m/s², of center, gravity left out */
    vec3 angular_velocity;     /* rad/s */
    vec3 angular_acceleration; /* rad/s² */
} body_motion;

/* Finds every edge's load in one Newton-Euler pass from the leaves. On entry loads[i] is the
 * outside force on link i, with its torque about that link's centre of mass. On return it is what
 * the edge to the parent applies to link i's subtree, with the torque about the link's anchor;
 * loads[0] is then the residue, which is zero if `motion` is the one that the forces cause. */
void loads_solve(const load_link *links, size_t count, const body_motion *motion, wrench *loads);

#endif
