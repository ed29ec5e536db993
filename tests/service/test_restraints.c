/* Locked axes and damping, packed and physical. */
#include "tests/service/reference_flight.h"

/* In SI units, of motion whose size is about 1. Physics is of second order in its step of 0.02 s.
 */
static double tolerance_in(regime mode) {
    return mode == AWAKE || mode == PHYSICAL ? 4e-4 : 1e-9;
}

static void a_locked_axis_takes_no_push_and_no_speed(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, EMPTY_SYSTEM);
        game_launch(save, "v", PROBE, OVER_PLANET ", 'locked_axes': ['y']", "[0, 7, 0]",
                    "[1, 2, 3]");
        game_effect(save, "v", "push", "{'type': 'force', 'value': [200, 500, 0]}");
        game_effect(save, "v", "kick", "{'type': 'impulse', 'value': [0, 900, 100], 'start': 1}");
        game_advance(save, 2);
        assert_vec3_near(vector_at(game_state(save, "v"), "position"), (vec3){6, 7, 7}, 1e-10);
        game_send(save, 200, "PATCH", "/vessels/v", "{'locked_axes': ['x', 'z']}");
        game_restart(save);
        game_advance(save, 4);
        assert_vec3_near(vector_at(game_state(save, "v"), "position"), (vec3){6, 17, 7}, 1e-10);
    }
}

/* A bead on a straight wire that passes a planet keeps its energy. */
static void locks_hold_against_gravity(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, PLANET_AND_MOON);
        vec3 start = {7e5, 3e5, 1e5};
        game_launch(save, "v", PROBE, OVER_PLANET ", 'locked_axes': ['x', 'z']", EXACT(start),
                    "[0, 0, 0]");
        game_advance(save, 200);
        state_vector got = motion_at(game_state(save, "v"), "");
        assert_vec3_near(got.position, (vec3){start.x, got.position.y, start.z},
                         tolerance_in(mode));
        double energy = PLANET_GM * (1 / vec3_length(got.position) - 1 / vec3_length(start));
        assert_true(got.position.y < 2.9e5);
        assert_vec3_near(got.velocity, (vec3){0, -sqrt(2 * energy), 0}, tolerance_in(mode));
    }
}

static void on_an_axle_only_the_moment_about_it_counts(void **state) {
    random_source source = random_start(__func__);
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, EMPTY_SYSTEM);
        quat rotation = random_rotation(&source);
        game_launch(save, "v", LOPSIDED,
                    AT_ORIGIN ", 'rotation': %s, 'locked_axes': ['rotation_x', 'rotation_y']",
                    EXACT(rotation));
        game_effect(save, "v", "e", "{'type': 'torque', 'value': [700, -900, 200], 'end': 2}");
        game_advance(save, 3);
        double spin = 2 * 200 / (double)momentum_of(triad_of(rotation), (wide){0, 0, 1}).z;
        json_t *got = game_state(save, "v");
        assert_vec3_near(vector_at(got, "angular_velocity"), (vec3){0, 0, spin}, 1e-9);
        assert_rotation_near(rotation_at(got, "rotation"),
                             quat_multiply(quat_about((vec3){0, 0, 1}, 2 * spin), rotation), 1e-9);
    }
}

/* The lock's torque is about z alone, and does no work. */
static void one_locked_rotation_keeps_energy_and_the_free_momenta(void **state) {
    random_source source = random_start(__func__);
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, EMPTY_SYSTEM);
        quat rotation = random_rotation(&source);
        wide spin = {0.3, -0.2, 0};
        wide momentum = momentum_of(triad_of(rotation), spin);
        game_launch(save, "v", LOPSIDED,
                    AT_ORIGIN
                    ", 'rotation': %s, 'angular_velocity': %s, 'locked_axes': ['rotation_z']",
                    EXACT(rotation), EXACT(narrow(spin)));
        game_advance(save, 10);
        json_t *got = game_state(save, "v");
        wide later = widen(vector_at(got, "angular_velocity"));
        wide held = momentum_of(triad_of(rotation_at(got, "rotation")), later);
        assert_near((double)later.z, 0, 1e-14);
        assert_near((double)held.x, (double)momentum.x, 1e-8);
        assert_near((double)held.y, (double)momentum.y, 1e-8);
        assert_near((double)(dot(held, later) / dot(momentum, spin)), 1, tolerance_in(mode));
    }
}

static void linear_damping_leads_to_a_terminal_velocity(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, EMPTY_SYSTEM);
        game_launch(save, "v", PROBE, OVER_PLANET ", 'linear_damping': 0.5", "[0, 0, 0]",
                    "[3, 0, 0]");
        game_effect(save, "v", "e", "{'type': 'force', 'value': [0, 100, 0]}");
        game_advance(save, 4);
        state_vector got = motion_at(game_state(save, "v"), "");
        double left = exp(-2);
        assert_vec3_near(got.velocity, (vec3){3 * left, 2 * (1 - left), 0}, 1e-10);
        assert_vec3_near(got.position, (vec3){6 * (1 - left), 8 - 4 * (1 - left), 0},
                         tolerance_in(mode));
    }
}

/* It tumbles as a free body would, on a clock that runs down as its momentum does. */
static void angular_damping_slows_a_tumble_along_its_own_course(void **state) {
    random_source source = random_start(__func__);
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, EMPTY_SYSTEM);
        quat rotation = random_rotation(&source);
        vec3 spin = random_vec3(&source, 0.5);
        game_launch(save, "v", LOPSIDED,
                    AT_ORIGIN ", 'rotation': %s, 'angular_velocity': %s, 'angular_damping': 0.25",
                    EXACT(rotation), EXACT(spin));
        game_advance(save, 4);
        motion start = {.position.x = 1,
                        .momentum = momentum_of(triad_of(rotation), widen(spin)),
                        .attitude = triad_of(rotation)};
        motion want = coast((influences){0}, start, 0, 4 * (1 - exp(-1)), 1000);
        json_t *got = game_state(save, "v");
        triad attitude = triad_of(rotation_at(got, "rotation"));
        assert_vec3_near(vector_at(got, "angular_momentum"), narrow(times(exp(-1), start.momentum)),
                         1e-7);
        assert_vec3_near(narrow(attitude.x), narrow(want.attitude.x), tolerance_in(mode));
        assert_vec3_near(narrow(attitude.z), narrow(want.attitude.z), tolerance_in(mode));
    }
}

/* Followed step by step, a year of either would be far past the budget. */
static void a_damped_vessel_comes_to_rest_for_good(void **state) {
    static const char *const dampings[] = {"'angular_damping': 1", "'linear_damping': 1"};
    for (size_t i = 0; i < 2 * COUNT_OF(dampings); i++) {
        game *save = game_in(state, i % 2 ? PHYSICAL : BACKGROUND, EMPTY_SYSTEM);
        game_launch(save, "v", BRICK, OVER_PLANET ", 'angular_velocity': [1, 2, 3], %s",
                    "[0, 0, 0]", "[1, 2, 3]", dampings[i / 2]);
        assert_json(game_send(save, 200, "POST", "/advance", "{'to': '1y', 'budget': 5}"),
                    "stopped_by", "null");
        assert_vec3_near(vector_at(game_state(save, "v"), i / 2 ? "velocity" : "angular_velocity"),
                         (vec3){0, 0, 0}, 1e-12);
        assert_json(game_events(save, "v", "stopped"), "", "[]");
    }
}

static void wrong_restraints_are_refused(void **state) {
    game *save = game_in(state, BACKGROUND, EMPTY_SYSTEM);
    game_launch(save, "v", PROBE, AT_ORIGIN);
    game_refuses(save, 422, "/locked_axes/1", "PATCH", "/vessels/v", "{'locked_axes': ['x', 'w']}");
    game_refuses(save, 422, "/linear_damping", "PATCH", "/vessels/v", "{'linear_damping': -1}");
    game_refuses(save, 422, "/angular_damping", "PATCH", "/vessels/v",
                 "{'angular_damping': 1e300}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_locked_axis_takes_no_push_and_no_speed),
        game_test(locks_hold_against_gravity),
        game_test(on_an_axle_only_the_moment_about_it_counts),
        game_test(one_locked_rotation_keeps_energy_and_the_free_momenta),
        game_test(linear_damping_leads_to_a_terminal_velocity),
        game_test(angular_damping_slows_a_tumble_along_its_own_course),
        game_test(a_damped_vessel_comes_to_rest_for_good),
        game_test(wrong_restraints_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
