/* Moving and summing mass properties, against clouds of point masses. */
#include <float.h>

#include "physics/mass/properties.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

/* The relative error of a few dozen operations. */
static const double ROUND_OFF = 128 * DBL_EPSILON;

static const mass_properties BOX = {12, {0, 0, 0}, {{13, 0, 0}, {0, 10, 0}, {0, 0, 5}}};

static void assert_tensor_near(mat3 got, mat3 want, double tolerance) {
    assert_vec3_near(got.x, want.x, tolerance);
    assert_vec3_near(got.y, want.y, tolerance);
    assert_vec3_near(got.z, want.z, tolerance);
}

/* Eight equal points at size / sqrt(12) have the inertia of a box, here BOX. */
static vec3 box_point(int corner) {
    vec3 point = {corner & 1 ? 1 : -1, corner & 2 ? 2 : -2, corner & 4 ? 3 : -3};
    return vec3_scale(1 / sqrt(12), point);
}

static void test_turned_boxes_sum_as_their_points_do(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    enum { COUNT = 6 };
    mass_properties parts[COUNT];
    vec3 points[COUNT][8], moment = {0, 0, 0};
    double mass = 0;
    for (int i = 0; i < COUNT; i++) {
        mass_properties scaled = mass_scaled_to(&BOX, random_uniform(&source, 1, 1000));
        scaled.center = random_vec3(&source, 1);
        vec3 position = random_vec3(&source, 5);
        quat rotation = random_rotation(&source);
        parts[i] = mass_placed(&scaled, position, rotation);
        mass += scaled.mass;
        for (int j = 0; j < 8; j++) {
            points[i][j] =
                vec3_add(position, quat_rotate(rotation, vec3_add(scaled.center, box_point(j))));
            moment = vec3_add_scaled(moment, scaled.mass / 8, points[i][j]);
        }
    }
    vec3 center = vec3_scale(1 / mass, moment), spin = random_vec3(&source, 1),
         momentum = {0, 0, 0};
    for (int i = 0; i < COUNT * 8; i++) {
        vec3 arm = vec3_subtract(points[i / 8][i % 8], center);
        momentum = vec3_add_scaled(momentum, parts[i / 8].mass / 8,
                                   vec3_cross(arm, vec3_cross(spin, arm)));
    }
    mass_properties whole = mass_sum(parts, COUNT);
    assert_near(whole.mass, mass, 0);
    assert_vec3_near(whole.center, center, 5 * ROUND_OFF);
    assert_vec3_near(mat3_apply(whole.inertia, spin), momentum, 25 * mass * ROUND_OFF);
    assert_tensor_near(whole.inertia, mat3_transpose(whole.inertia), 0);
}

static void test_distance_from_the_origin_costs_nothing(void **state) {
    (void)state;
    mass_properties parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = mass_placed(&BOX, (vec3){1e12, -3e11, 7e12 + i}, QUAT_IDENTITY);
    }
    mass_properties whole = mass_sum(parts, 3);
    assert_vec3_near(whole.center, parts[1].center, 0);
    assert_tensor_near(whole.inertia, mat3_diagonal((vec3){39 + 24, 30 + 24, 15}), 0);
}

static void test_sums_of_one_part_and_of_none(void **state) {
    (void)state;
    mass_properties part = mass_scaled_to(&BOX, 0.7), nothing = {0};
    part.center = (vec3){0.1, 0.2, 0.3};
    const mass_properties got[] = {mass_sum(&part, 1), mass_sum(NULL, 0), mass_sum(&nothing, 1)};
    const mass_properties want[] = {part, nothing, nothing};
    assert_memory_equal(got, want, sizeof want);
}

static void test_the_principal_form_gives_back_the_tensor(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 200; i++) {
        mat3 tensor = mass_placed(&BOX, BOX.center, random_rotation(&source)).inertia;
        principal_inertia inertia = inertia_principal(tensor);
        mat3 inverse = inertia_inverse_tensor(&inertia);
        assert_tensor_near(inertia_tensor(&inertia), tensor, 13 * ROUND_OFF);
        assert_tensor_near(mat3_multiply(tensor, inverse), mat3_diagonal((vec3){1, 1, 1}),
                           ROUND_OFF);
        assert_tensor_near(inverse, mat3_transpose(inverse), 0);
    }
    principal_inertia got = inertia_principal(BOX.inertia), want = {{13, 10, 5}, QUAT_IDENTITY};
    assert_memory_equal(&got, &want, sizeof want);
}

static void test_impossible_moments_are_told_from_flat_plates(void **state) {
    (void)state;
    const vec3 impossible[] = {
        {1, 1, 2.000001},       {1, 3, 1}, {3, 1, 1}, {0, 1, 1}, {1, -1, 1}, {1, 1, NAN},
        {INFINITY, INFINITY, 1}};
    for (size_t i = 0; i < sizeof impossible / sizeof *impossible; i++) {
        assert_false(inertia_is_possible(impossible[i]));
    }
    random_source source = random_start(__func__);
    for (int i = 0; i < 1000; i++) {
        double width = pow(10, random_uniform(&source, -9, 0));
        principal_inertia plate = {{width, 1, 1 + width}, random_rotation(&source)};
        assert_true(inertia_is_possible(inertia_principal(inertia_tensor(&plate)).moments));
    }
}

static void test_spin_momentum_and_eulers_equations(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    principal_inertia inertia = {{13, 10, 5}, random_rotation(&source)};
    quat rotation = random_rotation(&source), axes = quat_multiply(rotation, inertia.frame);
    vec3 spin = quat_rotate(axes, (vec3){1, 2, 3}),
         momentum = quat_rotate(axes, (vec3){13, 20, 15});
    vec3 torque = quat_rotate(axes, (vec3){9, 4, 4});
    /* 13 a = 9 + (10 - 5) 2 × 3, and so on in turn. */
    vec3 acceleration = quat_rotate(axes, (vec3){3, -2, 2});
    assert_vec3_near(inertia_momentum(&inertia, rotation, spin), momentum, 28 * ROUND_OFF);
    assert_vec3_near(inertia_velocity(&inertia, rotation, momentum), spin, 4 * ROUND_OFF);
    assert_vec3_near(inertia_acceleration(&inertia, rotation, momentum, torque), acceleration,
                     14 * ROUND_OFF);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_turned_boxes_sum_as_their_points_do),
        cmocka_unit_test(test_distance_from_the_origin_costs_nothing),
        cmocka_unit_test(test_sums_of_one_part_and_of_none),
        cmocka_unit_test(test_the_principal_form_gives_back_the_tensor),
        cmocka_unit_test(test_impossible_moments_are_told_from_flat_plates),
        cmocka_unit_test(test_spin_momentum_and_eulers_equations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
