/* Whether, when and where two parts meet in a window, or one part and the ground. */
#ifndef PHYSICS_COLLISION_MEETING_H
#define PHYSICS_COLLISION_MEETING_H

#include "physics/collision/course.h"
#include "physics/collision/touch.h"

/* The slop is this share of the smaller part's size, or of a metre if that is less. */
#define MEETING_SLOP 5e-4

/* Parts touch when they are within this share of the slop. */
#define MEETING_TOUCHING 1e-3

/* Parts are slow if they travel under TOUCH_MARGIN, and under this share of the smaller's size. */
#define MEETING_SLOW 0.25

typedef struct meeting {
    const ground_shape
        *ground; /* If not null it is the first, whose body is still and has no part. */
    course paths[2];
    touch_window window;
} meeting;

/* Returns whether they have any points, and if so fills in `found`. */
bool meeting_find(const meeting *pair, touch *found);

#endif
