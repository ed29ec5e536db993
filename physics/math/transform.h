/* Where one set of axes stands in another, and how it moves there. */
#ifndef PHYSICS_MATH_TRANSFORM_H
#define PHYSICS_MATH_TRANSFORM_H

#include "physics/math/quaternion.h"

typedef struct transform {
    vec3 position; /* m, of the origin */
    quat rotation;
} transform;

#define TRANSFORM_IDENTITY ((transform){{0, 0, 0}, {0, 0, 0, 1}})

/* A rigid thing at one instant. Position and velocity are those of the same point of it. */
typedef struct rigid_motion {
    vec3 position; /* m */
    quat rotation;
    vec3 velocity;         /* m/s */
    vec3 angular_velocity; /* rad/s, in the container's axes */
} rigid_motion;

static inline vec3 transform_point(transform t, vec3 point) {
    return vec3_add(t.position, quat_rotate(t.rotation, point));
}

/* Returns the transform that applies `b` first, then `a`. */
static inline transform transform_compose(transform a, transform b) {
    return (transform){transform_point(a, b.position), quat_multiply(a.rotation, b.rotation)};
}

static inline transform transform_inverse(transform t) {
    return (transform){quat_unrotate(t.rotation, vec3_scale(-1, t.position)),
                       quat_inverse(t.rotation)};
}

/* Returns the same motion, told of the point that is at `offset` [m] in the thing's own axes. */
static inline rigid_motion rigid_motion_at(const rigid_motion *motion, vec3 offset) {
    vec3 arm = quat_rotate(motion->rotation, offset);
    return (rigid_motion){vec3_add(motion->position, arm), motion->rotation,
                          vec3_add(motion->velocity, vec3_cross(motion->angular_velocity, arm)),
                          motion->angular_velocity};
}

#endif
