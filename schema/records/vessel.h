/* Vessels at rest: the stub from which any state is computed, and the islands, parts and graph
 * that stay on disk until they are needed. */
#ifndef SCHEMA_RECORDS_VESSEL_H
#define SCHEMA_RECORDS_VESSEL_H

#include "physics/control/attitude.h"
#include "physics/math/transform.h"
#include "physics/rigid/loads.h"
#include "schema/records/command.h"
#include "schema/records/design.h"
#include "schema/records/economy.h"
#include "schema/records/helm.h"

/* How a state moves on. It is in inertial axes, except where it is said to turn with the body; the
 * spin's rotation is then in those axes too. */
typedef enum path_kind {
    PATH_CONIC,
    PATH_PINNED,     /* Turns with the body. Its velocity and spin are kept for when it unpins. */
    PATH_WRECK,      /* Stays as it was at `time`. */
    PATH_INTEGRATED, /* Under the anchor's dynamics. */
    PATH_LINEAR,     /* Keeps its velocity and angular velocity. */
    PATH_FIXED,      /* Anywhere, and turns with the body. */
    PATH_KERNEL,     /* Has no state of its own, and keeps its angular velocity. */
    PATH_NOWHERE     /* Has no place. The state is where it last was. */
} path_kind;

/* Where the centre of mass is, relative to `body`, at `time`. */
typedef struct path_record {
    path_kind type;
    const char *body;
    double time;
    state_vector state;
    double ground_altitude; /* Pinned: of the ground under it. */
    bool afloat;
    bool aloft;       /* Pinned, with nothing under it. */
    bool settled;     /* Pinned where it came to rest, so physics may leave it asleep. */
    bool clamped;     /* Pinned by command, even in physics. */
    int64_t spice_id; /* Of a PATH_KERNEL. */
    int64_t kernels;  /* Likewise: how many the save listed when the path began. */
    path_kind was;    /* Nowhere: how to read the state; PATH_NOWHERE if it never had one. */
} path_record;

/* How the design axes lie, and the angular momentum in inertial axes, at `time`. */
typedef struct spin_record {
    double time;
    quat rotation;
    vec3 angular_momentum;
} spin_record;

/* The whole vessel as one rigid body, in design axes. One with no parts has no mass, and for the
 * sake of its spin has unit moments. */
typedef struct totals_record {
    double mass;
    vec3 center_of_mass;
    principal_inertia inertia;
} totals_record;

/* All that gives a vessel's state from `start` until its next event. */
typedef struct anchor_record {
    double start;
    path_record path;
    spin_record spin;
    totals_record totals;
    dynamics_record *dynamics; /* Of a PATH_INTEGRATED. */
    pointing_record *pointing; /* If not null, this gives the attitude of a path that falls. */
    stock_list resources;      /* At the start. */
    economy_record *economy;   /* Null if they do not change. */
} anchor_record;

/* An anchor that held until `end`. */
typedef struct segment_record {
    anchor_record anchor;
    double end;
} segment_record;

typedef LIST_OF(segment_record) segment_list;

typedef enum simulation_state {
    SIMULATION_UNKNOWN,
    SIMULATION_BACKGROUND,
    SIMULATION_ON_RAILS,
    SIMULATION_PHYSICAL
} simulation_state;

/* What one point of a contact bore in the last step, from which the next one starts. */
typedef struct grip_record {
    int64_t feature;
    vec3 impulse;
} grip_record;

/* Two parts that touch. It is kept by the vessel whose id comes first. */
typedef struct contact_record {
    const char *vessel;       /* The other one, or null for the ground. */
    int64_t part, other_part; /* Indices. */
    bool ignored;             /* They began inside each other, and have not yet been apart. */
    bool met;                 /* They have pressed on each other. */
    LIST_OF(grip_record) grips;
} contact_record;

typedef LIST_OF(contact_record) contact_list;

/* What has struck one part since the last step. */
typedef struct blow_record {
    int64_t part;         /* An index. */
    vec3 impulse, moment; /* In inertial axes, about the vessel's centre of mass. */
    bool kicked;          /* Its island has moved by it, so the joints will feel it unprompted. */
} blow_record;

typedef LIST_OF(blow_record) blow_list;

/* An awake vessel as of its last step. */
typedef struct flight_record {
    spin_record spin;
    vec3 offset, momentum; /* From the conic through the anchor's state, in inertial axes. */
    int64_t calm_steps;
    vec3 joint_spin; /* [rad/s] What the main island has, beyond the spin of the anchor's totals. */
    bool fresh;      /* It has taken no step since it appeared or was moved. */
    contact_list contacts;
    blow_list blows;
    /* On the ground only a step moves it, so what pushes gave before a restart waits here. */
    vec3 owed_velocity, owed_momentum;
    wrench trim; /* What the last step's steering added to the thrusters, in design axes. */
    attitude_memory pilot;
} flight_record;

typedef enum milestone_kind {
    MILESTONE_NONE,
    MILESTONE_SEARCH,   /* The path is known to be clear up to here, and no further. */
    MILESTONE_SCHEDULE, /* An effect starts or ends, or a lease runs out. */
    MILESTONE_LIMIT,    /* Past here its motion cannot be computed. */
    MILESTONE_DRAG,     /* Drag starts or ends. */
    MILESTONE_ATMOSPHERE,
    MILESTONE_SURFACE,
    MILESTONE_SOI_EXIT,
    MILESTONE_SOI_ENTRY,
    MILESTONE_WORKS,  /* What its components do changes. */
    MILESTONE_AUDIT,  /* Its economy is known to need nothing up to here, and no further. */
    MILESTONE_COMMAND /* The first of its flight plan. */
} milestone_kind;

/* The next thing that happens to a vessel. Its time, which may be INFINITY, is when it is due. */
typedef struct milestone_record {
    milestone_kind type;
    double time;
    const char *body; /* Whose sphere is entered. */
} milestone_record;

typedef struct shortage_record {
    const char *resource;
    double time; /* When it last ran out. */
} shortage_record;

typedef struct vessel_record {
    int64_t format;
    const char *id, *name;
    bool expendable;
    handling_record handling;
    mass_override *mass_override;
    const char *meta;
    const char *design;
    int64_t design_revision;
    double launched;
    double expires;
    const char *lease_holder; /* A pawn's client. */
    double lease_ends;
    const char *docked_to; /* The vessel that holds its parts. */
    effect_list effects;   /* By name. */
    helm_record *helm;     /* Null if it has never been flown. */
    command_list plan;     /* In order of time, then of posting. */
    LIST_OF(shortage_record) shortages;
    double tick_due; /* When its components want a new anchor, if they do. */
    anchor_record anchor;
    double searched_from; /* Where the search that found `next` began. */
    bool entered_air;     /* On this conic, so that later dips are not logged. */
    path_record
        *site; /* The pinned path that it last left, near which the ground is at that height. */
    simulation_state simulation;
    flight_record *flight; /* Null unless it is physical and awake. */
    segment_list history;  /* Only in an archive. */
    /* Derived from the above and from the parts, and kept so that a stub is enough: */
    bool working; /* A component may need its parts at the next anchor. */
    bool crewed;
    bool feeds_crew;    /* Some of them need supplies. */
    double works_due;   /* When its economy needs a new anchor. */
    double crash_speed; /* The lowest of any part. */
    double reach;       /* From the centre of mass to the farthest point. */
    double drag_area;   /* [m²] With the drag coefficients. */
    milestone_record next;
    double least_radius, most_radius;
    const char *damage; /* Why it is set aside. The record is then a stand-in, with no place. */
} vessel_record;

typedef LIST_OF(vessel_record) vessel_list;

typedef struct island_record {
    const char *id;
    bool main;
    double mass;
    vec3 center_of_mass;
    transform *posture;   /* From its design axes to the main island's. Null: as designed. */
    rigid_motion *motion; /* While a vessel with joints is awake: from the centre of mass. */
    text_list parts;
} island_record;

typedef LIST_OF(island_record) island_list;

typedef struct graph_record {
    edge_list edges;
    pipe_list pipes;
} graph_record;

/* What a vessel is made of. */
typedef struct structure_record {
    island_list islands;
    part_list parts;
    graph_record graph;
} structure_record;

/* VESSEL_EDITS is what a client may patch, VESSEL_FILE is _vessel.json, and VESSEL_STUB is the row
 * in a store. ISLAND_ROW is an island without its list of parts, and ISLAND_SUMMARY one without
 * ISLAND_STATE, which is what a physics step changes. */
extern const value_type SIMULATION_CHOICE, SEGMENT_RECORD, VESSEL_EDITS, VESSEL_IDENTITY,
    VESSEL_FILE, VESSEL_STUB, ISLAND_STATE, ISLAND_WEIGHT, ISLAND_ROW, ISLAND_SUMMARY, GRAPH_RECORD,
    STRUCTURE_RECORD;

#endif
