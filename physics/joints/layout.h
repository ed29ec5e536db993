/* The inside of a linkage. Links are *nodes* of a spanning tree, each after its parent. Joints are
 * *bonds*: bond i holds node i + 1 to its parent, and those that close loops come last. */
#ifndef PHYSICS_JOINTS_LAYOUT_H
#define PHYSICS_JOINTS_LAYOUT_H

#include "physics/joints/linkage.h"

/* This and the next two hold only doubles, so that each can be copied into a lane whole. */
typedef struct node_shape {
    mat3 inverse_inertia, inertia;
    double mass;
    double steadiness; /* kg m², with which it resists being whipped round by its joints */
} node_shape;

/* One half of a joint: against stretching, or against bending. Units are for the first. */
typedef struct spring {
    double stiffness;   /* N/m; 0 is free, and INFINITY holds fast */
    double damping;     /* N s/m */
    double mobility;    /* 1/kg; times the stiffness, a bound on the square of its frequency */
    double least, most; /* kg: the stiffness × step² below which, and up to which, it is solved */
    double has_axis;    /* 1 if it does not act along the joint's axis, else 0 */
} spring;

typedef struct bond_shape {
    spring linear, angular;
    vec3 axis;                  /* Such that the travel is the child's, from the parent. */
    vec3 parent_arm, child_arm; /* m, from each one's centre of mass to the anchor */
} bond_shape;

typedef struct node {
    uint32_t link;
    node_shape shape;
} node;

typedef struct bond {
    uint32_t joint, parent, child;
    bool reversed; /* The child is the joint's first link. */
    bond_shape shape;
    joint_drive drive;
    double drive_inertia; /* kg or kg m², of what its motor moves */
} bond;

struct linkage {
    size_t node_count, bond_count;
    node *nodes;
    bond *bonds;
    uint32_t *node_of;   /* By link. */
    double mass;         /* kg */
    double size;         /* m, its radius of gyration */
    bool has_axes;       /* Any hinge or slider. */
    block_matrix *loops; /* Null for a tree. */
};

/* Fills in the springs and the drive of a bond whose ends are set. `beyond` is the mass on its
 * child's side, and `degrees` counts each node's bonds. */
void bond_tune(const linkage *frame, const joint_def *joint, const mass_properties *beyond,
               const mass_properties *whole, const uint32_t *degrees, bond *tuned);

#endif
