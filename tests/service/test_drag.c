/* Air on numerical rails and in physics: terminal speed, decay, and how a decay ends. */
#include <stdio.h>

#include "tests/service/steering.h"

/* A ball of 1 m radius, so that ½ C A is π / 2. It takes a mass [kg]. */
#define BALL                                                                                       \
    "{'parts': [{'id': 'ball', 'mass': %g, 'drag_coefficient': 1, 'shape': {'type': 'sphere', "    \
    "'radius': 1}}]}"

/* It takes further members. */
#define AIRY_PLANET                                                                                \
    "{'bodies': [{'name': 'Planet', 'gm': 3.5316e12, 'radius': 6e5,"                               \
    "'atmosphere': {'depth': 7e4, 'density': 1.2, 'scale_height': 5000}%s}]}"

static game *over_air(void **state, regime mode, const char *more) {
    char system[256];
    snprintf(system, sizeof system, AIRY_PLANET, more);
    return game_in(state, mode, system);
}

static const char *ball(game *save, double mass) {
    return workspace_format(save->space, BALL, mass);
}

static void a_fall_through_a_save_s_own_air_nears_terminal_speed(void **state) {
    const double gravity = 10, terminal = sqrt(2 * 100 * gravity / (2 * PI));
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, EMPTY_SYSTEM);
        game_launch(save, "v", ball(save, 100), AT_ORIGIN ", 'gravity': 'full'");
        game_send(save, 200, "PUT", "/fields/gravity",
                  "{'models': [{'type': 'uniform', 'value': [0, 0, -10]}]}");
        game_send(save, 200, "PUT", "/fields/air_density",
                  "{'models': [{'type': 'uniform', 'value': 2}]}");
        for (int time = 1; time <= 27; time *= 3) {
            game_advance(save, time);
            state_vector got = motion_at(game_state(save, "v"), "");
            double phase = gravity * time / terminal;
            /* Physics loses (g h / terminal)², which is 1e-4, of some 18 m and 18 m/s. */
            double tolerance = mode < PHYSICAL ? 1e-9 : 2e-3;
            assert_near(got.velocity.z, -terminal * tanh(phase), tolerance);
            assert_near(got.position.z, -terminal * terminal / gravity * log(cosh(phase)),
                        tolerance);
        }
    }
}

/* da/dt = -ρ (C A / m) sqrt(gm a) (1 - wind / v)², for a circle over the equator. */
static void a_circular_orbit_decays_at_the_classical_rate(void **state) {
    const double radius = PLANET_RADIUS + 65000, mass = 1e6, span = 100;
    double headwind = 1 - 2 * PI / PLANET_DAY * radius / sqrt(PLANET_GM / radius);
    double rate = 1.2 * exp(-13) * PI / mass * sqrt(PLANET_GM * radius) * headwind * headwind;
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = over_air(state, mode, ", 'rotation_period': 21600");
        game_launch(save, "v", ball(save, mass), CIRCLING, "65000");
        game_advance(save, span);
        /* It sinks by less than 1 m, where the air is thicker by 2e-4. */
        assert_near(radius - number_at(game_state(save, "v"), "orbit/semi_major_axis"), rate * span,
                    2e-4 * rate * span);
    }
}

static void check_descent(game *save, regime mode, double mass, const char *situation,
                          const char *last_event) {
    game_launch(save, "v", ball(save, mass),
                "'orbit': {'body': 'Planet', 'periapsis_altitude': 6e4, 'apoapsis_altitude': 9e4, "
                "'mean_anomaly_deg': 180}");
    game_advance(save, 2e5);
    assert_json(game_state(save, "v"), "situation", "'%s'", situation);
    assert_true(count_at(game_events(save, "v", "atmosphere_entry"), "") >= 1);
    assert_int_equal(count_at(game_events(save, "v", last_event), ""), 1);
    /* It lags behind the thickening air, by v² / (4 g H) of its speed. */
    double terminal = sqrt(2 * mass * 9.81 / (1.2 * PI));
    double lag = terminal * terminal / (4 * 9.81 * 5000);
    /* In physics the ball lands with its centre 1 m up, and then may have 0.2 m to go. */
    double thinner = mode == PHYSICAL ? 1.1 / (2 * 5000) : 0;
    assert_near(number_at(game_events(save, "v", "impact"), "0/speed"),
                terminal * (1 + lag + thinner), (0.2 * lag + 0.1 * thinner) * terminal);
}

static void a_low_orbit_decays_and_lands_splashes_or_crashes(void **state) {
    for (regime mode = BACKGROUND; mode <= PHYSICAL; mode += PHYSICAL) {
        check_descent(over_air(state, mode, ""), mode, 15, "landed", "landed");
        check_descent(over_air(state, mode, ", 'ocean': true"), mode, 15, "splashed", "landed");
        check_descent(over_air(state, mode, ""), mode, 100, "destroyed", "destroyed");
    }
}

static void without_rails_drag_only_physical_vessels_are_slowed(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = over_air(state, mode, "");
        game_send(save, 200, "PATCH", "", "{'settings': {'rails_drag': false}}");
        game_launch(save, "v", ball(save, 1000),
                    "'orbit': {'body': 'Planet', 'periapsis_altitude': 6e4, 'apoapsis_altitude': "
                    "9e4, 'mean_anomaly_deg': 180}");
        game_advance(save, mode < PHYSICAL ? 1e6 : 1000);
        double loss =
            PLANET_RADIUS + 75000 - number_at(game_state(save, "v"), "orbit/semi_major_axis");
        assert_true(mode < PHYSICAL ? fabs(loss) < 1e-6 : loss > 1000);
        assert_int_equal(count_at(game_events(save, "v", "atmosphere_entry"), ""), 1);
    }
}

/* Round-off alone decides which side it starts on. It must not go in and out. */
static void an_orbit_on_the_edge_of_the_air_does_not_chatter(void **state) {
    random_source source = random_start(__func__);
    for (int i = 0; i < 16; i++) {
        game *save = over_air(state, i % 2 ? PHYSICAL : BACKGROUND, "");
        double anomaly = i < 4 ? 0 : random_uniform(&source, 0, 360);
        game_launch(
            save, "v", ball(save, 1e6),
            "'orbit': {'body': 'Planet', 'altitude': 7e4, 'mean_anomaly_deg': %s}, 'gravity': '%s'",
            EXACT(anomaly), i / 2 % 2 ? "full" : "patched");
        double span = i % 2 ? 200 : 2e4;
        game_advance(save, span);
        assert_in_range(count_at(game_events(save, "v", "atmosphere_entry"), ""), 0, 1);
        assert_json(game_events(save, "v", "stopped"), "", "[]");
        /* Inside, it would sink by 4.8 mm/s. */
        assert_near(number_at(game_state(save, "v"), "surface/altitude"), AIR_DEPTH, 5e-3 * span);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_fall_through_a_save_s_own_air_nears_terminal_speed),
        game_test(a_circular_orbit_decays_at_the_classical_rate),
        game_test(a_low_orbit_decays_and_lands_splashes_or_crashes),
        game_test(without_rails_drag_only_physical_vessels_are_slowed),
        game_test(an_orbit_on_the_edge_of_the_air_does_not_chatter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
