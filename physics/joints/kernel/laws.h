/* Each joint's law in one step, and how far the present velocities are from obeying it.
 *
 * An error is the stretch and the bend, seen in axes that turn with the parent. A spring gives
 *     impulse = -h k ((1 - θ) e₀ + θ e₁) - c (e₁ - e₀),     θ = w / (1 + w),   w = (ω h)²,
 * from its errors e₀ and e₁ at the start and end of the step h, with ω a bound on its frequency. A
 * spring that the step can follow thus loses next to no energy, and one that it cannot is damped to
 * rest. */
#ifndef PHYSICS_JOINTS_KERNEL_LAWS_H
#define PHYSICS_JOINTS_KERNEL_LAWS_H

#include "physics/joints/kernel/transfer.h"

static inline bool has_axis(const bond *source) {
    return source && source->shape.linear.has_axis + source->shape.angular.has_axis > 0;
}

/* A hinge's angle is the one nearest to its last, so whole turns add up. */
static inline void measure_travel(const pack *all, lane_bond *joint, lvec stretch, lquat bend) {
    lanes slide = lvec_dot(stretch, joint->shape.axis);
    lanes sine = lvec_dot(bend.axis, joint->shape.axis);
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const bond *source = lane_bond_at(all, lane, (size_t)(joint - all->bonds));
        if (source && source->shape.linear.has_axis > 0) {
            LANE(joint->travel, lane) = LANE(slide, lane);
        } else if (has_axis(source)) {
            double last = all->jobs[lane].joints[source->joint].travel;
            double angle = 2 * atan2(LANE(sine, lane), LANE(bend.w, lane));
            LANE(joint->travel, lane) = angle + TAU * nearbyint((last - angle) / TAU);
        }
    }
}

/* Along an axis, the error is the travel past its target. Also sets the travel. */
LANES_INLINE spatial bond_error(const pack *all, lane_bond *joint, lvec stretch, lquat bend) {
    spatial error = {stretch, lvec_scale(lanes_copysign(lanes_of(2), bend.w), bend.axis)};
    if (all->has_axes) {
        lvec axis = joint->shape.axis;
        measure_travel(all, joint, stretch, bend);
        lvec hinged = lvec_add_scaled(lvec_cross(axis, lquat_rotate(bend, axis)),
                                      joint->travel - joint->target, axis);
        lvec slid = lvec_add_scaled(stretch, -joint->target, axis);
        error.linear = lvec_if(joint->shape.linear.has_axis, slid, error.linear);
        error.angular = lvec_if(joint->shape.angular.has_axis, hinged, error.angular);
    }
    return error;
}

LANES_INLINE lane_law law_of(const lane_spring *coil, lvec error, lanes h) {
    lanes zero = lanes_of(0);
    lanes stiffness = lanes_min(coil->stiffness * h * h, coil->most);
    lanes damping = lanes_min(coil->damping * h, coil->most);
    lanes lagging = stiffness / (1 + stiffness * coil->mobility);
    lanes firmness = (stiffness - lagging) + damping;
    lagging = lanes_if_less(firmness, coil->least, stiffness, lagging);
    firmness = lanes_if_less(firmness, coil->least, zero, firmness);
    return (lane_law){firmness, lanes_if_less(zero, coil->has_axis, zero, firmness),
                      lvec_scale(damping * lanes_inverse_or_zero(firmness), error),
                      lvec_scale(-lagging / h, error)};
}

/* A link that is light beside the force through its joints would be whipped to and fro faster than
 * the step can follow, unless they resist its turning. It is given the inertia to stop that. */
LANES_INLINE void add_ballast(pack *all, const lane_bond *joint, lanes force) {
    lanes pull = force * all->duration * all->duration / 2;
    lanes resisted = lanes_min(joint->angular.across, joint->angular.along);
    lvec arm = joint->shape.child_arm;
    lanes own = lanes_max(lanes_of(0), pull * lanes_sqrt(lvec_dot(arm, arm)) - resisted);
    lanes parents =
        lanes_max(lanes_of(0), pull * lanes_sqrt(lvec_dot(joint->lever, joint->lever)) - resisted);
    all->nodes[joint->child].ballast += own;
    PARENT_ADD(all->nodes, joint, ballast, parents);
}

LANES_INLINE void bond_prepare(pack *all, lane_bond *joint) {
    lanes force = load_bond(all, (size_t)(joint - all->bonds));
    const lane_motion *child = &all->nodes[joint->child].motion;
    lane_bond_shape *shape = &joint->shape;
    lvec position;
    lquat rotation;
    PARENT_GET(position, all->nodes, joint, motion.position);
    PARENT_GET(rotation, all->nodes, joint, motion.rotation);
    shape->child_arm = lquat_rotate(child->rotation, shape->child_arm);
    shape->parent_arm = lquat_rotate(rotation, shape->parent_arm);
    shape->axis = lquat_rotate(rotation, shape->axis);
    joint->lever = lvec_add(lvec_subtract(child->position, position), shape->child_arm);
    joint->bend = lquat_multiply(child->rotation, lquat_inverse(rotation));
    joint->impulse = spatial_zero();
    spatial error =
        bond_error(all, joint, lvec_subtract(joint->lever, shape->parent_arm), joint->bend);
    joint->linear = law_of(&shape->linear, error.linear, all->duration);
    joint->angular = law_of(&shape->angular, error.angular, all->duration);
    add_ballast(all, joint, force);
    bond_push(all, joint, (spatial){joint->linear.given, joint->angular.given});
}

/* Returns its mean load on the child, over the step. */
LANES_INLINE spatial bond_load(const lane_bond *joint, lanes rate) {
    return (spatial){lvec_scale(rate, lvec_add(joint->impulse.linear, joint->linear.given)),
                     lvec_scale(rate, lvec_add(joint->impulse.angular, joint->angular.given))};
}

LANES_INLINE lvec law_miss(const lane_law *law, lvec error, lvec impulse, lanes rate) {
    lvec miss = lvec_add_scaled(lvec_scale(rate, lvec_subtract(law->rest, error)),
                                -lanes_inverse_or_zero(law->across), impulse);
    return lvec_if(law->across, miss, lvec_zero());
}

LANES_INLINE lvec across_if_free(const lane_law *law, lvec axis, lvec miss) {
    return lvec_if(law->along, miss, lvec_add_scaled(miss, -lvec_dot(miss, axis), axis));
}

/* Sets the bond's `miss`, from where its nodes would arrive. */
LANES_INLINE void bond_measure(const pack *all, lane_bond *joint, lanes rate) {
    const lane_arrival *child = &all->nodes[joint->child].arrival;
    const lane_bond_shape *shape = &joint->shape;
    lane_arrival parent;
    PARENT_GET(parent, all->nodes, joint, arrival);
    lquat back = lquat_inverse(parent.turn);
    lvec anchor = lvec_add(lvec_subtract(child->position, parent.position),
                           lquat_rotate(child->turn, shape->child_arm));
    spatial error =
        bond_error(all, joint, lvec_subtract(lquat_rotate(back, anchor), shape->parent_arm),
                   lquat_multiply(lquat_multiply(back, child->turn), joint->bend));
    spatial miss = {law_miss(&joint->linear, error.linear, joint->impulse.linear, rate),
                    law_miss(&joint->angular, error.angular, joint->impulse.angular, rate)};
    if (all->has_axes) {
        miss = (spatial){across_if_free(&joint->linear, shape->axis, miss.linear),
                         across_if_free(&joint->angular, shape->axis, miss.angular)};
    }
    joint->miss = miss;
}

/* Takes up the last measure in the lanes that are `active`, and drops it in the rest. */
LANES_INLINE void bond_accept(lane_bond *joint, lanes active) {
    joint->miss = (spatial){lvec_if(active, joint->miss.linear, lvec_zero()),
                            lvec_if(active, joint->miss.angular, lvec_zero())};
}

/* Returns the impulse along the axis in one lane. */
static inline double axis_load(const lane_bond *joint, int lane) {
    bool slides = LANE(joint->shape.linear.has_axis, lane) > 0;
    lanes along =
        lvec_dot(joint->shape.axis, slides ? joint->impulse.linear : joint->impulse.angular);
    return LANE(along, lane);
}

/* Makes the axis firm, or else brings its impulse to what the hold gives. */
static inline void axis_enact(pack *all, lane_bond *joint, int lane) {
    const axis_plan *plan = &joint->plans[lane];
    bool slides = LANE(joint->shape.linear.has_axis, lane) > 0;
    lane_law *law = slides ? &joint->linear : &joint->angular;
    double fixed = axis_fixed_travel(plan);
    LANE(law->along, lane) = isnan(fixed) ? 0 : LANE(law->across, lane);
    LANE(joint->target, lane) = isnan(fixed) ? LANE(joint->travel, lane) : fixed;
    if (isnan(fixed)) {
        lanes change = lanes_of(0);
        LANE(change, lane) = axis_impulse(plan) - axis_load(joint, lane);
        lvec push = lvec_scale(change, joint->shape.axis);
        spatial impulse = slides ? (spatial){.linear = push} : (spatial){.angular = push};
        joint->impulse = spatial_add(joint->impulse, impulse);
        bond_push(all, joint, impulse);
    }
}

static inline void axes_begin(pack *all) {
    for (size_t i = 0; all->has_axes && i < all->bond_count; i++) {
        lane_bond *joint = &all->bonds[i];
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            const bond *source = lane_bond_at(all, lane, i);
            if (has_axis(source)) {
                joint->plans[lane] = axis_begin(source, LANE(joint->travel, lane),
                                                joint->plans[lane].hold, LANE(all->duration, 0));
                axis_enact(all, joint, lane);
            }
        }
    }
}

/* Returns 1 in each lane where a hold has changed, else 0. */
static inline lanes axes_revise(pack *all, bool may_release) {
    lanes changed = lanes_of(0);
    for (size_t i = 0; all->has_axes && i < all->bond_count; i++) {
        lane_bond *joint = &all->bonds[i];
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            if (!has_axis(lane_bond_at(all, lane, i))) {
                continue;
            }
            axis_plan *plan = &joint->plans[lane];
            axis_hold hold =
                axis_revise(plan, LANE(joint->travel, lane), axis_load(joint, lane), may_release);
            if (hold != plan->hold) {
                plan->hold = hold;
                axis_enact(all, joint, lane);
                LANE(changed, lane) = 1;
            }
        }
    }
    return changed;
}

#endif
