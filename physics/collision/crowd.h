/* A crowd of swept boxes as seen from a frame that moves with it, rounded outwards to a lattice of
 * whole numbers. Two boxes that meet overlap on the lattice, in any frame. */
#ifndef PHYSICS_COLLISION_CROWD_H
#define PHYSICS_COLLISION_CROWD_H

#include "physics/collision/sweep.h"

enum { LATTICE_BITS = 24 };

/* All that one box sweeps. */
typedef struct lattice_box {
    uint32_t low[3], high[3];
    uint32_t index, owner;
} lattice_box;

typedef struct crowd_survey {
    double widths[3]; /* The root mean square of the boxes', in lattice steps. */
    bool close_knit;  /* One frame and one lattice suit all of it. */
} crowd_survey;

/* Returns whether `box` is finite, with no negative size. No other may join a crowd. */
HOT_INLINE bool crowd_admits(const swept_box *box) {
    /* Anything finite, times zero, is zero. */
    vec3 nothing = vec3_add(vec3_add(vec3_scale(0, box->centre), vec3_scale(0, box->travel)),
                            vec3_scale(0, box->half_size));
    return vec3_least(box->half_size) >= vec3_sum(nothing);
}

/* Fills in the corners of `members`, whose indices are into `boxes`. There is at least one. */
crowd_survey crowd_fit(const swept_box *boxes, lattice_box *members, size_t count);

#endif
