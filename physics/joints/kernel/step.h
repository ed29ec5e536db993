/* The stages of a pack's step. Each lane converges alone: once it has, its solves add zeros.
 *
 * A large linkage does not fit in cache, so each walk over it does all that it can. A walk from the
 * root meets each node just before the bond that holds it. */
#ifndef PHYSICS_JOINTS_KERNEL_STEP_H
#define PHYSICS_JOINTS_KERNEL_STEP_H

#include "physics/joints/kernel/ahead.h"
#include "physics/joints/kernel/laws.h"
#include "physics/joints/kernel/nodes.h"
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

/* With `steadies`, it first does that to each node. */
static inline void pack_factor(pack *all, bool steadies) {
#if LANE_COUNT == 1
    if (all->jobs->frame->loops) {
        for (size_t i = 0; steadies && i < all->node_count; i++) {
            node_steady(&all->nodes[i], all->duration);
        }
        loops_factor(all);
        return;
    }
#endif
    for (size_t i = all->node_count; i-- > 0;) {
        fetch_to_factor(all, i);
        if (steadies) {
            node_steady(&all->nodes[i], all->duration);
        }
        if (i > 0) {
            bond_factor(all, &all->bonds[i - 1]);
        }
    }
    root_factor(all);
}

static inline void pack_begin(pack *all, double lag) {
    lane_whole whole = {0};
    for (size_t i = 0; i < all->node_count; i++) {
        fetch_to_open(all, i);
        load_node(all, i);
        node_open(&all->nodes[i], all->duration, &whole);
    }
    const lane_debt debt = whole_begin(all, &whole, lag);
    all->nodes->owed = node_due(all->nodes, &debt);
    for (size_t i = 0; i < all->bond_count; i++) {
        fetch_to_prepare(all, i + 1);
        if (bond_holds_child(all, &all->bonds[i])) {
            all->nodes[i + 1].owed = node_due(&all->nodes[i + 1], &debt);
        }
        bond_prepare(all, &all->bonds[i]);
    }
    axes_begin(all);
    pack_factor(all, true);
}

/* The errors that a walk has met so far. */
typedef struct gauge {
    lanes rate, linear_scale;
    lanes worst;
    lanes sum; /* Of the bonds' errors and impulses, which shows whether all are finite. */
} gauge;

/* Begins with the root. */
LANES_INLINE gauge gauge_open(pack *all) {
    lanes h = all->duration;
    return (gauge){1 / h, h * h / (all->size * all->size),
                   lanes_max(lanes_of(0), node_arrive(all->nodes, h)), lanes_of(0)};
}

LANES_INLINE void gauge_bond(gauge *errors, pack *all, lane_bond *joint) {
    lanes h = all->duration;
    if (bond_holds_child(all, joint)) {
        errors->worst = lanes_max(errors->worst, node_arrive(&all->nodes[joint->child], h));
    }
    bond_measure(all, joint, errors->rate);
    lanes error = errors->linear_scale * lvec_dot(joint->miss.linear, joint->miss.linear) +
                  h * h * lvec_dot(joint->miss.angular, joint->miss.angular);
    errors->worst = lanes_max(errors->worst, error);
    errors->sum += error + lvec_dot(joint->impulse.linear, joint->impulse.linear);
}

/* An error that is not a number counts as the worst. */
LANES_INLINE lanes gauge_read(const gauge *errors) {
    return lanes_if_less(errors->sum, lanes_of(INFINITY), errors->worst, lanes_of(INFINITY));
}

/* Sets `error`, and each bond's `miss`. */
static inline void pack_measure(pack *all) {
    gauge errors = gauge_open(all);
    for (size_t i = 0; i < all->bond_count; i++) {
        fetch_to_measure(all, i + 1);
        gauge_bond(&errors, all, &all->bonds[i]);
    }
    all->error = gauge_read(&errors);
}

/* One of Newton's iterations, in the lanes that are `active`: takes up the last measure, solves for
 * it and for what is owed, and measures again. */
static inline void pack_correct(pack *all, lanes active) {
#if LANE_COUNT == 1
    if (all->jobs->frame->loops) {
        for (size_t i = 0; i < all->node_count; i++) {
            node_accept(&all->nodes[i], active);
        }
        loops_solve(all, true);
        pack_measure(all);
        return;
    }
#endif
    for (size_t i = all->bond_count; i-- > 0;) {
        fetch_to_solve_inward(all, i + 1);
        node_accept(&all->nodes[i + 1], active);
        bond_accept(&all->bonds[i], active);
        bond_solve_inward(all, &all->bonds[i]);
    }
    node_accept(all->nodes, active);
    root_solve(all, all->nodes->owed);
    node_take_change(all->nodes);
    gauge errors = gauge_open(all);
    for (size_t i = 0; i < all->bond_count; i++) {
        fetch_to_solve_outward(all, i + 1);
        bond_solve_outward(all, &all->bonds[i]);
        node_take_change(&all->nodes[i + 1]);
        gauge_bond(&errors, all, &all->bonds[i]);
    }
    all->error = gauge_read(&errors);
}

/* It ends on a measure, so the nodes' arrivals are those of their velocities. */
static inline void pack_iterate(pack *all, lanes active) {
    const lanes tolerance = lanes_of(JOINT_TOLERANCE * JOINT_TOLERANCE);
    pack_measure(all);
    for (int i = 0; i < MOST_ITERATIONS && lanes_any(active); i++) {
        pack_correct(all, active);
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
        pack_factor(all, false);
        pack_iterate(all, changed);
    }
    return true;
}

/* Moves the nodes to their arrivals, and judges each job. */
static inline void pack_finish(pack *all) {
    lane_whole whole = {0};
    for (size_t i = 0; i < all->node_count; i++) {
        fetch_to_finish(all, i);
        node_move(&all->nodes[i], &whole);
    }
    all->closing = whole_end(all, &whole);
    spatial excess = all->closing.excess;
    lanes sum = lvec_dot(excess.linear, excess.linear) + lvec_dot(excess.angular, excess.angular);
    for (size_t lane = 0; lane < all->job_count; lane++) {
        all->jobs[lane].failed = all->singular || !isfinite(LANE(sum, lane)) ||
                                 !(LANE(all->error, lane) <= JOINT_FAILURE * JOINT_FAILURE);
    }
}

/* A job that has failed is left as it was. */
static inline void pack_store(const pack *all) {
    const lane_debt debt = all->closing;
    lanes rate = 1 / all->duration;
    for (size_t i = 0; i < all->node_count; i++) {
        fetch_to_finish(all, i);
        store_node(all, i, node_close(&all->nodes[i], &debt));
    }
    for (size_t i = 0; i < all->bond_count; i++) {
        fetch_to_store_load(all, i + 1);
        store_bond(all, i, bond_load(&all->bonds[i], rate));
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
    pack *all = pack_lay_out(scratch->items, jobs, count, duration);
    pack_begin(all, 0.5);
    pack_settle(all);
    pack_finish(all);
    pack_store(all);
    return true;
}

#endif
