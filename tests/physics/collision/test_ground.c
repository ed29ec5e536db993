/* Parts on the ground, against solid_extent and closed forms. */
#include "tests/physics/collision/specimen.h"

#define FLAT ((ground_shape){Z_AXIS, 1e9})

static void set_height(specimen *body, vec3 up, double height) {
    double lift = height + specimen_extent(body, vec3_scale(-1, up), 0);
    body->motion.position = vec3_add_scaled(body->motion.position, lift, up);
}

static void test_every_kind_has_its_lowest_point_exactly(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 200 * KIND_COUNT; trial++) {
        specimen body;
        specimen_random(&body, &source, trial % KIND_COUNT, 1);
        ground_shape ground = {random_direction(&source), 1e9};
        double height = random_uniform(&source, -0.05, TOUCH_MARGIN - 1e-6);
        height = random_below(&source, 10) ? height : -100;
        set_height(&body, ground.up, height);
        touch found = landing_of(ground, &body);
        assert_int_equal(found.parts[0], 0);
        assert_int_equal(found.parts[1], 7);
        /* The ground drops 2e-9 m in the 2 m that a part may reach. */
        assert_vec3_near(found.normal, ground.up, 1e-9);
        assert_near(least_separation(&found), height, 2e-8);
        assert_near(found.depth, fmax(-height, 0), 2e-8);
        for (const touch_point *p = found.points; p < found.points + found.count; p++) {
            assert_true(vec3_is_zero(p->arms[0]));
            assert_true(specimen_height(&body, p->arms[1], 0) < 1e-12);
            vec3 point = vec3_add(body.motion.position, p->arms[1]);
            assert_near(p->separation, vec3_dot(point, ground.up), 2e-8);
        }
        set_height(&body, ground.up, TOUCH_MARGIN + 1e-6);
        assert_int_equal(landing_of(ground, &body).count, 0);
        specimen_free(&body);
    }
}

static void test_a_small_world_is_a_ball(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 100 * KIND_COUNT; trial++) {
        double radius = pow(10, random_uniform(&source, 0, 6));
        specimen pair[2];
        specimen_make(&pair[0], round_of(SOLID_SPHERE, radius, 0), (vec3){0, 0, -radius});
        specimen_random(&pair[1], &source, trial % KIND_COUNT, 3);
        set_height(&pair[1], Z_AXIS, -0.5);
        touch want = touch_of(pair, WHOLE_STEP);
        touch found = landing_of((ground_shape){Z_AXIS, radius}, &pair[1]);
        assert_near(found.depth, want.depth, 2e-4);
        if (want.depth > 0) {
            assert_near(least_separation(&found), -want.depth, 0.01 * want.depth + 1e-3);
        }
        specimen_free(&pair[0]);
        specimen_free(&pair[1]);
    }
}

static void test_a_wheel_rolls_without_a_bump(void **state) {
    (void)state;
    const double cambers[] = {0, 0.3, 1.2};
    for (int trial = 0; trial < 3 * 97; trial++) {
        specimen wheel;
        specimen_make(&wheel, round_of(SOLID_CYLINDER, 0.4, 0.2), (vec3){0, 0, 0});
        double camber = cambers[trial % 3];
        quat lean = quat_about(X_AXIS, PI / 2 - camber);
        wheel.motion.rotation = quat_multiply(lean, quat_about(Z_AXIS, trial));
        wheel.motion.angular_velocity = quat_rotate(lean, (vec3){0, 0, -250});
        wheel.motion.velocity = (vec3){100, 0, 0};
        set_height(&wheel, Z_AXIS, 0);
        touch found = landing_of(FLAT, &wheel);
        assert_in_range(found.count, camber == 0 ? 2 : 1, 2);
        assert_near(least_separation(&found), 0, 1e-10);
        assert_near(found.speed, 0, 1e-9);
        for (uint32_t i = 0; i < found.count; i++) {
            assert_near(found.points[i].arms[1].x, 0, 1e-12);
        }
        specimen_free(&wheel);
    }
}

static void test_a_drum_or_a_cone_stands_on_four_steady_points(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 200; trial++) {
        specimen drum;
        specimen_make(&drum, round_of(trial % 2 ? SOLID_CONE : SOLID_CYLINDER, 1, 2), Z_AXIS);
        drum.motion.rotation = quat_about(Z_AXIS, random_uniform(&source, 0, TAU));
        touch resting = landing_of(FLAT, &drum);
        assert_int_equal(resting.count, 4);
        vec3 middle = {0, 0, 0};
        for (int i = 0; i < 4; i++) {
            middle = vec3_add_scaled(middle, 0.25, resting.points[i].arms[1]);
        }
        assert_vec3_near(middle, (vec3){0, 0, -1}, 1e-12);

        quat upright = drum.motion.rotation;
        vec3 axis = quat_rotate(quat_about(Z_AXIS, random_uniform(&source, 0, TAU)), X_AXIS);
        drum.motion.rotation = quat_multiply(quat_about(axis, 1e-5), upright);
        touch jostled = landing_of(FLAT, &drum);
        assert_same_features(&jostled, &resting, 0.02);

        drum.motion.rotation = quat_multiply(quat_about(axis, 0.005), upright);
        touch tipped = landing_of(FLAT, &drum);
        assert_same_features(&tipped, &resting, 0.8); /* An eighth of a turn, at most. */
        assert_near(least_separation(&tipped), 1 - cos(0.005) - sin(0.005), 1e-9);
        specimen_free(&drum);
    }
}

static void test_a_falling_box_gets_its_whole_lower_face(void **state) {
    (void)state;
    specimen box;
    specimen_make(&box, box_of(1, 2, 3), (vec3){0, 0, 0});
    box.motion.rotation = quat_about(vec3_unit((vec3){1, 1, 0}), 0.2);
    box.motion.velocity = (vec3){30, 0, -500};
    set_height(&box, Z_AXIS, 4);
    touch found = landing_of(FLAT, &box);
    assert_int_equal(found.count, 4);
    assert_near(found.speed, 500, 1e-6);
    assert_near(time_of_closing(&found, NULL, &box), 4.0 / 500, 1e-10);
    for (int i = 0; i < 4; i++) {
        assert_near(quat_unrotate(box.motion.rotation, found.points[i].arms[1]).z, -1.5, 1e-12);
    }
    /* Gravity may yet bring it down in this step, though its velocity does not. */
    set_height(&box, Z_AXIS, 10.001);
    found = landing_of(FLAT, &box);
    assert_near(least_separation(&found), 10.001, 1e-8);
    assert_near(found.speed, 0, 0);
    specimen_free(&box);
}

static void test_a_spinning_part_lands_when_it_first_dips_under(void **state) {
    (void)state;
    enum { SAMPLES = 2000 };
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 60 * KIND_COUNT; trial++) {
        specimen body;
        specimen_random(&body, &source, trial % KIND_COUNT, 1);
        set_height(&body, Z_AXIS, random_uniform(&source, 0.001, 0.4));
        body.motion.velocity = random_vec3(&source, 20);
        body.motion.angular_velocity = random_vec3(&source, trial % 5 ? 30 : 500);
        double deepest = -INFINITY, landing = INFINITY;
        for (int sample = SAMPLES; sample >= 0; sample--) {
            double time = STEP * sample / SAMPLES;
            double depth = specimen_extent(&body, (vec3){0, 0, -1}, time);
            deepest = fmax(deepest, depth);
            landing = depth > 0 ? time : landing;
        }
        touch found = landing_of(FLAT, &body);
        if (deepest > 1e-3) {
            assert_true(found.speed > 0);
            assert_true(time_of_closing(&found, NULL, &body) <= landing + 1e-3 / found.speed);
        } else if (deepest < -1e-3) {
            assert_near(found.speed, 0, 0);
            assert_true(time_of_closing(&found, NULL, &body) > STEP);
        }
        specimen_free(&body);
    }
}

static void test_a_shot_may_just_clear_a_small_world(void **state) {
    (void)state;
    specimen box;
    specimen_make(&box, box_of(1, 1, 1), (vec3){-7, 0, 0.501});
    box.motion.velocity.x = 700;
    assert_int_equal(landing_of((ground_shape){Z_AXIS, 1}, &box).count, 0);
    box.motion.position.z = 0.3;
    assert_near(landing_of((ground_shape){Z_AXIS, 1}, &box).speed, 700 * 0.6, 1e-3);
    specimen_free(&box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_kind_has_its_lowest_point_exactly),
        cmocka_unit_test(test_a_small_world_is_a_ball),
        cmocka_unit_test(test_a_wheel_rolls_without_a_bump),
        cmocka_unit_test(test_a_drum_or_a_cone_stands_on_four_steady_points),
        cmocka_unit_test(test_a_falling_box_gets_its_whole_lower_face),
        cmocka_unit_test(test_a_spinning_part_lands_when_it_first_dips_under),
        cmocka_unit_test(test_a_shot_may_just_clear_a_small_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
