/* Floating and sinking, against Archimedes. */
#include "tests/support/playground.h"

static const double DENSITY = 1000; /* kg/m³ */

/* [m/s] Bobbing decays by at least e^-t/2, which leaves 3e-7 of it after SETTLING steps. */
static const double STILL = 1e-5;
enum { SETTLING = 30 * STEPS_A_SECOND };

static double water_lift(const playground *field) {
    double lift = 0;
    for (size_t i = 0; i < field->report.water_count; i++) {
        lift += field->report.water[i].load.force.z;
    }
    return lift;
}

static void check_afloat(const playground *field, const toy *boat) {
    for (uint32_t i = 0; i < boat->link_count; i++) {
        assert_vec3_near(toy_link(boat, i).velocity, NOWHERE, STILL);
        assert_vec3_near(toy_link(boat, i).angular_velocity, NOWHERE, STILL);
    }
    assert_near(water_lift(field), boat->mass * GRAVITY, boat->mass * STILL / STEP);
    assert_int_equal(boat->body->result.support, FOOTING_WATER);
}

static void test_a_raft_comes_to_rest_level_at_its_draught(void **state) {
    (void)state;
    const double shares[] = {0.001, 0.1, 0.5, 0.9}, height = 0.5;
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++) {
        playground *field = playground_create(AT_SEA);
        double mass = shares[i] * DENSITY * 12 * height;
        toy *raft = playground_add_solid(field, brick(4, 3, height), mass, (vec3){0, 0, 0.6});
        toy_turn(raft, quat_about(X_AXIS, 0.1));
        toy_launch(raft, (vec3){0.5, 0, 0}, (vec3){0, 0, 0.1});
        playground_run(field, SETTLING);
        check_afloat(field, raft);
        /* A step's sinking is worth g h² / 2, or 2 mm, so this would show a lag of that kind. */
        assert_near(toy_position(raft).z, height * (0.5 - shares[i]), 1e-4);
        assert_vec3_near(quat_rotate(toy_link(raft, 0).rotation, Z_AXIS), Z_AXIS, 1e-4);
        playground_destroy(field);
    }
}

static void test_a_ball_displaces_a_cap_of_its_own_weight(void **state) {
    (void)state;
    const double draught = 0.6, cap = PI * draught * draught * (3 - draught) / 3;
    playground *field = playground_create(AT_SEA);
    toy *buoy = playground_add_solid(field, ball(1), DENSITY * cap, (vec3){0, 0, -3});
    playground_run(field, SETTLING);
    check_afloat(field, buoy);
    assert_near(toy_position(buoy).z, 1 - draught, 1e-4); /* As for a raft. */
    playground_destroy(field);
}

static void test_light_floats_bear_a_jointed_tank(void **state) {
    (void)state;
    const double draught = 0.12, displaced = DENSITY * 4 * 0.4 * 0.4 * draught;
    playground *field = playground_create(AT_SEA);
    blueprint plan = {0};
    blueprint_lander(&plan, JOINT_FLEXIBLE, displaced - 4, 1);
    toy *craft = playground_add(field, &plan, NOWHERE);
    playground_run(field, SETTLING);
    check_afloat(field, craft);
    for (uint32_t foot = 1; foot <= 4; foot++) {
        assert_near(toy_link(craft, foot).position.z, 0.1 - draught, 1e-4); /* As for a raft. */
        assert_near(craft->body->joints[foot - 1].force, (displaced / 4 - 1) * GRAVITY,
                    displaced * STILL / STEP);
    }
    playground_destroy(field);
}

static void test_a_dense_cube_sinks_and_the_bed_bears_the_rest(void **state) {
    (void)state;
    const double mass = 3 * DENSITY;
    playground *field = playground_create(AT_SEA);
    field->surface.friction = 0.5;
    toy *stone = playground_add_solid(field, cube(1), mass, Z_AXIS);
    playground_run(field, 10 * STEPS_A_SECOND);
    assert_near(toy_position(stone).z, 0.5 - SEA_DEPTH, 7e-5); /* A contact gives by 0.07 mm. */
    assert_vec3_near(stone->body->centre.velocity, NOWHERE, STILL);
    assert_near(water_lift(field), DENSITY * GRAVITY, mass * STILL / STEP);
    assert_near(field->report.contacts->loads[0].force.z, (mass - DENSITY) * GRAVITY,
                mass * STILL / STEP);
    playground_destroy(field);
}

static void test_the_surface_breaks_only_what_hits_it_too_fast(void **state) {
    (void)state;
    for (int fast = 0; fast < 2; fast++) {
        playground *field = playground_create(AT_SEA);
        field->surface.crash_speed = 20;
        toy *capsule = playground_add_solid(field, cube(1), 300, Z_AXIS);
        toy_launch(capsule, (vec3){0, 0, fast ? -21 : -19}, NOWHERE);
        int splashes = 0;
        for (int step = 0; step < 10; step++) {
            playground_run(field, 1);
            for (size_t i = 0; i < field->report.contact_count; i++) {
                const contact *met = &field->report.contacts[i];
                splashes += met->on_water && met->crashed[0];
            }
        }
        assert_int_equal(splashes, fast);
        playground_destroy(field);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_raft_comes_to_rest_level_at_its_draught),
        cmocka_unit_test(test_a_ball_displaces_a_cap_of_its_own_weight),
        cmocka_unit_test(test_light_floats_bear_a_jointed_tank),
        cmocka_unit_test(test_a_dense_cube_sinks_and_the_bed_bears_the_rest),
        cmocka_unit_test(test_the_surface_breaks_only_what_hits_it_too_fast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
