/* Nothing passes through anything, and only what is really hit breaks. */
#include "tests/support/playground.h"
#include "tests/support/random.h"

static toy *add_wall(playground *field, double x) {
    return playground_add_solid(field, brick(0.05, 4, 4), 1e5, (vec3){x, 0, 0});
}

static toy *add_shot(playground *field, solid form, double mass, vec3 place, vec3 velocity) {
    toy *shot = playground_add_solid(field, form, mass, place);
    toy_launch(shot, velocity, NOWHERE);
    return shot;
}

/* Returns a bit for each mechanism that crashed in that many steps. */
static unsigned run_for_crashes(playground *field, int steps) {
    unsigned crashes = 0;
    for (int step = 0; step < steps; step++) {
        playground_run(field, 1);
        for (size_t i = 0; i < field->report.contact_count; i++) {
            const contact *met = &field->report.contacts[i];
            for (int side = 0; side < 2; side++) {
                crashes |= met->crashed[side] ? 1U << met->memory.key.mechanisms[side] : 0;
            }
        }
    }
    return crashes;
}

static void test_a_shot_never_passes_a_thin_wall(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 200; trial++) {
        playground *field = playground_create(IN_SPACE);
        double speed = pow(10, random_uniform(&source, 2, 4));
        toy *wall = add_wall(field, 0);
        vec3 place = random_vec3(&source, 1);
        place.x = -1 - speed * STEP * random_uniform(&source, 0, 2);
        toy *shot =
            add_shot(field, trial % 2 ? ball(0.05) : cube(0.1), 1, place, (vec3){speed, 0, 0});
        toy_turn(shot, random_rotation(&source));
        for (int step = 0; step < 6; step++) {
            playground_run(field, 1);
            vec3 apart = vec3_subtract(toy_position(shot), toy_position(wall));
            assert_true(apart.x < 0);
        }
        playground_destroy(field);
    }
}

static void test_nothing_passes_into_the_ground(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 100; trial++) {
        playground *field = playground_create(ON_LAND);
        double speed = pow(10, random_uniform(&source, 2, 3.5));
        blueprint plan = {0};
        if (trial % 2) {
            blueprint_lander(&plan, JOINT_RIGID, 2000, 20);
        } else {
            blueprint_add(&plan, cube(1), (vec3){0, 0, 0.5}, 100);
        }
        toy *falling = playground_add(field, &plan,
                                      (vec3){0, 0, speed * STEP * random_uniform(&source, 0, 2)});
        toy_launch(falling, (vec3){0, 0, -speed}, NOWHERE);
        for (int step = 0; step < 5; step++) {
            playground_run(field, 1);
            for (uint32_t i = 0; i < falling->link_count; i++) {
                assert_true(toy_link(falling, i).position.z >
                            plan.pieces[i].centre.z - TOUCH_MARGIN);
            }
        }
        playground_destroy(field);
    }
}

/* The shot's own path ends short of the wall, so only the struck balls can reach it. */
static void test_what_is_struck_does_not_pass_what_is_behind_it(void **state) {
    (void)state;
    for (int count = 1; count <= 4; count++) {
        playground *field = playground_create(IN_SPACE);
        const vec3 way = vec3_unit((vec3){1, 1, 0});
        add_shot(field, ball(0.5), 1000, (vec3){0, -1.5, 0}, (vec3){0, 500, 0});
        for (int i = 0; i < count; i++) {
            playground_add_solid(field, ball(0.5), 10, vec3_scale(1 + 1.2 * i, way));
        }
        toy *wall =
            playground_add_solid(field, brick(0.05, 4, 4), 1e5, vec3_scale(2 + 1.2 * count, way));
        toy_turn(wall, quat_about(Z_AXIS, PI / 4));
        wrench before = playground_momenta(field);
        for (int step = 0; step < 3; step++) {
            playground_run(field, 1);
            for (const toy *struck = field->toys + 1; struck < wall; struck++) {
                vec3 apart = vec3_subtract(toy_position(struck + 1), toy_position(struck));
                assert_true(vec3_dot(apart, way) > 0.5);
            }
        }
        assert_vec3_near(playground_momenta(field).force, before.force, 1e-6); /* Round-off. */
        playground_destroy(field);
    }
}

static void test_what_is_struck_is_not_driven_into_the_ground(void **state) {
    (void)state;
    for (uint32_t links = 1; links <= 2; links++) {
        playground *field = playground_create(ON_LAND);
        blueprint plan = {0};
        blueprint_stack(&plan, links, 10, 10);
        toy *struck = playground_add(field, &plan, (vec3){0, 0, 2});
        add_shot(field, cube(1), 1000, (vec3){0, 0, 6}, (vec3){0, 0, -1000});
        for (int step = 0; step < 5; step++) {
            playground_run(field, 1);
            assert_near(toy_link(struck, 0).position.z, 0.5, TOUCH_MARGIN);
            assert_near(toy_position(struck + 1).z, 1.5 + 1.05 * (links - 1), TOUCH_MARGIN);
        }
        playground_destroy(field);
    }
}

/* They fall together, so neither is on the other's path until the lower one lands. */
static void test_what_stops_dead_is_hit_by_what_follows_it(void **state) {
    (void)state;
    playground *field = playground_create(ON_LAND);
    field->surface.crash_speed = 100;
    add_shot(field, cube(1), 100, (vec3){0, 0, 1}, (vec3){0, 0, -90});
    toy *follower = add_shot(field, cube(1), 100, (vec3){0, 0, 2.1}, (vec3){0, 0, -90});
    assert_int_equal(run_for_crashes(field, 1), 0);
    assert_near(toy_position(follower).z, 1.5, TOUCH_MARGIN);
    playground_destroy(field);
}

static void test_only_a_part_hit_above_its_crash_speed_breaks(void **state) {
    (void)state;
    const struct {
        double speed;
        unsigned crashes;
    } cases[] = {{9.9, 0}, {10.1, 2}, {49, 2}, {51, 3}, {3000, 3}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        playground *field = playground_create(IN_SPACE);
        field->surface.crash_speed = 50;
        add_wall(field, 0);
        field->surface.crash_speed = 10;
        add_shot(field, cube(1), 10, (vec3){-1, 0, 0}, (vec3){cases[i].speed, 0, 0});
        assert_int_equal(run_for_crashes(field, 5), cases[i].crashes);
        playground_destroy(field);
    }
}

/* Returns the first contact of `mover` that is pressed, which must be in that many steps. */
static contact run_to_impact(playground *field, uint32_t mover, int steps) {
    for (int step = 0; step < steps; step++) {
        playground_run(field, 1);
        for (size_t i = 0; i < field->report.contact_count; i++) {
            const contact *met = &field->report.contacts[i];
            if (met->pressed && met->memory.key.mechanisms[0] == mover) {
                return *met;
            }
        }
    }
    fail_msg("nothing was hit");
    return (contact){0};
}

/* [m] What is left of the gap after three steps. */
static const double SHORTFALLS[] = {-0.01, -1e-3, -1e-6, 0,    1e-6,  1e-4,
                                    1e-3,  0.003, 0.005, 0.01, 0.019, 0.03};

enum { SHORTFALL_COUNT = sizeof SHORTFALLS / sizeof *SHORTFALLS };

static void test_a_blow_has_its_speed_wherever_in_a_step_it_falls(void **state) {
    (void)state;
    const double speeds[] = {0.05, 0.6, 12, 300};
    for (int trial = 0; trial < 8 * SHORTFALL_COUNT; trial++) {
        double speed = speeds[trial / 2 % 4], gap = 3 * speed * STEP + SHORTFALLS[trial / 8];
        playground *field = playground_create(IN_SPACE);
        field->surface.crash_speed = 10;
        blueprint plan = {0};
        blueprint_stack(&plan, trial % 2 ? 2 : 1, 100, 100);
        playground_add(field, &plan, NOWHERE);
        add_shot(field, cube(1), 100, (vec3){0.05, 0, -1 - fmax(gap, 0)}, (vec3){0, 0, speed});
        contact met = run_to_impact(field, 0, STEPS_A_SECOND);
        assert_near(met.speed, speed, 1e-9); /* Round-off. */
        assert_int_equal(met.crashed[0], speed > 10);
        playground_destroy(field);
    }
}

/* A table is swept as if it fell too, so the fall's last step adds nothing to the speed. */
static void test_a_fall_ends_at_galileos_speed(void **state) {
    (void)state;
    const double speed = 30, time = 3 * STEP, fallen = (speed + GRAVITY * time / 2) * time;
    for (int trial = 0; trial < 2 * SHORTFALL_COUNT; trial++) {
        double height = fallen + SHORTFALLS[trial / 2], table = trial % 2;
        playground *field = playground_create(ON_LAND);
        add_shot(field, ball(0.5), 100, (vec3){0, 0, table + height + 0.5}, (vec3){0, 0, -speed});
        if (table > 0) {
            playground_add_solid(field, cube(1), 100, (vec3){0, 0, 0.5});
        }
        /* Otherwise it is good to what gravity adds over an overlap of the margin. */
        assert_near(run_to_impact(field, 0, 5).speed, sqrt(speed * speed + 2 * GRAVITY * height),
                    GRAVITY * (table > 0 ? STEP : TOUCH_MARGIN / speed));
        playground_destroy(field);
    }
}

static void test_a_long_step_adds_nothing_to_a_blow(void **state) {
    (void)state;
    const double heights[] = {0, 0.01, 2};
    for (int trial = 0; trial < 6; trial++) {
        double height = heights[trial / 2];
        playground *field = playground_create(trial % 2 ? AT_SEA : ON_LAND);
        field->def.duration = 0.9;
        field->surface.crash_speed = sqrt(2 * GRAVITY * height) + 0.01;
        playground_add_solid(field, cube(1), 100, (vec3){0, 0, height + 0.5});
        assert_int_equal(run_for_crashes(field, 1), 0);
        playground_destroy(field);
    }
}

static void test_a_near_miss_changes_nothing(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 200; trial++) {
        playground *field = playground_create(IN_SPACE);
        field->surface = (material){1, 0.5, 0.1, 0};
        solid form = trial % 2 ? ball(0.5) : cube(1);
        double speed = pow(10, random_uniform(&source, 0.5, 4));
        double clearance = pow(10, random_uniform(&source, -3, -1));
        toy *bystander = playground_add_solid(field, form, 10, NOWHERE);
        toy *shot =
            add_shot(field, form, 10,
                     (vec3){-1 - speed * STEP * random_uniform(&source, 0, 2), 1 + clearance, 0},
                     (vec3){speed, 0, 0});
        assert_int_equal(run_for_crashes(field, 40), 0);
        assert_true(vec3_is_zero(bystander->body->centre.velocity));
        assert_vec3_near(shot->body->centre.velocity, (vec3){speed, 0, 0}, 0);
        playground_destroy(field);
    }
}

static void test_a_fast_slide_is_no_crash(void **state) {
    (void)state;
    playground *field = playground_create(ON_LAND);
    field->surface = (material){0.1, 0, 5, 0};
    add_shot(field, cube(1), 100, (vec3){0, 0, 0.5}, (vec3){200, 0, 0});
    assert_int_equal(run_for_crashes(field, 100), 0);
    playground_destroy(field);
}

static void test_what_a_wall_shields_does_not_break(void **state) {
    (void)state;
    playground *field = playground_create(IN_SPACE);
    add_wall(field, 0);
    add_shot(field, ball(0.1), 1, (vec3){-2, 0, 0}, (vec3){1000, 0, 0});
    field->surface.crash_speed = 10;
    toy *shielded = playground_add_solid(field, cube(1), 10, (vec3){3, 0, 0});
    assert_int_equal(run_for_crashes(field, 3), 0);
    assert_true(vec3_length(shielded->body->centre.velocity) < 1e-9); /* Round-off. */
    playground_destroy(field);
}

static void test_a_breaking_part_stops_only_its_own_mass(void **state) {
    (void)state;
    const double speed = 100, nose = 10;
    playground *field = playground_create(ON_LAND);
    field->gravity = NOWHERE;
    blueprint plan = {0};
    blueprint_stack(&plan, 2, nose, 990);
    toy *rocket = playground_add(field, &plan, (vec3){0, 0, 2.4});
    rocket->materials[0].crash_speed = 10;
    toy_launch(rocket, (vec3){0, 0, -speed}, NOWHERE);
    assert_int_equal(run_for_crashes(field, 1), 1);
    assert_near(field->report.contacts->speed, speed, 1e-9); /* Round-off, as is the next. */
    assert_near(rocket->body->centre.velocity.z, -speed * (1 - nose / rocket->mass), 1e-9);
    playground_destroy(field);
}

static void test_nothing_hits_what_was_not_yet_there(void **state) {
    (void)state;
    for (int late = 0; late < 2; late++) {
        playground *field = playground_create(IN_SPACE);
        field->surface.crash_speed = 10;
        add_wall(field, 0)->body->joined = (late ? 0.6 : 0.4) * STEP;
        add_shot(field, ball(0.1), 1, (vec3){-10, 0, 0}, (vec3){20 / STEP, 0, 0});
        assert_int_equal(run_for_crashes(field, 2), late ? 0 : 3);
        playground_destroy(field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_shot_never_passes_a_thin_wall),
        cmocka_unit_test(test_nothing_passes_into_the_ground),
        cmocka_unit_test(test_what_is_struck_does_not_pass_what_is_behind_it),
        cmocka_unit_test(test_what_is_struck_is_not_driven_into_the_ground),
        cmocka_unit_test(test_what_stops_dead_is_hit_by_what_follows_it),
        cmocka_unit_test(test_only_a_part_hit_above_its_crash_speed_breaks),
        cmocka_unit_test(test_a_blow_has_its_speed_wherever_in_a_step_it_falls),
        cmocka_unit_test(test_a_fall_ends_at_galileos_speed),
        cmocka_unit_test(test_a_long_step_adds_nothing_to_a_blow),
        cmocka_unit_test(test_a_near_miss_changes_nothing),
        cmocka_unit_test(test_a_fast_slide_is_no_crash),
        cmocka_unit_test(test_what_a_wall_shields_does_not_break),
        cmocka_unit_test(test_a_breaking_part_stops_only_its_own_mass),
        cmocka_unit_test(test_nothing_hits_what_was_not_yet_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
