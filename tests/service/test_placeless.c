/* The static and none propagators, and vessels that lack a design or a place. */
#include "tests/support/game.h"

#define OFFICE "{'id': 'office', 'propagator': 'none'}"
#define BESIDE(id) "'near': {'vessel': '" id "', 'offset': [0, 0, 100]}"

/* Round-off at 1e6 m, in m or m/s. */
static const double TOLERANCE = 1e-7;
static const double SPIN = TAU / PLANET_DAY;

static game *with_tower(void **state) {
    game *save = game_new(state, AIRLESS);
    game_send(save, 201, "POST", "/vessels",
              "{'id': 'tower', 'propagator': 'static', " OVER_PLANET "}", "[7e5, 0, 0]",
              "[50, 0, 0]");
    return save;
}

static void static_turns_with_its_body(void **state) {
    game *save = with_tower(state);
    game_advance(save, PLANET_DAY / 4);
    json_t *got = game_state(save, "tower");
    assert_vec3_near(vector_at(got, "position"), (vec3){0, 7e5, 0}, TOLERANCE);
    assert_vec3_near(vector_at(got, "velocity"), (vec3){-7e5 * SPIN, 0, 0}, TOLERANCE);
    assert_vec3_near(vector_at(got, "acceleration"), (vec3){0, -7e5 * SPIN * SPIN, 0}, 1e-12);
    assert_rotation_near(rotation_at(got, "rotation"), quat_about((vec3){0, 0, 1}, TAU / 4), 1e-12);
    assert_json(got, "", "{'pinned': true, 'mass': null, 'angular_momentum': null}");
    json_t *path = game_get(save, "/vessels/tower/trajectory?from=0&to=1y&samples=7&frame=fixed");
    assert_json(path, "segments", "[{'body': 'Planet', 'start': 0}]");
    assert_int_equal(count_at(path, "samples"), 7);
    for (size_t i = 0; i < 7; i++) {
        json_t *sample = json_array_get(tree_at(path, "samples"), i);
        assert_vec3_near(vector_at(sample, "position"), (vec3){7e5, 0, 0}, TOLERANCE);
    }
}

static void static_is_set_by_telemetry_in_either_frame(void **state) {
    game *save = with_tower(state);
    game_advance(save, PLANET_DAY / 4);
    static const char *const same_places[] = {
        "'position': [0, 8e5, 0], 'velocity': [9, 9, 9]",
        "'position': [8e5, 0, 0], 'time': 0",
        "'position': [8e5, 0, 0], 'frame': 'fixed'",
        "'position': [8e5, 0, 0], 'frame': 'fixed', 'time': 17",
    };
    for (size_t i = 0; i < COUNT_OF(same_places); i++) {
        game_send(save, 200, "PUT", "/vessels/tower/state",
                  "{'body': 'Moon', 'position': [3e5, 0, 0]}");
        json_t *got = game_send(save, 200, "PUT", "/vessels/tower/state", "{'body': 'Planet', %s}",
                                same_places[i]);
        assert_vec3_near(vector_at(got, "position"), (vec3){0, 8e5, 0}, TOLERANCE);
        assert_near(number_at(got, "surface/speed"), 0, TOLERANCE);
    }
}

/* The probe's circle has the tower's radius, and it gains on the tower from a quarter turn behind.
 */
static void a_static_observer_sees_what_passes(void **state) {
    game *save = with_tower(state);
    game_observe(save, "['tower']");
    game_launch(save, "v", PROBE,
                "'orbit': {'body': 'Planet', 'altitude': 100100, 'mean_anomaly_deg': -90}");
    double gain = sqrt(PLANET_GM / pow(700100, 3)) - SPIN;
    game_advance(save, TAU / 2 / gain);
    json_t *events = game_events(save, "v", "simulation_change");
    assert_json(tree_column(save->space, events, "to"), "",
                "['on_rails', 'physical', 'on_rails', 'background']");
    double entry = (TAU / 4 - sqrt(2500.0 * 2500 - 100 * 100) / 700050) / gain;
    assert_near(number_at(events, "1/time"), entry + 0.01, 0.011); /* The first step past it. */
}

static void a_launch_near_a_static_vessel_has_its_velocity(void **state) {
    game *save = with_tower(state);
    json_t *got = game_launch(save, "v", PROBE, BESIDE("tower"));
    assert_vec3_near(vector_at(got, "position"), (vec3){7e5, 0, 100}, TOLERANCE);
    assert_vec3_near(vector_at(got, "velocity"), (vec3){0, 7e5 * SPIN, 0}, TOLERANCE);
}

static void none_is_listed_but_has_no_place(void **state) {
    game *save = with_tower(state);
    game_send(save, 201, "POST", "/vessels", OFFICE);
    game_advance(save, 100);
    static const char *const routes[] = {"state", "state?time=5", "state?time=500", "trajectory",
                                         "islands"};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        assert_contains(game_refuses_get(save, 409, NULL, "/vessels/office/%s", routes[i]),
                        "has no place");
    }
    game_refuses(save, 409, "/near/vessel", "POST", "/vessels",
                 "{'design': " PROBE ", " BESIDE("office") "}");
    assert_json(game_list(save, "/vessels"), "",
                "[{'id': 'office', 'propagator': 'none', 'state': {'time': 100, 'body': null, "
                "'position': null, 'situation': null}}, {'id': 'tower'}]");
    assert_json(game_list(save, "/states?time=50&body=Moon&frame=fixed"), "",
                "[{'id': 'office', 'position': null}, {'id': 'tower', 'body': 'Moon'}]");
    assert_json(game_list(save, "/vessels/office/parts"), "", "[]");
    assert_json(game_get(save, "/vessels/office/graph"), "", "{'edges': [], 'pipes': []}");
    game_delete(save, "/vessels/office");
}

static void an_observer_with_no_place_carries_no_bubble(void **state) {
    game *save = game_new(state, VOID);
    game_send(save, 201, "POST", "/vessels", OFFICE);
    game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[0, 0, 0]");
    game_observe(save, "['office']");
    game_advance(save, 10);
    assert_json(game_state(save, "v"), "simulation", "'background'");
    game_send(save, 200, "PATCH", "/vessels/office", "{'propagator': 'custom'}");
    game_send(save, 200, "PUT", "/vessels/office/state",
              "{'body': 'Void', 'position': [100, 0, 0]}");
    game_advance(save, 11);
    assert_json(game_state(save, "v"), "simulation", "'physical'");
    game_send(save, 200, "PATCH", "/vessels/office", "{'propagator': 'none'}");
    game_advance(save, 12);
    assert_json(game_state(save, "v"), "simulation", "'background'");
}

static void a_trajectory_leaves_out_the_time_spent_nowhere(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[1, 0, 0]");
    game_advance(save, 15);
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'none'}");
    game_advance(save, 35);
    assert_json(game_state_at(save, "v", 10), "position", "[10, 0, 0]");
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'physics'}");
    game_refuses_get(save, 409, NULL, "/vessels/v/state?time=20");
    json_t *path = game_get(save, "/vessels/v/trajectory?from=0&to=50&step=10");
    assert_json(path, "segments", "[{'start': 0, 'end': 15}, {'start': 35, 'end': 50}]");
    assert_json(tree_column(save->space, tree_at(path, "samples"), "position/0"), "",
                "[0, 10, 20, 30]");
}

static void forces_need_a_design(void **state) {
    game *save = with_tower(state);
    static const char *const falling[] = {"physics", "rigid_body"};
    for (size_t i = 0; i < COUNT_OF(falling); i++) {
        game_refuses(save, 422, "/design", "POST", "/vessels", "{'propagator': '%s', " CIRCLING "}",
                     falling[i], "1e5");
        assert_contains(game_refuses(save, 409, "/propagator", "PATCH", "/vessels/tower",
                                     "{'propagator': '%s'}", falling[i]),
                        "no design");
    }
    game_refuses(save, 409, "/mass_override", "PATCH", "/vessels/tower",
                 "{'mass_override': {'mass': 5}}");
    game_refuses(save, 422, "/propagator", "PATCH", "/vessels/tower", "{'propagator': 'magic'}");
}

static void forces_need_a_place(void **state) {
    game *save = game_new(state, AIRLESS);
    game_refuses(save, 422, NULL, "POST", "/vessels", "{'design': " PROBE "}");
    game_launch(save, "v", PROBE, "'propagator': 'none'");
    static const char *const placeless[] = {"none", "static", "pawn", "custom"};
    for (size_t i = 0; i < COUNT_OF(placeless); i++) {
        game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': '%s'}", placeless[i]);
        game_send(save, 200, "POST", "/advance", "{'by': 1}");
        game_refuses_get(save, 409, NULL, "/vessels/v/state");
        assert_contains(game_refuses(save, 409, "/propagator", "PATCH", "/vessels/v",
                                     "{'propagator': 'physics'}"),
                        "never had a place");
    }
    game_send(save, 200, "PUT", "/vessels/v/state",
              "{'body': 'Planet', 'position': [1e6, 0, 0], 'velocity': [0, %s, 0]}",
              EXACT(sqrt(PLANET_GM / 1e6)));
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'physics'}");
    game_advance(save, 1000);
    assert_near(number_at(game_state(save, "v"), "surface/altitude"), 4e5, TOLERANCE);
}

static void vessels_without_designs_are_exported_and_imported(void **state) {
    game *save = with_tower(state);
    game_send(save, 201, "POST", "/vessels", OFFICE);
    game_send(save, 201, "POST", "/vessels",
              "{'id': 'pad', 'propagator': 'static', 'surface': {'body': 'Moon', 'latitude_deg': "
              "5, 'longitude_deg': 6}}");
    game_send(save, 201, "POST", "/vessels",
              "{'id': 'blip', 'propagator': 'custom', 'angular_velocity': [0, 0, 0.01], " BESIDE(
                  "tower") "}");
    game_observe(save, "['office', 'blip']");
    game_advance(save, 5);
    game *copy = game_empty(state);
    game_import(copy, game_export(save));
    game_advance(save, 100);
    game_advance(copy, 100);
    assert_same_text(game_export(copy), game_export(save));
    assert_rotation_near(rotation_at(game_state(copy, "blip"), "rotation"),
                         quat_about((vec3){0, 0, 1}, 1), 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(static_turns_with_its_body),
        game_test(static_is_set_by_telemetry_in_either_frame),
        game_test(a_static_observer_sees_what_passes),
        game_test(a_launch_near_a_static_vessel_has_its_velocity),
        game_test(none_is_listed_but_has_no_place),
        game_test(an_observer_with_no_place_carries_no_bubble),
        game_test(a_trajectory_leaves_out_the_time_spent_nowhere),
        game_test(forces_need_a_design),
        game_test(forces_need_a_place),
        game_test(vessels_without_designs_are_exported_and_imported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
