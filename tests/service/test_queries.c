/* Asking where a vessel is, was or will be: states, frames, trajectories and history. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/database.h"
#include "tests/support/game.h"

/* [m] and [m/s]. Some thousands of roundings, at 1e7 m and 1e3 m/s. */
static const double NEAR = 1e-5, NEAR_SPEED = 1e-8;
static const double YEAR = 365 * 86400.0;

static game *with_a_flyby(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", BRICK, FLYBY ", 'angular_velocity': [0.01, 0.02, 0.03]");
    return save;
}

static void a_prediction_comes_true_and_is_remembered(void **state) {
    enum { COUNT = 20, GAP = 4000 };
    game *save = with_a_flyby(state);
    const char *untouched = game_export(save);
    const char *predicted[COUNT];
    for (int i = 0; i < COUNT; i++) {
        predicted[i] = tree_text(save->space, game_state_at(save, "v", i * GAP));
    }
    json_t *foreseen = game_get(save, "/vessels/v/trajectory?to=1e5");
    assert_same_text(game_export(save), untouched);
    for (int i = 0; i < COUNT; i++) {
        game_advance(save, i * GAP);
        assert_same_text(tree_text(save->space, game_state(save, "v")), predicted[i]);
    }
    game_advance(save, 2e5);
    for (int i = 0; i < COUNT; i++) {
        assert_same_text(tree_text(save->space, game_state_at(save, "v", i * GAP)), predicted[i]);
    }
    json_t *recalled = game_get(save, "/vessels/v/trajectory?from=0&to=1e5");
    assert_json(tree_column(save->space, tree_at(recalled, "segments"), "body"), "",
                "['Planet', 'Moon', 'Planet']");
    assert_true(json_equal(tree_at(recalled, "segments"), tree_at(foreseen, "segments")));
    assert_true(json_equal(tree_at(recalled, "samples"), tree_at(foreseen, "samples")));
    assert_json(foreseen, "events/1", "{'seq': null, 'to': 'Moon', 'time': %s}",
                EXACT(number_at(recalled, "segments/1/start")));
}

static void a_stepped_prediction_comes_true(void **state) {
    game *save = with_a_flyby(state);
    game_send(save, 200, "PATCH", "", "{'observers': ['v'], 'settings': {'sleep': false}}");
    const char *predicted = tree_text(save->space, game_state_at(save, "v", 30.013));
    game_advance(save, 30.013);
    assert_same_text(tree_text(save->space, game_state(save, "v")), predicted);
}

static void a_prediction_that_would_cost_too_much_is_refused(void **state) {
    game *save = game_new(state, "{'system': 'void', 'settings': {'sleep': false}}");
    game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[1, 0, 0]");
    game_observe(save, "['v']");
    assert_contains(game_refuses_get(save, 422, "/time", "/vessels/v/state?time=100y"),
                    "limit on work");
}

static void a_state_is_expressed_from_any_body(void **state) {
    game *save = with_a_flyby(state);
    double rate = sqrt(PLANET_GM / pow(MOON_DISTANCE, 3));
    vec3 place = {MOON_DISTANCE * cos(rate * 3600), MOON_DISTANCE * sin(rate * 3600), 0};
    state_vector moon = {place, vec3_cross((vec3){0, 0, rate}, place)};
    assert_vec3_near(vector_at(game_get(save, "/bodies/moon/state?time=1h"), "position"), place,
                     NEAR);
    state_vector want = state_vector_subtract(motion_at(game_state_at(save, "v", 3600), ""), moon);
    json_t *got = game_get(save, "/vessels/v/state?time=now+1h&body=Moon");
    assert_json(got, "", "{'body': 'Moon', 'time': 3600}");
    assert_vec3_near(vector_at(got, "position"), want.position, NEAR);
    assert_vec3_near(vector_at(got, "velocity"), want.velocity, NEAR_SPEED);
    game_refuses_get(save, 422, "/body", "/vessels/v/state?body=Mars");
    game_refuses_get(save, 404, NULL, "/bodies/Mars/state");
}

static void a_synchronous_orbit_stands_still_in_the_fixed_frame(void **state) {
    game *save = game_new(state, AIRLESS);
    double radius = cbrt(PLANET_GM * pow(PLANET_DAY / (2 * M_PI), 2));
    json_t *start = game_launch(save, "v", PROBE, CIRCLING, EXACT(radius - PLANET_RADIUS));
    assert_vec3_near(vector_at(start, "acceleration"), (vec3){-PLANET_GM / (radius * radius), 0, 0},
                     1e-12);
    json_t *got = tree_at(game_list(save, "/states?time=5000&frame=fixed"), "0");
    assert_vec3_near(vector_at(got, "position"), (vec3){radius, 0, 0}, NEAR);
    assert_vec3_near(vector_at(got, "velocity"), (vec3){0}, NEAR_SPEED);
    assert_vec3_near(vector_at(got, "acceleration"), (vec3){0}, 1e-12);
    assert_rotation_near(rotation_at(got, "rotation"),
                         quat_about((vec3){0, 0, 1}, -2 * M_PI * 5000 / PLANET_DAY), 1e-12);
}

static void samples_are_even_and_include_both_ends(void **state) {
    game *save = with_a_flyby(state);
    game_advance(save, 150);
    json_t *samples =
        tree_at(game_get(save, "/vessels/v/trajectory?from=0&to=300&samples=4"), "samples");
    assert_json(tree_column(save->space, samples, "time"), "", "[0, 100, 200, 300]");
    assert_vec3_near(vector_at(samples, "2/position"),
                     vector_at(game_state_at(save, "v", 200), "position"), 0);
    samples = tree_at(game_get(save, "/vessels/v/trajectory?to=300&step=1m"), "samples");
    assert_json(tree_column(save->space, samples, "time"), "", "[150, 210, 270, 300]");
    game_refuses_get(save, 422, "/to", "/vessels/v/trajectory?from=9&to=8");
    game_refuses_get(save, 422, "/from", "/vessels/v/trajectory?from=-1");
    game_refuses_get(save, 422, "/samples", "/vessels/v/trajectory?samples=100001");
    game_refuses_get(save, 422, "/step", "/vessels/v/trajectory?to=1y&step=1");
    assert_contains(
        game_refuses_get(save, 422, "/step", "/vessels/v/trajectory?to=200&step=1e-300"),
        "5e+301 samples, past the limit of 100000");
    game_refuses_get(save, 422, "/step", "/vessels/v/trajectory?samples=3&step=1");
}

static void samples_stop_at_a_wreck(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, OVER_PLANET, "[7e5, 0, 0]",
                "[0, 0, 0]"); /* It falls for 163 s. */
    json_t *path = game_get(save, "/vessels/v/trajectory?to=400&step=100");
    assert_json(path, "", "{'samples': [{'time': 0}, {'time': 100}], 'segments': [{'end': %s}]}",
                EXACT(number_at(path, "events/1/time")));
    assert_json(path, "events/1/type", "'impact'");
}

static void csv_has_the_same_numbers_and_quotes_names(void **state) {
    game *save =
        game_new(state, "{'system': {'bodies': [{'name': 'A, \\'B\\'', 'gm': 0, 'radius': 0}]}}");
    game_launch(
        save, "v", PROBE,
        "'state': {'body': 'A, \\'B\\'', 'position': [0.1, 0, 1e15], 'velocity': [0, -2, 0]}");
    game_reply reply =
        game_request(save, "GET", "/vessels/v/trajectory?to=3&samples=2&format=csv", NULL);
    assert_contains(reply.head.content_type, "text/csv");
    char *fields = NULL;
    assert_int_equal(strncmp(reply.text, "time,body,x,y,z,vx,vy,vz", 24), 0);
    assert_contains(reply.text, "\n0,\"A, \"\"B\"\"\",0.1,0,");
    assert_contains(reply.text, "\n3,\"A, \"\"B\"\"\",0.1,-6,");
    assert_near(strtod(strstr(reply.text, "-6,") + 3, &fields), 1e15, 0);
    assert_int_equal(strncmp(fields, ",0,-2,0", 7), 0);
}

static void history_is_kept_for_a_year(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[1, 0, 0]");
    game_advance(save, 100);
    game_launch(save, "late", PROBE, ADRIFT, "[0, 50, 0]", "[0, 0, 0]");
    game_send(save, 200, "PATCH", "/vessels/v", "{'mass_override': {'mass': 7}}");
    assert_json(game_list(save, "/states?time=50"), "", "[{'id': 'v'}]");
    assert_contains(game_refuses_get(save, 422, "/time", "/vessels/late/state?time=50"), "joined");
    game_advance(save, YEAR + 50);
    assert_json(game_state_at(save, "v", 50), "", "{'position': [50, 0, 0], 'mass': 100}");
    game_advance(save, YEAR + 200);
    assert_contains(game_refuses_get(save, 422, "/time", "/vessels/v/state?time=50"), "365 days");
    assert_json(game_state_at(save, "v", 300), "", "{'position': [300, 0, 0], 'mass': 7}");
    assert_string_equal(database_run(save->space, save->database, "SELECT count(*) FROM segments"),
                        "0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_prediction_comes_true_and_is_remembered),
        game_test(a_stepped_prediction_comes_true),
        game_test(a_prediction_that_would_cost_too_much_is_refused),
        game_test(a_state_is_expressed_from_any_body),
        game_test(a_synchronous_orbit_stands_still_in_the_fixed_frame),
        game_test(samples_are_even_and_include_both_ends),
        game_test(samples_stop_at_a_wreck),
        game_test(csv_has_the_same_numbers_and_quotes_names),
        game_test(history_is_kept_for_a_year),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
