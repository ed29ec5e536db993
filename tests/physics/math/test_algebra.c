/* Vectors, quaternions and matrices. Whole-number cases are exact; the others are a few roundings
 * of numbers near 1. */
#include <float.h>

#include "physics/math/matrix.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

static const double ROUND_OFF = 32 * DBL_EPSILON;
static const vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

static void test_vector_arithmetic(void **state) {
    (void)state;
    vec3 a = {2, -3, 6}, b = {1, 5, 2};
    assert_vec3_near(vec3_add(a, b), (vec3){3, 2, 8}, 0);
    assert_vec3_near(vec3_subtract(a, b), (vec3){1, -8, 4}, 0);
    assert_vec3_near(vec3_add_scaled(a, -2, b), (vec3){0, -13, 2}, 0);
    assert_vec3_near(vec3_cross(a, b), (vec3){-36, 2, 13}, 0);
    assert_near(vec3_dot(a, b), -1, 0);
    assert_near(vec3_length(a), 7, 0);
    assert_near(vec3_distance(a, b), 9, 0);
    assert_vec3_near(vec3_unit(a), (vec3){2.0 / 7, -3.0 / 7, 6.0 / 7}, 0);
    assert_near(radians(90), acos(0), ROUND_OFF);
    assert_near(degrees(acos(-1)), 180, 180 * ROUND_OFF);

    state_vector first = {a, b}, second = {X, Y};
    assert_vec3_near(state_vector_add(first, second).position, (vec3){3, -3, 6}, 0);
    assert_vec3_near(state_vector_add(first, second).velocity, (vec3){1, 6, 2}, 0);
    assert_vec3_near(state_vector_subtract(first, second).position, (vec3){1, -3, 6}, 0);
    assert_vec3_near(state_vector_subtract(first, second).velocity, (vec3){1, 4, 2}, 0);
}

static void test_special_vectors(void **state) {
    (void)state;
    assert_true(vec3_is_zero(vec3_unit((vec3){0, -0.0, 0})));
    assert_false(vec3_is_zero((vec3){0, 0, DBL_TRUE_MIN}));
    assert_true(vec3_is_finite((vec3){DBL_MAX, 0, 0}));
    assert_false(vec3_is_finite((vec3){0, INFINITY, 0}));
    assert_false(vec3_is_finite((vec3){0, 0, NAN}));
}

static void test_rotation_follows_rodrigues_formula(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 1000; i++) {
        vec3 axis = vec3_unit(random_vec3(&source, 1)), v = random_vec3(&source, 1);
        double angle = random_uniform(&source, -7, 7);
        vec3 want = vec3_add_scaled(vec3_scale(cos(angle), v), sin(angle), vec3_cross(axis, v));
        want = vec3_add_scaled(want, (1 - cos(angle)) * vec3_dot(axis, v), axis);
        quat q = quat_about(axis, angle);
        assert_vec3_near(quat_rotate(q, v), want, ROUND_OFF);
        assert_vec3_near(quat_unrotate(q, want), v, ROUND_OFF);
        assert_vec3_near(mat3_apply(mat3_from_quat(q), v), want, ROUND_OFF);
    }
}

static void test_a_product_applies_its_right_factor_first(void **state) {
    (void)state;
    quat both = quat_multiply(quat_about(X, PI / 2), quat_about(Z, PI / 2));
    assert_vec3_near(quat_rotate(both, X), Z, ROUND_OFF);
    quat product = quat_multiply((quat){2, 3, 4, 1}, (quat){6, 7, 8, 5}), want = {12, 30, 24, -60};
    assert_memory_equal(&product, &want, sizeof want);
}

static void test_normalising_twice_changes_no_bit(void **state) {
    (void)state;
    quat once = quat_normalise((quat){1, 2, 4, 10}), twice = quat_normalise(once);
    assert_near(once.w, 10.0 / 11, 0);
    assert_memory_equal(&once, &twice, sizeof once);
    assert_near(quat_normalise((quat){0, 0, 0, 1 + 1e-13}).w, 1 + 1e-13, 0);
    assert_near(quat_normalise((quat){0, 0, 0, 1 + 1e-11}).w, 1, 0);
}

static void test_the_turn_between_directions_is_the_shortest(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 1000; i++) {
        vec3 from = vec3_unit(random_vec3(&source, 1)), to = vec3_unit(random_vec3(&source, 1));
        quat q = quat_between(from, to);
        /* The axis is found from the sum of the two, so it blurs as they become opposite. */
        double tolerance = ROUND_OFF * (1 + 1 / vec3_length(vec3_add(from, to)));
        assert_vec3_near(quat_rotate(q, from), to, tolerance);
        assert_near(2 * q.w * q.w - 1, vec3_dot(from, to), tolerance);
        vec3 opposite = vec3_scale(-1, from);
        assert_vec3_near(quat_rotate(quat_between(from, opposite), from), opposite, ROUND_OFF);
    }
    assert_rotation_near(quat_between(Y, Y), QUAT_IDENTITY, 0);
    assert_vec3_near(quat_rotate(quat_between(Y, (vec3){0, -1, 0}), Y), (vec3){0, -1, 0}, 0);
}

static void test_matrix_arithmetic(void **state) {
    (void)state;
    mat3 a = {{1, 2, 3}, {4, 5, 6}, {7, 8, 10}}, b = {{2, 1, 1}, {1, 3, 5}, {4, 1, 2}};
    const mat3 got[] = {mat3_multiply(a, b), mat3_transpose(a),
                        mat3_add(mat3_scale(2, b), mat3_diagonal((vec3){1, 2, 3}))};
    const mat3 want[] = {{{16, 10, 17}, {37, 25, 41}, {62, 41, 67}},
                         {{1, 4, 7}, {2, 5, 8}, {3, 6, 10}},
                         {{5, 2, 2}, {2, 8, 10}, {8, 2, 7}}};
    assert_memory_equal(got, want, sizeof want);
    assert_vec3_near(mat3_apply(a, (vec3){1, -1, 2}), (vec3){5, 11, 19}, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_vector_arithmetic),
        cmocka_unit_test(test_special_vectors),
        cmocka_unit_test(test_rotation_follows_rodrigues_formula),
        cmocka_unit_test(test_a_product_applies_its_right_factor_first),
        cmocka_unit_test(test_normalising_twice_changes_no_bit),
        cmocka_unit_test(test_the_turn_between_directions_is_the_shortest),
        cmocka_unit_test(test_matrix_arithmetic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
