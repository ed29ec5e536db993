/* What moves a vessel, and what clients send when it is they who do. */
#ifndef SCHEMA_RECORDS_HANDLING_H
#define SCHEMA_RECORDS_HANDLING_H

#include "schema/codec/field.h"

typedef enum propagator_kind {
    PROPAGATOR_PHYSICS,
    PROPAGATOR_RIGID_BODY,
    PROPAGATOR_SPICE,
    PROPAGATOR_CUSTOM,
    PROPAGATOR_PAWN,
    PROPAGATOR_STATIC,
    PROPAGATOR_NONE
} propagator_kind;

typedef enum gravity_kind { GRAVITY_UNSTATED, GRAVITY_PATCHED, GRAVITY_FULL } gravity_kind;
typedef enum frame_kind { FRAME_INERTIAL, FRAME_FIXED } frame_kind;

typedef enum locked_axis {
    LOCK_X,
    LOCK_Y,
    LOCK_Z,
    LOCK_ROTATION_X,
    LOCK_ROTATION_Y,
    LOCK_ROTATION_Z
} locked_axis;

typedef struct handling_record {
    propagator_kind propagator;
    gravity_kind gravity;
    LIST_OF(locked_axis) locked_axes;
    double linear_damping, angular_damping;
    int64_t spice_id;
    double lease;
} handling_record;

typedef struct telemetry_record {
    const char *body;
    frame_kind frame;
    moment time;
    state_vector state;
    quat rotation;
    vec3 angular_velocity;
    const char *client;
} telemetry_record;

extern const value_type PROPAGATOR_CHOICE, GRAVITY_CHOICE, FRAME_CHOICE, HANDLING_RECORD,
    TELEMETRY_RECORD;

/* The table row of a damping rate. Any faster, and an integrator would crawl. */
#define DAMPING_FIELD(record, member, text)                                                        \
    FIELD(record, member, NUMBER_TYPE, text), .unit = "1/s", BETWEEN(0, 100), DEFAULT(double, 0)

#define EXPENDABLE_FIELD(record)                                                                   \
    FIELD(record, expendable, BOOLEAN_TYPE, "Debris: what befalls it never stops an advance."),    \
        DEFAULT(bool, false)

/* Returns the locks as a mask, with a bit for each locked_axis. */
unsigned handling_locks(const handling_record *handling);

#endif
