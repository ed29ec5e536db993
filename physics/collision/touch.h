/* The narrow phase: where the parts of two bodies, or of a body and the ground, touch in a step.
 *
 * Slow parts get speculative points, which the solver keeps from closing by more than their
 * separation. Fast ones get points only where a time of impact is confirmed, so nothing tunnels and
 * a near miss is no contact. Vectors are in inertial axes. Each answer depends on its arguments
 * alone, and any number of threads may ask at once. */
#ifndef PHYSICS_COLLISION_TOUCH_H
#define PHYSICS_COLLISION_TOUCH_H

#include "physics/collision/collider.h"
#include "physics/memory/array.h"

enum { MOST_TOUCH_POINTS = 4 };

/* [m] Parts this near have points, though they are at rest. */
#define TOUCH_MARGIN 0.02

typedef struct touch_point {
    vec3 arms[2];      /* m, from each body's centre of mass; the ground's is zero */
    double separation; /* m, as the step begins, if they close as they do at impact */
    double closing;    /* m/s; negative if they open */
    uint32_t feature;  /* The same from step to step, while the same corners and edges meet. */
} touch_point;

/* The manifold of two parts. */
typedef struct touch {
    uint32_t parts[2]; /* Their ids; the ground's is 0. */
    vec3 normal;       /* From the first to the second. */
    double depth;      /* m, by which they overlap when the search begins; else 0 */
    double speed;      /* m/s, at which they close on meeting; 0 unless they surely meet */
    uint32_t count;
    touch_point points[MOST_TOUCH_POINTS];
} touch;

typedef ARRAY_OF(touch) touch_list;

/* A body that keeps its velocity and spin. The motion is its centre of mass's, at time 0. */
typedef struct moving_collider {
    const collider *shape;
    rigid_motion motion;
} moving_collider;

/* The stretch of a step that is searched [s]. It starts late for a body that was not yet there. */
typedef struct touch_window {
    double from, to;
} touch_window;

/* A sphere at rest, told by its top so that its size costs no precision: that point is the origin.
 */
typedef struct ground_shape {
    vec3 up;       /* A unit vector. */
    double radius; /* m */
} ground_shape;

/* Each adds touches to `found`, in order of their parts' ids, and returns false if memory has run
 * out. The ground is the first of its touches' two. */
bool touch_bodies(const moving_collider *first, const moving_collider *second, touch_window window,
                  touch_list *found);
bool touch_ground(ground_shape ground, const moving_collider *body, touch_window window,
                  touch_list *found);

#endif
