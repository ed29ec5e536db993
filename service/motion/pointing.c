#include "service/motion/pointing.h"

#include "service/motion/dynamics.h"

/* [rad/s] At the top of a vertical path, prograde flips over. That is no spin to hand on. */
static const double FASTEST_FRAME = 1;

/* [s] Thrust fades within the speed that it gives in this time. */
static const double FLIP_TIME = 0.05;

quat pointing_goal(const aim_record *aim, const pose *at, quat axes, vec3 nose) {
    quat frame = dynamics_frame(aim->frame, at);
    if (isnan(aim->direction.x)) {
        return quat_multiply(frame, aim->rotation);
    }
    vec3 wanted = vec3_unit(quat_rotate(frame, aim->direction));
    return quat_normalise(quat_multiply(quat_between(quat_rotate(axes, nose), wanted), axes));
}

static vec3 turning_of(vec3 v, vec3 rate) {
    vec3 spin = vec3_scale(1 / vec3_dot(v, v), vec3_cross(v, rate));
    return vec3_length(spin) <= FASTEST_FRAME ? spin : (vec3){0, 0, 0};
}

vec3 pointing_spin(effect_frame frame, const pose *at) {
    if (frame == EFFECT_ORBITAL) {
        return turning_of(at->state.velocity, body_gravity(at->body, at->state.position));
    }
    return frame == EFFECT_SURFACE ? turning_of(at->state.position, at->state.velocity)
                                   : (vec3){0, 0, 0};
}

void pointing_apply(const pointing_record *held, const totals_record *totals, pose *at) {
    at->rotation = quat_normalise(quat_multiply(dynamics_frame(held->frame, at), held->rotation));
    at->angular_momentum =
        inertia_momentum(&totals->inertia, at->rotation, pointing_spin(held->frame, at));
}

vec3 pointing_thrust(const pointing_record *held, const pose *at, vec3 force, double mass) {
    if (held->frame != EFFECT_ORBITAL) {
        return force;
    }
    vec3 velocity = at->state.velocity;
    double band = FLIP_TIME * vec3_length(force) / mass;
    double level = vec3_length(vec3_cross(vec3_unit(at->state.position), velocity));
    if (!(level < band)) {
        return force;
    }
    quat frame = dynamics_frame(EFFECT_ORBITAL, at);
    vec3 own = quat_unrotate(frame, force);
    double ahead = own.x < 0 ? fmin(1, vec3_length(velocity) / band) : 1;
    return quat_rotate(frame, (vec3){ahead * own.x, level / band * own.y, level / band * own.z});
}
