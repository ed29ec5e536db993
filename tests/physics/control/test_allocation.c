#include "physics/control/allocation.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

/* The method gives up about 1e-6 of what is wanted. */
static const double TOLERANCE = 1e-4;

static void test_two_wheels_share_by_the_square_of_their_strength(void **state) {
    (void)state;
    actuator wheels[] = {{.full.torque = {1, 0, 0}}, {.full.torque = {2, 0, 0}}};
    allocation_solve(wheels, 2, (wrench){.torque = {-1, 0, 0}}, 0);
    assert_near(wheels[0].setting, -0.2, TOLERANCE);
    assert_near(wheels[1].setting, -0.4, TOLERANCE);
}

static void test_one_makes_up_for_another_that_is_at_its_limit(void **state) {
    (void)state;
    actuator wheels[] = {{.full.torque = {1, 0, 0}}, {.full.torque = {2, 0, 0}}};
    allocation_solve(wheels, 2, (wrench){.torque = {2.8, 0, 0}}, 0);
    assert_near(wheels[0].setting, 0.8, TOLERANCE);
    wrench most = allocation_solve(wheels, 2, (wrench){.torque = {9, 9, 0}}, 0);
    assert_vec3_near(most.torque, (vec3){3, 0, 0}, 0);
    assert_near(allocation_most_torque(wheels, 2, (vec3){-1, 0, 0}), 3, 0);
}

static void test_jets_give_a_couple_and_none_works_against_another(void **state) {
    (void)state;
    actuator jets[4];
    for (int i = 0; i < 4; i++) {
        jets[i] =
            (actuator){wrench_at((vec3){0, 0, i / 2 ? 2 : -2}, (vec3){i % 2 ? 10 : -10, 0, 0}),
                       .one_way = true};
    }
    allocation_solve(jets, 4, (wrench){.torque = {0, 20, 0}}, 1);
    const double wanted[] = {0.5, 0, 0, 0.5};
    for (int i = 0; i < 4; i++) {
        assert_near(jets[i].setting, wanted[i], TOLERANCE);
    }
    assert_near(allocation_most_force(jets, 4, (vec3){1, 0, 0}), 20, 0);
}

static void test_whatever_can_be_given_is_found(void **state) {
    (void)state;
    enum { COUNT = 24, TRIALS = 500 };
    random_source source = random_start(__func__);
    for (int trial = 0; trial < TRIALS; trial++) {
        actuator jets[COUNT];
        wrench wanted = {0};
        for (int i = 0; i < COUNT; i++) {
            vec3 arm = random_vec3(&source, 2);
            jets[i] = (actuator){wrench_at(arm, random_vec3(&source, 1)), .one_way = true};
            wanted =
                wrench_add(wanted, wrench_scale(random_uniform(&source, 0.1, 0.9), jets[i].full));
        }
        wrench given = allocation_solve(jets, COUNT, wanted, 1);
        assert_vec3_near(given.force, wanted.force, TOLERANCE);
        assert_vec3_near(given.torque, wanted.torque, TOLERANCE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_two_wheels_share_by_the_square_of_their_strength),
        cmocka_unit_test(test_one_makes_up_for_another_that_is_at_its_limit),
        cmocka_unit_test(test_jets_give_a_couple_and_none_works_against_another),
        cmocka_unit_test(test_whatever_can_be_given_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
