/* The broad phase from step to step. Boxes are swept with room to spare, and the pairs that this
 * finds serve for as long as every box stays in its room (a Verlet list). */
#ifndef PHYSICS_COLLISION_NEIGHBOURS_H
#define PHYSICS_COLLISION_NEIGHBOURS_H

#include "physics/collision/sweep.h"

/* All zeros is empty. No result depends on what it held. */
typedef struct neighbours {
    sweeper *sweeps;
    ARRAY_OF(swept_box) rooms;
    double size;    /* m, a bound on the numbers of any room */
    box_pairs near; /* Those whose rooms meet. */
} neighbours;

/* Gives just what sweep_find_pairs would. Returns false if memory has run out. */
bool neighbours_find_pairs(neighbours *known, const swept_box *boxes, size_t count,
                           box_pairs *pairs);

void neighbours_release(neighbours *known);

#endif
