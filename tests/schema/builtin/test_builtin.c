/* The built-in systems and parts: that they decode, and agree with facts from elsewhere. */
#include "schema/base/embedded.h"
#include "schema/builtin/builtin.h"
#include "schema/records/save.h"
#include "tests/schema/samples.h"

extern const embedded_file BUILTIN_SYSTEMS[];

static const double ASTRONOMICAL_UNIT = 149597870700;

static void every_system_decodes_under_its_own_name(void **state) {
    (void)state;
    arena memory = {0};
    system_record system;
    error err;
    for (const embedded_file *file = BUILTIN_SYSTEMS; file->name; file++) {
        const char *name = arena_text(&memory, file->name, strcspn(file->name, "."));
        assert_int_equal(builtin_system(name, &system, &memory, &err), STATUS_OK);
        assert_string_equal(system.name, name);
        for (size_t i = 1; i < system.bodies.count; i++) {
            assert_non_null(system_find_body(&system, system.bodies.items[i].parent));
        }
    }
    assert_int_equal(builtin_system("so", &system, &memory, &err), STATUS_INVALID);
    assert_contains(err.detail, "kerbol, sol, void");
    arena_release(&memory);
}

/* Returns where `body` is at time 0 [au], from its parent, in inertial axes. */
static vec3 first_position(const body_record *body, const body_record *parent) {
    orbital_elements elements;
    error err;
    assert_int_equal(orbit_elements(body->orbit, parent->radius, &elements, &err), STATUS_OK);
    vec3 local = conic_from_elements(parent->gm, &elements, 0).start.position;
    vec3 z = parent->pole;
    vec3 x = z.z == 1 ? (vec3){1, 0, 0} : vec3_unit(vec3_cross((vec3){0, 0, 1}, z));
    vec3 sum = vec3_add_scaled(vec3_scale(local.x, x), local.y, vec3_cross(z, x));
    return vec3_scale(1 / ASTRONOMICAL_UNIT, vec3_add_scaled(sum, local.z, z));
}

/* The places are those of ERFA's eraPlan94 and eraMoon98 at J2000. Mean elements leave out the
 * perturbations, which are the tolerances, as shares of the distance. */
static void sol_starts_where_an_independent_theory_says(void **state) {
    (void)state;
    static const struct {
        const char *name;
        vec3 place;
        double tolerance;
    } bodies[] = {
        {"Mercury", {-0.130092, -0.400593, -0.200489}, 2e-4},
        {"Venus", {-0.718302, -0.046276, 0.024641}, 2e-4},
        {"Earth", {-0.177161, 0.887401, 0.384736}, 2e-4},
        {"Moon", {-0.001949, -0.001783, -0.000509}, 3e-2},
        {"Mars", {1.390705, 0.001438, -0.036938}, 2e-4},
        {"Jupiter", {4.001560, 2.736103, 1.075440}, 4e-3},
        {"Saturn", {6.404602, 6.175265, 2.274452}, 4e-3},
        {"Uranus", {14.432060, -12.506929, -5.682156}, 1e-3},
        {"Neptune", {16.812025, -22.980016, -9.824410}, 1e-3},
    };
    arena memory = {0};
    system_record sol;
    error err;
    assert_int_equal(builtin_system("Sol", &sol, &memory, &err), STATUS_OK);
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const body_record *body = system_find_body(&sol, bodies[i].name);
        assert_vec3_near(first_position(body, system_find_body(&sol, body->parent)),
                         bodies[i].place, bodies[i].tolerance * vec3_length(bodies[i].place));
    }
    assert_near(system_find_body(&sol, "Earth")->rotation_period, 86164.1, 0.01);
    arena_release(&memory);
}

static void assert_built_in(rate_list rates) {
    for (size_t i = 0; i < rates.count; i++) {
        assert_non_null(save_find_resource(&(save_record){0}, rates.items[i].resource));
    }
}

/* No part is denser, when full, than a solid motor's grain and case: about 2000 kg/m³. */
static void starter_parts_are_plausible_and_need_no_other_resources(void **state) {
    (void)state;
    const save_record save = {0};
    arena memory = {0};
    catalog_list parts;
    error err;
    assert_int_equal(builtin_catalog(&parts, &memory, &err), STATUS_OK);
    assert_true(parts.count > 0);
    for (size_t i = 0; i < parts.count; i++) {
        const part_traits *part = &parts.items[i].traits;
        assert_true(i == 0 || strcmp(parts.items[i - 1].ref, parts.items[i].ref) < 0);
        assert_true(part->nodes.count > 0);
        double mass = part->mass;
        for (size_t j = 0; j < part->resources.count; j++) {
            const stock_record *tank = &part->resources.items[j];
            mass += tank->capacity * save_find_resource(&save, tank->resource)->mass_per_unit;
        }
        solid shape = shape_solid(part->shape);
        assert_true(mass < solid_mass(&shape, 2000).mass);
        for (size_t j = 0; j < part->components.count; j++) {
            assert_built_in(part->components.items[j].propellants);
            assert_built_in(part->components.items[j].inputs);
            assert_built_in(part->components.items[j].outputs);
        }
    }
    arena_release(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_system_decodes_under_its_own_name),
        cmocka_unit_test(sol_starts_where_an_independent_theory_says),
        cmocka_unit_test(starter_parts_are_plausible_and_need_no_other_resources),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
