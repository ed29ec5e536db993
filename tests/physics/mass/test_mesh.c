/* Sound meshes pass, and each fault is named with its triangle. */
#include "physics/mass/mesh.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

typedef struct model {
    vec3 vertices[24];
    triangle triangles[8];
    size_t vertex_count, triangle_count;
} model;

static const model TETRAHEDRON = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                  {{{0, 2, 1}}, {{0, 1, 3}}, {{0, 3, 2}}, {{1, 2, 3}}},
                                  4,
                                  4};

static void assert_fault(const model *shape, mesh_fault_kind kind, size_t place) {
    mesh_fault fault = mesh_check(&(solid){.kind = SOLID_MESH,
                                           .vertices = shape->vertices,
                                           .vertex_count = shape->vertex_count,
                                           .triangles = shape->triangles,
                                           .triangle_count = shape->triangle_count});
    assert_int_equal(fault.kind, kind);
    assert_int_equal(fault.triangle, place);
}

/* Appends a tetrahedron whose triangles share no indices, scaled along each axis, then moved. */
static void add_loose_shell(model *shape, vec3 scale, vec3 position) {
    for (size_t i = 0; i < 4; i++) {
        triangle *added = &shape->triangles[shape->triangle_count++];
        for (int corner = 0; corner < 3; corner++) {
            vec3 vertex = TETRAHEDRON.vertices[TETRAHEDRON.triangles[i].corners[corner]];
            added->corners[corner] = (uint32_t)shape->vertex_count;
            shape->vertices[shape->vertex_count++] =
                vec3_add(position, mat3_apply(mat3_diagonal(scale), vertex));
        }
    }
}

static void test_vertices_at_one_place_count_as_one(void **state) {
    (void)state;
    model shape = {0};
    add_loose_shell(&shape, (vec3){1, 1, 1}, (vec3){0, 0, 0});
    shape.vertices[0].x = -0.0;
    assert_fault(&shape, MESH_SOUND, 0);
    shape.triangles[shape.triangle_count++] = (triangle){{0, 3, 1}}; /* 0 and 3 coincide */
    assert_fault(&shape, MESH_SOUND, 0);
    shape.vertices[11].z += 1e-15;
    assert_fault(&shape, MESH_OPEN, 1);
}

static void test_second_shells(void **state) {
    (void)state;
    const struct {
        vec3 scale, position;
        mesh_fault_kind kind;
    } cases[] = {
        {{1, 1, 1}, {5, 0, 0}, MESH_SOUND},              /* apart */
        {{-1, -1, 1}, {0, 0, 0}, MESH_SOUND},            /* sharing an edge */
        {{-0.1, 0.1, 0.1}, {0.2, 0.2, 0.2}, MESH_SOUND}, /* a cavity */
        {{-1, 1, 1}, {5, 0, 0}, MESH_NO_VOLUME},         /* a mirror image, which cancels it */
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        model shape = TETRAHEDRON;
        add_loose_shell(&shape, cases[i].scale, cases[i].position);
        assert_fault(&shape, cases[i].kind, 0);
    }
}

static void test_a_faulty_triangle_is_named(void **state) {
    (void)state;
    const struct {
        triangle replacement;
        mesh_fault_kind kind;
        size_t place;
    } cases[] = {
        {{{3, 2, 0}}, MESH_SOUND, 0},
        {{{0, 3, 4}}, MESH_BAD_INDEX, 2},
        {{{UINT32_MAX, 3, 2}}, MESH_BAD_INDEX, 2},
        {{{2, 3, 2}}, MESH_DEGENERATE, 2},
        {{{0, 2, 3}}, MESH_MISWOUND, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        model shape = TETRAHEDRON;
        shape.triangles[2] = cases[i].replacement;
        assert_fault(&shape, cases[i].kind, cases[i].place);
    }
    model shape = TETRAHEDRON;
    shape.vertices[3].y = NAN;
    assert_fault(&shape, MESH_NO_VOLUME, 1);
}

static void test_a_hole_is_found_in_its_own_shell(void **state) {
    (void)state;
    model shape = TETRAHEDRON;
    add_loose_shell(&shape, (vec3){1, 1, 1}, (vec3){-5, 0, 0});
    shape.triangle_count--;
    assert_fault(&shape, MESH_OPEN, 4);
}

static void test_flat_meshes_have_no_volume_but_thin_ones_do(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    assert_fault(&(model){0}, MESH_NO_VOLUME, 0);
    for (int i = 0; i < 200; i++) {
        model shape = TETRAHEDRON;
        shape.vertices[3] = (vec3){0.3, 0.3, i % 2 ? 1e-8 : 0};
        vec3 position = random_vec3(&source, 1000);
        quat rotation = random_rotation(&source);
        for (int j = 0; j < 4; j++) {
            shape.vertices[j] = vec3_add(position, quat_rotate(rotation, shape.vertices[j]));
        }
        assert_fault(&shape, i % 2 ? MESH_SOUND : MESH_NO_VOLUME, 0);
    }
}

static void test_a_torus_of_a_hundred_thousand_triangles(void **state) {
    (void)state;
    enum { AROUND = 250, ACROSS = 200, COUNT = AROUND * ACROSS };
    static vec3 vertices[COUNT];
    static triangle faces[2 * COUNT];
    size_t count = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t ring = i / ACROSS, next = ring * ACROSS + (i + 1) % ACROSS;
        double major = TAU * ring / AROUND, minor = TAU * (i % ACROSS) / ACROSS;
        vertices[i] =
            (vec3){(3 + cos(minor)) * cos(major), (3 + cos(minor)) * sin(major), sin(minor)};
        faces[count++] = (triangle){{i, (i + ACROSS) % COUNT, next}};
        faces[count++] = (triangle){{next, (i + ACROSS) % COUNT, (next + ACROSS) % COUNT}};
    }
    solid torus = {.kind = SOLID_MESH,
                   .vertices = vertices,
                   .vertex_count = COUNT,
                   .triangles = faces,
                   .triangle_count = count};
    assert_int_equal(mesh_check(&torus).kind, MESH_SOUND);
    /* A polygon of n sides has n sin(2π/n) / 2 in place of π. Each of the terms adds a rounding. */
    double volume = 3 * AROUND * sin(TAU / AROUND) * ACROSS * sin(TAU / ACROSS) / 2;
    assert_near(solid_mass(&torus, 1).mass / volume, 1, 1e-11);
    torus.triangle_count--;
    assert_int_equal(mesh_check(&torus).kind, MESH_OPEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_vertices_at_one_place_count_as_one),
        cmocka_unit_test(test_second_shells),
        cmocka_unit_test(test_a_faulty_triangle_is_named),
        cmocka_unit_test(test_a_hole_is_found_in_its_own_shell),
        cmocka_unit_test(test_flat_meshes_have_no_volume_but_thin_ones_do),
        cmocka_unit_test(test_a_torus_of_a_hundred_thousand_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
