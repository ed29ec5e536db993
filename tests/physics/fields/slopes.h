/* Checks a gradient against central differences of the vector that it belongs to. */
#ifndef TESTS_PHYSICS_FIELDS_SLOPES_H
#define TESTS_PHYSICS_FIELDS_SLOPES_H

#include "physics/math/matrix.h"
#include "tests/support/check.h"

typedef vec3 vector_field(const void *context, vec3 position);

static inline double matrix_size(mat3 m) {
    return sqrt(vec3_dot(m.x, m.x) + vec3_dot(m.y, m.y) + vec3_dot(m.z, m.z));
}

static inline void assert_matrix_near(mat3 got, mat3 want, double tolerance) {
    assert_vec3_near(got.x, want.x, tolerance);
    assert_vec3_near(got.y, want.y, tolerance);
    assert_vec3_near(got.z, want.z, tolerance);
}

/* `length` is the distance over which the field changes. With steps of 1e-5 of it, truncation and
 * round-off each cost about 1e-10; the tolerance leaves room for their constants. */
static inline void assert_is_gradient(mat3 gradient, vector_field *value, const void *context,
                                      vec3 position, double length) {
    const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const double step = 1e-5 * length;
    for (int i = 0; i < 3; i++) {
        vec3 change = vec3_subtract(value(context, vec3_add_scaled(position, step, axes[i])),
                                    value(context, vec3_add_scaled(position, -step, axes[i])));
        assert_vec3_near(mat3_apply(gradient, axes[i]), vec3_scale(0.5 / step, change),
                         1e-7 * matrix_size(gradient));
    }
}

#endif
