/* The inside of a contact solver's memory. */
#ifndef PHYSICS_CONTACTS_SCRATCH_H
#define PHYSICS_CONTACTS_SCRATCH_H

#include "physics/contacts/contacts.h"

typedef struct kept_joint {
    joint_state start;
    wrench mean_load;
} kept_joint;

/* Each solver lays out the bytes as it needs. */
struct contact_scratch {
    ARRAY_OF(unsigned char) manifolds, bodies, linkages, stages;
    ARRAY_OF(uint32_t) indices, order;
    ARRAY_OF(twist) responses;
    ARRAY_OF(rigid_motion) kept_links; /* As the step began, in the order of the members. */
    ARRAY_OF(kept_joint) kept_joints;
};

#endif
