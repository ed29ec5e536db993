/* What is under water, against closed forms and against counting points. */
#include "physics/collision/immersion.h"
#include "tests/physics/collision/specimen.h"

static immersion immerse(const specimen *body, double height) {
    immersion_list list = {0};
    transform place = {{0, 0, height}, body->motion.rotation};
    assert_true(immersion_find((ground_shape){Z_AXIS, 1e9}, body->parts, place, &list));
    assert_in_range(list.count, 0, 1);
    immersion wet = list.count ? list.items[0] : (immersion){0};
    free(list.items);
    return wet;
}

static void assert_wet(immersion got, double volume, vec3 arm, double waterline, double tolerance) {
    assert_int_equal(got.part, 7);
    assert_near(got.volume, volume, tolerance);
    assert_vec3_near(got.arm, arm, tolerance);
    assert_near(got.waterline, waterline, tolerance);
}

static void test_boxes_and_spheres_are_exact(void **state) {
    (void)state;
    specimen box, ball;
    specimen_make(&box, box_of(2, 2, 2), (vec3){0, 0, 0});
    assert_wet(immerse(&box, 0.5), 2, (vec3){0, 0, -0.75}, 4, 1e-14);
    box.motion.rotation = quat_about(X_AXIS, PI / 4); /* A wedge, 1 m deep. */
    assert_wet(immerse(&box, sqrt(2) - 1), 2, (vec3){0, 0, 2.0 / 3 - sqrt(2)}, 4, 1e-14);

    specimen_make(&ball, round_of(SOLID_SPHERE, 2, 0), (vec3){0, 0, 0});
    assert_wet(immerse(&ball, 0), 16 * PI / 3, (vec3){0, 0, -0.75}, 4 * PI, 1e-14);
    assert_wet(immerse(&ball, 1), 5 * PI / 3, (vec3){0, 0, -1.35}, 3 * PI, 1e-14);
    assert_near(immerse(&ball, 2).volume, 0, 0);
    specimen_free(&box);
    specimen_free(&ball);
}

static void test_round_shapes_match_their_closed_forms(void **state) {
    (void)state;
    specimen drum, cone, capsule;
    specimen_make(&drum, round_of(SOLID_CYLINDER, 1, 4), (vec3){0, 0, 0});
    assert_wet(immerse(&drum, 1), PI, (vec3){0, 0, -1.5}, PI, 1e-7);
    drum.motion.rotation = quat_about(X_AXIS, PI / 2);
    assert_wet(immerse(&drum, 0), 2 * PI, (vec3){0, 0, -4 / (3 * PI)}, 8, 1e-12);
    /* Archimedes' hoof: the plane at 45° through a diameter of the base. */
    drum.motion.rotation = quat_about(X_AXIS, PI / 4);
    assert_near(immerse(&drum, sqrt(2)).volume, 2.0 / 3, 1e-6);

    specimen_make(&cone, round_of(SOLID_CONE, 2, 2), (vec3){0, 0, 0});
    cone.motion.rotation = quat_about(X_AXIS, PI);
    assert_wet(immerse(&cone, 0), PI / 3, (vec3){0, 0, -0.25}, PI, 1e-7);

    specimen_make(&capsule, round_of(SOLID_CAPSULE, 2, 3), (vec3){0, 0, 0});
    assert_wet(immerse(&capsule, 2.5), 5 * PI / 3, (vec3){0, 0, -2.85}, 3 * PI, 1e-7);
    specimen_free(&drum);
    specimen_free(&cone);
    specimen_free(&capsule);
}

static void test_every_kind_matches_a_count_of_points(void **state) {
    (void)state;
    enum { POINTS = 100000 };
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 6 * KIND_COUNT; trial++) {
        specimen body;
        specimen_random(&body, &source, trial % KIND_COUNT, 1);
        double reach = solid_reach(&body.form), cell = pow(2 * reach, 3) / POINTS, hits = 0;
        double level = random_uniform(&source, -0.5, 0.5) * reach;
        vec3 moment = {0, 0, 0};
        for (int i = 0; i < POINTS; i++) {
            vec3 point = random_vec3(&source, reach);
            if (point.z < level && specimen_height(&body, point, 0) < 0) {
                hits++;
                moment = vec3_add_scaled(moment, cell, point);
            }
        }
        immersion wet = immerse(&body, -level);
        double error = 6 * cell * sqrt(hits + 10); /* Six standard deviations. */
        assert_near(wet.volume, cell * hits, error);
        assert_vec3_near(vec3_scale(wet.volume, wet.arm), moment, error * reach);
        specimen_free(&body);
    }
}

/* The waterline is the rate at which the volume grows, and the volume ends as the solid's own. */
static void test_every_kind_sinks_smoothly(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 100 * KIND_COUNT; trial++) {
        specimen body;
        specimen_random(&body, &source, trial % KIND_COUNT, 1);
        double top = specimen_extent(&body, Z_AXIS, 0);
        double bottom = -specimen_extent(&body, (vec3){0, 0, -1}, 0);
        double level = random_uniform(&source, bottom, top), nudge = 1e-6;
        double growth =
            immerse(&body, -level - nudge).volume - immerse(&body, nudge - level).volume;
        assert_near(immerse(&body, -level).waterline, growth / (2 * nudge), 1e-3);

        mass_properties whole = solid_mass(&body.form, 1);
        vec3 centroid = quat_rotate(body.motion.rotation, whole.center);
        assert_wet(immerse(&body, -top - 1e-9), whole.mass, centroid, 0, 1e-14);
        assert_near(immerse(&body, 1e-9 - top).volume, whole.mass, 1e-7);
        assert_vec3_near(immerse(&body, 1e-9 - top).arm, centroid, 1e-7);
        assert_near(immerse(&body, -bottom - 1e-9).volume, 0, 1e-7);
        assert_near(immerse(&body, 1e-9 - bottom).volume, 0, 0);
        specimen_free(&body);
    }
}

static void test_a_dented_mesh_ends_with_its_own_volume(void **state) {
    (void)state;
    /* A tetrahedron of volume 4.5, with its base pushed in by a third of its height. */
    const vec3 vertices[] = {{0, 0, 0}, {3, 0, 0}, {0, 3, 0}, {0, 0, 3}, {0.5, 0.5, 1}};
    const triangle faces[] = {{{0, 1, 3}}, {{1, 2, 3}}, {{2, 0, 3}},
                              {{1, 0, 4}}, {{2, 1, 4}}, {{0, 2, 4}}};
    specimen body;
    specimen_make(&body, (solid){SOLID_MESH, {0, 0, 0}, 0, 0, vertices, 5, faces, 6},
                  (vec3){0, 0, 0});
    const vec3 centroid = {0.6875, 0.6875, 1};
    assert_wet(immerse(&body, -3.1), 3, centroid, 0, 1e-14);
    assert_wet(immerse(&body, -2.9999), 3, centroid, 0, 1e-8);
    specimen_free(&body);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_boxes_and_spheres_are_exact),
        cmocka_unit_test(test_round_shapes_match_their_closed_forms),
        cmocka_unit_test(test_every_kind_matches_a_count_of_points),
        cmocka_unit_test(test_every_kind_sinks_smoothly),
        cmocka_unit_test(test_a_dented_mesh_ends_with_its_own_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
