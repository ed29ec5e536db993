/* What acts along the free axis of a hinge or slider in one step. The joints are solved under a
 * guess of each axis's hold, which is revised until no limit pulls and no motor is overdrawn. */
#ifndef PHYSICS_JOINTS_AXIS_H
#define PHYSICS_JOINTS_AXIS_H

#include "physics/joints/layout.h"

typedef struct axis_plan {
    axis_hold hold;
    double start;        /* The travel as the step begins. */
    double lower, upper; /* Of the travel at the step's end. */
    double target;       /* The motor's, likewise. */
    double most_impulse; /* The motor's; 0 if there is none. */
} axis_plan;

/* Plans a step of `duration` [s] from `travel`, with the last step's hold as the guess. */
axis_plan axis_begin(const bond *joint, double travel, axis_hold hold, double duration);

/* Returns the travel that the hold fixes, or NaN if it gives axis_impulse instead. */
double axis_fixed_travel(const axis_plan *plan);
double axis_impulse(const axis_plan *plan);

/* Returns the travel by which the step runs up to the limit that holds it, or 0 if there is none.
 */
double axis_run_up(const axis_plan *plan);

/* Returns the hold that a solution with this travel and impulse calls for. Unless `may_release`, a
 * limit is never left, which ends a cycle of guesses on the safe side. */
axis_hold axis_revise(const axis_plan *plan, double travel, double impulse, bool may_release);

#endif
