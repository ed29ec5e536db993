/* The bodies of one group as contacts_converge sees them: each has a velocity that is kept up to
 * date as impulses land on it, or on any other link of its linkage. One lane wide. */
#ifndef PHYSICS_CONTACTS_COUPLING_H
#define PHYSICS_CONTACTS_COUPLING_H

#include "physics/contacts/law.h"
#include "physics/contacts/scratch.h"

typedef struct coupled_body {
    spatial velocity;
    spatial shift;            /* Zero until the bodies have moved. */
    spatial_inertia mobility; /* From an impulse on it to its own velocity. */
    spatial pending;          /* Impulses that its linkage has not yet been told of. */
    struct coupled_linkage *linked;
    contact_body *source;
} coupled_body;

/* Its touched links are in a row among the group's bodies. */
typedef struct coupled_linkage {
    joint_stages *stages;
    contact_body *source; /* Its first. */
    coupled_body *bodies;
    uint32_t *links;
    size_t count;
    twist *responses; /* By the link pushed, the six unit impulses, and the link moved; or null. */
    vec3 impulse;     /* All that it has been told of. */
    vec3 travel;      /* m, of its centre of mass, once the bodies have moved */
} coupled_linkage;

typedef struct coupling {
    const contact_batch *batch;
    coupled_body *bodies;
    size_t body_count;
    coupled_linkage *linkages;
    size_t linkage_count;
    bool loose; /* Some linkage has too many touched links for responses to be kept. */
} coupling;

/* Begins the step of every body, as if nothing touched it. Returns false if memory has run out. */
bool coupling_begin(coupling *group, const contact_batch *batch, contact_scratch *scratch);

/* Returns the coupled form of a body that a constraint names. */
static inline coupled_body *coupling_find(const coupling *group, uint32_t body) {
    return &group->bodies[group->batch->bodies[body].scratch];
}

/* Solves the joints for the impulses so far. Returns whether any mobility has gone stale. */
bool coupling_solve_joints(coupling *group);
void coupling_find_mobilities(coupling *group);

/* Passes on to the other links an impulse that the body's own velocity already shows. */
void coupling_spread(coupled_body *body, spatial impulse);

/* Fixes every shift, from the velocities as they are, and stops what has reached a limit. */
void coupling_move(coupling *group);

/* Ends the linkages' steps, and gives each member its velocity and adds to its shift. Returns
 * false, and stores nothing, if any body has no sound result. */
bool coupling_finish(coupling *group);

#endif
