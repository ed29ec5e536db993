/* Rotations from vectors and from axes, at the angles where simpler formulae fail. */
#include "physics/math/axes.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

enum { TRIALS = 1000 };
static const double ROUND_OFF = 1e-14;
static const vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void a_small_turn_is_good_to_round_off(void **state) {
    (void)state;
    for (int i = 1; i <= 1000; i++) {
        double angle = 2e-4 * i;
        quat turn = quat_from_rotation_vector((vec3){0, 0, angle});
        assert_near(turn.z, (double)sinl(angle / 2), 1.5e-16 * angle);
        assert_near(turn.w, (double)cosl(angle / 2), 1.2e-16);
    }
}

static void a_rotation_vector_turns_as_rodrigues_says(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    assert_rotation_near(quat_from_rotation_vector((vec3){0, 0, 0}), QUAT_IDENTITY, 0);
    assert_near(quat_from_rotation_vector((vec3){0, 2e-100, 0}).y, 1e-100, 1e-115);
    for (int i = 0; i < TRIALS; i++) {
        vec3 axis = vec3_unit(random_vec3(&source, 1));
        double angle = random_uniform(&source, -7, 7);
        vec3 v = random_vec3(&source, 1);
        vec3 want = vec3_add_scaled(vec3_scale(cos(angle), v), sin(angle), vec3_cross(axis, v));
        want = vec3_add_scaled(want, (1 - cos(angle)) * vec3_dot(axis, v), axis);
        assert_vec3_near(quat_rotate(quat_from_rotation_vector(vec3_scale(angle, axis)), v), want,
                         ROUND_OFF);
    }
}

static void check_found_from_its_axes(quat want) {
    quat got = quat_from_axes(quat_rotate(want, AXES[0]), quat_rotate(want, AXES[1]),
                              quat_rotate(want, AXES[2]));
    assert_rotation_near(got, want, ROUND_OFF);
    assert_near(quat_length(got), 1, ROUND_OFF);
}

static void axes_give_their_rotation_even_at_half_a_turn(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    check_found_from_its_axes(QUAT_IDENTITY);
    for (int i = 0; i < TRIALS; i++) {
        check_found_from_its_axes(random_rotation(&source));
        check_found_from_its_axes(quat_about(vec3_unit(random_vec3(&source, 1)), PI));
        check_found_from_its_axes(quat_about(AXES[i % 3], PI - pow(0.1, i % 20)));
    }
}

static void across_drops_what_lies_along_the_axis(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < TRIALS; i++) {
        quat frame = random_rotation(&source);
        vec3 wanted = {1, 0, random_uniform(&source, -3, 3)};
        wanted = vec3_scale(pow(10, random_uniform(&source, -20, 20)), quat_rotate(frame, wanted));
        assert_vec3_near(vec3_across(quat_rotate(frame, AXES[2]), wanted),
                         quat_rotate(frame, AXES[0]), ROUND_OFF);
    }
}

static void across_has_one_answer_along_the_axis(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < TRIALS; i++) {
        vec3 axis = i < 3 ? AXES[i] : vec3_unit(random_vec3(&source, 1));
        vec3 got = vec3_across(axis, (vec3){0, 0, 0});
        assert_near(vec3_length(got), 1, ROUND_OFF);
        assert_near(vec3_dot(got, axis), 0, ROUND_OFF);
        assert_vec3_near(vec3_across(axis, vec3_scale(random_uniform(&source, -9, 9), axis)), got,
                         0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_turn_is_good_to_round_off),
        cmocka_unit_test(a_rotation_vector_turns_as_rodrigues_says),
        cmocka_unit_test(axes_give_their_rotation_even_at_half_a_turn),
        cmocka_unit_test(across_drops_what_lies_along_the_axis),
        cmocka_unit_test(across_has_one_answer_along_the_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
