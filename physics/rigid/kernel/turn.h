/* Half of the step's torque is given, the body turns freely, and the other half follows. The free
 * turn is the implicit midpoint rule on the angular momentum as the body sees it, which conserves
 * energy; a spin too fast for that rule to follow closely takes the closed form instead. There is a
 * body in each lane, and each converges alone. */
#ifndef PHYSICS_RIGID_KERNEL_TURN_H
#define PHYSICS_RIGID_KERNEL_TURN_H

#include "physics/math/lane_algebra.h"
#include "physics/math/lane_transfer.h"
#include "physics/rigid/kernel/builds.h"
#include "physics/rigid/tumble.h"

/* The greatest turn [rad] in a step that the midpoint rule takes. */
static const double MIDPOINT_TURN_LIMIT = 0.1;

/* The relative change of spin at which its iteration stops. */
static const double MIDPOINT_TOLERANCE = 1e-11;

/* An iteration cuts the error by about half the turn, so this many reach the tolerance unless the
 * body is so thin that round-off hides it. */
enum { MIDPOINT_ITERATION_LIMIT = 10 };

/* Finds the free turn over `duration` of a body whose angular momentum starts as `momentum`, in its
 * own axes, as the Gibbs vector axis × tan(angle / 2). Returns 1 where the rule serves, else 0. */
LANES_INLINE lanes midpoint_turn(const lmat *inverse_inertia, lvec momentum, lanes duration,
                                 lvec *gibbs) {
    lvec spin = lmat_apply(*inverse_inertia, momentum), middle = momentum;
    lanes spin_square = lvec_dot(spin, spin), x2 = spin_square * duration * duration / 4;
    lanes slow = lanes_if_less(x2, lanes_of(MIDPOINT_TURN_LIMIT * MIDPOINT_TURN_LIMIT / 4),
                               lanes_of(1), lanes_of(0));
    /* The plain rule turns by 2 atan(x) in place of 2x. Stretching time by tan(x) / x makes a
     * steady spin exact. */
    lanes stretch = 1 + x2 * (1.0 / 3 + x2 * (2.0 / 15 + x2 * (17.0 / 315 + x2 * (62.0 / 2835))));
    lanes half = stretch * duration / 2, unsettled = slow;
    lanes allowed = MIDPOINT_TOLERANCE * MIDPOINT_TOLERANCE * spin_square;
    for (int i = 0; i < MIDPOINT_ITERATION_LIMIT && lanes_any(unsettled); i++) {
        middle = lvec_add_scaled(momentum, half, lvec_cross(middle, spin));
        lvec next = lmat_apply(*inverse_inertia, middle), change = lvec_subtract(next, spin);
        spin = lvec_if(unsettled, next, spin);
        unsettled = lanes_if_less(allowed, lvec_dot(change, change), unsettled, lanes_of(0));
    }
    *gibbs = lvec_scale(half, spin);
    return slow - unsettled;
}

/* Always rescaled: the slack that quat_normalise allows would leak into the energy. */
static inline quat closed_form_turn(const rigid_body *body, vec3 angular_momentum) {
    quat q = tumble_rotation(&body->inertia, body->rotation, angular_momentum, body->duration);
    double scale = 1 / quat_length(q);
    return (quat){scale * q.x, scale * q.y, scale * q.z, scale * q.w};
}

/* Lanes past `count` repeat the first body, and are thrown away. */
LANES_INLINE void turn_pack(rigid_body *const *bodies, size_t count) {
    const void *sources[LANE_COUNT];
    lanes duration = lanes_of(0);
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        const rigid_body *body = sources[lane] = bodies[lane < count ? lane : 0];
        LANE(duration, lane) = body->duration;
    }
    lquat rotation;
    lvec momentum, torque, gibbs;
    lmat inverse_inertia;
    LANES_READ(rotation, sources, offsetof(rigid_body, rotation));
    LANES_READ(momentum, sources, offsetof(rigid_body, angular_momentum));
    LANES_READ(torque, sources, offsetof(rigid_body, torque));
    LANES_READ(inverse_inertia, sources, offsetof(rigid_body, inverse_inertia));
    lvec halfway = lvec_add_scaled(momentum, duration / 2, torque);
    lanes served = midpoint_turn(&inverse_inertia, lquat_rotate(lquat_inverse(rotation), halfway),
                                 duration, &gibbs);
    rotation = lquat_normalise(lquat_multiply(rotation, (lquat){gibbs, lanes_of(1)}));
    for (size_t lane = 0; lane < LANE_COUNT && lane < count; lane++) {
        rigid_body *body = bodies[lane];
        vec3 own;
        LANE_TAKE(own, halfway, lane);
        if (body->duration == 0) {
            continue;
        }
        if (!(LANE(served, lane) > 0)) {
            body->rotation = closed_form_turn(body, own);
        } else if (!vec3_is_zero(own)) {
            LANE_TAKE(body->rotation, rotation, lane);
        }
        body->angular_momentum =
            vec3_add_scaled(body->angular_momentum, body->duration, body->torque);
    }
}

static inline void turn_bodies(rigid_body *const *bodies, size_t count) {
    for (size_t first = 0; first < count; first += LANE_COUNT) {
        turn_pack(bodies + first, count - first);
    }
}

#endif
