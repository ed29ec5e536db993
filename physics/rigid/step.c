/* Half of the step's impulse is given, the body flies free, and the other half follows. The free
 * turn is the implicit midpoint rule on the angular momentum as the body sees it, which conserves
 * energy; a spin too fast for that rule to follow closely takes the closed form instead. */
#include "physics/rigid/step.h"

#include "physics/rigid/tumble.h"

/* The greatest turn [rad] in a step that the midpoint rule takes. */
static const double MIDPOINT_TURN_LIMIT = 0.1;

/* The relative change of spin at which its iteration stops. */
static const double MIDPOINT_TOLERANCE = 1e-11;

/* An iteration cuts the error by about half the turn, so this many reach the tolerance unless the
 * body is so thin that round-off hides it. */
enum { MIDPOINT_ITERATION_LIMIT = 10 };

/* Returns the gravity [m/s²] at reference + offset less that at reference. Battin's
 * f(q) = (1 + q)^(3/2) - 1 is rearranged so that nothing cancels, however small the offset. */
static vec3 gravity_difference(double gm, vec3 reference, vec3 offset) {
    if (gm == 0 || vec3_is_zero(offset)) {
        return (vec3){0, 0, 0};
    }
    vec3 place = vec3_add(reference, offset);
    double q = vec3_dot(offset, vec3_add(place, reference)) / vec3_dot(reference, reference);
    double f = q * (3 + q * (3 + q)) / (1 + (1 + q) * sqrt(1 + q));
    double square = vec3_dot(place, place);
    return vec3_scale(-gm / (square * sqrt(square)), vec3_add_scaled(offset, -f, reference));
}

/* Velocity Verlet. */
static void translate(rigid_body *body) {
    double h = body->duration;
    vec3 before = gravity_difference(body->gm, body->reference_start, body->position);
    vec3 momentum = vec3_add_scaled(body->momentum, h / 2, body->force);
    vec3 velocity = vec3_add_scaled(vec3_scale(body->inverse_mass, momentum), h / 2, before);
    body->position = vec3_add_scaled(body->position, h, velocity);

    vec3 after = gravity_difference(body->gm, body->reference_end, body->position);
    vec3 force = vec3_add_scaled(body->force, 0.5 / body->inverse_mass, vec3_add(before, after));
    body->momentum = vec3_add_scaled(body->momentum, h, force);
}

/* Finds the free turn over `duration` of a body whose angular momentum starts as `momentum`, in its
 * own axes, as the Gibbs vector axis × tan(angle / 2). Returns false if the rule does not serve. */
static bool midpoint_turn(const mat3 *inverse_inertia, vec3 momentum, double duration,
                          vec3 *gibbs) {
    vec3 spin = mat3_apply(*inverse_inertia, momentum);
    double spin_square = vec3_dot(spin, spin), x2 = spin_square * duration * duration / 4;
    if (x2 > MIDPOINT_TURN_LIMIT * MIDPOINT_TURN_LIMIT / 4) {
        return false;
    }
    /* The plain rule turns by 2 atan(x) in place of 2x. Stretching time by tan(x) / x makes a
     * steady spin exact. */
    double stretch = 1 + x2 * (1.0 / 3 + x2 * (2.0 / 15 + x2 * (17.0 / 315 + x2 * (62.0 / 2835))));
    double half = stretch * duration / 2;
    vec3 middle = momentum;
    for (int i = 0; i < MIDPOINT_ITERATION_LIMIT; i++) {
        middle = vec3_add_scaled(momentum, half, vec3_cross(middle, spin));
        vec3 next = mat3_apply(*inverse_inertia, middle), change = vec3_subtract(next, spin);
        spin = next;
        if (vec3_dot(change, change) <= MIDPOINT_TOLERANCE * MIDPOINT_TOLERANCE * spin_square) {
            *gibbs = vec3_scale(half, spin);
            return true;
        }
    }
    return false;
}

static quat turned_freely(const rigid_body *body, vec3 angular_momentum) {
    vec3 gibbs, momentum = quat_unrotate(body->rotation, angular_momentum);
    quat q =
        midpoint_turn(&body->inverse_inertia, momentum, body->duration, &gibbs)
            ? quat_multiply(body->rotation, (quat){gibbs.x, gibbs.y, gibbs.z, 1})
            : tumble_rotation(&body->inertia, body->rotation, angular_momentum, body->duration);
    /* Always rescaled: the slack that quat_normalise allows would leak into the energy. */
    double scale = 1 / quat_length(q);
    return (quat){scale * q.x, scale * q.y, scale * q.z, scale * q.w};
}

static void rotate(rigid_body *body) {
    vec3 halfway = vec3_add_scaled(body->angular_momentum, body->duration / 2, body->torque);
    if (!vec3_is_zero(halfway)) {
        body->rotation = turned_freely(body, halfway);
    }
    body->angular_momentum = vec3_add_scaled(body->angular_momentum, body->duration, body->torque);
}

void rigid_step(rigid_body *bodies, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (bodies[i].duration != 0) {
            translate(&bodies[i]);
            rotate(&bodies[i]);
        }
    }
}
