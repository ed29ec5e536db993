/* What a joint is, and what it remembers from step to step. */
#ifndef PHYSICS_JOINTS_JOINT_H
#define PHYSICS_JOINTS_JOINT_H

#include "physics/rigid/loads.h"
#include "physics/sparse/block_matrix.h"

typedef enum joint_kind {
    JOINT_RIGID, /* Between two links: as stiff as can be solved. */
    JOINT_FLEXIBLE,
    JOINT_BALL,
    JOINT_HINGE,
    JOINT_SLIDER
} joint_kind;

static inline bool joint_has_axis(joint_kind kind) {
    return kind == JOINT_HINGE || kind == JOINT_SLIDER;
}

/* Travel is the second link's turn about the axis [rad], or slide along it [m], from the first. */
typedef struct joint_drive {
    double lower, upper; /* Of the travel; infinite where there is no limit. */
    double effort;       /* N m or N, the motor's most; 0 if there is none */
    double speed;        /* The rate that it seeks; with a position, the most. NaN: none. */
    double position;     /* The travel that it seeks. NaN: none. */
} joint_drive;

#define JOINT_UNDRIVEN ((joint_drive){-INFINITY, INFINITY, 0, NAN, NAN})

/* Places are in the axes that all the links share while no joint has moved. */
typedef struct joint_def {
    joint_kind kind;
    node_pair links;
    vec3 anchor;              /* m */
    vec3 axis;                /* A unit vector, of a hinge or slider. */
    double stiffness;         /* N/m, of a flexible joint */
    double angular_stiffness; /* N m/rad */
    double damping_ratio;
    joint_drive drive; /* Of a hinge or slider. */
} joint_def;

/* What acts along the axis of a hinge or slider. */
typedef enum axis_hold {
    AXIS_FREE,
    AXIS_ON_TARGET,
    AXIS_FORWARDS, /* The motor gives all that it has, and falls short. */
    AXIS_BACKWARDS,
    AXIS_AT_LOWER,
    AXIS_AT_UPPER
} axis_hold;

/* All zeros is a joint that has not moved. */
typedef struct joint_state {
    double travel;
    axis_hold hold;
    double force; /* N, the size of `load`'s; of the load, the next step reads only this */
    wrench load;  /* On the second link in the last step, about its anchor, in inertial axes. */
} joint_state;

#endif
