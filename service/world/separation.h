/* Vessels that come apart: by breaking, crashing, decoupling or undocking. Each loose piece goes on
 * as it was moving, as a new vessel or as the one that it was before it docked. */
#ifndef SERVICE_WORLD_SEPARATION_H
#define SERVICE_WORLD_SEPARATION_H

#include "service/world/residents.h"

/* The edges to cut and the parts to destroy, as indices into `craft->detail->built`. */
typedef struct severance {
    const uint32_t *edges;
    size_t edge_count;
    const uint32_t *parts;
    size_t part_count;
    const double *impulses; /* [N s] If not null, each edge's two parts are first pushed apart. */
} severance;

/* Cuts a vessel that has a place, and logs `island_split`, `undocked` and `separated`. Some part
 * must be left. If the rest all belong to vessels that are docked to it, `craft` ends as a wreck;
 * so does a docked vessel that loses all its parts, and `destroyed` is logged for each. */
status separation_apply(world *live, vessel *craft, const severance *cut, error *err);

#endif
