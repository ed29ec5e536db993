/* What a step does to a linkage as a whole.
 *
 * Impulses act at the start of a step, so the velocities that it solves for are those of its
 * middle. Half a step of the whole's own acceleration is taken off as it begins and put back as it
 * ends, which makes the stored velocities those of the stored poses. The whole is then given its
 * momenta exactly, so round-off cannot gather. */
#ifndef PHYSICS_JOINTS_KERNEL_MOMENTA_H
#define PHYSICS_JOINTS_KERNEL_MOMENTA_H

#include "physics/joints/kernel/pack.h"

/* Sums over the nodes, about the origin. */
typedef struct lane_whole {
    lanes mass;
    lvec moment;
    lmat inertia;
    spatial momenta; /* With what is owed. */
} lane_whole;

LANES_INLINE spatial node_momenta(const lane_node *link, spatial velocity) {
    return (spatial){lvec_scale(link->shape.mass, velocity.linear),
                     lmat_apply(link->inertia, velocity.angular)};
}

LANES_INLINE lmat point_inertia(lanes mass, lvec arm) {
    return lmat_subtract(lmat_uniform(mass * lvec_dot(arm, arm)), lmat_square(mass, arm));
}

/* `momenta` are about the node's centre of mass. */
LANES_INLINE void whole_add(lane_whole *whole, const lane_node *link, spatial momenta) {
    lvec arm = link->motion.position;
    lanes mass = link->live * link->shape.mass;
    lmat own = {lvec_scale(link->live, link->inertia.x), lvec_scale(link->live, link->inertia.y),
                lvec_scale(link->live, link->inertia.z)};
    whole->mass += mass;
    whole->moment = lvec_add_scaled(whole->moment, mass, arm);
    whole->inertia = lmat_add(whole->inertia, lmat_add(own, point_inertia(mass, arm)));
    whole->momenta = spatial_add(whole->momenta, impulse_from(momenta, arm));
}

/* Finds what it takes to turn steadily with the angular momentum `turning` for `duration`, and then
 * to be at rest with `wanted`. Summed over the nodes, the first is a torque that turns `turning`.
 */
static inline lane_debt whole_reckon(const lane_whole *whole, lvec turning, lanes duration,
                                     lvec wanted) {
    lvec centre = lvec_scale(1 / whole->mass, whole->moment);
    lmat yield =
        lmat_inverse_symmetric(lmat_subtract(whole->inertia, point_inertia(whole->mass, centre)));
    spatial momenta = impulse_from(whole->momenta, lvec_negate(centre));
    lvec spin = lmat_apply(yield, turning);
    lvec surplus = lvec_add_scaled(lvec_subtract(momenta.angular, wanted), duration,
                                   lvec_cross(spin, turning));
    return (lane_debt){centre,
                       spin,
                       duration,
                       {lvec_scale(1 / whole->mass, momenta.linear), lmat_apply(yield, surplus)}};
}

/* `lag` is the share of the torque's impulse that is held back until the end. */
static inline lane_debt whole_begin(const pack *all, const lane_whole *whole, double lag) {
    lvec start = lvec_zero(), held_back = start;
    for (size_t lane = 0; lane < all->job_count; lane++) {
        vec3 impulse = vec3_scale(lag * LANE(all->duration, 0), all->jobs[lane].torque);
        LANE_PUT(start, lane, all->jobs[lane].angular_momentum);
        LANE_PUT(held_back, lane, impulse);
    }
    return whole_reckon(whole, start, -all->duration / 2,
                        lvec_subtract(all->angular_momentum, held_back));
}

static inline lane_debt whole_end(const pack *all, const lane_whole *whole) {
    return whole_reckon(whole, all->angular_momentum, all->duration / 2, all->angular_momentum);
}

/* Returns what the node is owed, with its share of the debt. */
LANES_INLINE spatial node_due(const lane_node *link, const lane_debt *debt) {
    lvec arm = lvec_subtract(link->motion.position, debt->centre);
    lvec turn = lvec_scale(debt->duration, debt->spin);
    spatial carried = node_momenta(link, (spatial){lvec_cross(debt->spin, arm), debt->spin});
    spatial share = spatial_subtract(
        (spatial){lvec_cross(turn, carried.linear), lvec_cross(turn, carried.angular)},
        node_momenta(link, velocity_at(debt->excess, arm)));
    return (spatial){lvec_add_scaled(link->owed.linear, link->live, share.linear),
                     lvec_add_scaled(link->owed.angular, link->live, share.angular)};
}

#endif
