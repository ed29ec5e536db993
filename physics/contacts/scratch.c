#include "physics/contacts/scratch.h"

contact_scratch *contact_scratch_create(void) {
    return calloc(1, sizeof(contact_scratch));
}

void contact_scratch_destroy(contact_scratch *scratch) {
    if (scratch) {
        free(scratch->manifolds.items);
        free(scratch->bodies.items);
        free(scratch->linkages.items);
        free(scratch->stages.items);
        free(scratch->indices.items);
        free(scratch->order.items);
        free(scratch->responses.items);
        free(scratch->kept_links.items);
        free(scratch->kept_joints.items);
        free(scratch);
    }
}
