/* What a step does to a linkage as a whole.
 *
 * Impulses act at the start of a step, so the velocities that it solves for are those of its
 * middle. Half a step of the whole's own acceleration is taken off as it begins and put back as it
 * ends, which makes the stored velocities those of the stored poses. The whole is then given its
 * momenta exactly, so round-off cannot gather. */
#ifndef PHYSICS_JOINTS_KERNEL_MOMENTA_H
#define PHYSICS_JOINTS_KERNEL_MOMENTA_H

#include "physics/joints/kernel/pack.h"

typedef struct lane_whole {
    lanes mass;
    lmat yield; /* The inverse of its inertia about the origin. */
} lane_whole;

static inline lane_whole whole_weigh(const pack *all) {
    lanes mass = lanes_of(0);
    lmat inertia = lmat_uniform(mass);
    for (const lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        lvec arm = link->motion.position;
        lmat own = link->inertia;
        lanes weight = link->live * link->shape.mass;
        own = (lmat){lvec_scale(link->live, own.x), lvec_scale(link->live, own.y),
                     lvec_scale(link->live, own.z)};
        mass += weight;
        inertia = lmat_add(
            lmat_add(inertia, own),
            lmat_subtract(lmat_uniform(weight * lvec_dot(arm, arm)), lmat_square(weight, arm)));
    }
    return (lane_whole){mass, lmat_inverse_symmetric(inertia)};
}

LANES_INLINE spatial node_momenta(const lane_node *link, spatial velocity) {
    return (spatial){lvec_scale(link->shape.mass, velocity.linear),
                     lmat_apply(link->inertia, velocity.angular)};
}

/* Owes each node what turning steadily at `spin` takes in `duration`, and then whatever rigid
 * motion leaves the whole at rest with `angular_momentum`. */
static inline void whole_owe(pack *all, const lane_whole *whole, lvec spin, lanes duration,
                             lvec angular_momentum) {
    spatial sum = {lvec_zero(), lvec_negate(angular_momentum)};
    for (lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        spatial carried =
            node_momenta(link, velocity_at((spatial){.angular = spin}, link->motion.position));
        lvec turn = lvec_scale(duration * link->live, spin);
        link->owed = spatial_add(link->owed, (spatial){lvec_cross(turn, carried.linear),
                                                       lvec_cross(turn, carried.angular)});
        spatial momenta = spatial_add(link->owed, node_momenta(link, link->motion.velocity));
        sum = spatial_add(sum, impulse_from(momenta, link->motion.position));
    }
    spatial excess = {lvec_scale(1 / whole->mass, sum.linear),
                      lmat_apply(whole->yield, sum.angular)};
    for (lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        spatial share = node_momenta(link, velocity_at(excess, link->motion.position));
        link->owed = (spatial){lvec_add_scaled(link->owed.linear, -link->live, share.linear),
                               lvec_add_scaled(link->owed.angular, -link->live, share.angular)};
    }
}

/* `lag` is the share of the torque's impulse that is held back until the end. */
static inline void whole_begin(pack *all, double lag) {
    lvec start = {.x = lanes_of(0)}, held_back = start;
    for (size_t lane = 0; lane < all->job_count; lane++) {
        vec3 impulse = vec3_scale(lag * LANE(all->duration, 0), all->jobs[lane].torque);
        LANE_PUT(start, lane, all->jobs[lane].angular_momentum);
        LANE_PUT(held_back, lane, impulse);
    }
    lane_whole whole = whole_weigh(all);
    whole_owe(all, &whole, lmat_apply(whole.yield, start), -all->duration / 2,
              lvec_subtract(all->angular_momentum, held_back));
}

/* Each node has its new pose, no spin, and its angular momentum in `owed`. */
static inline void whole_end(pack *all) {
    lanes mass = lanes_of(0);
    lvec moment = {.x = mass};
    for (const lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        mass += link->live * link->shape.mass;
        moment = lvec_add_scaled(moment, link->live * link->shape.mass, link->motion.position);
    }
    lvec centre = lvec_scale(1 / mass, moment);
    for (lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        link->motion.position = lvec_add_scaled(link->motion.position, -link->live, centre);
    }
    lane_whole whole = whole_weigh(all);
    whole_owe(all, &whole, lmat_apply(whole.yield, all->angular_momentum), all->duration / 2,
              all->angular_momentum);
    for (lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        lquat rotation = link->motion.rotation;
        lvec own = lquat_rotate(lquat_inverse(rotation), link->owed.angular);
        link->motion.velocity = (spatial){
            lvec_add_scaled(link->motion.velocity.linear, 1 / link->shape.mass, link->owed.linear),
            lquat_rotate(rotation, lmat_apply(link->shape.inverse_inertia, own))};
    }
}

#endif
