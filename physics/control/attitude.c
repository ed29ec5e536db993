#include "physics/control/attitude.h"

/* Each loop is this many times slower than the one inside it, which keeps them all well damped:
 * bending, the smoothing of torque, the spin, and the attitude. */
static const double BENDING_MARGIN = 3, SPIN_MARGIN = 4, ANGLE_MARGIN = 3;

/* [rad/s] The smoothing is never slower than this; at best it closes this share in each step. */
static const double SLOWEST_SMOOTHING = 0.5, MOST_SMOOTHING_A_STEP = 0.6;

/* A slew plans to stop on this share of the torque, so lag and disturbance do not carry it past. */
static const double BRAKING_SHARE = 0.4;

/* [rad/s] */
static const double FASTEST_SLEW = 0.5;

static double smoothing_of(const attitude_case *now) {
    return fmin(fmax(now->frequency / BENDING_MARGIN, SLOWEST_SMOOTHING),
                MOST_SMOOTHING_A_STEP / now->duration);
}

static vec3 towards(vec3 from, double share, vec3 to) {
    return vec3_tidy(vec3_add_scaled(from, share, vec3_subtract(to, from)));
}

/* An axis that has no torque at all is left to itself, and does not slow the others. */
static double most_by(double authority, double needed) {
    return authority > 0 && needed != 0 ? authority / fabs(needed) : INFINITY;
}

/* Returns the angular acceleration [rad/s²] that there is about a unit axis. */
static double most_acceleration(const attitude_case *now, vec3 axis) {
    vec3 needed = quat_unrotate(now->axes, mat3_apply(now->inertia, axis));
    return fmin(most_by(now->authority.x, needed.x),
                fmin(most_by(now->authority.y, needed.y), most_by(now->authority.z, needed.z)));
}

static double within(double value, double most) {
    return fmin(most, fmax(-most, value));
}

/* Clipping first keeps the smoothing from winding up. */
static vec3 smooth(attitude_memory *memory, const attitude_case *now, vec3 torque) {
    vec3 own = quat_unrotate(now->axes, torque), most = now->authority;
    own = (vec3){within(own.x, most.x), within(own.y, most.y), within(own.z, most.z)};
    double share = smoothing_of(now) * now->duration;
    memory->eased = towards(memory->eased, share, quat_rotate(now->axes, own));
    memory->demand = towards(memory->demand, share, memory->eased);
    return memory->demand;
}

vec3 attitude_hold(attitude_memory *memory, const attitude_case *now, vec3 error, vec3 spin) {
    double spin_gain = smoothing_of(now) / SPIN_MARGIN, angle = vec3_length(error);
    if (memory->primed) {
        vec3 surprise = vec3_subtract(now->angular_momentum, memory->expected);
        memory->disturbance = towards(memory->disturbance, spin_gain * now->duration,
                                      vec3_scale(1 / now->duration, surprise));
    }
    if (angle > 0) {
        vec3 axis = vec3_scale(1 / angle, error);
        double stoppable = sqrt(2 * BRAKING_SHARE * most_acceleration(now, axis) * angle);
        double speed = fmin(fmin(spin_gain / ANGLE_MARGIN * angle, stoppable), FASTEST_SLEW);
        spin = vec3_add_scaled(spin, speed, axis);
    }
    vec3 lacking = vec3_subtract(mat3_apply(now->inertia, spin), now->angular_momentum);
    vec3 known = vec3_add(memory->disturbance, now->bias);
    return smooth(memory, now, vec3_subtract(vec3_scale(spin_gain, lacking), known));
}

vec3 attitude_by_hand(attitude_memory *memory, const attitude_case *now, vec3 stick) {
    vec3 most = now->authority;
    vec3 own = {stick.x * most.x, stick.y * most.y, stick.z * most.z};
    memory->disturbance = (vec3){0, 0, 0};
    return smooth(memory, now, quat_rotate(now->axes, own));
}

/* Bending is the integral of flex, which leaks away so that a joint that has moved is followed. */
void attitude_remember(attitude_memory *memory, const attitude_case *now, vec3 torque) {
    double leak = smoothing_of(now) / SPIN_MARGIN * now->duration;
    memory->bending =
        towards(vec3_add_scaled(memory->bending, now->duration, now->flex), leak, (vec3){0, 0, 0});
    memory->expected = vec3_tidy(
        vec3_add_scaled(now->angular_momentum, now->duration, vec3_add(torque, now->bias)));
    memory->primed = true;
}
