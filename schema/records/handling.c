#include "schema/records/handling.h"

#include "schema/records/limits.h"

static const char *const PROPAGATORS[] = {"physics", "rigid_body", "spice", "custom",
                                          "pawn",    "static",     "none"};
const value_type PROPAGATOR_CHOICE = {CHOICE(PROPAGATORS)};
static const char *const GRAVITIES[] = {NULL, "patched", "full"};
const value_type GRAVITY_CHOICE = {CHOICE(GRAVITIES)};
static const char *const FRAMES[] = {"inertial", "fixed"};
const value_type FRAME_CHOICE = {CHOICE(FRAMES)};
static const char *const AXES[] = {"x", "y", "z", "rotation_x", "rotation_y", "rotation_z"};
static const value_type AXIS = {CHOICE(AXES)};

unsigned handling_locks(const handling_record *handling) {
    unsigned locks = 0;
    for (size_t i = 0; i < handling->locked_axes.count; i++) {
        locks |= 1U << handling->locked_axes.items[i];
    }
    return locks;
}

static status check_handling(void *record, error *err) {
    const handling_record *handling = record;
    if (handling->propagator == PROPAGATOR_SPICE && handling->spice_id == NO_INTEGER) {
        return INVALID(err, "/spice_id", "is required with the spice propagator");
    }
    return STATUS_OK;
}

static const field HANDLING_FIELDS[] = {
    {FIELD(handling_record, propagator, PROPAGATOR_CHOICE, "The source of its state."),
     DEFAULT(propagator_kind, PROPAGATOR_PHYSICS)},
    {FIELD(handling_record, gravity, GRAVITY_CHOICE, "The save's setting if left out.")},
    {FIELD(handling_record, locked_axes, AXIS, "Inertial axes that it cannot move along or about."),
     .form = FORM_LIST, .most_items = COUNT_OF(AXES)},
    {DAMPING_FIELD(handling_record, linear_damping, "Of its velocity relative to its body.")},
    {DAMPING_FIELD(handling_record, angular_damping, "Of its angular momentum.")},
    {FIELD(handling_record, spice_id, INTEGER_TYPE, "Its NAIF id, for the spice propagator."),
     BETWEEN(INT32_MIN, INT32_MAX)},
    {FIELD(handling_record, lease, DURATION_TYPE,
           "How long a pawn lasts without telemetry, in save time; 10 s if left out."),
     .unit = "s", BETWEEN(0.001, TIME_LIMIT)},
};
const value_type HANDLING_RECORD = {RECORD(handling_record, "vessel", HANDLING_FIELDS, ""),
                                    .check = check_handling};

static const field TELEMETRY_FIELDS[] = {
    {FIELD(telemetry_record, body, TEXT_TYPE, "What the vectors are relative to."),
     .required = true},
    {FIELD(telemetry_record, frame, FRAME_CHOICE, "The axes: inertial, or turning with the body."),
     DEFAULT(frame_kind, FRAME_INERTIAL)},
    {FIELD(telemetry_record, time, MOMENT_TYPE, "When it holds; now if left out."), .unit = "s"},
    {FIELD_AT(telemetry_record, state.position, "position", VECTOR_TYPE, "Of the centre of mass."),
     ANY_DISTANCE, .required = true},
    {FIELD_AT(telemetry_record, state.velocity, "velocity", VECTOR_TYPE, "Of the centre of mass."),
     ANY_VELOCITY, DEFAULT(vec3, 0, 0, 0)},
    {FIELD(telemetry_record, rotation, ROTATION_TYPE, "It stays as it is if left out.")},
    {FIELD(telemetry_record, angular_velocity, VECTOR_TYPE, "Relative to the frame."), ANY_SPIN,
     DEFAULT(vec3, 0, 0, 0)},
    {FIELD(telemetry_record, client, ID_TYPE, "Who sends it. A pawn requires this.")},
};
const value_type TELEMETRY_RECORD = {RECORD(telemetry_record, "telemetry", TELEMETRY_FIELDS,
                                            "The state of a vessel that a client moves.")};
