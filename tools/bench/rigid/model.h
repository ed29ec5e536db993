/* One craft as our engine takes it: a link, a collider and a truss for each island, and a joint for
 * each weld between two of them. */
#ifndef TOOLS_BENCH_RIGID_MODEL_H
#define TOOLS_BENCH_RIGID_MODEL_H

#include "physics/rigid/truss.h"
#include "physics/scene/scene.h"
#include "tools/bench/rigid/layout.h"

typedef struct model_island {
    truss *frame; /* Null if it is one box. */
    size_t edge_count;
} model_island;

/* Places are in the craft's axes. */
typedef struct craft_model {
    const craft *design;
    const box *boxes;
    mass_properties whole;
    size_t link_count, joint_count;
    linkage *frame;

    /* By box. */
    convex **shapes;
    material *materials;
    uint32_t *part_of; /* Its number in its island's truss. */

    /* By link. */
    mass_properties *masses;
    collider **colliders;
    model_island *islands;

    weld *joints;
} craft_model;

/* `cube` is the shape that all 1 m cubes share. Returns false if memory has run out, or if the
 * craft is refused as too dense. `model` must be freed either way. */
bool model_build(const layout *plan, const craft *design, const convex *cube, craft_model *model);
void model_free(craft_model *model);

#endif
