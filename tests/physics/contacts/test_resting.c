/* Things at rest on the ground and on each other: they neither sink, creep nor rattle. */
#include "tests/support/playground.h"

/* [m] A contact gives by g / ω², or 0.07 mm, under the weight of its own two bodies. */
static const double GIVE = 7e-5;

/* [m] Among lone links, the face of a cube gives by 0.75 g (2.5 ms)², or 0.046 mm, for each of its
 * own weights that it bears. */
static const double FACE_GIVE = 4.6e-5;

static playground *rough_land(void) {
    playground *field = playground_create(ON_LAND);
    field->surface.friction = 0.6;
    return field;
}

/* Returns the upward force [N] of the ground on a link, or with -1 on all of them. */
static double ground_load(const playground *field, int link) {
    double load = 0;
    for (size_t i = 0; i < field->report.contact_count; i++) {
        const contact *met = &field->report.contacts[i];
        bool counts = met->memory.key.mechanisms[1] == CONTACT_GROUND &&
                      (link < 0 || met->links[0] == (uint32_t)link);
        load += counts ? met->loads[0].force.z : 0;
    }
    return load;
}

static void check_stays(playground *field, const toy *watched, int seconds, double tolerance) {
    vec3 start = toy_position(watched);
    for (int step = 0; step < seconds * STEPS_A_SECOND; step++) {
        playground_run(field, 1);
        assert_vec3_near(toy_position(watched), start, tolerance);
        assert_int_equal(watched->body->result.support, FOOTING_GROUND);
    }
}

static void test_a_stack_stands_without_creep(void **state) {
    (void)state;
    enum { HEIGHT = 10 };
    const double weight = HEIGHT * 100 * GRAVITY;
    playground *field = rough_land();
    const toy *top = NULL;
    for (int i = 0; i < HEIGHT; i++) {
        top = playground_add_solid(field, cube(1), 100, (vec3){0.02 * (i % 3), 0, i + 0.5});
    }
    playground_run(field, 10 * STEPS_A_SECOND);
    /* The contacts bear 1 to 10 cubes, and all but the last have two faces. */
    assert_near(toy_position(top).z, HEIGHT - 0.5, (2 * 45 + 10) * FACE_GIVE);
    check_stays(field, top, 20, 1e-5); /* The slope and round-off move it by far less. */
    assert_near(ground_load(field, -1), weight, 5e-5 * weight); /* 1e-5 m/s a step. */
    assert_int_equal(top->body->result.group, 0);
    playground_destroy(field);
}

static void test_cubes_that_land_on_each_other_stay_where_they_land(void **state) {
    (void)state;
    const double speeds[] = {1, 5, 19};
    for (int trial = 0; trial < 6; trial++) {
        double speed = speeds[trial / 2], offset = trial % 2 ? 0.3 : 0;
        playground *field = rough_land();
        playground_add_solid(field, cube(1), 100, (vec3){0, 0, 0.5});
        toy *dropped = playground_add_solid(field, cube(1), 100, (vec3){offset, 0, 2});
        toy_launch(dropped, (vec3){0, 0, -speed}, NOWHERE);
        playground_run(field, 2 * STEPS_A_SECOND);
        /* [m] A square blow has no reason to slip. One off the centre may, by a little of a step's
         * travel, whichever solver takes it. */
        double slip = offset == 0 ? 1e-3 : speed * STEP / 40;
        assert_vec3_near(toy_position(dropped), (vec3){offset, 0, 1.5}, slip);
        check_stays(field, dropped, 1, 1e-5); /* As for the stack. */
        playground_destroy(field);
    }
}

static void test_a_heavy_cube_rests_on_a_light_one(void **state) {
    (void)state;
    const double ratios[] = {10, 100, 1000, 10000};
    for (size_t i = 0; i < sizeof ratios / sizeof *ratios; i++) {
        playground *field = rough_land();
        playground_add_solid(field, cube(1), 10, (vec3){0, 0, 0.5});
        toy *heavy = playground_add_solid(field, cube(1), 10 * ratios[i], (vec3){0, 0, 1.5});
        playground_run(field, 5 * STEPS_A_SECOND);
        /* The first ratio is even enough for substeps, where the light cube's two faces give. */
        assert_near(toy_position(heavy).z, 1.5, i == 0 ? 23 * FACE_GIVE : 2 * GIVE);
        check_stays(field, heavy, 5, 5e-5); /* Ten sweep tolerances, for 5 s. */
        double weight = (10 + heavy->mass) * GRAVITY;
        assert_near(ground_load(field, -1), weight, 5e-5 * weight); /* Ten of them a step. */
        playground_destroy(field);
    }
}

/* A group of over 16 takes substeps, whatever its masses. */
static void test_heavy_cubes_rest_on_light_ones_in_a_crowd(void **state) {
    (void)state;
    const double ratio = 100;
    playground *field = rough_land();
    const toy *heavy = NULL;
    playground_add_solid(field, brick(30, 4, 1), 1000, (vec3){0, 0, 0.5});
    for (int i = -4; i <= 4; i++) {
        playground_add_solid(field, cube(1), 10, (vec3){2 * i, 0, 1.5});
        heavy = playground_add_solid(field, cube(1), 10 * ratio, (vec3){2 * i, 0, 2.5});
    }
    playground_run(field, 8 * STEPS_A_SECOND);
    /* The light cube's two faces give, and the table's by much less than a third would. */
    assert_near(toy_position(heavy).z, 2.5, 3 * ratio * FACE_GIVE);
    check_stays(field, heavy, 5, 5e-5); /* As for one pair. */
    playground_destroy(field);
}

static void test_a_heavy_lander_rests_on_its_light_feet(void **state) {
    (void)state;
    for (joint_kind legs = JOINT_RIGID; legs <= JOINT_SLIDER; legs++) {
        playground *field = rough_land();
        blueprint plan = {0};
        blueprint_lander(&plan, legs, 20000, 2);
        for (uint32_t i = 0; legs == JOINT_SLIDER && i < plan.joint_count; i++) {
            plan.joints[i].drive = (joint_drive){-0.1, 0, 0, NAN, NAN};
        }
        toy *lander = playground_add(field, &plan, (vec3){0, 0, 0.2});
        playground_run(field, 2 * STEPS_A_SECOND);
        assert_near(toy_link(lander, 0).position.z, 1.5, GIVE);
        check_stays(field, lander, 5, 5e-5); /* Ten sweep tolerances, for 5 s. */
        double weight = lander->mass * GRAVITY;
        /* Ten sweep tolerances a step are 5e-5 g. */
        assert_near(ground_load(field, -1), weight, 5e-5 * weight);
        for (int foot = 1; foot <= 4; foot++) {
            /* Four feet are one more than statics needs, so only their give evens them out. */
            assert_near(ground_load(field, foot), weight / 4, 0.01 * weight);
            assert_near(lander->body->joints[foot - 1].load.force.z,
                        2 * GRAVITY - ground_load(field, foot), 5e-5 * weight);
        }
        playground_destroy(field);
    }
}

/* Equal springs bear shares that are linear in their places, and do not push sideways. */
static void test_feet_share_a_load_as_equal_springs_from_the_first_step(void **state) {
    (void)state;
    const double speeds[] = {0, 1, 5}, spread = 1.5;
    for (int trial = 0; trial < 6; trial++) {
        double speed = speeds[trial / 2], offset = trial % 2 ? 0.3 : 0;
        playground *field = rough_land();
        blueprint plan = {0};
        blueprint_lander(&plan, JOINT_RIGID, 5000, 5);
        plan.pieces[0].centre.x = offset;
        toy *lander = playground_add(field, &plan, (vec3){0, 0, speed * STEP / 2});
        toy_launch(lander, (vec3){0, 0, -speed}, NOWHERE);
        playground_run(field, 1);
        double load = lander->mass * (GRAVITY + speed / STEP);
        assert_int_equal(field->report.contact_count, 4);
        for (const contact *met = field->report.contacts; met < field->report.contacts + 4; met++) {
            double share = (1 + offset * plan.pieces[met->links[0]].centre.x / spread / spread) / 4;
            /* The feet's own width takes 2% of the moment. */
            assert_vec3_near(met->loads[0].force, (vec3){0, 0, share * load}, 0.005 * load);
        }
        playground_destroy(field);
    }
}

static void test_a_lander_does_not_bounce_without_restitution(void **state) {
    (void)state;
    playground *field = rough_land();
    blueprint plan = {0};
    blueprint_lander(&plan, JOINT_FLEXIBLE, 20000, 2);
    toy *lander = playground_add(field, &plan, (vec3){0, 0, 0.05});
    toy_launch(lander, (vec3){0, 0, -5}, NOWHERE);
    for (int step = 0; step < STEPS_A_SECOND; step++) {
        playground_run(field, 1);
        assert_near(toy_link(lander, 0).position.z, 1.5, GIVE);
    }
    playground_destroy(field);
}

static void test_a_lander_that_comes_down_askew_settles_level(void **state) {
    (void)state;
    playground *field = rough_land();
    blueprint plan = {0};
    blueprint_lander(&plan, JOINT_FLEXIBLE, 20000, 2);
    toy *lander = playground_add(field, &plan, (vec3){0, 0, 1});
    toy_turn(lander, quat_about(vec3_unit((vec3){1, 0.4, 0}), 0.2));
    toy_launch(lander, (vec3){1, 0, -2}, (vec3){0, 0, 0.3});
    playground_run(field, 4 * STEPS_A_SECOND);
    for (uint32_t foot = 1; foot <= 4; foot++) {
        assert_near(toy_link(lander, foot).position.z, 0.1, GIVE);
    }
    check_stays(field, lander, 2, 2e-5); /* Ten sweep tolerances, for 2 s. */
    playground_destroy(field);
}

static void test_sprung_legs_sag_by_hookes_law(void **state) {
    (void)state;
    const double stiffness = 1e5, tank = 2000;
    playground *field = rough_land();
    blueprint plan = {0};
    blueprint_lander(&plan, JOINT_FLEXIBLE, tank, 20);
    for (uint32_t i = 0; i < plan.joint_count; i++) {
        plan.joints[i].stiffness = stiffness;
        plan.joints[i].damping_ratio = 3;
    }
    toy *lander = playground_add(field, &plan, NOWHERE);
    playground_run(field, 5 * STEPS_A_SECOND);
    assert_near(toy_link(lander, 0).position.z, 1.5 - tank * GRAVITY / (4 * stiffness), GIVE);
    playground_destroy(field);
}

/* Past 256 touched links, the solver keeps no table of how each answers to the others. */
static void test_a_train_with_too_many_links_to_couple_still_rests(void **state) {
    (void)state;
    enum { AXLES = 130 };
    const double loads[] = {100, 1000, 10000}; /* kg a wheel */
    for (size_t i = 0; i < sizeof loads / sizeof *loads; i++) {
        playground *field = rough_land();
        blueprint plan = {0};
        for (int axle = 0; axle < AXLES; axle++) {
            blueprint_add(&plan, ball(0.5), (vec3){1.05 * axle - 68, -1, 0.5}, 100);
            blueprint_add(&plan, ball(0.5), (vec3){1.05 * axle - 68, 1, 0.5}, 100);
        }
        uint32_t deck =
            blueprint_add(&plan, brick(140, 3, 0.2), (vec3){0, 0, 1.2}, 2 * AXLES * loads[i]);
        for (uint32_t wheel = 0; wheel < deck; wheel++) {
            blueprint_join(&plan, JOINT_RIGID, deck, wheel, plan.pieces[wheel].centre);
        }
        toy *train = playground_add(field, &plan, (vec3){0, 0, 0.05});
        playground_run(field, STEPS_A_SECOND);
        assert_near(toy_link(train, deck).position.z, 1.2, GIVE);
        double weight = train->mass * GRAVITY;
        assert_near(ground_load(field, -1), weight,
                    5e-5 * weight); /* Ten sweep tolerances a step. */
        playground_destroy(field);
    }
}

/* A body has only 64 colours, and its contacts past those are solved one by one. */
static void test_a_table_bears_a_hundred_cubes(void **state) {
    (void)state;
    playground *field = rough_land();
    playground_add_solid(field, brick(16, 16, 1), 10000, (vec3){0, 0, 0.5});
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < 10; column++) {
            playground_add_solid(field, cube(1), 10, (vec3){1.5 * row - 7, 1.5 * column - 7, 1.5});
        }
    }
    playground_run(field, 2 * STEPS_A_SECOND);
    for (size_t i = 1; i < field->def.count; i++) {
        assert_near(toy_position(&field->toys[i]).z, 1.5, 2 * GIVE);
    }
    /* Ten sweep tolerances would be 5 N. */
    assert_near(ground_load(field, -1), 11000 * GRAVITY, 1);
    playground_destroy(field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_stack_stands_without_creep),
        cmocka_unit_test(test_cubes_that_land_on_each_other_stay_where_they_land),
        cmocka_unit_test(test_a_heavy_cube_rests_on_a_light_one),
        cmocka_unit_test(test_heavy_cubes_rest_on_light_ones_in_a_crowd),
        cmocka_unit_test(test_a_heavy_lander_rests_on_its_light_feet),
        cmocka_unit_test(test_feet_share_a_load_as_equal_springs_from_the_first_step),
        cmocka_unit_test(test_a_lander_does_not_bounce_without_restitution),
        cmocka_unit_test(test_a_lander_that_comes_down_askew_settles_level),
        cmocka_unit_test(test_sprung_legs_sag_by_hookes_law),
        cmocka_unit_test(test_a_train_with_too_many_links_to_couple_still_rests),
        cmocka_unit_test(test_a_table_bears_a_hundred_cubes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
