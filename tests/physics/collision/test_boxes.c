/* Boxes searched side by side, against their shapes and against the search of one pair. */
#include "physics/collision/boxes.h"
#include "tests/physics/collision/specimen.h"

/* Not a whole number of vectors. */
enum { PAIRS = 7, TRIALS = 600 };

/* [m] Round-off, on boxes of a few metres. */
static const double CLOSE = 1e-12;

typedef struct crowd {
    specimen bodies[PAIRS][2];
    collider_pair pairs[PAIRS];
} crowd;

/* They lie face to face, nearly so, or anyhow, and are about to touch or just have. */
static void place_pair(random_source *source, specimen pair[2]) {
    for (int side = 0; side < 2; side++) {
        specimen_random(&pair[side], source, SOLID_BOX, 1);
    }
    const double tilts[] = {0, 1e-5, 1e-2, 2};
    vec3 up = quat_rotate(pair[0].motion.rotation, Z_AXIS);
    quat tilt = quat_about(random_direction(source), tilts[random_below(source, 4)]);
    quat twist = quat_about(up, random_below(source, 2) * random_uniform(source, 0, PI));
    pair[1].motion.rotation = quat_multiply(quat_multiply(tilt, twist), pair[0].motion.rotation);
    pair[1].motion.position = random_vec3(source, 0.3);
    double gap = random_uniform(source, -0.01, 0.03);
    pair[1].motion.position =
        vec3_add_scaled(pair[1].motion.position, gap - room_along(pair, up, 0), up);
    double speed = pow(10, random_uniform(source, -3, 0.5));
    for (int side = 0; side < 2; side++) {
        pair[side].motion.velocity = random_vec3(source, speed);
        pair[side].motion.angular_velocity = random_vec3(source, speed);
    }
}

static void crowd_make(crowd *made, random_source *source) {
    for (int i = 0; i < PAIRS; i++) {
        const specimen *pair = made->bodies[i];
        place_pair(source, made->bodies[i]);
        made->pairs[i] = (collider_pair){
            {pair[0].parts, pair[0].motion}, {pair[1].parts, pair[1].motion}, WHOLE_STEP};
        assert_true(boxes_are_plain(&made->pairs[i]));
    }
}

static void crowd_free(crowd *made) {
    for (int i = 0; i < PAIRS; i++) {
        specimen_free(&made->bodies[i][0]);
        specimen_free(&made->bodies[i][1]);
    }
}

static void assert_touches_agree(const touch *got, const touch *want, double tolerance) {
    assert_int_equal(got->count, want->count);
    for (uint32_t i = 0; i < want->count; i++) {
        const touch_point *own = &got->points[i], *wanted = &want->points[i];
        assert_vec3_near(got->normal, want->normal, tolerance);
        assert_near(got->depth, want->depth, tolerance);
        assert_near(got->speed, want->speed, tolerance);
        assert_int_equal(own->feature, wanted->feature);
        assert_vec3_near(own->arms[0], wanted->arms[0], tolerance);
        assert_vec3_near(own->arms[1], wanted->arms[1], tolerance);
        assert_near(own->separation, wanted->separation, tolerance);
        assert_near(own->closing, wanted->closing, tolerance);
    }
}

static void assert_on_both_surfaces(const touch *found, const specimen pair[2]) {
    const double slop = 1e-3; /* A face is widened by 0.5 mm along each of its axes. */
    for (uint32_t i = 0; i < found->count; i++) {
        assert_near(specimen_height(&pair[0], found->points[i].arms[0], 0), 0, slop);
        assert_near(specimen_height(&pair[1], found->points[i].arms[1], 0), 0, slop);
    }
}

static void test_what_is_answered_is_what_one_search_finds(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    int touching = 0, apart = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        crowd all;
        touch found[PAIRS];
        bool answered[PAIRS];
        crowd_make(&all, &source);
        boxes_touch(simd_best_level(), all.pairs, PAIRS, found, answered);
        for (int i = 0; i < PAIRS; i++) {
            if (answered[i]) {
                touch want = touch_of(all.bodies[i], WHOLE_STEP);
                assert_touches_agree(&found[i], &want, CLOSE);
                assert_on_both_surfaces(&found[i], all.bodies[i]);
                *(want.count > 0 ? &touching : &apart) += 1;
            }
        }
        crowd_free(&all);
    }
    assert_true(touching > TRIALS && apart > TRIALS);
}

static void test_an_answer_depends_on_no_width_or_neighbour(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < TRIALS; trial++) {
        crowd all;
        touch found[PAIRS], alone;
        bool answered[PAIRS], answered_alone = false;
        crowd_make(&all, &source);
        all.pairs[trial % PAIRS].second.motion.velocity.x = trial % 2 ? NAN : INFINITY;
        boxes_touch((simd_level)(trial % ((int)simd_best_level() + 1)), all.pairs, PAIRS, found,
                    answered);
        for (int i = 0; i < PAIRS; i++) {
            boxes_touch(SIMD_SCALAR, &all.pairs[i], 1, &alone, &answered_alone);
            assert_int_equal(answered[i], answered_alone);
            assert_touches_agree(&found[i], &alone, 0);
        }
        assert_int_equal(found[trial % PAIRS].count, 0);
        crowd_free(&all);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_what_is_answered_is_what_one_search_finds),
        cmocka_unit_test(test_an_answer_depends_on_no_width_or_neighbour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
