/* Copies jobs into the lanes of a pack, and the results out. */
#ifndef PHYSICS_JOINTS_KERNEL_TRANSFER_H
#define PHYSICS_JOINTS_KERNEL_TRANSFER_H

#include "physics/joints/kernel/pack.h"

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
        .shape = {1, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1}};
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

static inline void load_bond(pack *all, size_t index) {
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
        joint->plans[lane].hold = states[lane]->hold;
        joint->parents[lane] = source ? source->parent : (uint32_t)all->node_count;
        joint->one_parent =
            lane == 0 || (joint->one_parent && joint->parents[lane] == joint->parents[0]);
        joint->child = LANE_COUNT == 1 && source ? source->child : (uint32_t)index + 1;
    }
    LANES_READ(joint->shape, shapes, 0);
    joint->force = LANES_GATHER(states, force);
    joint->travel = LANES_GATHER(states, travel);
}

/* `memory` has the pack_size of the largest job. */
static inline pack *pack_load(void *memory, joint_job *jobs, size_t count, double duration) {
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
    all->nodes = (lane_node *)(all + 1);
    all->bonds = (lane_bond *)(all->nodes + all->node_count + 1);
    all->unknowns = (block_vector *)(all->bonds + all->bond_count + 1);
    all->nodes[all->node_count] = (lane_node){.arrival.turn.w = lanes_of(1)};
    for (size_t i = 0; i <= all->node_count; i++) {
        load_node(all, i);
    }
    for (size_t i = 0; i < all->bond_count; i++) {
        load_bond(all, i);
    }
    return all;
}

/* Returns the lane's job, or null if it has none or that has failed. */
static inline const joint_job *lane_success(const pack *all, int lane) {
    return (size_t)lane < all->job_count && !all->jobs[lane].failed ? &all->jobs[lane] : NULL;
}

static inline void store_node(const pack *all, size_t index) {
    rigid_motion unwanted;
    void *motions[LANE_COUNT];
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const joint_job *job = lane_success(all, lane);
        bool lives = job && index < job->frame->node_count;
        motions[lane] = lives ? &job->links[job->frame->nodes[index].link] : &unwanted;
    }
    LANES_WRITE(motions, all->nodes[index].motion);
}

/* By now the bond's `impulse` holds its load, and `force` that force's size. */
static inline void store_bond(const pack *all, size_t index) {
    const lane_bond *joint = &all->bonds[index];
    joint_state unwanted;
    void *loads[LANE_COUNT];
    lanes sign = lanes_of(1);
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const joint_job *job = lane_success(all, lane);
        const bond *source = job ? lane_bond_at(all, lane, index) : NULL;
        joint_state *state = source ? &job->joints[source->joint] : &unwanted;
        state->force = LANE(joint->force, lane);
        state->travel = LANE(joint->travel, lane) + 0.0;
        state->hold = joint->plans[lane].hold;
        loads[lane] = &state->load;
        LANE(sign, lane) = source && source->reversed ? -1 : 1;
    }
    spatial load = {lvec_scale(sign, joint->impulse.linear),
                    lvec_scale(sign, joint->impulse.angular)};
    LANES_WRITE(loads, load);
}

/* A job that has failed is left as it was. */
static inline void pack_store(const pack *all) {
    for (size_t i = 0; i < all->node_count; i++) {
        store_node(all, i);
    }
    for (size_t i = 0; i < all->bond_count; i++) {
        store_bond(all, i);
    }
}

#endif
