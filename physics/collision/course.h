/* One part on its way through a window, carried by a body that keeps its velocity and spin. Times
 * are from the start of the window. */
#ifndef PHYSICS_COLLISION_COURSE_H
#define PHYSICS_COLLISION_COURSE_H

#include "physics/collision/tree.h"

/* A body as the window opens. */
typedef struct carrier {
    vec3 position, velocity; /* m and m/s, of its centre of mass */
    vec3 spin;               /* rad/s */
    double spin_rate;        /* rad/s, the length of that */
    mat3 axes;
} carrier;

typedef struct course {
    const carrier *body;
    const tree_part *part;
} course;

/* Returns the axes of `body` at `time` [s]. */
mat3 carrier_axes_at(const carrier *body, double time);

/* Returns the velocity [m/s] of the point at `arm` [m] from its centre of mass. */
HOT_INLINE vec3 carrier_velocity_at(const carrier *body, vec3 arm) {
    return vec3_add(body->velocity, vec3_cross(body->spin, arm));
}

/* Returns the part at `time` [s], with no whirl. */
placed_convex course_place(course path, double time);

/* Returns a bound on the mean speed [m/s] at which its surface strays, in up to `duration` [s],
 * from where the first velocity of its centre would take it. `now` is the part at any time. */
double course_swing(course path, const placed_convex *now, double duration);

/* Returns a bound on the acceleration [m/s²] of its surface along the unit vector `direction`. */
double course_bend(course path, const placed_convex *now, vec3 direction);

#endif
