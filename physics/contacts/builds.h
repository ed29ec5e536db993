/* The substep kernel at each width. A *block* holds one constraint in each lane, and no two of them
 * share a body that moves. */
#ifndef PHYSICS_CONTACTS_BUILDS_H
#define PHYSICS_CONTACTS_BUILDS_H

#include "physics/contacts/contacts.h"

#define NO_CONSTRAINT UINT32_MAX

/* What is done to a block. The middle four are the phases of law.h. */
typedef enum block_pass {
    PASS_LOAD,
    PASS_WARM,
    PASS_PUSH,
    PASS_RELAX,
    PASS_BOUNCE,
    PASS_STORE
} block_pass;

typedef struct block_work {
    const contact_batch *batch;
    const uint32_t *order; /* The constraint in each lane of each block, or NO_CONSTRAINT. */
    void *blocks;
    int substeps;
    size_t offset; /* Added to the index of every block that a task is given. */
    block_pass pass;
} block_work;

typedef struct contact_kernel {
    size_t block_size; /* In bytes. */
    pool_task *run;    /* Its context is a block_work. */
} contact_kernel;

extern const contact_kernel CONTACT_KERNEL_SCALAR, CONTACT_KERNEL_SSE2, CONTACT_KERNEL_AVX2;

#endif
