/* Where effects, locks, the ground, the grid and propagators meet. */
#include "tests/service/steering.h"

#define VESSEL "/vessels/v"
#define UPWARDS "{'type': 'delta_velocity', 'frame': 'surface', 'value': [%g, 0, %g]}"

static void check_round_trip(game *save) {
    const char *before = game_export(save);
    game_import(save, before);
    assert_same_text(game_export(save), before);
}

/* The Moon overtakes a vessel that is held still in its path. Held still about the Moon, it would
 * sink out of the sphere again at once. */
static void locks_that_hold_a_vessel_on_a_spheres_edge_stop_it(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, OVER_PLANET ", 'locked_axes': ['x', 'y']", "[11.6e6, 3e6, 1e6]",
                "[0, 0, 30]");
    game_advance(save, 20000);
    assert_json(game_list(save, "/events?after=1"), "",
                "[{'type': 'stopped', 'to': 'custom'}, "
                "{'type': 'soi_change', 'to': 'Moon'}, {'type': 'soi_change', 'to': 'Planet'}]");
}

/* Ten tenths add up to 0.9999999999999999. */
static void a_write_a_hair_before_a_grid_step_leaves_history_in_order(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, EMPTY_SYSTEM);
        game_launch(save, "v", PROBE, AT_ORIGIN);
        game_effect(save, "v", "a", "{'type': 'force', 'value': [100, 0, 0]}");
        game_effect(save, "v", "b", "{'type': 'force', 'value': [0, 100, 0], 'start': 1}");
        game_advance(save, nextafter(1, 0));
        assert_json(game_advance(save, nextafter(1, 0)), "", "{'from': 1, 'to': 1}");
        game_effect(save, "v", "c", "{'type': 'force', 'value': [0, 0, 100]}");
        game_advance(save, 2);
        assert_vec3_near(vector_at(game_state(save, "v"), "velocity"), (vec3){2, 1, 1}, 1e-12);
        check_round_trip(save);
    }
}

static void a_hop_ends_on_its_own_hill_and_a_leap_on_the_plain(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, PLANET_AND_MOON);
        game_launch(save, "v", PROBE, "'surface': {'body': 'Planet', 'altitude': 700}");
        game_effect(save, "v", "e", UPWARDS, 1.0, 5.0);
        game_advance(save, 0.5);
        check_round_trip(save);
        game_advance(save, 5);
        assert_json(game_state(save, "v"), "situation", "'landed'");
        assert_near(number_at(game_state(save, "v"), "surface/altitude"), 700.5,
                    mode >= PHYSICAL ? SINKING : 1e-6);
        game_effect(save, "v", "e", UPWARDS, 200.0, 100.0); /* About 4 km. */
        game_advance(save, 40);
        assert_json(game_events(save, "v", "impact"), "", "[{}, {}]");
        /* A point ends on the ground. A cube is wrecked within a step of its first corner. */
        assert_near(number_at(game_state(save, "v"), "surface/altitude"), 0,
                    mode >= PHYSICAL ? 1 : 1e-6);
    }
}

static void level_kicks_and_locked_pushes_lift_nothing(void **state) {
    game *save = game_new(state, AIRLESS);
    random_source source = random_start(__func__);
    for (int i = 0; i < 20; i++) {
        const char *id = workspace_format(save->space, "v%d", i);
        game_launch(save, id, PROBE,
                    "'surface': {'body': 'Planet', 'latitude_deg': %g, 'longitude_deg': %d}",
                    random_uniform(&source, -80, 80), 17 * i);
        game_effect(save, id, "e", UPWARDS, 0.001, 0.0);
    }
    game_launch(
        save, "v", PROBE,
        "'surface': {'body': 'Planet', 'longitude_deg': 5}, 'locked_axes': ['x', 'y', 'z']");
    game_effect(save, "v", "e", "{'type': 'force', 'frame': 'surface', 'value': [0, 0, -1000]}");
    game_effect(save, "v", "f", "{'type': 'force', 'frame': 'surface', 'value': [0, 0, 9000]}");
    assert_json(game_list(save, "/events?type=liftoff"), "", "[]");
}

static void overdue_effects_act_as_a_vessel_returns_to_physics(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, CIRCLING ", 'propagator': 'custom'", "1e5");
    game_effect(save, "v", "sink", "{'type': 'position_override', 'value': [1, 0, 0]}");
    game_effect(save, "v", "halt", "{'type': 'velocity_override', 'value': [0, 0, 7]}");
    game_advance(save, 1);
    assert_contains(game_refuses(save, 422, "/propagator", "PATCH", VESSEL, "{'propagator': null}"),
                    "under the surface");
    game_delete(save, VESSEL "/effects/sink");
    assert_json(game_send(save, 200, "PATCH", VESSEL, "{'propagator': null}"), "state/velocity",
                "[0, 0, 7]");
    assert_json(game_list(save, VESSEL "/effects"), "", "[]");
}

static void nothing_is_fixed_where_the_ground_would_outrun_light(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, OVER_PLANET, "[1e14, 0, 0]", "[0, 0, 0]");
    assert_contains(
        game_refuses(save, 422, "/propagator", "PATCH", VESSEL, "{'propagator': 'static'}"),
        "faster than light");
}

static void a_vessel_that_damping_has_brought_to_rest_costs_nothing(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, ADRIFT ", 'linear_damping': 0.5", "[0, 0, 0]", "[3, 0, 1]");
    game_advance(save, 1e12);
    assert_vec3_near(vector_at(game_state(save, "v"), "position"), (vec3){6, 0, 2}, 1e-10);
}

static void a_centre_or_a_wild_spin_stops_only_that_vessel(void **state) {
    game *save = game_new(state, "{'system': {'bodies': [{'name': 'Planet', 'gm': 1e12}]}}");
    game_launch(save, "calm", PROBE, CIRCLING, "1e6");
    game_launch(save, "sunk", PROBE, CIRCLING, "1e6");
    game_launch(save, "spun", PROBE, CIRCLING ", 'angular_velocity': [0, 0, 5000]", "1e6");
    game_effect(save, "sunk", "e", "{'type': 'position_override', 'value': [0, 0, 0], 'start': 2}");
    game_effect(save, "spun", "e",
                "{'type': 'force', 'frame': 'local', 'value': [1, 0, 0], 'start': 1}");
    game_advance(save, 1000);
    assert_json(game_list(save, "/events?type=stopped"), "",
                "[{'vessel': 'spun', 'time': 1}, {'vessel': 'sunk', 'time': 2}]");
    check_round_trip(save);
}

/* A push across the velocity turns it at 2 / 100 rad/s and keeps the speed, until it is vertical.
 */
static void a_radial_burn_that_reaches_the_vertical_flies_on(void **state) {
    for (regime mode = 0; mode < REGIME_COUNT; mode++) {
        game *save = game_in(state, mode, EMPTY_SYSTEM);
        game_launch(save, "v", PROBE, OVER_PLANET, "[1e9, 0, 0]", "[0, 100, 0]");
        game_effect(save, "v", "e",
                    "{'type': 'acceleration', 'frame': 'orbital', 'value': [0, 0, 2]}");
        game_advance(save, 120);
        assert_json(game_list(save, "/events?type=stopped"), "", "[]");
        /* The vertical has itself turned by 5e-6 rad, and a physics step's error is of that order.
         */
        assert_vec3_near(vector_at(game_state(save, "v"), "velocity"), (vec3){100, 0, 0}, 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(locks_that_hold_a_vessel_on_a_spheres_edge_stop_it),
        game_test(a_write_a_hair_before_a_grid_step_leaves_history_in_order),
        game_test(a_hop_ends_on_its_own_hill_and_a_leap_on_the_plain),
        game_test(level_kicks_and_locked_pushes_lift_nothing),
        game_test(overdue_effects_act_as_a_vessel_returns_to_physics),
        game_test(nothing_is_fixed_where_the_ground_would_outrun_light),
        game_test(a_vessel_that_damping_has_brought_to_rest_costs_nothing),
        game_test(a_radial_burn_that_reaches_the_vertical_flies_on),
        game_test(a_centre_or_a_wild_spin_stops_only_that_vessel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
