/* Faults that players report in vessels that are saved, loaded, docked and flown. */
#include "tests/service/supplies.h"

static game *lander_at_rest(void **state) {
    game *save = game_new(state, STILL_PLANET, "");
    game_send(save, 200, "PATCH", "", "{'settings': {'sleep': false}}");
    drop(save, "v", lander(save), 1.6, AT_REST);
    game_observe(save, "['v']");
    game_advance(save, 30);
    return save;
}

static const char *parts_text(game *save, const char *id) {
    return tree_text(save->space, game_list(save, "/vessels/%s/parts", id));
}

static void jointed_parts_creep(void **state) {
    game *save = lander_at_rest(state), *twin = lander_at_rest(state);
    const char *parts = parts_text(save, "v");
    for (int i = 1; i <= 100; i++) {
        game_import(save, game_export(save));
        game_advance(save, 30 + 0.05 * i);
    }
    game_advance(twin, 35);
    assert_same_text(parts_text(save, "v"), parts);
    assert_same_text(game_export(save), game_export(twin));
    json_t *islands = island_list(save, "v");
    double leg = vector_at(islands, "0/position").z - vector_at(islands, "1/position").z;
    /* The springs sag by 6 cm, under gravity that is weaker up there by 5e-6. */
    assert_near(leg, 1.5 - 5000 * SURFACE_GRAVITY / 4 / LEG_STIFFNESS, 1e-5);
}

static json_t *on_the_ground(game *save) {
    return game_list(save, "/states?frame=fixed");
}

static void assert_in_place(game *save, const json_t *before, double tolerance) {
    json_t *after = on_the_ground(save);
    for (size_t i = 0; i < 2; i++) {
        json_t *was = json_array_get(before, i), *now = json_array_get(after, i);
        assert_json(now, "", "{'situation': 'landed', 'simulation': 'physical'}");
        assert_vec3_near(vector_at(now, "position"), vector_at(was, "position"), tolerance);
        /* Rest is under 5 mm/s. */
        assert_near(number_at(now, "surface/speed"), 0, 5e-3);
    }
}

/* They stand 10 m apart, and are kept awake, so that the solver has them after the unpacking. */
static void landers_explode_on_load(void **state) {
    game *save = game_new(state, "{'system': 'kerbol', 'settings': {'sleep': false}}");
    game_launch(save, "a", lander(save), "'surface': {'body': 'Mun', 'latitude_deg': 20}");
    game_launch(save, "b", lander(save), "'surface': {'body': 'Mun', 'latitude_deg': 20.003}");
    game_observe(save, "['a']");
    game_advance(save, 20);
    json_t *before = on_the_ground(save);
    game_observe(save, "[]");
    game_advance(save, 7 * 3600.0);
    game_restart(save);
    game_observe(save, "['b']");
    /* Unpacking is exact to round-off. The contacts then take the weight afresh, and give by less
     * than the 0.3 mm that they do under 1 g. */
    assert_in_place(save, before, 1e-8);
    for (int i = 1; i <= 10; i++) {
        game_advance(save, 7 * 3600.0 + 0.02 * i * i * i);
        assert_in_place(save, before, 3e-4);
    }
    assert_json(story_of(save, "a"), "", "[]");
    assert_json(story_of(save, "b"), "", "[]");
}

/* The bad one is pushed past the speed of light, inside the bubble of a good one or packed. */
static void one_bad_vessel_breaks_the_server(void **state) {
    for (int physical = 0; physical < 2; physical++) {
        game *save = game_new(state, VOID);
        game_launch(save, "a", PROBE, ADRIFT, "[0, 0, 0]", "[1, 0, 0]");
        game_launch(save, "bad", PROBE, ADRIFT, "[0, 50, 0]", AT_REST);
        game_launch(save, "c", PROBE, ADRIFT, "[0, 100, 0]", "[2, 0, 0]");
        game_observe(save, physical ? "['a']" : "[]");
        put_effect(save, "bad", "fault",
                   "{'type': 'acceleration', 'value': [0, 0, 1e30], 'start': 1}");
        assert_json(game_advance(save, 10), "", "{'to': 10, 'stopped_by': null}");
        assert_json(game_list(save, "/events?type=stopped"), "", "[{'vessel': 'bad'}]");
        assert_json(tree_column(save->space, game_list(save, "/vessels"), "propagator"), "",
                    "['physics', 'custom', 'physics']");
        /* Straight lines, to round-off. */
        assert_vec3_near(vector_at(game_state(save, "a"), "position"), (vec3){10, 0, 0}, 1e-12);
        assert_vec3_near(vector_at(game_state(save, "c"), "position"), (vec3){20, 100, 0}, 1e-12);
        assert_round_trip(save);
    }
}

/* Leaves out the components, since ports that have just parted are marked so. */
static const char *build_of(game *save, const char *id) {
    static const char *const members[] = {"position", "rotation", "id"};
    json_t *parts = game_list(save, "/vessels/%s/parts", id);
    const char *text =
        tree_text(save->space, tree_column(save->space, graph_edges(save, id), "id"));
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        text =
            workspace_format(save->space, "%s %s", text,
                             tree_text(save->space, tree_column(save->space, parts, members[i])));
    }
    return text;
}

/* Every id in the one clashes with one in the other. */
static void cannot_undock(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", ferry(save, 500), "'name': 'Station', " ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", ferry(save, 200), "'name': 'Tug', " ADRIFT UPSIDE_DOWN, "[0, 0, 4]",
                AT_REST);
    const char *station = build_of(save, "a"), *tug = build_of(save, "b");
    totals before = totals_of(save);
    command(save, "b", "{'type': 'dock', 'target': 'a'}");
    game_advance(save, 86400);
    game_restart(save);
    assert_json(game_get(save, "/vessels/b"), "docked_to", "'a'");
    command(save, "b", "{'type': 'undock'}");
    assert_json(game_list(save, "/vessels"), "",
                "[{'id': 'a', 'name': 'Station', 'docked_to': null},"
                "{'id': 'b', 'name': 'Tug', 'docked_to': null}]");
    assert_same_text(build_of(save, "a"), station);
    assert_same_text(build_of(save, "b"), tug);
    assert_json(tree_column(save->space, game_list(save, "/states"), "mass"), "", "[690, 390]");
    assert_totals_kept(save, before);
}

static void fuel_use_differs_under_warp(void **state) {
    double exhaust = 300 * 9.80665, left = 1000 * exp(-500 / exhaust);
    for (int physical = 0; physical < 2; physical++) {
        game *save = game_new(state, VOID);
        game_launch(save, "v",
                    cabin(save, "'fuel': {'capacity': 900}",
                          "{'type': 'engine', 'active': true, 'thrust': 20000, 'isp': 300,"
                          "'propellants': {'fuel': 1}}"),
                    ADRIFT, "[1000, 0, 0]", "[0, 0, 10]");
        game_observe(save, physical ? "['v']" : "[]");
        command(save, "v", "{'type': 'burn', 'delta_v': [500, 0, 0]}");
        game_advance(save, 40);
        json_t *after = game_state(save, "v");
        /* The packed integrator keeps 1e-9 of the speed, and a step adds the exact logarithm. */
        assert_vec3_near(vector_at(after, "velocity"), (vec3){0, 0, 510}, 5e-7);
        assert_near(number_at(after, "mass"), left, AMOUNT_ERROR);
        assert_near(amount_in(save, after, "fuel"), left - 100, AMOUNT_ERROR);
        assert_near(number_at(game_events(save, "v", "burn_ended"), "0/time"),
                    (1000 - left) * exhaust / 20000, 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(jointed_parts_creep),
        game_test(landers_explode_on_load),
        game_test(one_bad_vessel_breaks_the_server),
        game_test(cannot_undock),
        game_test(fuel_use_differs_under_warp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
