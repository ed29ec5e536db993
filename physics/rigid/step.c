#include "physics/rigid/step.h"

#include "physics/rigid/kernel/builds.h"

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

void rigid_step_all(simd_level simd, rigid_body *const *bodies, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (bodies[i]->duration != 0) {
            translate(bodies[i]);
        }
    }
    rigid_kernel_for(count == 1 ? SIMD_SCALAR : simd)->turn(bodies, count);
}

void rigid_step(rigid_body *body) {
    rigid_step_all(SIMD_SCALAR, &body, 1);
}
