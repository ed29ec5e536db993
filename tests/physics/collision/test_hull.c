/* Hulls of clouds of points, against the points themselves. */
#include "physics/collision/hull.h"
#include "tests/physics/collision/specimen.h"

enum { MOST_POINTS = 3000 };

/* Every face is flat, wound outwards and has the whole hull behind it, and Euler's formula holds.
 */
static void assert_sound(const hull *built, double tolerance) {
    uint32_t corners = 0;
    for (const hull_face *face = built->faces; face < built->faces + built->face_count; face++) {
        const uint8_t *ring = built->corners + face->first;
        vec3 origin = built->vertices[ring[0]], area = {0, 0, 0};
        for (uint32_t i = 0; i < built->vertex_count; i++) {
            double height = vec3_dot(vec3_subtract(built->vertices[i], origin), face->normal);
            assert_near(face->vertices >> i & 1 ? height : fmax(height, 0), 0, tolerance);
        }
        for (int i = 2; i < face->count; i++) {
            area = vec3_add(area, vec3_cross(vec3_subtract(built->vertices[ring[i - 1]], origin),
                                             vec3_subtract(built->vertices[ring[i]], origin)));
        }
        assert_true(vec3_dot(area, face->normal) > 0);
        corners += face->count;
    }
    assert_int_equal(built->vertex_count + built->face_count - corners / 2, 2);
}

static void test_a_gridded_box_is_six_faces_at_any_size(void **state) {
    (void)state;
    const vec3 sizes[] = {{1, 2, 3}, {1e-6, 1e-6, 1e-6}, {1e9, 1e9, 1e9}, {1e3, 1e3, 1e-6}};
    for (int trial = 0; trial < 4; trial++) {
        vec3 points[125], half = sizes[trial];
        for (int i = 0; i < 125; i++) {
            int x = i % 5 - 2, y = i / 5 % 5 - 2, z = i / 25 - 2;
            points[i] = (vec3){half.x * x / 2, half.y * y / 2, half.z * z / 2};
        }
        hull built;
        assert_int_equal(hull_build(points, 125, (vec3){0, 0, 0}, half, &built), HULL_BUILT);
        assert_int_equal(built.vertex_count, 8);
        assert_int_equal(built.face_count, 6);
        assert_sound(&built, 1e-12 * half.z);
    }
}

static void test_faces_that_were_rounded_to_single_precision_are_merged(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int trial = 0; trial < 50; trial++) {
        quat turn = random_rotation(&source);
        vec3 points[48];
        for (int i = 0; i < 48; i++) {
            vec3 p =
                quat_rotate(turn, (vec3){cos(TAU * i / 24), sin(TAU * i / 24), i < 24 ? -1 : 1});
            points[i] = (vec3){(float)p.x, (float)p.y, (float)p.z};
        }
        hull built;
        assert_int_equal(hull_build(points, 48, (vec3){0, 0, 0}, (vec3){1.5, 1.5, 1.5}, &built),
                         HULL_BUILT);
        assert_int_equal(built.face_count, 26);
        assert_sound(&built, 1e-5);
    }
}

static void test_a_fine_mesh_is_thinned_evenly(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    static vec3 points[MOST_POINTS];
    for (int trial = 0; trial < 20; trial++) {
        bool drum = trial % 2;
        for (int i = 0; i < MOST_POINTS; i++) {
            vec3 p = random_direction(&source);
            points[i] =
                drum ? vec3_add(vec3_unit((vec3){p.x, p.y, 0}), (vec3){0, 0, i % 3 - 1}) : p;
        }
        hull built;
        assert_int_equal(hull_build(points, MOST_POINTS, (vec3){0, 0, 0}, (vec3){1, 1, 1}, &built),
                         HULL_BUILT);
        assert_in_range(built.vertex_count, 48, MOST_HULL_VERTICES);
        assert_sound(&built, 1e-4);
        solid exact = round_of(drum ? SOLID_CYLINDER : SOLID_SPHERE, 1, 2);
        for (int i = 0; i < 200; i++) {
            /* Even the best 64 points on a ball lose some 4% of its radius. */
            vec3 direction = random_direction(&source);
            assert_near(vec3_dot(built.vertices[hull_furthest(&built, direction)], direction),
                        solid_extent(&exact, direction), 0.1);
        }
    }
}

static void test_a_flat_mesh_collides_as_its_bounds(void **state) {
    (void)state;
    const vec3 vertices[] = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {2, 2, 0}};
    const triangle faces[] = {{{0, 1, 2}}, {{1, 3, 2}}, {{1, 0, 3}}, {{0, 2, 3}}};
    hull built;
    assert_int_equal(hull_build(vertices, 4, (vec3){1, 1, 0}, (vec3){1, 1, 1}, &built),
                     HULL_REFUSED);
    specimen sheet;
    specimen_make(&sheet, (solid){SOLID_MESH, {0, 0, 0}, 0, 0, vertices, 4, faces, 4},
                  (vec3){0, 0, 0.01});
    touch found = landing_of((ground_shape){Z_AXIS, 1e9}, &sheet);
    assert_int_equal(found.count, 4);
    assert_near(least_separation(&found), 0.01, 1e-8);
    specimen_free(&sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_gridded_box_is_six_faces_at_any_size),
        cmocka_unit_test(test_faces_that_were_rounded_to_single_precision_are_merged),
        cmocka_unit_test(test_a_fine_mesh_is_thinned_evenly),
        cmocka_unit_test(test_a_flat_mesh_collides_as_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
