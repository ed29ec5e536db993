/* Whether a triangle mesh bounds a solid. Only such a mesh has mass properties. */
#ifndef PHYSICS_MASS_MESH_H
#define PHYSICS_MASS_MESH_H

#include "physics/mass/solid.h"

typedef enum mesh_fault_kind {
    MESH_SOUND,
    MESH_BAD_INDEX,  /* a corner names no vertex */
    MESH_DEGENERATE, /* a triangle repeats an index */
    MESH_OPEN,       /* an edge has an odd number of triangles */
    MESH_MISWOUND,   /* the triangles at an edge disagree on which side is out */
    MESH_NO_VOLUME,  /* the mesh is empty, flat or not finite, or its shells cancel */
    MESH_NO_MEMORY
} mesh_fault_kind;

typedef struct mesh_fault {
    mesh_fault_kind kind;
    size_t triangle; /* the first at fault; 0 for a fault of the whole mesh */
} mesh_fault;

/* Returns what is wrong with `mesh`, if anything, in O(n log n) time. Vertices at identical
 * coordinates count as one. Several shells and cavities are allowed; crossings are not sought. */
mesh_fault mesh_check(const solid *mesh);

#endif
