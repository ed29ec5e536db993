/* The stages of a pack's step. Each lane converges alone: once it has, its solves add zeros. */
#ifndef PHYSICS_JOINTS_KERNEL_STEP_H
#define PHYSICS_JOINTS_KERNEL_STEP_H

#include "physics/joints/kernel/laws.h"
#include "physics/joints/kernel/momenta.h"
#include "physics/joints/kernel/tree.h"
#if LANE_COUNT == 1
#include "physics/joints/kernel/loops.h"
#endif

/* Errors, in radians or as a share of the linkage's size: one that ends the iteration, and one
 * that is no solution at all. */
#define JOINT_TOLERANCE 1e-8
#define JOINT_FAILURE 1e-3

/* Limits are released only in the first few guesses. */
enum { MOST_ITERATIONS = 24, MOST_GUESSES = 12, RELEASING_GUESSES = 6 };

static inline void pack_factor(pack *all) {
#if LANE_COUNT == 1
    if (all->jobs->frame->loops) {
        loops_factor(all);
        return;
    }
#endif
    tree_factor(all);
}

/* Sets each node's `change`, and clears what was owed and missed. */
static inline void pack_solve(pack *all, bool keeps) {
#if LANE_COUNT == 1
    (all->jobs->frame->loops ? loops_solve : tree_solve)(all, keeps);
#else
    tree_solve(all, keeps);
#endif
    for (lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        LANES_SET(link->owed, spatial_zero());
        if (keeps) {
            link->motion.velocity = spatial_add(link->motion.velocity, link->change);
        }
    }
    for (lane_bond *joint = all->bonds; joint < all->bonds + all->bond_count; joint++) {
        LANES_SET(joint->miss, spatial_zero());
    }
}

/* A spin of over a radian a step would be a poor first guess, so it starts as an impulse owed. */
LANES_INLINE void node_begin(lane_node *link, lanes h) {
    lvec spin = link->motion.velocity.angular;
    lanes wild = lvec_dot(spin, spin) * h * h - 1;
    link->ballast = lanes_max(lanes_of(0), link->ballast - link->shape.steadiness);
    lvec momentum = lvec_add_scaled(lmat_apply(link->inertia, spin), link->ballast, spin);
    link->owed.angular = lvec_if(wild, lvec_add(link->owed.angular, momentum), link->owed.angular);
    link->motion.velocity.angular = lvec_if(wild, lvec_zero(), spin);
}

static inline void pack_begin(pack *all, double lag) {
    lanes h = all->duration;
    for (lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        link->inertia = lmat_rotate(link->motion.rotation, link->shape.inertia);
        link->owed = (spatial){lvec_scale(h, link->owed.linear), lvec_scale(h, link->owed.angular)};
        link->ballast = lanes_of(0);
        link->gyroscopic = lvec_zero();
    }
    whole_begin(all, lag);
    for (lane_bond *joint = all->bonds; joint < all->bonds + all->bond_count; joint++) {
        bond_prepare(all, joint);
        bond_push(all, joint, (spatial){joint->linear.given, joint->angular.given});
    }
    for (lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        node_begin(link, h);
    }
    axes_begin(all);
    pack_factor(all);
}

/* The implicit midpoint rule: a link turns by the Gibbs vector g = ω h / 2, stretched so that a
 * steady spin is nearly exact, and has the angular momentum I ω + g × I ω. The second term's change
 * is left in `change`. Returns the square of the turn that it is worth. */
LANES_INLINE lanes node_arrive(lane_node *link, lanes h) {
    spatial velocity = link->motion.velocity;
    lvec gibbs = lvec_scale(h / 2, velocity.angular);
    gibbs = lvec_scale(1 + lanes_min(lvec_dot(gibbs, gibbs), lanes_of(1)) * (1.0 / 3), gibbs);
    link->arrival = (lane_arrival){lvec_add_scaled(link->motion.position, h, velocity.linear),
                                   lquat_normalise((lquat){gibbs, lanes_of(1)})};
    lvec lacking = lvec_subtract(lvec_cross(gibbs, lmat_apply(link->inertia, velocity.angular)),
                                 link->gyroscopic);
    lanes scale = h / (link->shape.steadiness + link->ballast);
    link->change.angular = lacking;
    return scale * scale * lvec_dot(lacking, lacking);
}

/* Sets `error`, and each bond's `miss`. An error that is not a number counts as the worst. */
static inline void pack_measure(pack *all) {
    lanes h = all->duration, rate = 1 / h, worst = lanes_of(0), sum = worst;
    lanes linear_scale = h * h / (all->size * all->size);
    for (lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        worst = lanes_max(worst, node_arrive(link, h));
    }
    for (lane_bond *joint = all->bonds; joint < all->bonds + all->bond_count; joint++) {
        bond_measure(all, joint, rate);
        lanes error = linear_scale * lvec_dot(joint->miss.linear, joint->miss.linear) +
                      h * h * lvec_dot(joint->miss.angular, joint->miss.angular);
        worst = lanes_max(worst, error);
        sum += error;
    }
    all->error = lanes_if_less(sum, lanes_of(INFINITY), worst, lanes_of(INFINITY));
}

/* Takes up the last measure in the lanes that are `active`, and drops it in the rest. */
static inline void pack_accept(pack *all, lanes active) {
    const lvec zero = lvec_zero();
    for (lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        lvec lacking = lvec_if(active, link->change.angular, zero);
        link->gyroscopic = lvec_add(link->gyroscopic, lacking);
        link->owed.angular = lvec_subtract(link->owed.angular, lacking);
    }
    for (lane_bond *joint = all->bonds; joint < all->bonds + all->bond_count; joint++) {
        joint->miss = (spatial){lvec_if(active, joint->miss.linear, zero),
                                lvec_if(active, joint->miss.angular, zero)};
    }
}

/* It ends on a measure, so the nodes' arrivals are those of their velocities. */
static inline void pack_iterate(pack *all, lanes active) {
    const lanes tolerance = lanes_of(JOINT_TOLERANCE * JOINT_TOLERANCE);
    pack_measure(all);
    for (int i = 0; i < MOST_ITERATIONS && lanes_any(active); i++) {
        pack_accept(all, active);
        pack_solve(all, true);
        pack_measure(all);
        active = lanes_if_less(tolerance, all->error, active, lanes_of(0));
    }
}

/* Returns whether any hold changed. */
static inline bool pack_settle(pack *all) {
    pack_iterate(all, all->nodes->live);
    for (int guess = 0; guess < MOST_GUESSES; guess++) {
        lanes changed = axes_revise(all, guess < RELEASING_GUESSES);
        if (!lanes_any(changed)) {
            return guess > 0;
        }
        pack_factor(all);
        pack_iterate(all, changed);
    }
    return true;
}

/* Moves the nodes to their arrivals, turns impulses into loads, and judges each job. */
static inline void pack_finish(pack *all) {
    lanes sum = lanes_of(0), rate = 1 / all->duration;
    for (lane_node *link = all->nodes; link < all->nodes + all->node_count; link++) {
        lane_motion *motion = &link->motion;
        link->owed =
            (spatial){lvec_zero(), lvec_add(lmat_apply(link->inertia, motion->velocity.angular),
                                            link->gyroscopic)};
        motion->position = link->arrival.position;
        motion->rotation = lquat_normalise(lquat_multiply(link->arrival.turn, motion->rotation));
        motion->velocity.angular = lvec_zero();
        link->inertia = lmat_rotate(motion->rotation, link->shape.inertia);
    }
    whole_end(all);
    for (lane_bond *joint = all->bonds; joint < all->bonds + all->bond_count; joint++) {
        joint->impulse =
            (spatial){lvec_scale(rate, lvec_add(joint->impulse.linear, joint->linear.given)),
                      lvec_scale(rate, lvec_add(joint->impulse.angular, joint->angular.given))};
        joint->force = lanes_sqrt(lvec_dot(joint->impulse.linear, joint->impulse.linear));
        sum += joint->force;
    }
    sum += lvec_dot(all->nodes->motion.velocity.angular, all->nodes->motion.velocity.angular);
    for (size_t lane = 0; lane < all->job_count; lane++) {
        all->jobs[lane].failed = all->singular || !isfinite(LANE(sum, lane)) ||
                                 !(LANE(all->error, lane) <= JOINT_FAILURE * JOINT_FAILURE);
    }
}

static inline bool pack_step(joint_job *jobs, size_t count, double duration,
                             joint_scratch *scratch) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size_t own = pack_size(jobs[i].frame->node_count, jobs[i].frame->bond_count);
        size = own > size ? own : size;
    }
    if (!ARRAY_RESERVE(*scratch, size)) {
        return false;
    }
    pack *all = pack_load(scratch->items, jobs, count, duration);
    pack_begin(all, 0.5);
    pack_settle(all);
    pack_finish(all);
    pack_store(all);
    return true;
}

#endif
