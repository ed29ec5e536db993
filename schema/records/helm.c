#include "schema/records/helm.h"

#include "schema/records/limits.h"

#define IN_FRAME(record)                                                                           \
    FIELD(record, frame, EFFECT_FRAME, "The axes that it is held in."),                            \
        DEFAULT(effect_frame, EFFECT_INERTIAL)
#define STICK(record, member, text)                                                                \
    FIELD(record, member, VECTOR_TYPE, text), BETWEEN(-1, 1), DEFAULT(vec3, 0, 0, 0)

static const field AIM_FIELDS[] = {
    {IN_FRAME(aim_record)},
    {FIELD(aim_record, direction, VECTOR_TYPE, "For the nose."), BETWEEN(-2, 2)},
    {FIELD(aim_record, rotation, ROTATION_TYPE, "Or for the whole control frame.")},
};
static const value_type AIM = {RECORD(aim_record, "aim", AIM_FIELDS, "An attitude hold.")};

static status check_burn(void *record, error *err) {
    const burn_record *burn = record;
    return isnan(burn->delta_v) == isnan(burn->direction.x)
               ? STATUS_OK
               : INVALID(err, "/direction", "goes with `delta_v`");
}

static const char *const PHASES[] = {NULL, "turning", "ready", "firing"};
static const value_type PHASE = {CHOICE(PHASES)};
static const field BURN_FIELDS[] = {
    {FIELD(burn_record, phase, PHASE, "Left out if there is none.")},
    {FIELD(burn_record, ends, NUMBER_TYPE, "If the thrust stays as it is."), .unit = "s"},
    {FIELD(burn_record, delta_v, NUMBER_TYPE, "Left at the anchor's start."), .unit = "m/s",
     NOT_NEGATIVE},
    {FIELD(burn_record, direction, VECTOR_TYPE, "In inertial axes."), BETWEEN(-2, 2)},
    {FIELD(burn_record, thrust, NUMBER_TYPE, "Throughout the anchor."), .unit = "N",
     BETWEEN(0, 1e60)},
};
static const value_type BURN = {RECORD(burn_record, "burn", BURN_FIELDS, "A burn in progress."),
                                .check = check_burn};

static const field HELM_FIELDS[] = {
    {FIELD(helm_record, throttle, NUMBER_TYPE, "Outside a burn."), BETWEEN(0, 1),
     DEFAULT(double, 0)},
    {FIELD(helm_record, hold, AIM, "Empty if it is off.")},
    {FIELD(helm_record, burn, BURN, "Empty if there is none.")},
    {STICK(helm_record, rotate, "The stick, about the control axes.")},
    {STICK(helm_record, translate, "The stick, along them.")},
    {FIELD(helm_record, stick_ends, NUMBER_TYPE, "When the stick centres."), .unit = "s"},
};
const value_type HELM_RECORD = {
    RECORD(helm_record, "helm", HELM_FIELDS, "How a vessel is being flown.")};

static const field CONTROLS_FIELDS[] = {
    {FIELD(controls_record, throttle, NUMBER_TYPE, "It stays as it is if left out."),
     BETWEEN(0, 1)},
    {STICK(controls_record, rotate, "Shares of the most torque about the control axes.")},
    {STICK(controls_record, translate, "Shares of the most RCS thrust along them.")},
    {FIELD(controls_record, expires, DURATION_TYPE, "After this much save time it centres."),
     .unit = "s", ABOVE(0, TIME_LIMIT), DEFAULT(double, 0.5)},
};
const value_type CONTROLS_RECORD = {
    RECORD(controls_record, "controls", CONTROLS_FIELDS, "The stick and the throttle.")};

static const field POINTING_FIELDS[] = {
    {IN_FRAME(pointing_record)},
    {FIELD(pointing_record, rotation, ROTATION_TYPE, "From design axes to the frame's."),
     .required = true},
};
const value_type POINTING_RECORD = {RECORD(pointing_record, "pointing", POINTING_FIELDS,
                                           "An attitude that is held outside the solver.")};
