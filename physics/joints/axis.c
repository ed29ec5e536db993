#include "physics/joints/axis.h"

/* [m/s or rad/s] A joint that is past a limit is brought back no faster. */
static const double RECOVERY_RATE = 1;

/* [m or rad] Round-off in the travel must not change the hold. */
static const double TRAVEL_SLACK = 1e-9;

/* [m or rad] A joint that rests on its limit gives by less. */
static const double LEAST_RUN_UP = 1e-6;

/* A servo plans to brake with half its effort, so that it does not overshoot. */
static double motor_stride(const bond *joint, double travel, double duration) {
    const joint_drive *drive = &joint->drive;
    if (isnan(drive->position)) {
        return isnan(drive->speed) ? 0 : drive->speed * duration;
    }
    double left = drive->position - travel;
    double rate = fmin(sqrt(drive->effort * fabs(left) / joint->drive_inertia), fabs(drive->speed));
    return copysign(fmin(fabs(left), rate * duration), left);
}

axis_plan axis_begin(const bond *joint, double travel, axis_hold hold, double duration) {
    const joint_drive *drive = &joint->drive;
    axis_plan plan = {.hold = hold,
                      .start = travel,
                      .lower = fmin(drive->lower, travel + RECOVERY_RATE * duration),
                      .upper = fmax(drive->upper, travel - RECOVERY_RATE * duration),
                      .most_impulse = drive->effort * duration};
    plan.target = drive->effort > 0 ? travel + motor_stride(joint, travel, duration) : travel;
    bool at_limit = (hold == AXIS_AT_LOWER && isfinite(plan.lower)) ||
                    (hold == AXIS_AT_UPPER && isfinite(plan.upper));
    bool overdrawn = drive->effort > 0 && (hold == AXIS_FORWARDS || hold == AXIS_BACKWARDS);
    if (!at_limit && !overdrawn) {
        plan.hold = drive->effort > 0 ? AXIS_ON_TARGET : AXIS_FREE;
    }
    return plan;
}

double axis_fixed_travel(const axis_plan *plan) {
    switch (plan->hold) {
    case AXIS_ON_TARGET:
        return plan->target;
    case AXIS_AT_LOWER:
        return plan->lower;
    case AXIS_AT_UPPER:
        return plan->upper;
    default:
        return NAN;
    }
}

double axis_impulse(const axis_plan *plan) {
    if (plan->hold == AXIS_FREE) {
        return 0;
    }
    return plan->hold == AXIS_FORWARDS ? plan->most_impulse : -plan->most_impulse;
}

double axis_run_up(const axis_plan *plan) {
    bool at_limit = plan->hold == AXIS_AT_LOWER || plan->hold == AXIS_AT_UPPER;
    double run_up = at_limit ? axis_fixed_travel(plan) - plan->start : 0;
    return fabs(run_up) > LEAST_RUN_UP ? run_up : 0;
}

/* A limit can only push inwards, along `inwards`, on top of all that the motor gives. */
static axis_hold revise_at_limit(const axis_plan *plan, double inwards, double impulse) {
    bool drives_in = inwards * (plan->target - axis_fixed_travel(plan)) > TRAVEL_SLACK;
    if (inwards * impulse >= (drives_in ? plan->most_impulse : -plan->most_impulse)) {
        return plan->hold;
    }
    if (plan->most_impulse == 0) {
        return AXIS_FREE;
    }
    return (inwards > 0) == drives_in ? AXIS_FORWARDS : AXIS_BACKWARDS;
}

axis_hold axis_revise(const axis_plan *plan, double travel, double impulse, bool may_release) {
    axis_hold hold = plan->hold;
    if (hold == AXIS_AT_LOWER || hold == AXIS_AT_UPPER) {
        return may_release ? revise_at_limit(plan, hold == AXIS_AT_LOWER ? 1 : -1, impulse) : hold;
    }
    if (hold == AXIS_ON_TARGET && fabs(impulse) > plan->most_impulse) {
        return impulse > 0 ? AXIS_FORWARDS : AXIS_BACKWARDS;
    }
    bool overshot = (hold == AXIS_FORWARDS && travel > plan->target + TRAVEL_SLACK) ||
                    (hold == AXIS_BACKWARDS && travel < plan->target - TRAVEL_SLACK);
    if (overshot && plan->target >= plan->lower && plan->target <= plan->upper) {
        return AXIS_ON_TARGET;
    }
    if (travel < plan->lower - TRAVEL_SLACK) {
        return AXIS_AT_LOWER;
    }
    return travel > plan->upper + TRAVEL_SLACK ? AXIS_AT_UPPER : hold;
}
