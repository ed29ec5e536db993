/* The parts of a rigid body's work that go in lanes, at each width. */
#ifndef PHYSICS_RIGID_KERNEL_BUILDS_H
#define PHYSICS_RIGID_KERNEL_BUILDS_H

#include "physics/rigid/loads.h"
#include "physics/rigid/step.h"

enum { LIMBS_A_BLOCK = 4 };

/* A limb is a link of a truss and all beyond it, as one body. A block has them side by side, in one
 * layout for every width. */
typedef struct limb_block {
    _Alignas(LIMBS_A_BLOCK * sizeof(double)) double mass[LIMBS_A_BLOCK];
    double offset[3][LIMBS_A_BLOCK];   /* m, of its centre from the whole's */
    double arm[3][LIMBS_A_BLOCK];      /* m, of its centre from its anchor */
    double moments[3][LIMBS_A_BLOCK];  /* Its inertia's diagonal, */
    double products[3][LIMBS_A_BLOCK]; /* and the terms yz, xz and xy. */
} limb_block;

/* The acceleration of the point at r from the centre is `linear` + `gradient` r. */
typedef struct acceleration_field {
    vec3 linear, angular, spin;
    mat3 gradient;
} acceleration_field;

typedef struct rigid_kernel {
    /* Steps the rotations and angular momenta. */
    void (*turn)(rigid_body *const *bodies, size_t count);

    /* Gives what each of `count` limbs needs to follow `field`, about its anchor. `loads` has room
     * for whole blocks. */
    void (*carry)(const limb_block *limbs, size_t count, const acceleration_field *field,
                  wrench *loads);
} rigid_kernel;

extern const rigid_kernel RIGID_KERNEL_SCALAR, RIGID_KERNEL_SSE2, RIGID_KERNEL_AVX2;

static inline const rigid_kernel *rigid_kernel_for(simd_level simd) {
    static const rigid_kernel *const BUILDS[SIMD_LEVEL_COUNT] = {
        &RIGID_KERNEL_SCALAR, &RIGID_KERNEL_SSE2, &RIGID_KERNEL_AVX2};
    return BUILDS[simd];
}

#endif
