/* What `fields` adds to a trajectory's samples, where its segments begin, and whose they are. */
#include "tests/service/supplies.h"

#define ALL_FIELDS "fields=utc,surface,sunlight,mass,resources"
#define TUG_PARTS "'fuel': {'capacity': 900}, 'charge': {'capacity': 500, 'amount': 200}"
#define TUG_WORKS                                                                                  \
    "{'type': 'solar_panel', 'rate': 0.3}, {'type': 'converter', 'inputs': {'charge': 0.15}},"     \
    "{'type': 'engine', 'thrust': 2e4, 'isp': 300, 'propellants': {'fuel': 1}, 'active': true}"

/* It burns at 1000 s for 5 s, and at once at 2500 s. */
static game *with_a_tug(void **state) {
    game *save = game_new(state, "{'system': 'kerbol', 'epoch': '2030-01-01T00:00:00Z'}");
    game_launch(save, "v", cabin(save, TUG_PARTS, TUG_WORKS),
                "'orbit': {'body': 'Kerbin', 'altitude': 2e5, 'inclination_deg': 30}");
    game_send(save, 201, "POST", "/vessels/v/commands",
              "{'type': 'burn', 'duration': 5, 'at': 1000}");
    game_send(save, 201, "POST", "/vessels/v/commands",
              "{'type': 'burn', 'delta_v': [40, 0, 0], 'impulsive': true, 'at': 2500}");
    return save;
}

static void assert_samples_are_states(game *save, const char *frame) {
    static const char *const KEYS[] = {"utc", "position", "surface", "mass", "resources"};
    json_t *path =
        game_get(save, "/vessels/v/trajectory?from=0&to=6012&step=334&" ALL_FIELDS "%s", frame);
    const json_t *samples = tree_at(path, "samples");
    assert_int_equal(json_array_size(samples), 19);
    for (size_t i = 0; i < json_array_size(samples); i++) {
        const json_t *sample = json_array_get(samples, i);
        json_t *want =
            game_get(save, "/vessels/v/state?time=%s%s", EXACT(number_at(sample, "time")), frame);
        for (size_t key = 0; key < COUNT_OF(KEYS); key++) {
            assert_non_null(tree_at(sample, KEYS[key]));
            assert_true(json_equal(tree_at(sample, KEYS[key]), tree_at(want, KEYS[key])));
        }
    }
}

static void fields_are_the_states_own_in_the_past_and_the_future(void **state) {
    game *save = with_a_tug(state);
    assert_samples_are_states(save, "");
    game_advance(save, 3000);
    assert_samples_are_states(save, "");
    assert_samples_are_states(save, "&frame=fixed&body=Mun");
}

static void sunlight_stops_in_the_shadow(void **state) {
    game *save = game_new(state, SUNLIT);
    game_launch(save, "v", PROBE, LOW_ORBIT);
    const json_t *samples =
        tree_at(game_get(save, "/vessels/v/trajectory?samples=60&fields=sunlight"), "samples");
    for (size_t i = 0; i < 60; i++) {
        double time = LOW_PERIOD * (double)i / 59;
        bool dark = fmin(time, LOW_PERIOD - time) < LOW_NIGHT / 2;
        assert_near(number_at(json_array_get(samples, i), "sunlight"), dark ? 0 : 1361,
                    1361 * FLUX_ERROR);
    }
}

static void only_what_is_asked_for_and_there_is_given(void **state) {
    game *save = with_a_tug(state);
    json_t *plain = tree_at(game_get(save, "/vessels/v/trajectory?fields="), "samples/0");
    assert_int_equal(json_object_size(plain), 4);
    json_t *sample =
        tree_at(game_get(save, "/vessels/v/trajectory?fields=resources.charge,%%20resources.ore,"),
                "samples/0");
    assert_int_equal(json_object_size(sample), 5);
    assert_json(sample, "resources", "{'charge': {'amount': 200, 'capacity': 500}, 'fuel': null}");

    game *empty = game_new(state, VOID);
    game_launch(empty, "v", PROBE, IN_THE_VOID);
    assert_json(game_get(empty, "/vessels/v/trajectory?" ALL_FIELDS), "samples/0",
                "{'utc': null, 'surface': null, 'sunlight': 0, 'mass': 100, 'resources': {}}");
}

static void an_unknown_field_names_the_nearest(void **state) {
    static const char *const CASES[][2] = {{"mass,sunlihgt", "nearest is \"sunlight\""},
                                           {"resources.chrage", "nearest is \"charge\""},
                                           {"charge", "nearest is \"resources.charge\""},
                                           {"resource.fuel", "nearest is \"resources.fuel\""}};
    game *save = with_a_tug(state);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(
            game_refuses_get(save, 422, "/fields", "/vessels/v/trajectory?fields=%s", CASES[i][0]),
            CASES[i][1]);
    }
}

static void each_burn_begins_a_segment(void **state) {
    game *save = with_a_tug(state);
    for (int pass = 0; pass < 2; pass++) {
        json_t *segments =
            tree_at(game_get(save, "/vessels/v/trajectory?from=0&to=4e3"), "segments");
        assert_json(tree_column(save->space, segments, "start"), "", "[0, 1000, 1005, 2500]");
        assert_json(tree_column(save->space, segments, "end"), "", "[1000, 1005, 2500, 4000]");
        game_advance(save, 5000);
    }
}

static void samples_leave_the_carrier_at_a_planned_undocking(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "big", pod(save, 300, ""), ADRIFT, "[0, 0, 0]", "[1, 0, 0]");
    game_launch(save, "v", pod(save, 100, ""), ADRIFT, "[0, 0, 1.01]", "[1, 0, 0]");
    command(save, "v", "{'type': 'dock', 'target': 'big'}");
    game_send(save, 201, "POST", "/vessels/v/commands",
              "{'type': 'undock', 'impulse': 200, 'at': 15}");
    json_t *samples =
        tree_at(game_get(save, "/vessels/v/trajectory?to=30&step=10&fields=mass"), "samples");
    assert_json(tree_column(save->space, samples, "mass"), "", "[400, 400, 100, 100]");
    assert_near(vector_at(samples, "3/velocity").z, 2, 1e-12);
}

static void samples_join_the_carrier_at_a_planned_docking(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "big", pod(save, 300, ""), ADRIFT, "[0, 0, 0]", AT_REST);
    game_launch(save, "v", pod(save, 100, ""), ADRIFT, "[0, 0, 2.51]", "[0, 0, -0.1]");
    game_send(save, 201, "POST", "/vessels/v/commands",
              "{'type': 'dock', 'target': 'big', 'at': 15}");
    for (int pass = 0; pass < 2; pass++) {
        json_t *path = game_get(save, "/vessels/v/trajectory?from=0&to=30&step=10&fields=mass");
        assert_json(tree_column(save->space, tree_at(path, "samples"), "mass"), "",
                    "[100, 100, 400, 400]");
        game_advance(save, 40);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(fields_are_the_states_own_in_the_past_and_the_future),
        game_test(sunlight_stops_in_the_shadow),
        game_test(only_what_is_asked_for_and_there_is_given),
        game_test(an_unknown_field_names_the_nearest),
        game_test(each_burn_begins_a_segment),
        game_test(samples_leave_the_carrier_at_a_planned_undocking),
        game_test(samples_join_the_carrier_at_a_planned_docking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
