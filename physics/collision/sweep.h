/* The broad phase: which moving boxes may meet in a step, by sweep and prune on a radix sort. */
#ifndef PHYSICS_COLLISION_SWEEP_H
#define PHYSICS_COLLISION_SWEEP_H

#include <stdint.h>

#include "physics/collision/geometry.h"
#include "physics/memory/array.h"

/* A box along the axes, which moves in a straight line. Lengths are in metres. */
typedef struct swept_box {
    vec3 centre, half_size;
    vec3 travel;
    uint32_t owner; /* Boxes with one owner never pair. */
} swept_box;

/* A box that meets none, as does any that is not finite. */
#define SWEPT_NOTHING ((swept_box){.half_size = {NAN, NAN, NAN}})

/* Returns whether two finite boxes overlap at some instant of their travel. */
HOT_INLINE bool swept_boxes_meet(const swept_box *a, const swept_box *b) {
    vec3 offset = vec3_subtract(b->centre, a->centre), travel = vec3_subtract(b->travel, a->travel);
    vec3 width = vec3_add(a->half_size, b->half_size),
         clear = vec3_subtract(vec3_abs(offset), width);
    /* Most overlap from the start or never come near, and are told apart with no branch. */
    bool meet = vec3_greatest(clear) <= 0;
    bool distant = vec3_greatest(vec3_subtract(clear, vec3_abs(travel))) > 0;
    if (meet == distant) {
        meet = stretch_narrow_to_box(&(stretch){0, 1}, offset, travel, width);
    }
    return meet & (a->owner != b->owner);
}

typedef struct box_pair {
    uint32_t first, second; /* Indices, the lower first. */
} box_pair;

typedef ARRAY_OF(box_pair) box_pairs;

/* Scratch memory, kept from step to step. No result depends on what it held. */
typedef struct sweeper sweeper;

/* Returns null if memory has run out. */
sweeper *sweeper_create(void);

/* Takes null. */
void sweeper_destroy(sweeper *scratch);

/* Replaces `pairs`, in order of first and then second, by those that overlap at some instant of
 * their travel. Whether a pair is listed depends on its two boxes alone. Crowds may be far apart,
 * and each may move much faster than its boxes do among themselves. Returns false if memory has run
 * out. */
bool sweep_find_pairs(sweeper *scratch, const swept_box *boxes, size_t count, box_pairs *pairs);

#endif
