/* The torque that turns a body to an attitude and holds it there, though the body may bend.
 *
 * Bending carries no angular momentum, so the loop is closed on that, and not on any one part's
 * spin. What is left of bending in the measured attitude is filtered out, and the torque is
 * smoothed well below the first bending frequency, so that it neither feeds that nor sets it
 * ringing. */
#ifndef PHYSICS_CONTROL_ATTITUDE_H
#define PHYSICS_CONTROL_ATTITUDE_H

#include "physics/mass/properties.h"

/* What one step hands to the next, in inertial axes. All zeros is a fresh start. */
typedef struct attitude_memory {
    bool primed;
    vec3 expected;      /* [kg m²/s] The angular momentum, had only the known torques acted. */
    vec3 disturbance;   /* [N m] The rest, smoothed. */
    vec3 bending;       /* [rad] Of the control frame, from where the whole would have it. */
    vec3 eased, demand; /* [N m] After each of two smoothings. */
} attitude_memory;

/* Vectors are in inertial axes, unless they are said to be by control axis. */
typedef struct attitude_case {
    double duration; /* [s] Of the step. */
    quat axes;       /* Of the control frame. */
    mat3 inertia;    /* [kg m²] Of the whole. */
    vec3 angular_momentum;
    vec3 flex;        /* [rad/s] The control frame's spin, beyond the whole's. */
    double frequency; /* [rad/s] Of the slowest bending, or INFINITY. */
    vec3 authority;   /* [N m] By control axis: the most torque, whichever way. */
    vec3 bias;        /* [N m] A torque that is known to act, as of engines off centre. */
} attitude_case;

/* Returns the torque [N m] for the step, to make good the turn `error` [rad] and end at `spin`. */
vec3 attitude_hold(attitude_memory *memory, const attitude_case *now, vec3 error, vec3 spin);

/* Returns it for a stick, from -1 to 1 by control axis. */
vec3 attitude_by_hand(attitude_memory *memory, const attitude_case *now, vec3 stick);

/* Ends the step, in which the actuators gave `torque`. */
void attitude_remember(attitude_memory *memory, const attitude_case *now, vec3 torque);

#endif
