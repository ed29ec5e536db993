/* Effects, by which any client pushes a vessel, and the dynamics that an anchor makes of them. */
#ifndef SCHEMA_RECORDS_EFFECT_H
#define SCHEMA_RECORDS_EFFECT_H

#include "physics/math/transform.h"
#include "physics/scene/footing.h"
#include "schema/records/fields.h"
#include "schema/records/handling.h"

typedef enum effect_kind {
    /* These last: */
    EFFECT_FORCE,
    EFFECT_TORQUE,
    EFFECT_ACCELERATION,
    EFFECT_ANGULAR_ACCELERATION,
    EFFECT_ACCELERATION_OVERRIDE,
    EFFECT_ANGULAR_ACCELERATION_OVERRIDE,
    /* These take an instant, in which overrides come first, then impulses, then deltas: */
    EFFECT_POSITION_OVERRIDE,
    EFFECT_VELOCITY_OVERRIDE,
    EFFECT_ROTATION_OVERRIDE,
    EFFECT_ANGULAR_VELOCITY_OVERRIDE,
    EFFECT_IMPULSE,
    EFFECT_ANGULAR_IMPULSE,
    EFFECT_DELTA_POSITION,
    EFFECT_DELTA_VELOCITY,
    EFFECT_DELTA_ROTATION,
    EFFECT_DELTA_ANGULAR_VELOCITY
} effect_kind;

typedef enum effect_frame {
    EFFECT_INERTIAL,
    EFFECT_LOCAL,
    EFFECT_ORBITAL,
    EFFECT_SURFACE
} effect_frame;

typedef enum point_frame { POINT_DESIGN, POINT_INERTIAL } point_frame;

/* Where on a vessel something acts. */
typedef struct application {
    vec3 point; /* Left out: at the centre of mass. */
    point_frame frame;
    int64_t part;       /* The index of the part that takes it. Left out: all take their share. */
    transform *posture; /* Of that part's island, which carries a design point and local axes. */
} application;

typedef struct effect_record {
    const char *name;
    effect_kind type;
    tensor value;
    effect_frame frame;
    const char *part;
    vec3 point;
    point_frame point_frame;
    moment start, end;
    bool once; /* Becomes an `end` when the effect is put on a vessel. */
    const char *meta;
    application at; /* Worked out from `part` and `point`. */
} effect_record;

typedef LIST_OF(effect_record) effect_list;

/* Lasting effects while they act. An impulse with a window is a force or torque here. */
typedef struct push_record {
    effect_kind type;
    effect_frame frame;
    vec3 value;
    application at;
} push_record;

typedef struct thruster_record {
    int64_t fitting; /* The engine's index among all the vessel's components. */
    double thrust;   /* [N] In vacuum, at its throttle and with the propellant that it gets. */
    double air_loss; /* [1/Pa] */
    vec3 direction, point; /* In the main island's design axes. */
} thruster_record;

typedef LIST_OF(thruster_record) thruster_list;

/* What a vessel's own components do to its motion. All zeros is nothing. */
typedef struct drive_record {
    thruster_list thrusters;
    model_list pressure_models;
    bool steered;      /* In physics, by gimbals, wheels and jets, which change at every step. */
    double jet_thrust; /* [N] The most that those jets can give. */
    double opens_at;   /* [m] The radius at which a parachute will open. */
} drive_record;

/* All that acts on a vessel throughout one anchor. It is a copy, so that the anchor can be replayed
 * whatever has been edited since. */
typedef struct dynamics_record {
    bool full_gravity;
    bool tidal_torque;
    double drag_area; /* [m²] With the drag coefficients; 0 where there is no drag. */
    double linear_damping, angular_damping;
    int64_t locks; /* As handling_locks gives them. */
    LIST_OF(push_record) pushes;
    drive_record drive;
    model_list gravity_models, air_models;
    footing stands_on; /* What has been touching it, in physics. */
    bool continues;    /* Nothing happened between the anchor before and this one. */
    double first_step; /* [s] For the integrator to try; left out, it chooses. */
} dynamics_record;

extern const value_type EFFECT_FRAME, POSTURE_RECORD, EFFECT_RECORD, STORED_EFFECT, DYNAMICS_RECORD;

/* Returns whether the effect acts over a span of time, and not at an instant. */
bool effect_lasts(const effect_record *effect);

#endif
