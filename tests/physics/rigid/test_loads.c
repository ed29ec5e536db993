/* Edge loads against statics worked on paper, and against the rate of change of momentum. */
#include "physics/rigid/loads.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

static load_link link_on_z(uint32_t parent, double mass, double z) {
    return (load_link){
        parent, {mass, {0, 0, z}, mat3_diagonal((vec3){mass, mass, mass})}, {0, 0, z - 0.5}};
}

static void assert_wrench_near(wrench got, wrench want, double tolerance) {
    assert_vec3_near(got.force, want.force, tolerance);
    assert_vec3_near(got.torque, want.torque, tolerance);
}

static void test_a_stack_under_thrust_carries_what_is_above(void **state) {
    (void)state;
    const load_link links[] = {link_on_z(0, 100, 0), link_on_z(0, 10, 1), link_on_z(1, 1, 2)};
    wrench loads[3] = {{.force = {0, 0, 222}}};
    loads_solve(links, 3, &(body_motion){.acceleration = {0, 0, 2}}, loads);
    assert_wrench_near(loads[0], (wrench){0}, 0);
    assert_wrench_near(loads[1], (wrench){.force = {0, 0, 22}}, 0);
    assert_wrench_near(loads[2], (wrench){.force = {0, 0, 2}}, 0);
}

static void test_a_cantilever_bends_most_at_its_root(void **state) {
    (void)state;
    const load_link links[] = {link_on_z(0, 1, 0), link_on_z(0, 1, 1), link_on_z(1, 1, 2)};
    wrench loads[3] = {[2] = {{10, 0, 0}, {0, 0, 3}}};
    loads_solve(links, 3, &(body_motion){0}, loads);
    assert_wrench_near(loads[2], (wrench){{-10, 0, 0}, {0, -5, -3}}, 0);
    assert_wrench_near(loads[1], (wrench){{-10, 0, 0}, {0, -15, -3}}, 0);
    assert_wrench_near(loads[0], (wrench){{-10, 0, 0}, {0, -25, -3}}, 0);
}

static void test_a_spinning_dumbbell_is_in_tension(void **state) {
    (void)state;
    const load_link links[] = {link_on_z(0, 5, -2), link_on_z(0, 5, 2)};
    wrench loads[2] = {0};
    loads_solve(links, 2, &(body_motion){.angular_velocity = {3, 0, 0}}, loads);
    assert_wrench_near(loads[1], (wrench){.force = {0, 0, -5 * 9 * 2}}, 0);
    assert_wrench_near(loads[0], (wrench){0}, 0);
}

enum { COUNT = 30 };

static bool is_beyond(const load_link *links, size_t link, size_t edge) {
    while (link > edge) {
        link = links[link].parent;
    }
    return link == edge;
}

/* Treats all the links beyond `edge` as one body. Returns the outside load on it, about its centre.
 */
static wrench gather(const load_link *links, const wrench *outside, size_t edge,
                     mass_properties *whole) {
    mass_properties parts[COUNT] = {0};
    for (size_t i = 0; i < COUNT; i++) {
        if (is_beyond(links, i, edge)) {
            parts[i] = links[i].mass;
        }
    }
    *whole = mass_sum(parts, COUNT);
    wrench total = {0};
    for (size_t i = 0; i < COUNT; i++) {
        if (is_beyond(links, i, edge)) {
            vec3 lever =
                vec3_cross(vec3_subtract(parts[i].center, whole->center), outside[i].force);
            total.force = vec3_add(total.force, outside[i].force);
            total.torque = vec3_add(total.torque, vec3_add(outside[i].torque, lever));
        }
    }
    return total;
}

static body_motion motion_under(const mass_properties *mass, wrench load, vec3 spin) {
    principal_inertia inertia = inertia_principal(mass->inertia);
    return (body_motion){mass->center, vec3_scale(1 / mass->mass, load.force), spin,
                         inertia_acceleration(&inertia, QUAT_IDENTITY,
                                              mat3_apply(mass->inertia, spin), load.torque)};
}

static void test_a_subtree_cut_free_and_given_its_load_moves_as_before(void **state) {
    (void)state;
    random_source source = random_start(__func__);
    const mass_properties box = {12, {0, 0, 0}, mat3_diagonal((vec3){13, 10, 5})};
    load_link links[COUNT];
    wrench outside[COUNT], loads[COUNT];
    for (int i = 0; i < COUNT; i++) {
        vec3 place = random_vec3(&source, 3);
        links[i].parent = i > 0 ? (uint32_t)random_below(&source, i) : 0;
        links[i].mass = mass_placed(&box, place, random_rotation(&source));
        links[i].anchor = random_vec3(&source, 3);
        outside[i].force = random_vec3(&source, 10);
        outside[i].torque = random_vec3(&source, 10);
        loads[i] = outside[i];
    }
    mass_properties piece;
    wrench total = gather(links, outside, 0, &piece);
    body_motion whole = motion_under(&piece, total, random_vec3(&source, 1));
    loads_solve(links, COUNT, &whole, loads);
    /* Thirty terms of up to 500 N m, each rounded. */
    const double tolerance = 1e-11;
    assert_wrench_near(loads[0], (wrench){0}, tolerance);
    for (size_t i = 1; i < COUNT; i++) {
        total = gather(links, outside, i, &piece);
        vec3 lever = vec3_cross(vec3_subtract(links[i].anchor, piece.center), loads[i].force);
        total.force = vec3_add(total.force, loads[i].force);
        total.torque = vec3_add(total.torque, vec3_add(loads[i].torque, lever));
        body_motion alone = motion_under(&piece, total, whole.angular_velocity);
        vec3 arm = vec3_subtract(piece.center, whole.center), spin = whole.angular_velocity;
        vec3 relative = vec3_add(vec3_cross(whole.angular_acceleration, arm),
                                 vec3_cross(spin, vec3_cross(spin, arm)));
        assert_vec3_near(alone.acceleration, vec3_add(whole.acceleration, relative), tolerance);
        assert_vec3_near(alone.angular_acceleration, whole.angular_acceleration, tolerance);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_stack_under_thrust_carries_what_is_above),
        cmocka_unit_test(test_a_cantilever_bends_most_at_its_root),
        cmocka_unit_test(test_a_spinning_dumbbell_is_in_tension),
        cmocka_unit_test(test_a_subtree_cut_free_and_given_its_load_moves_as_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
