#include "schema/records/effect.h"

#include "schema/records/limits.h"

static const char *const KINDS[] = {
    "force",
    "torque",
    "acceleration",
    "angular_acceleration",
    "acceleration_override",
    "angular_acceleration_override",
    "position_override",
    "velocity_override",
    "rotation_override",
    "angular_velocity_override",
    "impulse",
    "angular_impulse",
    "delta_position",
    "delta_velocity",
    "delta_rotation",
    "delta_angular_velocity",
};
static const value_type KIND = {CHOICE(KINDS)};
static const char *const FRAMES[] = {"inertial", "local", "orbital", "surface"};
const value_type EFFECT_FRAME = {CHOICE(FRAMES)};
static const char *const POINT_FRAMES[] = {"design", "inertial"};
static const value_type POINT_FRAME = {CHOICE(POINT_FRAMES)};

static bool is_impulse(effect_kind type) {
    return type == EFFECT_IMPULSE || type == EFFECT_ANGULAR_IMPULSE;
}

bool effect_lasts(const effect_record *effect) {
    return effect->type <= EFFECT_ANGULAR_ACCELERATION_OVERRIDE ||
           (is_impulse(effect->type) && (effect->once || !isnan(effect->end.seconds)));
}

static status check_value(const effect_record *effect, error *err) {
    const double *value = effect->value.values;
    size_t count = effect->value.count;
    if (effect->type != EFFECT_ROTATION_OVERRIDE && effect->type != EFFECT_DELTA_ROTATION) {
        return count == 3 ? STATUS_OK : INVALID(err, "/value", "must be [x, y, z]");
    }
    bool unit = count == 4 && fabs(quat_length((quat){value[0], value[1], value[2], value[3]}) -
                                   1) <= ROTATION_TOLERANCE;
    return unit || count == 3
               ? STATUS_OK
               : INVALID(err, "/value", "must be a unit quaternion, or a rotation vector [rad]");
}

static status check_effect(void *record, error *err) {
    const effect_record *effect = record;
    const char *type = KINDS[effect->type];
    bool has_point = !isnan(effect->point.x);
    bool linear = effect->type == EFFECT_FORCE || effect->type == EFFECT_IMPULSE;
    bool angular = effect->type == EFFECT_TORQUE || effect->type == EFFECT_ANGULAR_IMPULSE;
    if (has_point && !linear) {
        return INVALID(err, "/point", "is for a force or an impulse, not for %s", type);
    }
    if (effect->part && !linear && !angular) {
        return INVALID(err, "/part", "%s acts on the whole vessel", type);
    }
    if (!has_point && effect->point_frame != POINT_DESIGN) {
        return INVALID(err, "/point", "is required with point_frame");
    }
    if (effect->once && !isnan(effect->end.seconds)) {
        return INVALID(err, "/once", "give `once` or `end`, not both");
    }
    if (!effect_lasts(effect) && (effect->once || !isnan(effect->end.seconds))) {
        return INVALID(err, effect->once ? "/once" : "/end", "%s takes only an instant", type);
    }
    return check_value(effect, err);
}

#define ANY_EFFECT BETWEEN(-1e30, 1e30)

static const field EFFECT_FIELDS[] = {
    {FIELD(effect_record, name, ID_TYPE, "Unique on its vessel.")},
    {FIELD(effect_record, type, KIND, "What it does."), .required = true},
    {FIELD(effect_record, value, TENSOR_TYPE,
           "A vector in SI units. A rotation is a quaternion or a rotation vector."),
     ANY_EFFECT, .required = true},
    {FIELD(effect_record, frame, EFFECT_FRAME,
           "The axes of `value`. Orbital: prograde, normal, radial out. Surface: east, north, up."),
     DEFAULT(effect_frame, EFFECT_INERTIAL)},
    {FIELD(effect_record, part, ID_TYPE, "The part that takes it; at its centre of mass.")},
    {FIELD(effect_record, point, VECTOR_TYPE, "Where a force or an impulse acts."), ANY_DISTANCE},
    {FIELD(effect_record, point_frame, POINT_FRAME,
           "Design axes, or inertial axes from the body's centre, as a state's position is."),
     DEFAULT(point_frame, POINT_DESIGN)},
    {FIELD(effect_record, start, MOMENT_TYPE, "Now if left out."), .unit = "s"},
    {FIELD(effect_record, end, MOMENT_TYPE, "An impulse is spread evenly up to it."), .unit = "s"},
    {FIELD(effect_record, once, BOOLEAN_TYPE, "It lasts one physics step."), DEFAULT(bool, false)},
    {META(effect_record)},
};
const value_type EFFECT_RECORD = {
    RECORD(effect_record, "effect", EFFECT_FIELDS, "A push on a vessel, or a change to its state."),
    .check = check_effect};

static const field POSTURE_FIELDS[] = {
    {FIELD(transform, position, VECTOR_TYPE, "Of its design origin."), ANY_DISTANCE,
     DEFAULT(vec3, 0, 0, 0)},
    {FIELD(transform, rotation, ROTATION_TYPE, "Of its design axes."), DEFAULT(quat, 0, 0, 0, 1)},
};
const value_type POSTURE_RECORD = {
    RECORD(transform, "posture", POSTURE_FIELDS, "An island in the main island's design axes.")};

static const field APPLICATION_FIELDS[] = {
    {FIELD(application, point, VECTOR_TYPE, "The centre of mass if left out."), ANY_DISTANCE},
    {FIELD(application, frame, POINT_FRAME, "Of the point."), DEFAULT(point_frame, POINT_DESIGN)},
    {FIELD(application, part, INTEGER_TYPE, "The index of the part that takes it."),
     BETWEEN(0, MOST_PARTS - 1)},
    {FIELD(application, posture, POSTURE_RECORD, "Of that part's island."), .form = FORM_OPTIONAL},
};
static const value_type APPLICATION = {
    RECORD(application, "application", APPLICATION_FIELDS, "Where on a vessel something acts.")};

static const field STORED_FIELDS[] = {
    {EXTENDS(EFFECT_RECORD)},
    {FIELD(effect_record, at, APPLICATION, "Worked out again on import.")},
};
const value_type STORED_EFFECT = {
    RECORD(effect_record, "stored_effect", STORED_FIELDS, "An effect on a vessel.")};

static const field PUSH_FIELDS[] = {
    {FIELD(push_record, type, KIND, "One of the types that last."), .required = true},
    {FIELD(push_record, value, VECTOR_TYPE, "In SI units."), BETWEEN(-1e60, 1e60),
     .required = true},
    {FIELD(push_record, frame, EFFECT_FRAME, "Of the value."),
     DEFAULT(effect_frame, EFFECT_INERTIAL)},
    {FIELD(push_record, at, APPLICATION, "Where it acts.")},
};
static const value_type PUSH = {RECORD(push_record, "push", PUSH_FIELDS, "An effect as it acts.")};

static const field THRUSTER_FIELDS[] = {
    {FIELD(thruster_record, fitting, INTEGER_TYPE, "Its index among all the vessel's components."),
     BETWEEN(0, INT32_MAX), .required = true},
    {FIELD(thruster_record, thrust, NUMBER_TYPE, "In vacuum."), .unit = "N", NOT_NEGATIVE,
     .required = true},
    {FIELD(thruster_record, air_loss, NUMBER_TYPE, "The share of it lost to each pascal."),
     BETWEEN(-1e100, 1), DEFAULT(double, 0)},
    {FIELD(thruster_record, direction, VECTOR_TYPE, "In design axes."), BETWEEN(-2, 2),
     .required = true},
    {FIELD(thruster_record, point, VECTOR_TYPE, "In design axes."), ANY_DISTANCE, .required = true},
};
static const value_type THRUSTER = {
    RECORD(thruster_record, "thruster", THRUSTER_FIELDS, "An engine as it runs.")};

static const field DRIVE_FIELDS[] = {
    {FIELD(drive_record, thrusters, THRUSTER, "Those that give thrust."), .form = FORM_LIST},
    {FIELD(drive_record, pressure_models, FIELD_MODEL, "The save's own."), .form = FORM_LIST},
    {FIELD(drive_record, steered, BOOLEAN_TYPE, "Whether physics is steering it."),
     DEFAULT(bool, false)},
    {FIELD(drive_record, jet_thrust, NUMBER_TYPE, "The most that steering can add."), .unit = "N",
     BETWEEN(0, 1e60), DEFAULT(double, 0)},
    {FIELD(drive_record, opens_at, NUMBER_TYPE, "The radius at which a parachute will open."),
     .unit = "m", NOT_NEGATIVE, DEFAULT(double, 0)},
};
static const value_type DRIVE = {
    RECORD(drive_record, "drive", DRIVE_FIELDS, "What a vessel's components do to its motion.")};

#define FLAG(member, text) FIELD(dynamics_record, member, BOOLEAN_TYPE, text), DEFAULT(bool, false)

static const char *const FOOTINGS[] = {NULL, "vessels", "ground", "water"};
static const value_type FOOTING = {CHOICE(FOOTINGS)};

static const field DYNAMICS_FIELDS[] = {
    {FLAG(full_gravity, "Whether it feels the whole gravity field.")},
    {FLAG(tidal_torque, "Whether the gravity gradient turns it.")},
    {FIELD(dynamics_record, drag_area, NUMBER_TYPE, "0 where there is no drag."), .unit = "m²",
     NOT_NEGATIVE, DEFAULT(double, 0)},
    {DAMPING_FIELD(dynamics_record, linear_damping, "Of its velocity.")},
    {DAMPING_FIELD(dynamics_record, angular_damping, "Of its angular momentum.")},
    {FIELD(dynamics_record, locks, INTEGER_TYPE, "A bit for each of x, y, z and their rotations."),
     BETWEEN(0, 63), DEFAULT(int64_t, 0)},
    {FIELD(dynamics_record, pushes, PUSH, "The effects that act."), .form = FORM_LIST,
     .most_items = MOST_EFFECTS},
    {EMBED(dynamics_record, drive, DRIVE)},
    {FIELD(dynamics_record, gravity_models, FIELD_MODEL, "The save's own."), .form = FORM_LIST},
    {FIELD(dynamics_record, air_models, FIELD_MODEL, "The save's own."), .form = FORM_LIST},
    {FIELD(dynamics_record, stands_on, FOOTING, "What has been touching it, in physics.")},
    {FLAG(continues, "Whether nothing happened since the anchor before.")},
    {FIELD(dynamics_record, first_step, NUMBER_TYPE, "For the integrator to try."), .unit = "s",
     POSITIVE},
};
const value_type DYNAMICS_RECORD = {RECORD(dynamics_record, "dynamics", DYNAMICS_FIELDS,
                                           "All that acts on a vessel throughout one anchor.")};
