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
static inline void load_node(pack *all, size_t index, int lane) {
    static const node dead = {
        .shape = {1, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1}};
    static const rigid_motion still = {.rotation.w = 1};
    static const wrench none;
    const linkage *frame = lane_frame(all, lane);
    bool live = frame && index < frame->node_count;
    const node *source = live ? &frame->nodes[index] : &dead;
    const joint_job *job = &all->jobs[live ? lane : 0];
    lane_node *link = &all->nodes[index];
    LANE_PUT(link->shape, lane, source->shape);
    LANE_PUT(link->motion, lane, *(live ? &job->links[source->link] : &still));
    LANE_PUT(link->owed, lane, *(live && job->pushes ? &job->pushes[source->link] : &none));
    LANE(link->live, lane) = live;
}

static inline void load_bond(pack *all, size_t index, int lane) {
    static const bond_shape slack;
    static const joint_state unused;
    const bond *source = lane_bond_at(all, lane, index);
    const joint_state *state = source ? &all->jobs[lane].joints[source->joint] : &unused;
    lane_bond *joint = &all->bonds[index];
    LANE_PUT(joint->shape, lane, *(source ? &source->shape : &slack));
    LANE(joint->force, lane) = state->force;
    LANE(joint->travel, lane) = state->travel;
    joint->plans[lane].hold = state->hold;
    joint->parents[lane] = source ? source->parent : (uint32_t)all->node_count;
    joint->one_parent =
        lane == 0 || (joint->one_parent && joint->parents[lane] == joint->parents[0]);
    joint->child = LANE_COUNT == 1 && source ? source->child : (uint32_t)index + 1;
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
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        for (size_t i = 0; i <= all->node_count; i++) {
            load_node(all, i, lane);
        }
        for (size_t i = 0; i < all->bond_count; i++) {
            load_bond(all, i, lane);
        }
    }
    return all;
}

/* By now each bond's `impulse` holds its load, and `force` that force's size. */
static inline void pack_store(const pack *all, int lane) {
    const joint_job *job = &all->jobs[lane];
    for (size_t i = 0; i < job->frame->node_count; i++) {
        LANE_TAKE(job->links[job->frame->nodes[i].link], all->nodes[i].motion, lane);
    }
    for (size_t i = 0; i < job->frame->bond_count; i++) {
        const bond *source = &job->frame->bonds[i];
        const lane_bond *joint = &all->bonds[i];
        joint_state *state = &job->joints[source->joint];
        LANE_TAKE(state->load, joint->impulse, lane);
        if (source->reversed) {
            state->load =
                (wrench){vec3_scale(-1, state->load.force), vec3_scale(-1, state->load.torque)};
        }
        state->force = LANE(joint->force, lane);
        state->travel = LANE(joint->travel, lane) + 0.0;
        state->hold = joint->plans[lane].hold;
    }
}

#endif
