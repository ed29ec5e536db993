/* The linear solve of a linkage with loops, one lane wide. With J the joints' relative velocities
 * and K their firmness, the links' changes of velocity obey (M + Jᵀ K J) x = owed + Jᵀ K miss,
 * whose pattern is the linkage's own graph. */
#ifndef PHYSICS_JOINTS_KERNEL_LOOPS_H
#define PHYSICS_JOINTS_KERNEL_LOOPS_H

#include "physics/joints/kernel/nodes.h"

_Static_assert(sizeof(spatial) == sizeof(block_vector), "loops are solved one lane wide");

static inline block block_of(lmat upper_left, lmat upper_right, lmat lower_left, lmat lower_right) {
    const spatial rows[BLOCK_SIZE] = {{upper_left.x, upper_right.x}, {upper_left.y, upper_right.y},
                                      {upper_left.z, upper_right.z}, {lower_left.x, lower_right.x},
                                      {lower_left.y, lower_right.y}, {lower_left.z, lower_right.z}};
    block result;
    memcpy(&result, rows, sizeof result);
    return result;
}

static inline void add_inertia(block_matrix *matrix, size_t index, spatial_inertia inertia) {
    block value = block_of(inertia.linear, inertia.coupling, lmat_transpose(inertia.coupling),
                           inertia.angular);
    block_matrix_add_diagonal(matrix, index, &value);
}

/* Returns [v] m. */
static inline lmat cross_times(lvec v, lmat m) {
    return lmat_transpose(lmat_times_cross(lmat_transpose(m), lvec_negate(v)));
}

static inline void loops_factor(pack *all) {
    block_matrix *matrix = all->jobs->frame->loops;
    block_matrix_clear(matrix);
    for (size_t i = 0; i < all->node_count; i++) {
        add_inertia(matrix, i, node_inertia(&all->nodes[i]));
    }
    for (size_t i = 0; i < all->bond_count; i++) {
        lane_bond *joint = &all->bonds[i];
        spatial_inertia *firmness = &joint->carried;
        *firmness = (spatial_inertia){.linear = law_firmness(&joint->linear, joint->shape.axis),
                                      .angular = law_firmness(&joint->angular, joint->shape.axis)};
        lvec arm = joint->shape.child_arm;
        add_inertia(matrix, joint->child, inertia_at(firmness, lvec_negate(arm)));
        add_inertia(matrix, joint->parents[0], inertia_at(firmness, lvec_negate(joint->lever)));
        lmat pull = lmat_subtract(lmat_uniform(0), firmness->linear);
        lmat swing = lmat_times_cross(firmness->linear, joint->lever);
        block coupling = block_of(pull, swing, cross_times(arm, pull),
                                  lmat_subtract(cross_times(arm, swing), firmness->angular));
        block_matrix_add_coupling(matrix, i, &coupling);
    }
    all->singular = !block_matrix_factor(matrix) || all->singular;
}

/* Turns what is owed and missed into each node's `change`, and clears it. If `keeps`, the nodes and
 * bonds take their shares; if not, nothing may be missed. */
static inline void loops_solve(pack *all, bool keeps) {
    for (const lane_bond *joint = all->bonds; joint < all->bonds + all->bond_count; joint++) {
        bond_push(all, joint, inertia_apply(&joint->carried, joint->miss));
    }
    for (size_t i = 0; i < all->node_count; i++) {
        memcpy(&all->unknowns[i], &all->nodes[i].owed, sizeof(spatial));
        all->nodes[i].owed = spatial_zero();
    }
    if (!all->singular) {
        block_matrix_solve(all->jobs->frame->loops, all->unknowns);
    }
    for (size_t i = 0; i < all->node_count; i++) {
        memcpy(&all->nodes[i].change, &all->unknowns[i], sizeof(spatial));
        if (keeps) {
            node_take_change(&all->nodes[i]);
        }
    }
    for (lane_bond *joint = all->bonds; keeps && joint < all->bonds + all->bond_count; joint++) {
        spatial gained =
            spatial_subtract(velocity_at(all->nodes[joint->child].change, joint->shape.child_arm),
                             velocity_at(all->nodes[joint->parents[0]].change, joint->lever));
        spatial impulse = inertia_apply(&joint->carried, spatial_subtract(joint->miss, gained));
        joint->impulse = spatial_add(joint->impulse, impulse);
        joint->miss = spatial_zero();
    }
}

#endif
