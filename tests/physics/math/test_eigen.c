/* The symmetric eigen-solver, on matrices whose eigenvalues are known. */
#include <float.h>

#include "physics/math/eigen.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

/* Building a matrix and a dozen turns each cost a few roundings of its largest eigenvalue. */
static const double ROUND_OFF = 64 * DBL_EPSILON;

static vec3 sorted(vec3 v) {
    return (vec3){fmin(v.x, fmin(v.y, v.z)), fmax(fmin(v.x, v.y), fmin(fmax(v.x, v.y), v.z)),
                  fmax(v.x, fmax(v.y, v.z))};
}

static void check_solution(mat3 matrix, vec3 values, double scale) {
    eigen_system got = eigen_solve(mat3_scale(scale, matrix));
    vec3 found = vec3_scale(1 / scale, got.values);
    double tolerance = ROUND_OFF * vec3_length(values);
    mat3 vectors = mat3_transpose(mat3_from_quat(got.frame));
    assert_vec3_near(sorted(found), sorted(values), tolerance);
    assert_vec3_near(mat3_apply(matrix, vectors.x), vec3_scale(found.x, vectors.x), tolerance);
    assert_vec3_near(mat3_apply(matrix, vectors.y), vec3_scale(found.y, vectors.y), tolerance);
    assert_vec3_near(mat3_apply(matrix, vectors.z), vec3_scale(found.z, vectors.z), tolerance);
    assert_near(quat_length(got.frame), 1, 4 * DBL_EPSILON);
}

static void test_known_matrices(void **state) {
    (void)state;
    check_solution((mat3){{2, -1, 0}, {-1, 2, -1}, {0, -1, 2}}, (vec3){2 - sqrt(2), 2, 2 + sqrt(2)},
                   1);
    check_solution((mat3){{6, 1, 1}, {1, 6, 1}, {1, 1, 6}}, (vec3){5, 5, 8}, 1);
    check_solution((mat3){{0, 1, 1}, {1, 0, 1}, {1, 1, 0}}, (vec3){-1, -1, 2}, 1);
}

static void test_close_and_distant_eigenvalues_at_any_scale(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 5000; i++) {
        double first = pow(10, random_uniform(&source, -18, 0));
        double second = pow(10, random_uniform(&source, -18, 0));
        vec3 values = {1, 1 + first, i % 2 ? second : 1 - second};
        mat3 r = mat3_from_quat(random_rotation(&source));
        mat3 matrix = mat3_multiply(mat3_multiply(r, mat3_diagonal(values)), mat3_transpose(r));
        check_solution(matrix, values, pow(10, random_uniform(&source, -250, 250)));
    }
}

static void test_a_diagonal_matrix_is_left_alone(void **state) {
    (void)state;
    eigen_system want = {{3, 0, 2}, QUAT_IDENTITY}, got = eigen_solve(mat3_diagonal(want.values));
    assert_memory_equal(&got, &want, sizeof want);
}

static void test_a_matrix_that_is_not_finite_gives_values_that_are_not(void **state) {
    (void)state;
    assert_false(vec3_is_finite(eigen_solve((mat3){{1, NAN, 0}, {NAN, 1, 0}, {0, 0, 1}}).values));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_known_matrices),
        cmocka_unit_test(test_close_and_distant_eigenvalues_at_any_scale),
        cmocka_unit_test(test_a_diagonal_matrix_is_left_alone),
        cmocka_unit_test(test_a_matrix_that_is_not_finite_gives_values_that_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
