/* The loops of a truss, with all else stripped away: junctions, and the unbranched runs of members
 * between them. Loops that share a link form a cluster, and no cluster bears on another. */
#ifndef PHYSICS_RIGID_TRUSS_RUNS_H
#define PHYSICS_RIGID_TRUSS_RUNS_H

#include "physics/memory/array.h"
#include "physics/rigid/truss_tree.h"

/* A link where loops branch, or the first link of a cluster. */
typedef struct truss_junction {
    uint32_t cluster; /* The first junction of it. */
    vec3 point;       /* m, one of its anchors */
} truss_junction;

typedef struct truss_run {
    node_pair ends;      /* Junctions: both the same, if it is a ring. */
    uint32_t first, end; /* Its steps, from the first junction to the second. */
} truss_run;

typedef struct truss_runs {
    ARRAY_OF(truss_junction) junctions;
    ARRAY_OF(truss_run) runs;
    ARRAY_OF(member_use) steps;
    ARRAY_OF(uint32_t) branches; /* The members of the tree that lie on loops, last first. */
} truss_runs;

/* Returns false if memory has run out. `found` must be freed either way. */
bool truss_runs_find(const truss_tree *tree, truss_runs *found);
void truss_runs_free(truss_runs *found);

#endif
