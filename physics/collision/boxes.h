/* The narrow phase for bodies that are each one box, which a pile asks for by the thousand. They
 * are searched side by side, in lanes. */
#ifndef PHYSICS_COLLISION_BOXES_H
#define PHYSICS_COLLISION_BOXES_H

#include "physics/collision/touch.h"
#include "physics/math/simd.h"

/* The arguments of touch_bodies. */
typedef struct collider_pair {
    moving_collider first, second;
    touch_window window;
} collider_pair;

/* Returns whether each is one box about its centre of mass, and the window opens at once. */
bool boxes_are_plain(const collider_pair *pair);

/* For each plain pair that needs no search for a time of impact, sets `answered` and gives what
 * touch_bodies would, to round-off: a touch, which may have no points. Neither depends on the other
 * pairs, or on `simd`. */
void boxes_touch(simd_level simd, const collider_pair *pairs, size_t count, touch *found,
                 bool *answered);

/* Its builds. */
typedef void boxes_kernel(const collider_pair *pairs, size_t count, touch *found, bool *answered);
boxes_kernel boxes_touch_scalar, boxes_touch_sse2, boxes_touch_avx2;

#endif
