#include "physics/fields/gravity.h"

/* [m²] Nearer than 1e-30 m counts as the centre, so that no power of a distance overflows. */
static const double LEAST_SQUARE = 1e-60;

vec3 gravity_pull(double gm, vec3 offset) {
    double square = vec3_dot(offset, offset);
    return vec3_scale(square < LEAST_SQUARE ? 0 : -gm / (square * sqrt(square)), offset);
}

/* With s the place, r the position and d = r - s, the tide is -gm (r + f s) / |d|³, in which
 * f = (|d|/|s|)³ - 1. With q = (|d|/|s|)² - 1 = r·(r - 2s) / s², that is
 * q (3 + 3q + q²) / (1 + (|d|/|s|)³), and nothing large is subtracted. */
vec3 gravity_tide(double gm, vec3 place, vec3 position) {
    vec3 offset = vec3_subtract(position, place);
    double far = vec3_dot(place, place), near = vec3_dot(offset, offset);
    if (4 * vec3_dot(position, position) >= far || near < LEAST_SQUARE) {
        /* Here the pulls do not cancel, but r and f s may. */
        return vec3_add(gravity_pull(gm, offset), gravity_pull(gm, place));
    }
    double q = vec3_dot(position, vec3_subtract(offset, place)) / far;
    double near_cube = near * sqrt(near), far_cube = far * sqrt(far);
    double f = q * (3 + q * (3 + q)) * far_cube / (far_cube + near_cube);
    return vec3_scale(-gm / near_cube, vec3_add_scaled(position, f, place));
}

mat3 gravity_gradient(double gm, vec3 offset) {
    double square = vec3_dot(offset, offset);
    if (square < LEAST_SQUARE) {
        return (mat3){0};
    }
    double squeeze = -gm / (square * sqrt(square));
    return mat3_add(mat3_diagonal((vec3){squeeze, squeeze, squeeze}),
                    mat3_scale(-3 * squeeze / square, mat3_outer(offset, offset)));
}

/* The torque is ∫ r × G r dm. The second moment ∫ r rᵀ dm is a multiple of the identity less the
 * inertia, and the identity gives no torque in a symmetric G. */
vec3 gravity_gradient_torque(mat3 gradient, mat3 inertia) {
    return vec3_add(vec3_add(vec3_cross(gradient.x, inertia.x), vec3_cross(gradient.y, inertia.y)),
                    vec3_cross(gradient.z, inertia.z));
}
