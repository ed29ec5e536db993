/* Newton's and Euler's equations for the limbs of one truss, a limb in each lane. */
#ifndef PHYSICS_RIGID_KERNEL_LIMBS_H
#define PHYSICS_RIGID_KERNEL_LIMBS_H

#include "physics/math/lane_spatial.h"
#include "physics/math/lane_transfer.h"
#include "physics/rigid/kernel/builds.h"

LANES_INLINE lvec in_every_lane(vec3 v) {
    return (lvec){lanes_of(v.x), lanes_of(v.y), lanes_of(v.z)};
}

LANES_INLINE lvec limbs_at(const double rows[3][LIMBS_A_BLOCK], size_t slot) {
    return (lvec){lanes_load(&rows[0][slot]), lanes_load(&rows[1][slot]),
                  lanes_load(&rows[2][slot])};
}

LANES_INLINE lmat limb_inertia(const limb_block *block, size_t slot) {
    lvec own = limbs_at(block->moments, slot), mixed = limbs_at(block->products, slot);
    return (lmat){{own.x, mixed.z, mixed.y}, {mixed.z, own.y, mixed.x}, {mixed.y, mixed.x, own.z}};
}

static inline void carry_limbs(const limb_block *limbs, size_t count,
                               const acceleration_field *field, wrench *loads) {
    const lvec linear = in_every_lane(field->linear), angular = in_every_lane(field->angular);
    const lvec spin = in_every_lane(field->spin);
    const lmat gradient = {in_every_lane(field->gradient.x), in_every_lane(field->gradient.y),
                           in_every_lane(field->gradient.z)};
    for (size_t first = 0; first < count; first += LANE_COUNT) {
        const limb_block *block = &limbs[first / LIMBS_A_BLOCK];
        size_t slot = first % LIMBS_A_BLOCK;
        lmat inertia = limb_inertia(block, slot);
        lvec acceleration = lvec_add(linear, lmat_apply(gradient, limbs_at(block->offset, slot)));
        lvec gyroscopic = lvec_cross(spin, lmat_apply(inertia, spin));
        spatial load =
            impulse_from((spatial){lvec_scale(lanes_load(&block->mass[slot]), acceleration),
                                   lvec_add(lmat_apply(inertia, angular), gyroscopic)},
                         limbs_at(block->arm, slot));
        void *targets[LANE_COUNT];
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            targets[lane] = &loads[first + lane];
        }
        LANES_WRITE(targets, load);
    }
}

#endif
