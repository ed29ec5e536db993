/* Each solid's closed forms against another route to them: quadrature of a profile for solids of
 * revolution, and a mesh for the box. */
#include <float.h>

#include "physics/mass/solid.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

/* The relative error of a few dozen operations. */
static const double ROUND_OFF = 128 * DBL_EPSILON;

static const triangle BOX_FACES[12] = {{{0, 2, 1}}, {{1, 2, 3}}, {{4, 5, 6}}, {{5, 7, 6}},
                                       {{0, 1, 4}}, {{1, 5, 4}}, {{2, 6, 3}}, {{3, 6, 7}},
                                       {{0, 4, 2}}, {{2, 4, 6}}, {{1, 3, 5}}, {{3, 7, 5}}};

static void assert_mass_near(mass_properties got, mass_properties want, double tolerance) {
    double moment = want.inertia.x.x + want.inertia.y.y + want.inertia.z.z;
    assert_near(got.mass, want.mass, tolerance * want.mass);
    assert_vec3_near(got.center, want.center, tolerance * sqrt(moment / want.mass));
    assert_vec3_near(got.inertia.x, want.inertia.x, tolerance * moment);
    assert_vec3_near(got.inertia.y, want.inertia.y, tolerance * moment);
    assert_vec3_near(got.inertia.z, want.inertia.z, tolerance * moment);
}

/* A solid of revolution is a cylinder or cone between -half and half, and perhaps two caps. */
static double half_length(const solid *shape) {
    return shape->kind == SOLID_SPHERE ? 0 : shape->height / 2;
}

static double cap_length(const solid *shape) {
    return shape->kind == SOLID_SPHERE || shape->kind == SOLID_CAPSULE ? shape->radius : 0;
}

static double radius_at(const solid *shape, double z) {
    if (shape->kind == SOLID_CONE) {
        return shape->radius * (0.5 - z / shape->height);
    }
    double beyond = fmax(fabs(z) - half_length(shape), 0);
    return sqrt(fmax(shape->radius * shape->radius - beyond * beyond, 0));
}

/* Sums discs by Gauss's three-point rule, which is exact for the quartics of each stretch. */
static mass_properties discs(const solid *shape, double density) {
    double half = half_length(shape), tip = half + cap_length(shape);
    const double ends[] = {-tip, -half, half, tip};
    const double nodes[] = {-sqrt(0.6), 0, sqrt(0.6)}, weights[] = {5.0 / 9, 8.0 / 9, 5.0 / 9};
    double mass = 0, moment = 0, across = 0, along = 0;
    for (int i = 0; i < 9; i++) {
        double span = (ends[i / 3 + 1] - ends[i / 3]) / 2;
        double z = ends[i / 3] + span * (1 + nodes[i % 3]), r = radius_at(shape, z);
        double disc = density * PI * r * r * span * weights[i % 3];
        mass += disc;
        moment += disc * z;
        across += disc * (r * r / 4 + z * z);
        along += disc * r * r / 2;
    }
    across -= moment * moment / mass;
    return (mass_properties){
        mass, {0, 0, moment / mass}, mat3_diagonal((vec3){across, across, along})};
}

static solid random_revolved(random_source *source, int index) {
    const solid_kind kinds[] = {SOLID_SPHERE, SOLID_CYLINDER, SOLID_CAPSULE, SOLID_CONE};
    double radius = random_uniform(source, 0.5, 2);
    return (solid){
        .kind = kinds[index % 4], .radius = radius, .height = random_uniform(source, 0.5, 4)};
}

static void test_solids_of_revolution_match_their_discs(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 100; i++) {
        solid shape = random_revolved(&source, i);
        assert_mass_near(solid_mass(&shape, 2700), discs(&shape, 2700), ROUND_OFF);
    }
}

static void test_solids_of_revolution_are_bounded_by_their_profiles(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    enum { SAMPLES = 20000 };
    for (int i = 0; i < 40; i++) {
        solid shape = random_revolved(&source, i);
        vec3 direction = vec3_unit(random_vec3(&source, 1));
        double tip = half_length(&shape) + cap_length(&shape), extent = 0, reach = 0;
        for (int j = 0; j <= SAMPLES; j++) {
            double z = tip * cos(PI * j / SAMPLES), r = radius_at(&shape, z);
            extent = fmax(extent, r * hypot(direction.x, direction.y) + z * direction.z);
            reach = fmax(reach, hypot(r, z));
        }
        /* Samples lie within 1 mm of each other, so they miss a cap's peak by under 1e-6 m. */
        assert_near(solid_extent(&shape, direction), extent, 1e-6);
        assert_near(solid_reach(&shape), reach, 1e-6);
    }
}

static void place_corners(vec3 corners[8], vec3 size, vec3 position, quat rotation) {
    for (int i = 0; i < 8; i++) {
        vec3 diagonal = {i & 1 ? size.x : -size.x, i & 2 ? size.y : -size.y,
                         i & 4 ? size.z : -size.z};
        corners[i] = vec3_add_scaled(position, 0.5, quat_rotate(rotation, diagonal));
    }
}

static solid mesh_of(const vec3 *vertices, size_t vertex_count, const triangle *triangles,
                     size_t triangle_count) {
    return (solid){.kind = SOLID_MESH,
                   .vertices = vertices,
                   .vertex_count = vertex_count,
                   .triangles = triangles,
                   .triangle_count = triangle_count};
}

static void test_a_box_matches_its_mesh_wound_either_way(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    solid box = {.kind = SOLID_BOX, .size = {1, 2, 3}};
    mass_properties want = {12, {0, 0, 0}, mat3_diagonal((vec3){13, 10, 5})};
    assert_mass_near(solid_mass(&box, 2), want, 0);
    for (int i = 0; i < 100; i++) {
        vec3 corners[8], direction = vec3_unit(random_vec3(&source, 1));
        quat rotation = random_rotation(&source);
        place_corners(corners, vec3_scale(i % 2 ? 1 : -1, box.size), want.center, rotation);
        solid mesh = mesh_of(corners, 8, BOX_FACES, 12);
        assert_mass_near(solid_mass(&mesh, 2), mass_placed(&want, want.center, rotation),
                         ROUND_OFF);
        assert_near(solid_extent(&mesh, quat_rotate(rotation, direction)),
                    solid_extent(&box, direction), ROUND_OFF);
        assert_near(solid_reach(&mesh), solid_reach(&box), ROUND_OFF);
    }
}

static void test_a_distant_tetrahedron(void **state) {
    (void)state;
    const triangle faces[] = {{{0, 2, 1}}, {{0, 1, 3}}, {{0, 3, 2}}, {{1, 2, 3}}};
    const double far = 1e9;
    const vec3 corners[] = {{far, 0, 0}, {far + 1, 0, 0}, {far, 1, 0}, {far, 0, 1}};
    solid mesh = mesh_of(corners, 4, faces, 4);
    mass_properties want = {80, {far + 0.25, 0.25, 0.25}, {{6, 1, 1}, {1, 6, 1}, {1, 1, 6}}};
    assert_mass_near(solid_mass(&mesh, 480), want, ROUND_OFF);
    assert_near(solid_extent(&mesh, (vec3){-1, 0, 0}), -far, 0);
}

static void test_a_cavity_is_taken_away(void **state) {
    (void)state;
    vec3 corners[16];
    triangle faces[24];
    place_corners(corners, (vec3){2, 2, 2}, (vec3){0, 0, 0}, QUAT_IDENTITY);
    place_corners(corners + 8, (vec3){-1, -1, -1}, (vec3){0, 0, 0}, QUAT_IDENTITY);
    for (int i = 0; i < 12; i++) {
        const uint32_t *outer = BOX_FACES[i].corners;
        faces[i] = BOX_FACES[i];
        faces[12 + i] = (triangle){{outer[0] + 8, outer[1] + 8, outer[2] + 8}};
    }
    solid mesh = mesh_of(corners, 16, faces, 24);
    mass_properties want = {6 * (8 - 1), {0, 0, 0}, mat3_diagonal((vec3){31, 31, 31})};
    assert_mass_near(solid_mass(&mesh, 6), want, ROUND_OFF);
}

/* A solid's surface is that of thin frustums along its profile, and of its flat ends. Chords fall
 * short of a cap by about the square of their angle. */
static double swept_surface(const solid *shape) {
    enum { SLICES = 20000 };
    double tip = half_length(shape) + cap_length(shape), z = -tip, r = radius_at(shape, z);
    double surface = PI * r * r;
    for (int i = 1; i <= SLICES; i++) {
        double next_z = -tip * cos(PI * i / SLICES), next_r = radius_at(shape, next_z);
        surface += PI * (r + next_r) * hypot(next_r - r, next_z - z);
        z = next_z;
        r = next_r;
    }
    return surface + PI * r * r;
}

static void test_the_mean_area_is_a_quarter_of_the_surface(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    for (int i = 0; i < 8; i++) {
        solid shape = random_revolved(&source, i);
        assert_near(4 * solid_mean_area(&shape) / swept_surface(&shape), 1, 1e-7);
    }
    const solid box = {.kind = SOLID_BOX, .size = {1, 2, 3}};
    vec3 corners[8];
    place_corners(corners, box.size, (vec3){1, 0, 0}, random_rotation(&source));
    solid mesh = mesh_of(corners, 8, BOX_FACES, 12);
    assert_near(solid_mean_area(&box), 5.5, 0);
    assert_near(solid_mean_area(&mesh), 5.5, ROUND_OFF);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_solids_of_revolution_match_their_discs),
        cmocka_unit_test(test_solids_of_revolution_are_bounded_by_their_profiles),
        cmocka_unit_test(test_a_box_matches_its_mesh_wound_either_way),
        cmocka_unit_test(test_a_distant_tetrahedron),
        cmocka_unit_test(test_a_cavity_is_taken_away),
        cmocka_unit_test(test_the_mean_area_is_a_quarter_of_the_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
