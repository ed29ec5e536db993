/* Blocks of constraints, which stay packed through all the passes of a step. Only the bodies'
 * motions are gathered and scattered. */
#ifndef PHYSICS_CONTACTS_KERNEL_H
#define PHYSICS_CONTACTS_KERNEL_H

#include "physics/contacts/builds.h"
#include "physics/contacts/law.h"

typedef struct lane_side {
    lvec inverse_mass;
    lmat inverse_inertia;
    const twist *velocities[LANE_COUNT], *shifts[LANE_COUNT];
    twist *results[LANE_COUNT]; /* Null where the body keeps its motion, and may be shared. */
} lane_side;

typedef struct contact_block {
    lane_manifold manifold;
    lane_side sides[2];
    uint32_t point_count; /* The most in any lane. */
} contact_block;

LANES_INLINE spatial gather_twists(const twist *const *twists) {
    return (spatial){{LANES_GATHER(twists, velocity.x), LANES_GATHER(twists, velocity.y),
                      LANES_GATHER(twists, velocity.z)},
                     {LANES_GATHER(twists, angular_velocity.x),
                      LANES_GATHER(twists, angular_velocity.y),
                      LANES_GATHER(twists, angular_velocity.z)}};
}

LANES_INLINE void scatter_twists(twist *const *twists, spatial velocity) {
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        if (twists[lane]) {
            *twists[lane] = (twist){{LANE(velocity.linear.x, lane), LANE(velocity.linear.y, lane),
                                     LANE(velocity.linear.z, lane)},
                                    {LANE(velocity.angular.x, lane), LANE(velocity.angular.y, lane),
                                     LANE(velocity.angular.z, lane)}};
        }
    }
}

LANES_INLINE spatial side_response(const lane_side *side, lvec arm, lvec impulse) {
    lvec mass = side->inverse_mass;
    return (spatial){{mass.x * impulse.x, mass.y * impulse.y, mass.z * impulse.z},
                     lmat_apply(side->inverse_inertia, lvec_cross(arm, impulse))};
}

/* 1/m - [r] I⁻¹ [r] */
LANES_INLINE lmat side_mobility(const lane_side *side, lvec arm) {
    lvec mass = side->inverse_mass;
    lmat turning =
        lmat_times_cross(lmat_transpose(lmat_times_cross(side->inverse_inertia, arm)), arm);
    return lmat_mirrored(lmat_add(turning, (lmat){.x.x = mass.x, .y.y = mass.y, .z.z = mass.z}));
}

static inline void side_load(lane_side *side, int lane, contact_body *body) {
    static const contact_body none;
    const contact_body *source = body ? body : &none;
    LANE_PUT(side->inverse_mass, lane, source->inverse_mass);
    LANE_PUT(side->inverse_inertia, lane, source->inverse_inertia);
    side->velocities[lane] = &source->velocity;
    side->shifts[lane] = &source->shift;
    side->results[lane] = body && body->moves ? &body->velocity : NULL;
}

static inline void block_load(contact_block *packed, const block_work *work,
                              const uint32_t *order) {
    const contact_batch *batch = work->batch;
    lanes restitution = lanes_of(0), least_bounce = restitution;
    packed->point_count = 0;
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const contact_constraint *source =
            order[lane] == NO_CONSTRAINT ? NULL : &batch->constraints[order[lane]];
        manifold_load(&packed->manifold, lane, source, batch->duration / work->substeps,
                      work->substeps);
        for (int side = 0; side < 2; side++) {
            side_load(&packed->sides[side], lane,
                      source ? &batch->bodies[source->bodies[side]] : NULL);
        }
        if (source) {
            LANE(restitution, lane) = source->restitution;
            LANE(least_bounce, lane) = source->least_bounce;
            packed->point_count =
                source->count > packed->point_count ? source->count : packed->point_count;
        }
    }
    spatial first = gather_twists(packed->sides[0].velocities);
    spatial second = gather_twists(packed->sides[1].velocities);
    for (uint32_t i = 0; i < packed->point_count; i++) {
        lane_point *point = &packed->manifold.points[i];
        point_weigh(point, &packed->manifold,
                    lmat_add(side_mobility(&packed->sides[0], point->arms[0]),
                             side_mobility(&packed->sides[1], point->arms[1])));
        point_aim_rebound(point, packed->manifold.normal, point_relative(point, first, second),
                          restitution, least_bounce);
    }
}

LANES_INLINE void block_solve(contact_block *packed, contact_phase phase) {
    lane_manifold *manifold = &packed->manifold;
    const lane_side *sides = packed->sides;
    spatial first = gather_twists(sides[0].velocities), second = gather_twists(sides[1].velocities);
    spatial first_shift = gather_twists(sides[0].shifts),
            second_shift = gather_twists(sides[1].shifts);
    for (lane_point *point = manifold->points; point < manifold->points + packed->point_count;
         point++) {
        lanes gap = point->separation +
                    lvec_dot(point_relative(point, first_shift, second_shift), manifold->normal);
        lvec impulse =
            point_solve(point, manifold, phase, point_relative(point, first, second), gap);
        first = spatial_add(first, side_response(&sides[0], point->arms[0], impulse));
        second = spatial_subtract(second, side_response(&sides[1], point->arms[1], impulse));
    }
    scatter_twists(sides[0].results, first);
    scatter_twists(sides[1].results, second);
}

static inline void block_store(const contact_block *packed, const block_work *work,
                               const uint32_t *order) {
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        if (order[lane] != NO_CONSTRAINT) {
            manifold_store(&packed->manifold, lane, &work->batch->constraints[order[lane]],
                           work->substeps);
        }
    }
}

/* Each phase is spelt out so that it is compiled on its own. */
static inline void blocks_run(void *context, size_t first, size_t end, size_t worker) {
    const block_work *work = context;
    (void)worker;
    for (size_t i = work->offset + first; i < work->offset + end; i++) {
        contact_block *packed = (contact_block *)work->blocks + i;
        switch (work->pass) {
        case PASS_LOAD:
            block_load(packed, work, work->order + i * LANE_COUNT);
            break;
        case PASS_WARM:
            block_solve(packed, PHASE_WARM);
            break;
        case PASS_PUSH:
            block_solve(packed, PHASE_PUSH);
            break;
        case PASS_RELAX:
            block_solve(packed, PHASE_RELAX);
            break;
        case PASS_BOUNCE:
            block_solve(packed, PHASE_BOUNCE);
            break;
        case PASS_STORE:
            block_store(packed, work, work->order + i * LANE_COUNT);
        }
    }
}

#endif
