/* Whether, when and where two parts meet in a window, or one part and the ground. */
#ifndef PHYSICS_COLLISION_MEETING_H
#define PHYSICS_COLLISION_MEETING_H

#include "physics/collision/course.h"
#include "physics/collision/touch.h"

typedef struct meeting {
    const ground_shape
        *ground; /* If not null it is the first, whose body is still and has no part. */
    course paths[2];
    touch_window window;
} meeting;

/* Returns whether they have any points, and if so fills in `found`. */
bool meeting_find(const meeting *pair, touch *found);

#endif
