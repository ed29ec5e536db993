/* A group that cannot be solved is flagged and left as it was, and the rest never notice. */
#include "tests/support/playground.h"

/* A lander with a crate on it, a stack of two, two linkages in flight, and a cube in flight. */
enum { LANDER, CRATE, LOWER, UPPER, FLIER, WINGMAN, LONER, TOY_COUNT };

static playground *make_world(void) {
    playground *field = playground_create(ON_LAND);
    field->surface.friction = 0.5;
    blueprint lander = {0}, stack = {0};
    blueprint_lander(&lander, JOINT_FLEXIBLE, 1000, 10);
    blueprint_stack(&stack, 4, 1000, 100);
    playground_add(field, &lander, NOWHERE);
    playground_add_solid(field, cube(1), 100, (vec3){0, 0, 3});
    playground_add_solid(field, cube(1), 100, (vec3){10, 0, 0.5});
    playground_add_solid(field, cube(1), 100, (vec3){10, 0, 1.5});
    toy_launch(playground_add(field, &stack, (vec3){0, 0, 100}), NOWHERE, X_AXIS);
    toy_launch(playground_add(field, &stack, (vec3){10, 0, 100}), NOWHERE, Y_AXIS);
    toy_launch(playground_add_solid(field, cube(1), 100, (vec3){20, 0, 100}), NOWHERE, Z_AXIS);
    playground_run(field, 10);
    return field;
}

/* `flagged` has a bit for each toy that is to be. */
static void check_spoilt(int spoilt, wrench pull, unsigned flagged) {
    playground *field = make_world(), *before = make_world(), *after = make_world();
    field->toys[spoilt].pulls[0] = pull;
    playground_step(field);
    playground_step(after);
    for (int i = 0; i < TOY_COUNT; i++) {
        bool unstable = flagged >> i & 1;
        if (field->bodies[i].result.unstable != unstable) {
            fail_msg("spoiling %d with %g %g: toy %d", spoilt, pull.force.z, pull.torque.x, i);
        }
        assert_toys_identical(&field->toys[i], &(unstable ? before : after)->toys[i]);
    }
    playground_destroy(field);
    playground_destroy(before);
    playground_destroy(after);
}

static void test_a_torque_that_is_not_finite_stops_its_group_alone(void **state) {
    (void)state;
    const unsigned groups[] = {3U << LANDER, 3U << LANDER,  3U << LOWER, 3U << LOWER,
                               1U << FLIER,  1U << WINGMAN, 1U << LONER};
    for (int i = 0; i < TOY_COUNT; i++) {
        check_spoilt(i, (wrench){.torque.x = NAN}, groups[i]);
        check_spoilt(i, (wrench){.torque.x = INFINITY}, groups[i]);
    }
}

/* Such a one has no path to sweep, and so touches nothing. */
static void test_a_force_that_is_not_finite_stops_its_mechanism(void **state) {
    (void)state;
    const int spoilt[] = {FLIER, LONER};
    for (size_t i = 0; i < sizeof spoilt / sizeof *spoilt; i++) {
        check_spoilt(spoilt[i], (wrench){.force.z = NAN}, 1U << spoilt[i]);
    }
}

static void test_a_linkage_wrung_past_all_solving_is_left_as_it_was(void **state) {
    (void)state;
    check_spoilt(FLIER, (wrench){.torque = {1e30, 1e29, 1e28}}, 1U << FLIER);
}

static void test_a_flagged_group_hands_on_sound_contacts_and_recovers(void **state) {
    (void)state;
    for (int spoilt = LANDER; spoilt <= UPPER; spoilt++) {
        playground *field = make_world();
        field->toys[spoilt].pulls->torque.x = NAN;
        playground_step(field);
        for (size_t i = 0; i < field->report.contact_count; i++) {
            const contact *met = &field->report.contacts[i];
            assert_true(vec3_is_finite(met->loads[0].force));
            assert_true(vec3_is_finite(met->memory.impulses[0]));
        }
        field->toys[spoilt].pulls->torque.x = 0;
        playground_run(field, 5);
        playground_destroy(field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_torque_that_is_not_finite_stops_its_group_alone),
        cmocka_unit_test(test_a_force_that_is_not_finite_stops_its_mechanism),
        cmocka_unit_test(test_a_linkage_wrung_past_all_solving_is_left_as_it_was),
        cmocka_unit_test(test_a_flagged_group_hands_on_sound_contacts_and_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
