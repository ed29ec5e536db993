#include "schema/records/command.h"

static const char *const KINDS[] = {
    [COMMAND_DECOUPLE] = "decouple",   [COMMAND_DOCK] = "dock", [COMMAND_UNDOCK] = "undock",
    [COMMAND_SWAP_PART] = "swap_part", [COMMAND_SET] = "set",   [COMMAND_PIN] = "pin",
    [COMMAND_UNPIN] = "unpin",
};
const value_type COMMAND_CHOICE = {CHOICE(KINDS)};

static status check_motor_setting(const command_record *command, error *err) {
    if (command->part) {
        return INVALID(err, "/part", "give `part` or `edge`, not both");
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
    return command->component ? STATUS_OK : INVALID(err, "/component", "is required with `part`");
}

static status check_command(void *record, error *err) {
    const command_record *command = record;
    if (command->type == COMMAND_SET) {
        return (command->edge ? check_motor_setting : check_component_setting)(command, err);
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
    {META(command_record)},
};
const value_type COMMAND_RECORD = {
    RECORD(command_record, "command", COMMAND_FIELDS, "Something for a vessel to do now."),
    .tagged = true, .check = check_command};

static const field RESULT_FIELDS[] = {
    {FIELD(command_result, type, COMMAND_CHOICE, "What was done.")},
    {FIELD(command_result, time, NUMBER_TYPE, "When."), .unit = "s"},
    {UTC_FIELD(command_result)},
    {FIELD(command_result, events, EVENT_VIEW, "All that it raised."), .form = FORM_LIST},
    {FIELD(command_result, vessels, VESSEL_VIEW,
           "The one that was commanded, and any that it joined or let go, as they now are."),
     .form = FORM_LIST},
    {FIELD(command_result, meta, OBJECT_TYPE, "The command's.")},
};
const value_type COMMAND_RESULT = {
    RECORD(command_result, "command_result", RESULT_FIELDS, "What came of a command.")};
