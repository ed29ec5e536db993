/* The inside of a contact solver's memory. */
#ifndef PHYSICS_CONTACTS_SCRATCH_H
#define PHYSICS_CONTACTS_SCRATCH_H

#include "physics/contacts/contacts.h"

/* Each solver lays out the bytes as it needs. */
struct contact_scratch {
    ARRAY_OF(unsigned char) manifolds, bodies, linkages, stages;
    ARRAY_OF(uint32_t) indices, order;
    ARRAY_OF(twist) responses;
};

#endif
