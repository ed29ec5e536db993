/* A run of equal springs, as one spring.
 *
 * Each member has a linear stiffness of 1 and an angular one of ℓ². A force f and a torque τ about
 * the mean c of the n anchors, passed along the whole run, store half of
 *
 *     Σ |f|² + |τ + (c - anchor) × f|² / ℓ²  =  fᵀ (n + J / ℓ²) f + n |τ|² / ℓ²,
 *
 * where J is the inertia of unit masses at the anchors. About that point, the elastic centre,
 * forces and torques do not couple. */
#ifndef PHYSICS_RIGID_TRUSS_SPRING_H
#define PHYSICS_RIGID_TRUSS_SPRING_H

#include "physics/rigid/truss_runs.h"

/* A small motion of one end of a spring from the other. */
typedef struct strain {
    vec3 shift; /* Of the elastic centre. */
    vec3 turn;
} strain;

typedef struct truss_spring {
    vec3 centre; /* m */
    mat3 linear; /* Stiffness. */
    double angular;
    double member_compliance; /* 1/ℓ² */
} truss_spring;

/* Returns the spring of `count` steps, for ℓ = `length` [m]. */
truss_spring truss_spring_of(const truss_tree *tree, const member_use *steps, size_t count,
                             double length);

/* Returns the strain of those steps under `loads`, which are by member. */
strain truss_spring_strain(const truss_spring *spring, const truss_tree *tree,
                           const member_use *steps, size_t count, const wrench *loads);

/* Returns the load, about the centre, that goes with a strain. */
static inline wrench truss_spring_load(const truss_spring *spring, strain by) {
    return (wrench){mat3_apply(spring->linear, by.shift), vec3_scale(spring->angular, by.turn)};
}

/* Returns the stiffness that takes a shift and turn at the point `moved` to a force and torque at
 * the point `loaded`, times `sign`. */
block truss_spring_block(const truss_spring *spring, vec3 loaded, vec3 moved, double sign);

static inline strain truss_spring_strain_of(const truss_spring *spring, const block_vector *motion,
                                            vec3 point) {
    const double *at = motion->at;
    vec3 shift = {at[0], at[1], at[2]}, turn = {at[3], at[4], at[5]};
    return (strain){vec3_add(shift, vec3_cross(turn, vec3_subtract(spring->centre, point))), turn};
}

/* Adds factor × `load`, which is about the centre, to a force and torque at `point`. */
static inline void truss_spring_add(const truss_spring *spring, block_vector *sum, vec3 point,
                                    double factor, wrench load) {
    const double *at = sum->at;
    wrench total = wrench_gathered((wrench){{at[0], at[1], at[2]}, {at[3], at[4], at[5]}}, factor,
                                   load, vec3_subtract(spring->centre, point));
    *sum = (block_vector){{total.force.x, total.force.y, total.force.z, total.torque.x,
                           total.torque.y, total.torque.z}};
}

#endif
