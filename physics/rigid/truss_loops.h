/* How the members on a truss's loops share their load. */
#ifndef PHYSICS_RIGID_TRUSS_LOOPS_H
#define PHYSICS_RIGID_TRUSS_LOOPS_H

#include "physics/rigid/truss_tree.h"

typedef struct truss_loops truss_loops;

/* `tree` must have a chord, and outlive the result. */
build_result truss_loops_create(const truss_tree *tree, truss_loops **created);

/* Takes null. */
void truss_loops_destroy(truss_loops *loops);

/* On entry `loads`, by member, are those of the tree alone, and the chords' are not read. On return
 * they balance each link just as before, and store the least energy that such loads can. Members on
 * no loop keep every bit. */
void truss_loops_share(truss_loops *loops, wrench *loads);

#endif
