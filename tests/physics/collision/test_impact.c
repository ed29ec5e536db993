/* Parts in motion: times of impact against closed forms, and against a walk through the step. */
#include "tests/physics/collision/specimen.h"

static void make_pair(specimen pair[2], solid first, solid second, vec3 position, vec3 velocity) {
    specimen_make(&pair[0], first, (vec3){0, 0, 0});
    specimen_make(&pair[1], second, position);
    pair[1].motion.velocity = velocity;
}

static void free_pair(specimen pair[2]) {
    specimen_free(&pair[0]);
    specimen_free(&pair[1]);
}

static void test_balls_meet_where_the_quadratic_says(void **state) {
    (void)state;
    specimen pair[2];
    solid ball = round_of(SOLID_SPHERE, 0.5, 0);
    make_pair(pair, ball, ball, (vec3){-7.8, 0.6, 0}, (vec3){700, 0, 0});
    for (int i = 0; i < 2; i++) {
        pair[i].motion.velocity.z += 30000;
        pair[i].motion.position.z += 1e13;
        pair[i].motion.angular_velocity = (vec3){1e4, 0, 0};
    }
    const touch_window windows[] = {WHOLE_STEP, {0.005, STEP}};
    for (int i = 0; i < 2; i++) {
        touch found = touch_of(pair, windows[i]);
        assert_int_equal(found.count, 1);
        assert_vec3_near(found.normal, (vec3){-0.8, 0.6, 0}, 1e-6);
        assert_vec3_near(found.points[0].arms[0], (vec3){-0.4, 0.3, 0}, 1e-6);
        assert_vec3_near(found.points[0].arms[1], (vec3){0.4, -0.3, 0}, 1e-6);
        assert_near(found.speed, 560, 1e-3);
        assert_near(found.depth, 0, 0);
        assert_near(time_of_closing(&found, &pair[0], &pair[1]), 0.01, 1e-12);
    }
    assert_int_equal(touch_of(pair, (touch_window){0, 0.0099}).count, 0);
    assert_int_equal(touch_of(pair, (touch_window){0.0125, STEP}).count, 0);
    free_pair(pair);
}

static void test_a_miss_by_a_millimetre_cannot_push(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 40 * KIND_COUNT * KIND_COUNT; trial++) {
        specimen pair[2];
        specimen_random(&pair[0], &source, trial % KIND_COUNT, 1);
        specimen_random(&pair[1], &source, trial / KIND_COUNT % KIND_COUNT, 1);
        if (random_below(&source, 2)) {
            pair[0].motion.rotation = pair[1].motion.rotation = QUAT_IDENTITY;
        }
        double speed = random_below(&source, 3) ? 700 : 0.5;
        double behind = random_uniform(&source, 0, random_below(&source, 2) ? 2 : 12);
        pair[1].motion.position = (vec3){-behind, 0, 1e-3 - room_along(pair, Z_AXIS, 0)};
        pair[1].motion.velocity = (vec3){speed, 0, 0};
        touch found = touch_of(pair, WHOLE_STEP);
        assert_near(found.speed, 0, 0);
        assert_true(time_of_closing(&found, &pair[0], &pair[1]) > STEP * (1 - 1e-9));
        free_pair(pair);
    }
}

static void test_nothing_tunnels_through_a_plate(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 60 * KIND_COUNT; trial++) {
        specimen pair[2];
        solid plates[] = {box_of(20, 20, 0.01), round_of(SOLID_CYLINDER, 10, 0.01)};
        specimen_make(&pair[0], plates[random_below(&source, 2)], (vec3){0, 0, 0});
        specimen_random(&pair[1], &source, trial % KIND_COUNT, random_below(&source, 2) ? 1 : 1e-3);
        double time = random_uniform(&source, 0, STEP);
        pair[1].motion.position = (vec3){0, 0, 1e4 * time - room_along(pair, Z_AXIS, 0)};
        pair[1].motion.velocity = (vec3){100, -50, -1e4};
        touch found = touch_of(pair, WHOLE_STEP);
        assert_vec3_near(found.normal, Z_AXIS, 1e-3);
        assert_near(found.speed, 1e4, 1);
        assert_near(time_of_closing(&found, &pair[0], &pair[1]), time, 1e-7);
        free_pair(pair);
    }
}

static void test_a_shot_at_the_middle_hits_whatever_the_two_sizes(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 100 * KIND_COUNT * KIND_COUNT; trial++) {
        specimen pair[2];
        const int kinds[] = {trial % KIND_COUNT, trial / KIND_COUNT % KIND_COUNT};
        double span = 0;
        for (int i = 0; i < 2; i++) {
            specimen_random(&pair[i], &source, kinds[i], pow(10, random_uniform(&source, -6, 9)));
            pair[i].motion.angular_velocity = random_vec3(&source, 30);
            span += 2 * solid_reach(&pair[i].form);
        }
        pair[1].motion.position = vec3_scale(span, random_direction(&source));
        pair[1].motion.velocity = vec3_scale(-2 / STEP, pair[1].motion.position);
        const vec3 middle = {0, 0, 0};
        if (specimen_height(&pair[0], middle, 0) < 0 && specimen_height(&pair[1], middle, 0) < 0) {
            touch found = touch_of(pair, WHOLE_STEP);
            assert_true(found.speed > 0);
            assert_near(time_of_closing(&found, &pair[0], &pair[1]), 3 * STEP / 8, STEP / 8 + 1e-5);
        }
        free_pair(pair);
    }
}

/* Returns how deep [m] the pair would be if it stood still at `time`. */
static double depth_at(const specimen pair[2], double time) {
    specimen still[] = {pair[0], pair[1]};
    for (int i = 0; i < 2; i++) {
        transform place = specimen_place(&pair[i], time);
        still[i].motion = (rigid_motion){.position = place.position, .rotation = place.rotation};
    }
    return touch_of(still, WHOLE_STEP).depth;
}

static void test_tumbling_parts_meet_at_their_first_touch(void **state) {
    (void)state;
    enum { SAMPLES = 100 };
    random_source source = random_start(__func__);
    int impacts = 0;
    for (int trial = 0; trial < 30 * KIND_COUNT * KIND_COUNT; trial++) {
        specimen pair[2];
        specimen_random(&pair[0], &source, trial % KIND_COUNT, 1);
        specimen_random(&pair[1], &source, trial / KIND_COUNT % KIND_COUNT, 1);
        pair[1].motion.position = vec3_scale(random_uniform(&source, 1, 4), X_AXIS);
        pair[1].motion.velocity = vec3_add(random_vec3(&source, 60), (vec3){-70, 0, 0});
        pair[0].motion.angular_velocity = random_vec3(&source, pow(10, random_below(&source, 4)));
        pair[1].motion.angular_velocity = random_vec3(&source, 100);
        specimen still[] = {pair[0], pair[1]};
        still[0].motion.angular_velocity = still[1].motion.angular_velocity = (vec3){0, 0, 0};
        still[1].motion.velocity = (vec3){0, 0, 0};
        if (touch_of(still, WHOLE_STEP).count == 0) {
            /* The impact is the end of the longest window that has none. */
            touch found = touch_of(pair, WHOLE_STEP);
            double clear = found.count ? 0 : STEP, hit = STEP;
            while (hit - clear > 1e-9) {
                double middle = (clear + hit) / 2;
                *(touch_of(pair, (touch_window){0, middle}).speed > 0 ? &hit : &clear) = middle;
            }
            for (int sample = 1; sample <= SAMPLES; sample++) {
                assert_near(depth_at(pair, clear * sample / SAMPLES), 0, 1e-3);
            }
            if (found.count) {
                assert_true(found.speed > 0);
                assert_near(room_along(pair, found.normal, hit), 0, 2e-3);
                assert_true(time_of_closing(&found, &pair[0], &pair[1]) < hit + 2e-3 / found.speed);
                assert_true(time_of_closing(&found, &pair[0], &pair[1]) > hit - 2e-3 / found.speed);
                impacts++;
            }
        }
        free_pair(pair);
    }
    assert_true(impacts > 200);
}

static void test_a_whirling_rod_strikes_a_ball(void **state) {
    (void)state;
    specimen pair[2];
    make_pair(pair, box_of(10, 0.2, 0.2), round_of(SOLID_SPHERE, 0.4, 0), (vec3){0, 4, 0},
              (vec3){0, 0, 0});
    pair[0].motion.angular_velocity = (vec3){0, 0, PI / STEP}; /* It ends as it began. */
    touch found = touch_of(pair, WHOLE_STEP);
    double angle = acos(0.5 / 4);
    assert_near(time_of_closing(&found, &pair[0], &pair[1]), STEP * angle / PI, 1e-9);
    assert_near(found.speed, PI / STEP * 4 * sin(angle), 1e-3);
    pair[1].motion.position.y = hypot(5, 0.1) + 0.401;
    assert_int_equal(touch_of(pair, WHOLE_STEP).count, 0);
    free_pair(pair);
}

/* A long rod turns about a point just beside a ball, which is the search's slowest case. */
static void test_a_long_graze_does_not_hide_the_hit_after_it(void **state) {
    (void)state;
    specimen pair[2];
    make_pair(pair, round_of(SOLID_CAPSULE, 0.5, 200), round_of(SOLID_SPHERE, 0.5, 0),
              (vec3){1.0003, 0, 0}, (vec3){0, 0, 0});
    pair[0].motion.angular_velocity = (vec3){0, 1.5, 0};
    touch found = touch_of(pair, WHOLE_STEP);
    double angle = acos(1 / 1.0003);
    assert_near(time_of_closing(&found, &pair[0], &pair[1]), angle / 1.5, 1e-4);
    free_pair(pair);
}

static void test_a_gentle_meeting_has_a_speed_only_in_its_own_step(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 10 * KIND_COUNT; trial++) {
        specimen pair[2];
        specimen_make(&pair[0], box_of(9, 9, 1), (vec3){0, 0, 0});
        specimen_random(&pair[1], &source, trial % KIND_COUNT, 1);
        pair[1].motion.position.z = 0.003 - room_along(pair, Z_AXIS, 0);
        pair[1].motion.velocity = (vec3){random_below(&source, 2) * 0.3, 0, -0.1};
        touch early = touch_of(pair, WHOLE_STEP);
        assert_near(least_separation(&early), 0.003, 5e-4);
        assert_near(early.speed, 0, 0);
        pair[1].motion.position.z -= 0.002;
        assert_near(touch_of(pair, WHOLE_STEP).speed, 0.1, 1e-3);
        free_pair(pair);
    }
}

static void test_fast_sliding_and_rolling_keep_their_manifolds(void **state) {
    (void)state;
    const double gaps[] = {-1e-3, 0, 1e-5, 5e-3};
    for (int trial = 0; trial < 8; trial++) {
        bool wheel = trial % 2;
        specimen pair[2];
        make_pair(pair, box_of(100, 100, 1),
                  wheel ? round_of(SOLID_CYLINDER, 0.5, 1) : box_of(1, 1, 1),
                  (vec3){0, 0, 1 + gaps[trial / 2]}, (vec3){0, 0, 0});
        pair[1].motion.rotation = quat_about(X_AXIS, PI / 2);
        touch resting = touch_of(pair, WHOLE_STEP);
        assert_int_equal(resting.count, wheel ? 2 : 4);
        pair[1].motion.velocity.x = 100;
        pair[1].motion.angular_velocity.y = wheel ? 200 : 0;
        touch moving = touch_of(pair, WHOLE_STEP);
        assert_same_features(&moving, &resting, 1e-12);
        assert_near(least_separation(&moving), gaps[trial / 2], 1e-12);
        assert_near(moving.speed, 0, 1e-10);
        free_pair(pair);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_balls_meet_where_the_quadratic_says),
        cmocka_unit_test(test_a_miss_by_a_millimetre_cannot_push),
        cmocka_unit_test(test_nothing_tunnels_through_a_plate),
        cmocka_unit_test(test_a_shot_at_the_middle_hits_whatever_the_two_sizes),
        cmocka_unit_test(test_tumbling_parts_meet_at_their_first_touch),
        cmocka_unit_test(test_a_whirling_rod_strikes_a_ball),
        cmocka_unit_test(test_a_long_graze_does_not_hide_the_hit_after_it),
        cmocka_unit_test(test_a_gentle_meeting_has_a_speed_only_in_its_own_step),
        cmocka_unit_test(test_fast_sliding_and_rolling_keep_their_manifolds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
