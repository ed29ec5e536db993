/* Rigid links and the joints between them, put in the order in which they are solved. */
#ifndef PHYSICS_JOINTS_LINKAGE_H
#define PHYSICS_JOINTS_LINKAGE_H

#include "physics/joints/joint.h"
#include "physics/math/transform.h"

/* The joints must join all the links; one link needs none. The arrays are copied. Masses are in the
 * axes that the joints are in. */
typedef struct linkage_def {
    const mass_properties *links;
    size_t link_count;
    const joint_def *joints;
    size_t joint_count;
} linkage_def;

/* One with loops holds its own factors, so only one thread may step it at a time. */
typedef struct linkage linkage;

build_result linkage_create(const linkage_def *def, linkage **created);

/* Takes null. */
void linkage_destroy(linkage *frame);

/* Returns about how many links of a chain would cost as much to step. */
size_t linkage_cost(const linkage *frame);

#endif
