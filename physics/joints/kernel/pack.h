/* A pack: one linkage in each lane, node beside node. They need not be alike. Each lane's bonds
 * have their own parents, and a short linkage is padded with dead nodes that hang on a spare one.
 */
#ifndef PHYSICS_JOINTS_KERNEL_PACK_H
#define PHYSICS_JOINTS_KERNEL_PACK_H

#include "physics/joints/axis.h"
#include "physics/joints/solver.h"
#include "physics/math/lane_spatial.h"
#include "physics/math/lane_transfer.h"

/* These four are node_shape, spring, bond_shape and rigid_motion, in lanes. */
typedef struct lane_node_shape {
    lmat inverse_inertia, inertia;
    lanes mass, steadiness;
} lane_node_shape;

typedef struct lane_spring {
    lanes stiffness, damping, mobility, least, most, has_axis;
} lane_spring;

typedef struct lane_bond_shape {
    lane_spring linear, angular;
    lvec axis, parent_arm, child_arm;
} lane_bond_shape;

typedef struct lane_motion {
    lvec position;
    lquat rotation;
    spatial velocity;
} lane_motion;

_Static_assert(sizeof(lane_node_shape) == LANE_COUNT * sizeof(node_shape) &&
                   sizeof(lane_bond_shape) == LANE_COUNT * sizeof(bond_shape) &&
                   sizeof(lane_motion) == LANE_COUNT * sizeof(rigid_motion),
               "each must mirror its scalar form");

/* Where the present velocities take a node. */
typedef struct lane_arrival {
    lvec position;
    lquat turn; /* From its rotation at the start. */
} lane_arrival;

/* In this and in lane_bond, what one walk uses stands together, so that it fills few cache lines.
 */
typedef struct lane_node {
    lane_node_shape shape;
    lane_motion motion; /* The pose at the start, and the velocities that are being solved for. */
    lanes live;         /* 1, or 0 in padding. */
    lanes ballast;      /* kg m², added to its inertia against whipping */
    lmat inertia;       /* In inertial axes. */
    lvec gyroscopic;    /* Angular momentum that the spin has been allowed for its own turning. */
    lvec lacking;       /* What that was short by, at the last measure. */
    spatial owed;       /* Impulses that the velocities do not yet show. */
    spatial change;     /* Of the velocities, by the last solve. */
    lane_arrival arrival;
    spatial_inertia handed; /* By its children, while a tree is being factored; otherwise zero. */
} lane_node;

/* One half of a joint in this step: impulse = -firmness × (error at the end - rest) / step. */
typedef struct lane_law {
    lanes across, along; /* The firmness, across the axis and along it. */
    lvec rest;
    lvec given; /* An impulse that was known beforehand, and is not under that law. */
} lane_law;

typedef struct lane_bond {
    lane_bond_shape shape; /* Its vectors are turned to inertial axes as it is prepared. */
    lvec lever;            /* From the parent's centre of mass to the child's anchor. */
    uint32_t child, parents[LANE_COUNT];
    bool one_parent;
    bool asked; /* A response is wanted from its child, or from beyond. */

    lquat bend; /* The child's rotation from the parent's, at the start. */
    lane_law linear, angular;
    spatial impulse; /* On the child, under the laws. */
    spatial miss;    /* The relative velocity at the anchor that the laws still ask for. */

    spatial owed;                             /* The child's, about the anchor. */
    spatial_inertia carried;                  /* Likewise. */
    lmat linear_yield, angular_yield, follow; /* Its sum with the firmness, factored. */

    /* These are kept only in a pack that has axes. */
    lanes travel; /* At the end of the step, by the present velocities. */
    lanes target; /* The travel that is held, if any is. */
    axis_plan plans[LANE_COUNT];
} lane_bond;

/* What each node is owed for the sake of the whole; see momenta.h. */
typedef struct lane_debt {
    lvec centre;    /* Of mass, which is to become the origin. */
    lvec spin;      /* At which the whole turns steadily. */
    lanes duration; /* For which it does. */
    spatial excess; /* The rigid motion that is then too much. */
} lane_debt;

typedef struct joint_stages {
    lanes duration;
    lanes size;  /* m */
    lanes error; /* The square of the worst joint's, in radians or as a share of the size. */
    lvec angular_momentum; /* That the step is to end with. */
    lane_debt closing;     /* Once it is finished. */
    joint_job *jobs;
    size_t job_count, node_count, bond_count;
    lane_node *nodes; /* With the spare one last. */
    lane_bond *bonds;
    block_vector *unknowns; /* For loops. */
    bool has_axes;
    bool is_large; /* It does not fit in cache. */
    bool singular; /* Loops could not be factored. */
} pack;

/* Copies the member of each lane's parent, or adds to it. */
#define PARENT_GET(to, nodes, joint, member)                                                       \
    parent_get(&(to), nodes, joint, offsetof(lane_node, member), sizeof(to))
#define PARENT_ADD(nodes, joint, member, from)                                                     \
    parent_add(nodes, joint, offsetof(lane_node, member), &(from), sizeof(from))

/* Returns a mask of all ones in `lane`, and zeros in the rest. */
LANES_INLINE lane_bits lane_mask(int lane) {
    lane_bits mask = {0};
    LANE(mask, lane) = UINT64_MAX;
    return mask;
}

LANES_INLINE void parent_get(void *to, const lane_node *nodes, const lane_bond *joint,
                             size_t offset, size_t size) {
    if (LANE_COUNT == 1 || joint->one_parent) {
        lanes_copy(to, (const char *)&nodes[joint->parents[0]] + offset, size);
        return;
    }
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += sizeof(lanes)) {
        lane_bits value = {0};
#pragma GCC unroll 4
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            const char *parent = (const char *)&nodes[joint->parents[lane]];
            value |= lane_mask(lane) & lanes_to_bits(*(const lanes *)(parent + offset + at));
        }
        *(lanes *)((char *)to + at) = lanes_from_bits(value);
    }
}

/* Whole vectors are written, since a load cannot follow closely on a store to part of one. The
 * other lanes have +0 taken from them, which changes no bit. */
LANES_INLINE void parent_add(lane_node *nodes, const lane_bond *joint, size_t offset,
                             const void *from, size_t size) {
    const lanes *values = from;
    if (LANE_COUNT == 1 || joint->one_parent) {
        lanes *sums = (lanes *)((char *)&nodes[joint->parents[0]] + offset);
#pragma GCC unroll 32
        for (size_t i = 0; i < size / sizeof(lanes); i++) {
            sums[i] += values[i];
        }
        return;
    }
#pragma GCC unroll 4
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        lanes *sums = (lanes *)((char *)&nodes[joint->parents[lane]] + offset);
        lane_bits mask = lane_mask(lane);
#pragma GCC unroll 32
        for (size_t i = 0; i < size / sizeof(lanes); i++) {
            sums[i] -= lanes_from_bits(mask & lanes_to_bits(-values[i]));
        }
    }
}

/* Returns whether the bond is the one that holds its child, and does not close a loop. */
LANES_INLINE bool bond_holds_child(const pack *all, const lane_bond *joint) {
    return LANE_COUNT > 1 || joint < all->bonds + all->node_count - 1;
}

LANES_INLINE spatial_inertia node_inertia(const lane_node *link) {
    return (spatial_inertia){.linear = lmat_uniform(link->shape.mass),
                             .coupling = lmat_uniform(lanes_of(0)),
                             .angular = lmat_add(link->inertia, lmat_uniform(link->ballast))};
}

LANES_INLINE lmat law_firmness(const lane_law *law, lvec axis) {
    return lmat_add(lmat_uniform(law->across), lmat_square(law->along - law->across, axis));
}

/* Owes the child an impulse at its anchor, and the parent the opposite at the same point. */
LANES_INLINE void bond_push(pack *all, const lane_bond *joint, spatial impulse) {
    lane_node *child = &all->nodes[joint->child];
    spatial reaction = impulse_from(spatial_negate(impulse), joint->lever);
    child->owed = spatial_add(child->owed, impulse_from(impulse, joint->shape.child_arm));
    PARENT_ADD(all->nodes, joint, owed, reaction);
}

#endif
