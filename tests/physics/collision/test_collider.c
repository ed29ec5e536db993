/* Bodies of many parts, against their parts taken one at a time. */
#include "physics/collision/immersion.h"
#include "tests/physics/collision/specimen.h"

enum { MOST_PARTS = 40 };

typedef struct assembly {
    size_t count;
    specimen kinds[KIND_COUNT];
    collider_part parts[MOST_PARTS]; /* By falling id. */
    collider *alone[MOST_PARTS], *whole;
    rigid_motion motion;
} assembly;

static void assemble(assembly *made, random_source *source, double pace) {
    made->count = 1 + (size_t)random_below(source, MOST_PARTS);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        specimen_random(&made->kinds[kind], source, kind, 1);
    }
    for (size_t i = 0; i < made->count; i++) {
        transform place = {random_vec3(source, 4), random_rotation(source)};
        made->parts[i] =
            (collider_part){made->kinds[i % KIND_COUNT].shape, place, (uint32_t)(1000 - 3 * i)};
        made->alone[i] = collider_create(&made->parts[i], 1);
    }
    made->whole = collider_create(made->parts, made->count);
    made->motion = (rigid_motion){random_vec3(source, 3), random_rotation(source),
                                  random_vec3(source, 10 * pace), random_vec3(source, pace)};
}

static void dismantle(assembly *made) {
    collider_destroy(made->whole);
    for (size_t i = 0; i < made->count; i++) {
        collider_destroy(made->alone[i]);
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        specimen_free(&made->kinds[kind]);
    }
}

static void test_bounds_hold_every_part_and_fit_a_lone_one(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    const vec3 axes[] = {X_AXIS, Y_AXIS, Z_AXIS, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    for (int trial = 0; trial < 50; trial++) {
        assembly body;
        assemble(&body, &source, 0);
        quat turn = body.motion.rotation;
        vec3 centre, half, own_centre, own_half;
        collider_bounds(body.whole, turn, &centre, &half);
        for (size_t i = 0; i < body.count; i++) {
            transform place = transform_compose((transform){{0, 0, 0}, turn}, body.parts[i].place);
            specimen part = body.kinds[i % KIND_COUNT];
            part.motion = (rigid_motion){.position = place.position, .rotation = place.rotation};
            collider_bounds(body.alone[i], turn, &own_centre, &own_half);
            for (const vec3 *axis = axes; axis < axes + 6; axis++) {
                double extent = specimen_extent(&part, *axis, 0);
                assert_true(extent <=
                            vec3_dot(centre, *axis) + fabs(vec3_dot(half, *axis)) + 1e-12);
                assert_near(vec3_dot(own_centre, *axis) + fabs(vec3_dot(own_half, *axis)), extent,
                            1e-12);
            }
            assert_true(specimen_extent(&part, vec3_unit(place.position), 0) <=
                        collider_reach(body.whole) + 1e-12);
        }
        dismantle(&body);
    }
    collider_destroy(NULL);
    convex_destroy(NULL);
}

/* The tree may leave out speculative points of parts that never come near. */
static void assert_same_touches(touch_list *got, touch_list *want) {
    size_t seen = 0;
    for (size_t i = 0; i < want->count; i++) {
        const touch *one = &want->items[i];
        if (seen < got->count && got->items[seen].parts[0] == one->parts[0] &&
            got->items[seen].parts[1] == one->parts[1]) {
            assert_same_features(&got->items[seen++], one, 0);
        } else {
            assert_true(one->speed == 0 && least_separation(one) > TOUCH_MARGIN);
        }
    }
    assert_int_equal(seen, got->count);
    free(got->items);
    free(want->items);
}

static void test_the_trees_find_what_every_pair_of_parts_does(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    size_t total = 0;
    for (int trial = 0; trial < 90; trial++) {
        assembly a, b;
        double pace = pow(30, trial % 3 - 1);
        assemble(&a, &source, pace);
        assemble(&b, &source, pace);
        touch_window window = {trial % 2 ? 0 : STEP / 4, STEP};
        touch_list got = {0}, want = {0};
        assert_true(touch_bodies(&(moving_collider){a.whole, a.motion},
                                 &(moving_collider){b.whole, b.motion}, window, &got));
        for (size_t i = a.count; i-- > 0;) {
            for (size_t j = b.count; j-- > 0;) {
                assert_true(touch_bodies(&(moving_collider){a.alone[i], a.motion},
                                         &(moving_collider){b.alone[j], b.motion}, window, &want));
            }
        }
        total += got.count;
        assert_same_touches(&got, &want);

        ground_shape ground = {random_direction(&source), pow(10, random_below(&source, 10))};
        got = want = (touch_list){0};
        assert_true(touch_ground(ground, &(moving_collider){a.whole, a.motion}, window, &got));
        for (size_t i = a.count; i-- > 0;) {
            assert_true(
                touch_ground(ground, &(moving_collider){a.alone[i], a.motion}, window, &want));
        }
        assert_same_touches(&got, &want);
        dismantle(&a);
        dismantle(&b);
    }
    assert_true(total > 100);
}

static void test_wet_parts_come_in_order_of_id(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    assembly body;
    assemble(&body, &source, 0);
    transform place = {{0, 0, -20}, body.motion.rotation};
    immersion_list wet = {0};
    assert_true(immersion_find((ground_shape){Z_AXIS, 6e5}, body.whole, place, &wet));
    assert_int_equal(wet.count, body.count);
    for (size_t i = 0; i < wet.count; i++) {
        size_t index = body.count - 1 - i;
        vec3 centroid = solid_mass(&body.kinds[index % KIND_COUNT].form, 1).center;
        vec3 arm = quat_rotate(place.rotation, transform_point(body.parts[index].place, centroid));
        assert_int_equal(wet.items[i].part, body.parts[index].id);
        assert_vec3_near(wet.items[i].arm, arm, 1e-12);
    }
    free(wet.items);
    dismantle(&body);
}

static void test_a_ball_finds_one_of_ten_thousand_cubes(void **state) {
    (void)state;
    enum { SIDE = 100, CUBES = SIDE * SIDE };
    static collider_part parts[CUBES];
    specimen cube, ball;
    specimen_make(&cube, box_of(1, 1, 1), (vec3){0, 0, 0});
    specimen_make(&ball, round_of(SOLID_SPHERE, 0.2, 0), (vec3){37, 81, 5.7});
    for (uint32_t i = 0; i < CUBES; i++) {
        uint32_t x = i % SIDE, y = i / SIDE;
        parts[i] = (collider_part){cube.shape, {{x, y, 0}, QUAT_IDENTITY}, i};
    }
    specimen pair[] = {cube, ball};
    pair[0].parts = collider_create(parts, CUBES);
    pair[1].motion.velocity.z = -1000;
    touch found = touch_of(pair, WHOLE_STEP);
    assert_int_equal(found.parts[0], 8137);
    assert_vec3_near(found.points[0].arms[0], (vec3){37, 81, 0.5}, 1e-9);
    assert_near(found.points[0].separation, 5, 1e-9);
    collider_destroy(pair[0].parts);
    specimen_free(&cube);
    specimen_free(&ball);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_bounds_hold_every_part_and_fit_a_lone_one),
        cmocka_unit_test(test_the_trees_find_what_every_pair_of_parts_does),
        cmocka_unit_test(test_wet_parts_come_in_order_of_id),
        cmocka_unit_test(test_a_ball_finds_one_of_ten_thousand_cubes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
