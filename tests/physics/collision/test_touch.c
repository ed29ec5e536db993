/* Manifolds of parts at rest, for every pair of kinds, against solid_extent and closed forms. */
#include "tests/physics/collision/specimen.h"

/* As a share of the smaller part's reach, or of a metre: faces are preferred to this extent. */
static const double SLOP = 5e-4;

static double slop_of(const specimen pair[2]) {
    double reaches[] = {solid_reach(&pair[0].form), solid_reach(&pair[1].form)};
    return 1.2 * SLOP * fmin(fmin(reaches[0], reaches[1]), 1) + 1e-13 * (reaches[0] + reaches[1]);
}

static void free_pair(specimen pair[2]) {
    specimen_free(&pair[0]);
    specimen_free(&pair[1]);
}

static void assert_points_face_each_other(const specimen pair[2], const touch *found) {
    double slop = slop_of(pair);
    assert_near(vec3_length(found->normal), 1, 1e-12);
    for (const touch_point *p = found->points; p < found->points + found->count; p++) {
        vec3 apart = vec3_subtract(vec3_add(pair[1].motion.position, p->arms[1]),
                                   vec3_add(pair[0].motion.position, p->arms[0]));
        assert_vec3_near(apart, vec3_scale(p->separation, found->normal), slop);
        /* Where a face's normal is preferred, the deepest point may be off by some of its depth. */
        double tolerance = 3 * slop + 0.1 * fabs(p->separation);
        for (int i = 0; i < 2; i++) {
            /* The ball at a capsule's far end is partly inside it. */
            double height = specimen_height(&pair[i], p->arms[i], 0);
            assert_near(pair[i].form.kind == SOLID_CAPSULE ? fmax(height, 0) : height, 0,
                        tolerance);
        }
        for (const touch_point *q = found->points; q < p; q++) {
            assert_int_not_equal(p->feature, q->feature);
        }
    }
}

/* Checks whatever points they have, and returns them. */
static touch check_pair(const specimen pair[2], random_source *source) {
    touch found = touch_of(pair, WHOLE_STEP);
    double slop = slop_of(pair);
    if (found.count == 0) {
        return found;
    }
    double room = room_along(pair, found.normal, 0);
    assert_points_face_each_other(pair, &found);
    assert_near(found.speed, 0, 0);
    assert_true(least_separation(&found) >= room - slop);
    if (found.depth > 0) {
        assert_near(found.depth, -room, 2 * slop);
        /* Round parts on one axis have a whole ring of ways out, and the search is cut short. */
        double error = 2e-3 * (solid_reach(&pair[0].form) + solid_reach(&pair[1].form));
        assert_true(climb_room(pair, found.normal, 0, source) <= room + error);
        assert_true(least_separation(&found) <= 2 * slop);
    } else {
        assert_true(room >= -2 * slop);
    }
    return found;
}

/* Returns a point of the surface that is furthest along `direction`: the gradient of the extent. */
static vec3 furthest_point(const specimen *body, vec3 direction) {
    const vec3 axes[] = {X_AXIS, Y_AXIS, Z_AXIS};
    vec3 point = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            vec3 nudged = vec3_add_scaled(direction, sign * 1e-7, axes[i]);
            double extent = vec3_length(nudged) * specimen_extent(body, vec3_unit(nudged), 0);
            point = vec3_add_scaled(point, sign * extent / 2e-7, axes[i]);
        }
    }
    return point;
}

static void test_every_pair_of_kinds_finds_a_gap_that_was_built(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 40 * KIND_COUNT * KIND_COUNT; trial++) {
        specimen pair[2];
        specimen_random(&pair[0], &source, trial % KIND_COUNT, 1);
        specimen_random(&pair[1], &source, trial / KIND_COUNT % KIND_COUNT, 1);
        vec3 normal = random_direction(&source);
        vec3 meeting = vec3_subtract(furthest_point(&pair[0], normal),
                                     furthest_point(&pair[1], vec3_scale(-1, normal)));
        double gap = random_below(&source, 4) ? random_uniform(&source, 0, 0.9 * TOUCH_MARGIN) : 0;
        pair[1].motion.position = vec3_add_scaled(meeting, gap, normal);
        touch found = check_pair(pair, &source);
        assert_true(found.count > 0);
        if (trial % (KIND_COUNT * KIND_COUNT) != 0 || gap == 0) {
            /* Two boxes measure along the axis of a face or two edges, which may be longer. */
            assert_near(least_separation(&found), gap, 2 * slop_of(pair));
        }
        pair[1].motion.position = vec3_add_scaled(meeting, 1.1 * TOUCH_MARGIN, normal);
        assert_int_equal(touch_of(pair, WHOLE_STEP).count, 0);
        free_pair(pair);
    }
}

static void test_every_pair_of_kinds_finds_the_shortest_way_out(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    const double scales[] = {1, 1, 1, 1e-6, 1e-3, 100};
    for (int trial = 0; trial < 60 * KIND_COUNT * KIND_COUNT; trial++) {
        specimen pair[2];
        double scale = scales[random_below(&source, 6)];
        specimen_random(&pair[0], &source, trial % KIND_COUNT, scale);
        specimen_random(&pair[1], &source, trial / KIND_COUNT % KIND_COUNT, scale);
        pair[1].motion.position = random_vec3(&source, scale * random_uniform(&source, 0, 1));
        touch found = check_pair(pair, &source);
        if (specimen_height(&pair[0], pair[1].motion.position, 0) < 0 &&
            specimen_height(&pair[1], (vec3){0, 0, 0}, 0) < 0) {
            assert_true(found.depth > 0 && found.count > 0);
        }
        free_pair(pair);
    }
}

static quat random_quarter_turns(random_source *source) {
    return quat_multiply(quat_about(X_AXIS, PI / 2 * random_below(source, 4)),
                         quat_about(Y_AXIS, PI / 2 * random_below(source, 4)));
}

/* Vessels are built square, so parallel faces and shared axes are the usual case. */
static void test_parts_that_line_up_exactly(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 60 * KIND_COUNT * KIND_COUNT; trial++) {
        specimen pair[2];
        specimen_random(&pair[0], &source, trial % KIND_COUNT, 1);
        specimen_random(&pair[1], &source, trial / KIND_COUNT % KIND_COUNT, 1);
        pair[0].motion.rotation = random_quarter_turns(&source);
        pair[1].motion.rotation = random_quarter_turns(&source);
        const double lifts[] = {0, 1e-12, -1e-9, -1e-3, 1e-3, room_along(pair, Z_AXIS, 0)};
        pair[1].motion.position.z = lifts[random_below(&source, 6)] - room_along(pair, Z_AXIS, 0);
        touch found = check_pair(pair, &source);
        if (pair[0].form.kind != SOLID_MESH && pair[1].form.kind != SOLID_MESH &&
            pair[0].form.kind != SOLID_CONE && pair[1].form.kind != SOLID_CONE) {
            assert_true(found.count > 0);
        }
        free_pair(pair);
    }
}

static void test_a_jostled_stack_keeps_its_four_points(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    const solid forms[] = {box_of(1, 1, 1), round_of(SOLID_CYLINDER, 0.5, 1)};
    for (int trial = 0; trial < 400; trial++) {
        specimen pair[2];
        specimen_make(&pair[0], forms[trial % 2], (vec3){0, 0, 0});
        specimen_make(&pair[1], forms[trial / 2 % 2], (vec3){0, 0, 0.999});
        if (trial % 8 == 0) {
            pair[1].motion.rotation = quat_about(Z_AXIS, 0.5);
        }
        touch resting = touch_of(pair, WHOLE_STEP);
        assert_int_equal(resting.count, 4);
        assert_vec3_near(resting.normal, Z_AXIS, 1e-15);
        vec3 middle = {0, 0, 0};
        for (int i = 0; i < 4; i++) {
            assert_near(resting.points[i].separation, -0.001, 1e-12);
            middle = vec3_add_scaled(middle, 0.25, resting.points[i].arms[0]);
        }
        assert_vec3_near(middle, (vec3){0, 0, 0.5}, 0.15);

        pair[1].motion.position = vec3_add(pair[1].motion.position, random_vec3(&source, 3e-5));
        pair[1].motion.rotation =
            quat_multiply(quat_about(random_direction(&source), 3e-5), pair[1].motion.rotation);
        touch jostled = touch_of(pair, WHOLE_STEP);
        assert_vec3_near(jostled.normal, Z_AXIS, 3e-5);
        assert_same_features(&jostled, &resting, 0.05);
        free_pair(pair);
    }
}

static void test_crossed_edges_meet_at_one_point(void **state) {
    (void)state;
    specimen pair[2];
    specimen_make(&pair[0], box_of(4, 1, 1), (vec3){0, 0, 0});
    specimen_make(&pair[1], box_of(1, 4, 1), (vec3){0.3, 0.2, sqrt(2) - 0.01});
    pair[0].motion.rotation = quat_about(X_AXIS, PI / 4);
    pair[1].motion.rotation = quat_about(Y_AXIS, PI / 4);
    touch found = touch_of(pair, WHOLE_STEP);
    assert_int_equal(found.count, 1);
    assert_vec3_near(found.normal, Z_AXIS, 1e-14);
    assert_near(found.depth, 0.01, 1e-14);
    assert_vec3_near(found.points[0].arms[0], (vec3){0.3, 0, sqrt(0.5)}, 1e-14);
    assert_vec3_near(found.points[0].arms[1], (vec3){0, -0.2, -sqrt(0.5)}, 1e-14);
    free_pair(pair);
}

static void test_logs_side_by_side_touch_at_both_ends(void **state) {
    (void)state;
    const solid_kind kinds[] = {SOLID_CAPSULE, SOLID_CYLINDER};
    for (int trial = 0; trial < 4; trial++) {
        specimen pair[2];
        specimen_make(&pair[0], round_of(kinds[trial % 2], 0.5, 4), (vec3){0, 0, 0});
        specimen_make(&pair[1], round_of(kinds[trial / 2], 0.5, 4), (vec3){0.6, 0.799, 1});
        touch found = touch_of(pair, WHOLE_STEP);
        assert_int_equal(found.count, 2);
        assert_vec3_near(found.normal, vec3_unit((vec3){0.6, 0.799, 0}), 1e-4);
        assert_near(fmin(found.points[0].arms[0].z, found.points[1].arms[0].z), -1, 1e-4);
        assert_near(fmax(found.points[0].arms[0].z, found.points[1].arms[0].z), 2, 1e-4);
        free_pair(pair);
    }
}

static void test_a_small_part_rests_on_a_vast_one(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 40 * KIND_COUNT; trial++) {
        specimen pair[2];
        double vast = trial / KIND_COUNT % 2 ? 1e9 : 1e4;
        solid floor = trial / KIND_COUNT % 4 < 2 ? box_of(vast, vast, vast)
                                                 : round_of(SOLID_CYLINDER, vast / 2, vast);
        specimen_make(&pair[0], floor, (vec3){0, 0, -vast / 2});
        specimen_random(&pair[1], &source, trial % KIND_COUNT, 1);
        double gap = random_uniform(&source, -0.01, 0.01);
        pair[1].motion.position = random_vec3(&source, vast / 4);
        pair[1].motion.position.z = 0;
        pair[1].motion.position.z = gap - room_along(pair, Z_AXIS, 0);
        touch found = touch_of(pair, WHOLE_STEP);
        assert_vec3_near(found.normal, Z_AXIS, 1e-6);
        assert_near(least_separation(&found), gap, slop_of(pair));
        free_pair(pair);
    }
}

static void test_a_pose_that_is_not_finite_touches_nothing(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 8 * KIND_COUNT * KIND_COUNT; trial++) {
        specimen pair[2];
        specimen_random(&pair[0], &source, trial % KIND_COUNT, 1);
        specimen_random(&pair[1], &source, trial / KIND_COUNT % KIND_COUNT, 1);
        rigid_motion *motion = &pair[1].motion;
        double *numbers[] = {&motion->position.x, &motion->rotation.w, &motion->velocity.y,
                             &motion->angular_velocity.z};
        *numbers[random_below(&source, 4)] = random_below(&source, 2) ? NAN : INFINITY;
        assert_int_equal(touch_of(pair, WHOLE_STEP).count, 0);
        assert_int_equal(landing_of((ground_shape){Z_AXIS, 10}, &pair[1]).count, 0);
        free_pair(pair);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_pair_of_kinds_finds_a_gap_that_was_built),
        cmocka_unit_test(test_every_pair_of_kinds_finds_the_shortest_way_out),
        cmocka_unit_test(test_parts_that_line_up_exactly),
        cmocka_unit_test(test_a_jostled_stack_keeps_its_four_points),
        cmocka_unit_test(test_crossed_edges_meet_at_one_point),
        cmocka_unit_test(test_logs_side_by_side_touch_at_both_ends),
        cmocka_unit_test(test_a_small_part_rests_on_a_vast_one),
        cmocka_unit_test(test_a_pose_that_is_not_finite_touches_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
