#include "schema/records/command.h"

#include "schema/base/text.h"
#include "schema/records/limits.h"

static const char *const KINDS[] = {
    [COMMAND_DECOUPLE] = "decouple",   [COMMAND_DOCK] = "dock",   [COMMAND_UNDOCK] = "undock",
    [COMMAND_SWAP_PART] = "swap_part", [COMMAND_SET] = "set",     [COMMAND_PIN] = "pin",
    [COMMAND_UNPIN] = "unpin",         [COMMAND_STAGE] = "stage", [COMMAND_THROTTLE] = "throttle",
    [COMMAND_ATTITUDE] = "attitude",   [COMMAND_BURN] = "burn",   [COMMAND_TRANSFER] = "transfer",
};
const value_type COMMAND_CHOICE = {CHOICE(KINDS)};

static const char *const HOLDS[] = {NULL,         "prograde",   "retrograde", "normal",
                                    "antinormal", "radial_out", "radial_in",  "up",
                                    "current",    "off"};
static const value_type HOLD = {CHOICE(HOLDS)};

static status check_motor_setting(const command_record *command, error *err) {
    if (command->part) {
        return INVALID(err, "/part", "give `part` or `edge`, not both");
    }
    if (command->resource) {
        return INVALID(err, "/resource", "goes with `part`, and not with `edge`");
    }
    if (command->component || !command->active) {
        return INVALID(err, command->component ? "/component" : "/active",
                       "goes with `part`, and not with `edge`");
    }
    return isnan(command->speed) && isnan(command->position)
               ? INVALID(err, "/speed", "a motor needs `speed`, `position` or both")
               : STATUS_OK;
}

static status check_component_setting(const command_record *command, error *err) {
    if (!command->part) {
        return INVALID(err, "/part", "give `part` for a component, or `edge` for a motor");
    }
    if (!isnan(command->speed) || !isnan(command->position)) {
        return INVALID(err, isnan(command->speed) ? "/position" : "/speed",
                       "goes with `edge`, and not with `part`");
    }
    if (command->resource && (command->component || !command->active)) {
        return INVALID(err, "/resource",
                       "goes with `locked`, and not with `component` or `active`");
    }
    return command->component || command->resource
               ? STATUS_OK
               : INVALID(err, "/component", "is required with `part`, unless `resource` is given");
}

static status check_setting(const command_record *command, error *err) {
    if (!command->resource && !command->locked) {
        return INVALID(err, "/locked", "goes with `part` and `resource`");
    }
    return (command->edge ? check_motor_setting : check_component_setting)(command, err);
}

static status check_attitude(const command_record *command, error *err) {
    bool holds = command->hold != HOLD_UNSTATED;
    if (holds + !isnan(command->direction.x) + !isnan(command->rotation.w) != 1) {
        return INVALID(err, "/hold", "give one of `hold`, `direction` and `rotation`");
    }
    if (holds && command->frame != EFFECT_INERTIAL) {
        return INVALID(err, "/frame", "goes with `direction` or `rotation`");
    }
    return direction_check(command->direction, "/direction", err);
}

static status check_command(void *record, error *err) {
    const command_record *command = record;
    if (!isnan(command->at.seconds) && !isnan(command->after)) {
        return INVALID(err, "/after", "give `at` or `after`, not both");
    }
    if (command->type == COMMAND_SET || command->type == COMMAND_ATTITUDE) {
        return (command->type == COMMAND_SET ? check_setting : check_attitude)(command, err);
    }
    if (command->type == COMMAND_BURN && isnan(command->delta_v.x) == isnan(command->duration)) {
        return INVALID(err, "/delta_v", "give either `delta_v` or `duration`");
    }
    if (command->type == COMMAND_TRANSFER && text_equal(command->from, command->to)) {
        return INVALID(err, "/to", "is the same part as `from`");
    }
    if (command->type == COMMAND_SWAP_PART && !command->ref == !command->with) {
        return INVALID(err, "/ref", "give either `ref` or `with`");
    }
    if (command->type == COMMAND_UNDOCK && command->vessel && command->edge) {
        return INVALID(err, "/edge", "give `vessel` or `edge`, not both");
    }
    return STATUS_OK;
}

#define OWN(member, value, text) FIELD(command_record, member, value, text)
#define ONLY(kind) .variants = VARIANT(COMMAND_##kind)

static const field COMMAND_FIELDS[] = {
    {OWN(type, COMMAND_CHOICE, "What to do."), .required = true},
    {OWN(id, ID_TYPE, "Unique in the flight plan; generated if left out.")},
    {OWN(at, MOMENT_TYPE, "A save time, which puts it in the flight plan."), .unit = "s"},
    {OWN(after, DURATION_TYPE, "A delay, which does the same."), .unit = "s",
     BETWEEN(0, TIME_LIMIT)},
    {OWN(edge, ID_TYPE, "The edge to cut."), ONLY(DECOUPLE), .required = true},
    {OWN(target, ID_TYPE, "The vessel to dock with."), ONLY(DOCK), .required = true},
    {OWN(port, ID_TYPE, "The part whose port to use; the nearest if left out."), ONLY(DOCK)},
    {OWN(target_port, ID_TYPE, "The same on the target."), ONLY(DOCK)},
    {OWN(vessel, ID_TYPE, "The docked vessel that is to leave."), ONLY(UNDOCK)},
    {OWN(edge, ID_TYPE, "The docking edge to open."), ONLY(UNDOCK)},
    {OWN(impulse, NUMBER_TYPE, "Given to each side."), ONLY(UNDOCK), .unit = "N·s", NOT_NEGATIVE,
     DEFAULT(double, 0)},
    {OWN(part, ID_TYPE, "The part to replace."), ONLY(SWAP_PART), .required = true},
    {OWN(ref, ID_TYPE, "The catalogue part to put there."), ONLY(SWAP_PART)},
    {OWN(with, DESIGN_PART, "Or the part itself."), .form = FORM_OPTIONAL, ONLY(SWAP_PART)},
    {OWN(part, ID_TYPE, "The part that has the component."), ONLY(SET)},
    {OWN(component, ID_TYPE, "Its id; or a type, for all of that type on the part."), ONLY(SET)},
    {OWN(active, BOOLEAN_TYPE, "Whether it is to run."), ONLY(SET), DEFAULT(bool, true)},
    {OWN(edge, ID_TYPE, "The hinge or slider that has the motor."), ONLY(SET)},
    {OWN(speed, NUMBER_TYPE, "The motor's target rate; with a position, its greatest."), ONLY(SET),
     .unit = "rad/s or m/s"},
    {OWN(position, NUMBER_TYPE, "The motor's target place."), ONLY(SET), .unit = "rad or m"},
    {OWN(resource, ID_TYPE, "The part's tank to lock or unlock."), ONLY(SET)},
    {OWN(locked, BOOLEAN_TYPE, "Whether nothing is to flow to or from it."), ONLY(SET),
     DEFAULT(bool, true)},
    {OWN(value, NUMBER_TYPE, "The share of full thrust."), ONLY(THROTTLE), BETWEEN(0, 1),
     .required = true},
    {OWN(hold, HOLD, "Where the nose is to point."), ONLY(ATTITUDE)},
    {OWN(direction, VECTOR_TYPE, "Or a direction for it."), ONLY(ATTITUDE)},
    {OWN(rotation, ROTATION_TYPE, "Or a rotation for the whole control frame."), ONLY(ATTITUDE)},
    {OWN(frame, EFFECT_FRAME, "The axes of either. Local: the control frame as it then is."),
     ONLY(ATTITUDE), DEFAULT(effect_frame, EFFECT_INERTIAL)},
    {OWN(delta_v, VECTOR_TYPE, "Prograde, normal and radial out, as the burn starts."), ONLY(BURN),
     ANY_VELOCITY},
    {OWN(duration, DURATION_TYPE, "Or how long to burn, wherever the vessel points."), ONLY(BURN),
     .unit = "s", ABOVE(0, TIME_LIMIT)},
    {OWN(impulsive, BOOLEAN_TYPE, "Whether it takes no time."), ONLY(BURN), DEFAULT(bool, false)},
    {OWN(from, ID_TYPE, "The part that gives."), ONLY(TRANSFER), .required = true},
    {OWN(to, ID_TYPE, "The part that takes."), ONLY(TRANSFER), .required = true},
    {OWN(resource, ID_TYPE, "What to move."), ONLY(TRANSFER), .required = true},
    {OWN(amount, NUMBER_TYPE, "Units; as many as there are and will fit, if left out."),
     ONLY(TRANSFER), POSITIVE},
    {META(command_record)},
};
const value_type COMMAND_RECORD = {
    RECORD(command_record, "command", COMMAND_FIELDS, "Something for a vessel to do."),
    .tagged = true, .check = check_command};
