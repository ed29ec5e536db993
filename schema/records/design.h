/* Designs: parts, the graph of edges that joins them, and pipes. */
#ifndef SCHEMA_RECORDS_DESIGN_H
#define SCHEMA_RECORDS_DESIGN_H

#include "physics/joints/joint.h"
#include "schema/records/part.h"

typedef struct joint_limits {
    double lower, upper;
} joint_limits;

typedef struct joint_motor {
    double speed, position, max_effort;
} joint_motor;

typedef struct joint_record {
    joint_kind type;
    double stiffness, angular_stiffness, damping_ratio;
    vec3 axis;
    joint_limits *limits;
    joint_motor *motor;
} joint_record;

typedef struct edge_load {
    double force, torque;
} edge_load;

/* What an edge was before its vessel was absorbed by docking, and will be again. */
typedef struct edge_home {
    const char *vessel, *id;
    vec3 anchor, axis;
} edge_home;

typedef struct edge_record {
    const char *id, *parent, *child, *parent_node, *child_node;
    vec3 anchor;
    double break_force, break_torque;
    bool crossfeed;
    joint_record *joint; /* Null is rigid. */
    const char *meta;
    /* Only on a vessel: */
    edge_load load;
    double travel; /* Of a hinge or slider, from the design pose. */
    axis_hold hold;
    bool docking;    /* Two ports made it, at its nodes. */
    edge_home *home; /* Null if it is the vessel's own. */
} edge_record;

typedef struct pipe_record {
    const char *from, *to, *resource;
    double max_rate;
    const char *meta;
} pipe_record;

typedef LIST_OF(edge_record) edge_list;
typedef LIST_OF(pipe_record) pipe_list;

typedef struct mass_override {
    double mass;
    vec3 center_of_mass;
    principal_inertia *inertia;
} mass_override;

/* What one stage gives in vacuum at full throttle, until the next has cause to fire. */
typedef struct stage_figures {
    int64_t stage;
    double delta_v, thrust, burn_time;
    double start_mass, end_mass;
} stage_figures;

typedef LIST_OF(stage_figures) stage_list;

typedef struct design_computed {
    double mass, dry_mass, cost;
    vec3 center_of_mass;
    mat3 inertia;
    LIST_OF(text_list) islands;
    stage_list stages;
} design_computed;

typedef struct design_record {
    const char *id, *name;
    int64_t revision;
    part_list parts;
    edge_list edges;
    pipe_list pipes;
    mass_override *mass_override;
    double cost;
    const char *meta;
    design_computed *computed; /* Only in replies. */
} design_record;

typedef LIST_OF(design_record) design_list;

extern const value_type EDGE_STATE, EDGE_ROW, VESSEL_EDGE, PIPE_RECORD, MASS_OVERRIDE,
    STORED_DESIGN, DESIGN_RECORD;

#endif
