/* The substep kernel at each width. A *block* holds one constraint in each lane, and no two of them
 * share a body that moves. */
#ifndef PHYSICS_CONTACTS_BUILDS_H
#define PHYSICS_CONTACTS_BUILDS_H

#include "physics/contacts/spring.h"

#define NO_CONSTRAINT UINT32_MAX

/* A task is given at most this many, and in a sweep they are all of one colour. */
enum { BLOCKS_A_TASK = 16 };

/* Where a row of floats has the two vectors of a twist. */
enum { ROW_LINEAR = 0, ROW_ANGULAR = 4, ROW_SIZE = 8 };

/* A body that moves. Only what the step adds to its first velocity is in single precision, so a
 * fast body is solved as finely as a slow one. */
typedef struct packed_body {
    float gain[ROW_SIZE];   /* Of velocity, since the step began. */
    float shift[ROW_SIZE];  /* The sum of that over the substeps. */
    float before[ROW_SIZE]; /* The gain as this substep began. */
} packed_body;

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
    packed_body *bodies; /* A contact_body's `scratch` is its index here. */
    int substeps, moves; /* In all, and so far. */
    double substep;      /* s */
    contact_spring spring;
    size_t offset; /* Added to the index of every block that a task is given. */
    block_pass pass;
} block_work;

typedef struct contact_kernel {
    size_t width;      /* In lanes. */
    size_t block_size; /* In bytes. */
    pool_task *run;    /* Its context is a block_work. */
} contact_kernel;

extern const contact_kernel CONTACT_KERNEL_SCALAR, CONTACT_KERNEL_SSE2, CONTACT_KERNEL_AVX2;

#endif
