/* Copies jobs into the lanes of a pack, and the results out. */
#ifndef PHYSICS_JOINTS_KERNEL_TRANSFER_H
#define PHYSICS_JOINTS_KERNEL_TRANSFER_H

#include "physics/joints/kernel/pack.h"

enum { MOST_CACHED_BYTES = 1 << 20 };

static inline size_t pack_size(size_t node_count, size_t bond_count) {
    return sizeof(pack) + (node_count + 1) * (sizeof(lane_node) + sizeof(block_vector)) +
           (bond_count + 1) * sizeof(lane_bond);
}

static inline const linkage *lane_frame(const pack *all, int lane) {
    return (size_t)lane < all->job_count ? all->jobs[lane].frame : NULL;
}

/* Returns the bond that the lane has at `index`, or null in padding. */
static inline const bond *lane_bond_at(const pack *all, int lane, size_t index) {
    const linkage *frame = lane_frame(all, lane);
    return frame && index < frame->bond_count ? &frame->bonds[index] : NULL;
}

/* A node's pushes wait in `owed`, as forces. */
static inline void load_node(pack *all, size_t index) {
    static const node dead = {
        .shape = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1, 1}};
    static const rigid_motion still = {.rotation.w = 1};
    static const wrench none;
    const void *shapes[LANE_COUNT], *motions[LANE_COUNT], *pushes[LANE_COUNT];
    lanes live = lanes_of(0);
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const linkage *frame = lane_frame(all, lane);
        bool lives = frame && index < frame->node_count;
        const node *source = lives ? &frame->nodes[index] : &dead;
        const joint_job *job = &all->jobs[lives ? lane : 0];
        shapes[lane] = &source->shape;
        motions[lane] = lives ? &job->links[source->link] : &still;
        pushes[lane] = lives && job->pushes ? &job->pushes[source->link] : &none;
        LANE(live, lane) = lives;
    }
    lane_node *link = &all->nodes[index];
    LANES_READ(link->shape, shapes, 0);
    LANES_READ(link->motion, motions, 0);
    LANES_READ(link->owed, pushes, 0);
    link->live = live;
}

/* Returns the force [N] that it bore in the step before. */
LANES_INLINE lanes load_bond(pack *all, size_t index) {
    static const bond_shape slack;
    static const joint_state unused;
    const void *shapes[LANE_COUNT];
    const joint_state *states[LANE_COUNT];
    lane_bond *joint = &all->bonds[index];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const bond *source = lane_bond_at(all, lane, index);
        shapes[lane] = source ? &source->shape : &slack;
        states[lane] = source ? &all->jobs[lane].joints[source->joint] : &unused;
        joint->parents[lane] = source ? source->parent : (uint32_t)all->node_count;
        joint->one_parent =
            lane == 0 || (joint->one_parent && joint->parents[lane] == joint->parents[0]);
        joint->child = LANE_COUNT == 1 && source ? source->child : (uint32_t)index + 1;
    }
    LANES_READ(joint->shape, shapes, 0);
    if (all->has_axes) {
        joint->travel = LANES_GATHER(states, travel);
        joint->target = lanes_of(0);
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            joint->plans[lane].hold = states[lane]->hold;
        }
    }
    return LANES_GATHER(states, force);
}

/* Leaves the nodes and bonds to be loaded. `memory` has the pack_size of the largest job. */
static inline pack *pack_lay_out(void *memory, joint_job *jobs, size_t count, double duration) {
    pack *all = memory;
    *all = (pack){
        .duration = lanes_of(duration), .size = lanes_of(1), .jobs = jobs, .job_count = count};
    for (size_t lane = 0; lane < count; lane++) {
        const linkage *frame = jobs[lane].frame;
        all->node_count = frame->node_count > all->node_count ? frame->node_count : all->node_count;
        all->bond_count = frame->bond_count > all->bond_count ? frame->bond_count : all->bond_count;
        all->has_axes = all->has_axes || frame->has_axes;
        vec3 momentum = vec3_add_scaled(jobs[lane].angular_momentum, duration, jobs[lane].torque);
        LANE(all->size, lane) = frame->size;
        LANE_PUT(all->angular_momentum, lane, momentum);
    }
    all->is_large = pack_size(all->node_count, all->bond_count) > MOST_CACHED_BYTES;
    all->nodes = (lane_node *)(all + 1);
    all->bonds = (lane_bond *)(all->nodes + all->node_count + 1);
    all->unknowns = (block_vector *)(all->bonds + all->bond_count + 1);
    all->nodes[all->node_count] = (lane_node){.arrival.turn.w = lanes_of(1)};
    load_node(all, all->node_count);
    return all;
}

/* Returns the lane's job, or null if it has none or that has failed. */
static inline const joint_job *lane_success(const pack *all, int lane) {
    return (size_t)lane < all->job_count && !all->jobs[lane].failed ? &all->jobs[lane] : NULL;
}

LANES_INLINE void store_node(const pack *all, size_t index, lane_motion motion) {
    rigid_motion unwanted;
    void *motions[LANE_COUNT];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const joint_job *job = lane_success(all, lane);
        bool lives = job && index < job->frame->node_count;
        motions[lane] = lives ? &job->links[job->frame->nodes[index].link] : &unwanted;
    }
    LANES_WRITE(motions, motion);
}

/* `load` is on the child. */
LANES_INLINE void store_bond(const pack *all, size_t index, spatial load) {
    const lane_bond *joint = &all->bonds[index];
    joint_state unwanted;
    void *loads[LANE_COUNT];
    lanes sign = lanes_of(1), force = lanes_sqrt(lvec_dot(load.linear, load.linear));
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const joint_job *job = lane_success(all, lane);
        const bond *source = job ? lane_bond_at(all, lane, index) : NULL;
        joint_state *state = source ? &job->joints[source->joint] : &unwanted;
        state->force = LANE(force, lane);
        if (all->has_axes) {
            state->travel = LANE(joint->travel, lane) + 0.0;
            state->hold = joint->plans[lane].hold;
        }
        loads[lane] = &state->load;
        LANE(sign, lane) = source && source->reversed ? -1 : 1;
    }
    load = (spatial){lvec_scale(sign, load.linear), lvec_scale(sign, load.angular)};
    LANES_WRITE(loads, load);
}

#endif
