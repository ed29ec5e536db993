/* A vessel as physics takes it: its islands as links, the edges between them as joints, its parts
 * as colliders, and the edges within each island as a truss. All of it follows from the assembly.
 */
#ifndef SERVICE_VESSEL_RIG_H
#define SERVICE_VESSEL_RIG_H

#include "physics/rigid/truss.h"
#include "physics/scene/scene.h"
#include "service/motion/track.h"
#include "service/vessel/assembly.h"

typedef LIST_OF(uint32_t) index_list;

typedef struct rig_island {
    index_list parts, edges; /* The edges are the rigid ones. */
    truss *frame;            /* Null if it has none. */
    drag_shape drag;
} rig_island;

typedef struct rig {
    arena memory;
    size_t island_count;
    rig_island *islands;
    uint32_t *slot_of; /* By part: its place in its island's list. */
    linkage *frame;
    index_list joint_edges; /* By joint. */
    joint_state *joints;
    wrench *pushes;           /* By island: scratch for a step. */
    LIST_OF(convex *) shapes; /* By part; null where it shares an earlier one's. */
    collider **colliders;     /* By island. */
    material *materials;      /* By part. */
    double give, bend;        /* [m/N, rad/(N m)] Summed over the joints. */
    bool articulated;         /* Some joint has a free axis. */
    bool breakable;           /* Some edge has a limit. */
    bool has_loads;           /* They are newer than the edges' records. */
} rig;

/* Gives STATUS_TOO_COSTLY, at /edges, if the loops are too tangled to solve; on any failure, a null
 * rig. It takes over the shapes of `earlier`, a rig of the same parts, which may be null. */
status rig_build(const assembly *built, rig *earlier, rig **made, error *err);

/* Takes null. */
void rig_destroy(rig *machinery);

/* Returns about how fast [rad/s] the vessel rings in its slowest bending, or INFINITY. */
double rig_bending_frequency(const rig *machinery, const totals_record *totals);

/* Refuses a vessel whose loops rig_build would. */
status rig_check(const assembly *built, error *err);

#endif
