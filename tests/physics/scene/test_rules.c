/* Mechanisms that are fresh, guided or locked. */
#include "tests/support/playground.h"

/* [m/s] Ten times the change at which the solver's sweeps stop. */
static const double CONVERGED = 1e-5;

enum { LOCK_X = 1, LOCK_Y = 2, LOCK_Z = 4 };

static void test_a_fresh_overlap_is_ignored_until_the_parts_are_apart(void **state) {
    (void)state;
    playground *field = playground_create(IN_SPACE);
    field->surface = (material){0.5, 1, INFINITY, 0};
    toy *parent = playground_add_solid(field, cube(1), 100, NOWHERE);
    toy *child = playground_add_solid(field, cube(1), 100, (vec3){-0.3, 0, 0});
    child->body->fresh = true;
    toy_launch(child, X_AXIS, NOWHERE);
    for (int step = 0; step < 75; step++) {
        playground_run(field, 1);
        assert_false(parent->body->result.pushed || child->body->result.pushed);
    }
    toy_launch(child, (vec3){-1, 0, 0}, NOWHERE);
    playground_run(field, 20);
    assert_vec3_near(parent->body->centre.velocity, (vec3){-1, 0, 0}, CONVERGED);
    playground_destroy(field);
}

static void test_any_other_overlap_is_eased_apart_and_leaves_no_speed(void **state) {
    (void)state;
    playground *field = playground_create(IN_SPACE);
    toy *first = playground_add_solid(field, cube(1), 100, NOWHERE);
    toy *second = playground_add_solid(field, cube(1), 100, (vec3){0.7, 0, 0});
    playground_run(field, 2 * STEPS_A_SECOND);
    /* The last 2 mm fade in 0.05 s, by substeps, whose single sweeps leave under a tenth of that
     * speed. */
    assert_near(vec3_distance(toy_position(first), toy_position(second)), 1, 2 * 0.004);
    assert_vec3_near(second->body->centre.velocity, NOWHERE, 0.004);
    playground_destroy(field);
}

static void test_the_ground_is_never_ignored(void **state) {
    (void)state;
    playground *field = playground_create(ON_LAND);
    toy *sunk = playground_add_solid(field, cube(1), 100, (vec3){0, 0, 0.2});
    sunk->body->fresh = true;
    playground_run(field, 2 * STEPS_A_SECOND);
    assert_near(toy_position(sunk).z, 0.5, 7e-5); /* A contact gives by 0.07 mm at most. */
    playground_destroy(field);
}

static void test_a_guided_mechanism_pushes_and_is_not_pushed(void **state) {
    (void)state;
    const double speed = 3, bounce = 0.5;
    for (uint32_t links = 1; links <= 2; links++) {
        playground *field = playground_create(IN_SPACE);
        field->surface = (material){0, bounce, 1, 0};
        blueprint plan = {0};
        blueprint_stack(&plan, links, 1, 1);
        toy *ram = playground_add(field, &plan, NOWHERE);
        ram->body->guided = true;
        toy_launch(ram, (vec3){0, 0, speed}, NOWHERE);
        field->surface.crash_speed = INFINITY;
        toy *load = playground_add_solid(field, cube(1), 1e4, (vec3){0, 0, 2.5});
        for (int step = 0; step < STEPS_A_SECOND; step++) {
            playground_run(field, 1);
            assert_false(ram->body->result.pushed);
        }
        assert_vec3_near(ram->body->centre.velocity, (vec3){0, 0, speed}, 0);
        assert_vec3_near(load->body->centre.velocity, (vec3){0, 0, (1 + bounce) * speed},
                         CONVERGED);
        playground_destroy(field);
    }
}

static void test_a_guided_deck_carries_what_rests_on_it_and_lends_its_footing(void **state) {
    (void)state;
    playground *field = playground_create(ON_LAND);
    field->surface.friction = 0.5;
    toy *deck = playground_add_solid(field, brick(10, 10, 1), 1, (vec3){0, 0, 0.2});
    toy *crate = playground_add_solid(field, cube(1), 1000, (vec3){0, 0, 1.2});
    deck->body->guided = true;
    deck->body->stands_on = FOOTING_WATER;
    toy_launch(deck, X_AXIS, NOWHERE);
    playground_run(field, 2 * STEPS_A_SECOND);
    assert_vec3_near(crate->body->centre.velocity, X_AXIS, CONVERGED);
    assert_near(toy_position(crate).z, 1.2, 7e-5); /* A contact gives by 0.07 mm at most. */
    assert_int_equal(crate->body->result.support, FOOTING_WATER);
    playground_destroy(field);
}

static void test_two_guided_mechanisms_pass_through_each_other(void **state) {
    (void)state;
    playground *field = playground_create(IN_SPACE);
    playground_add_solid(field, cube(1), 1, NOWHERE)->body->guided = true;
    playground_add_solid(field, cube(1), 1, (vec3){0.5, 0, 0})->body->guided = true;
    playground_run(field, 1);
    assert_int_equal(field->report.contact_count, 0);
    playground_destroy(field);
}

/* A ball on a rail along x is hit at 45°, so it answers as if it had twice its mass. */
static void test_a_move_lock_is_a_smooth_rail(void **state) {
    (void)state;
    const double speed = 6;
    const vec3 way = vec3_unit((vec3){1, 1, 0});
    playground *field = playground_create(IN_SPACE);
    field->surface.restitution = 1;
    toy *bead = playground_add_solid(field, ball(0.5), 10, NOWHERE);
    toy *shot = playground_add_solid(field, ball(0.5), 10, vec3_scale(-1.05, way));
    bead->body->move_locks = LOCK_Y | LOCK_Z;
    toy_launch(shot, vec3_scale(speed, way), NOWHERE);
    playground_run(field, 3);
    assert_vec3_near(bead->body->centre.velocity, (vec3){4 * speed / 3 * way.x, 0, 0}, CONVERGED);
    assert_vec3_near(shot->body->centre.velocity, vec3_scale(-speed / 3, way), CONVERGED);
    assert_near(toy_position(bead).y, 0, 0);
    playground_destroy(field);
}

static void test_a_turn_lock_keeps_a_ball_from_rolling(void **state) {
    (void)state;
    const double friction = 0.5, speed = 7;
    playground *field = playground_create(ON_LAND);
    field->surface.friction = friction;
    toy *skid = playground_add_solid(field, ball(0.5), 10, (vec3){0, 0, 0.5});
    skid->body->turn_locks = LOCK_Y;
    toy_launch(skid, (vec3){speed, 0, 0}, NOWHERE);
    playground_run(field, STEPS_A_SECOND);
    assert_near(skid->body->centre.velocity.x, speed - friction * GRAVITY, CONVERGED);
    assert_rotation_near(toy_link(skid, 0).rotation, QUAT_IDENTITY, 1e-12); /* Round-off. */
    playground_destroy(field);
}

/* The group's frame falls with its mean acceleration, along which the shelf is locked. */
static void test_a_locked_shelf_bears_a_load_where_it_is(void **state) {
    (void)state;
    for (uint32_t links = 1; links <= 2; links++) {
        playground *field = playground_create(IN_SPACE);
        field->gravity.z = -GRAVITY;
        field->surface.friction = 0.5;
        blueprint plan = {0};
        blueprint_stack(&plan, links, 100, 100);
        toy *shelf = playground_add(field, &plan, (vec3){0, 0, -1.05 * (links - 1)});
        toy *load = playground_add_solid(field, cube(1), 100, Z_AXIS);
        vec3 start = toy_position(shelf);
        shelf->body->move_locks = LOCK_X | LOCK_Y | LOCK_Z;
        playground_run(field, STEPS_A_SECOND);
        assert_vec3_near(toy_position(shelf), start, 0);
        assert_near(toy_position(load).z, 1, 1e-4); /* Each face gives by 0.046 mm at most. */
        assert_vec3_near(load->body->centre.velocity, NOWHERE, CONVERGED);
        playground_destroy(field);
    }
}

static void test_things_that_touch_as_they_fall_keep_their_path(void **state) {
    (void)state;
    const vec3 orbital = {7800, 0, 0};
    playground *field = playground_create(IN_SPACE);
    field->gravity.z = -GRAVITY;
    for (int side = -1; side <= 1; side += 2) {
        toy *half = playground_add_solid(field, cube(1), 100, (vec3){0, 0.5 * side, 0});
        half->pulls->force.y = -100 * side;
        toy_launch(half, orbital, NOWHERE);
    }
    playground_run(field, 2 * STEPS_A_SECOND);
    vec3 middle =
        vec3_scale(0.5, vec3_add(toy_position(field->toys), toy_position(field->toys + 1)));
    assert_vec3_near(middle, (vec3){2 * orbital.x, 0, -2 * GRAVITY}, 1e-9); /* Round-off. */
    assert_int_equal(field->bodies[1].result.support, FOOTING_OTHERS);
    playground_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_fresh_overlap_is_ignored_until_the_parts_are_apart),
        cmocka_unit_test(test_any_other_overlap_is_eased_apart_and_leaves_no_speed),
        cmocka_unit_test(test_the_ground_is_never_ignored),
        cmocka_unit_test(test_a_guided_mechanism_pushes_and_is_not_pushed),
        cmocka_unit_test(test_a_guided_deck_carries_what_rests_on_it_and_lends_its_footing),
        cmocka_unit_test(test_two_guided_mechanisms_pass_through_each_other),
        cmocka_unit_test(test_a_move_lock_is_a_smooth_rail),
        cmocka_unit_test(test_a_turn_lock_keeps_a_ball_from_rolling),
        cmocka_unit_test(test_a_locked_shelf_bears_a_load_where_it_is),
        cmocka_unit_test(test_things_that_touch_as_they_fall_keep_their_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
