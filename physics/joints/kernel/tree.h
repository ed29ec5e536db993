/* The linear solve of a tree. With A the inertia of all that hangs on a joint, about its anchor,
 * and K the joint's firmness, the joint hands its parent A - A (A + K)⁻¹ A. In that form a firm
 * joint hands on A with no cancellation, however large K is. */
#ifndef PHYSICS_JOINTS_KERNEL_TREE_H
#define PHYSICS_JOINTS_KERNEL_TREE_H

#include "physics/joints/kernel/pack.h"

/* Inverts `sum` by blocks, eliminating the linear half first. */
LANES_INLINE void factor_blocks(const spatial_inertia *sum, lmat *linear_yield, lmat *follow,
                                lmat *angular_yield) {
    lmat yield = lmat_inverse_symmetric(sum->linear), led = lmat_multiply(yield, sum->coupling);
    LANES_SET(*linear_yield, yield);
    LANES_SET(*follow, led);
    LANES_SET(*angular_yield, lmat_inverse_symmetric(lmat_mirrored(lmat_subtract(
                                  sum->angular, lmat_multiply_transposed(sum->coupling, led)))));
}

/* Returns (A + K)⁻¹ impulse. */
LANES_INLINE spatial bond_yield(const lane_bond *joint, spatial impulse) {
    lvec left =
        lvec_subtract(impulse.angular, lmat_apply_transposed(joint->follow, impulse.linear));
    lvec spin = lmat_apply(joint->angular_yield, left);
    return (spatial){lvec_subtract(lmat_apply(joint->linear_yield, impulse.linear),
                                   lmat_apply(joint->follow, spin)),
                     spin};
}

/* What the linear half of the joint lets through, less what the angular half then gives up. */
LANES_INLINE spatial_inertia handed_on(const lane_bond *joint) {
    const spatial_inertia *a = &joint->carried;
    lmat slip = lmat_multiply(a->linear, joint->linear_yield);
    lmat coupling = lmat_subtract(a->coupling, lmat_multiply(a->linear, joint->follow));
    lmat angular = lmat_mirrored(
        lmat_subtract(a->angular, lmat_multiply_transposed(a->coupling, joint->follow)));
    lmat linear = lmat_subtract(a->linear, lmat_multiply(slip, a->linear));
    lmat swing = lmat_multiply(coupling, joint->angular_yield);
    lmat wring = lmat_multiply(angular, joint->angular_yield);
    return (spatial_inertia){
        lmat_mirrored(lmat_subtract(linear, lmat_multiply(swing, lmat_transpose(coupling)))),
        lmat_subtract(coupling, lmat_multiply(swing, angular)),
        lmat_mirrored(lmat_subtract(angular, lmat_multiply(wring, angular)))};
}

/* Returns the inertia of the node and all that hangs on it, once its children are factored. */
LANES_INLINE spatial_inertia node_collect(lane_node *link) {
    spatial_inertia own = node_inertia(link);
    spatial_inertia sum = {lmat_add(own.linear, link->handed.linear), link->handed.coupling,
                           lmat_add(own.angular, link->handed.angular)};
    LANES_SET(link->handed, inertia_zero());
    return sum;
}

LANES_INLINE void bond_factor(pack *all, lane_bond *joint) {
    spatial_inertia beyond = node_collect(&all->nodes[joint->child]);
    LANES_SET(joint->carried, inertia_at(&beyond, joint->shape.child_arm));
    spatial_inertia sum = {
        lmat_add(joint->carried.linear, law_firmness(&joint->linear, joint->shape.axis)),
        joint->carried.coupling,
        lmat_add(joint->carried.angular, law_firmness(&joint->angular, joint->shape.axis))};
    factor_blocks(&sum, &joint->linear_yield, &joint->follow, &joint->angular_yield);
    spatial_inertia at_anchor = handed_on(joint);
    spatial_inertia handed = inertia_at(&at_anchor, lvec_negate(joint->lever));
    PARENT_ADD(all->nodes, joint, handed, handed);
}

/* The root's factors are kept in the spare bond, past the last. */
static inline void root_factor(pack *all) {
    lane_bond *root = &all->bonds[all->bond_count];
    spatial_inertia whole = node_collect(all->nodes);
    factor_blocks(&whole, &root->linear_yield, &root->follow, &root->angular_yield);
}

/* Returns the child's change of velocity at the anchor, if the joint would have it be `wanted`. */
LANES_INLINE spatial bond_follow(const lane_bond *joint, spatial wanted) {
    spatial spare = spatial_subtract(joint->owed, inertia_apply(&joint->carried, wanted));
    return spatial_add(wanted, bond_yield(joint, spare));
}

/* Returns the impulse that the joint must give, for that change. */
LANES_INLINE spatial bond_impulse(const lane_bond *joint, spatial change) {
    return spatial_subtract(inertia_apply(&joint->carried, change), joint->owed);
}

/* Gives the bond what its child is owed, and returns what that leaves the parent owed. */
LANES_INLINE spatial bond_pass_inward(lane_bond *joint, spatial owed) {
    joint->owed = impulse_from(owed, lvec_negate(joint->shape.child_arm));
    spatial drawn = bond_impulse(joint, bond_follow(joint, joint->miss));
    return impulse_from(spatial_negate(drawn), joint->lever);
}

/* Sets the child's `change` from the parent's, and returns the same change at the anchor. */
LANES_INLINE spatial bond_pass_outward(pack *all, const lane_bond *joint) {
    spatial parent;
    PARENT_GET(parent, all->nodes, joint, change);
    spatial change =
        bond_follow(joint, spatial_add(velocity_at(parent, joint->lever), joint->miss));
    all->nodes[joint->child].change = velocity_at(change, lvec_negate(joint->shape.child_arm));
    return change;
}

/* A solve turns what is owed and missed into each node's `change`, by these three: the first from
 * the leaves, and the last from the root. */
LANES_INLINE void bond_solve_inward(pack *all, lane_bond *joint) {
    spatial reaction = bond_pass_inward(joint, all->nodes[joint->child].owed);
    PARENT_ADD(all->nodes, joint, owed, reaction);
}

LANES_INLINE void root_solve(pack *all, spatial owed) {
    all->nodes->change = bond_yield(&all->bonds[all->bond_count], owed);
}

LANES_INLINE void bond_solve_outward(pack *all, lane_bond *joint) {
    spatial change = bond_pass_outward(all, joint);
    joint->impulse = spatial_add(joint->impulse, bond_impulse(joint, change));
}

#endif
