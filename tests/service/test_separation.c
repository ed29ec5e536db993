/* Vessels that are cut apart. */
#include "tests/service/couplings.h"

/* Cubes of 100 and 300 kg at z = 0 and 2, so the centre of mass is at 1.5. It takes further members
 * of the light one. */
#define DUMBBELL                                                                                   \
    "{'name': 'Bell', 'parts': [{'id': 'light', 'mass': 100, " CUBE " %s},"                        \
    "{'id': 'heavy', 'mass': 300, 'position': [0, 0, 2], " CUBE "}],"                              \
    "'edges': [{'id': 'bar', 'parent': 'light', 'child': 'heavy'}]}"
#define DECOUPLER ", 'components': [{'type': 'decoupler', 'edge': 'bar', 'impulse': 60}]"
#define CUT_BAR "{'type': 'decouple', 'edge': 'bar'}"

static game *with_dumbbell(void **state, const char *members, const char *spin) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", workspace_format(save->space, DUMBBELL, members),
                ADRIFT ", 'angular_velocity': %s", AT_REST, "[1, 2, 3]", spin);
    return save;
}

static void a_piece_goes_on_as_it_was_moving(void **state) {
    game *save = with_dumbbell(state, "", "[2, 0, 0]");
    json_t *result = command(save, "v", CUT_BAR);
    assert_json(result, "",
                "{'type': 'decouple', 'time': 0, 'events': [{'seq': 2, 'type': 'separated',"
                "'vessel': 'v', 'new_vessels': ['vessel-1']}], 'vessels': ["
                "{'id': 'v', 'name': 'Bell', 'state': {'mass': 300}},"
                "{'id': 'vessel-1', 'name': 'Bell debris', 'state': {'mass': 100}}]}");
    game_restart(save);
    json_t *heavy = game_state(save, "v");
    json_t *light = game_state(save, "vessel-1");
    assert_vec3_near(vector_at(heavy, "position"), (vec3){0, 0, 0.5}, 1e-14);
    assert_vec3_near(vector_at(heavy, "velocity"), (vec3){1, 1, 3}, 1e-14);
    assert_vec3_near(vector_at(light, "position"), (vec3){0, 0, -1.5}, 1e-14);
    assert_vec3_near(vector_at(light, "velocity"), (vec3){1, 5, 3}, 1e-14);
    assert_vec3_near(vector_at(heavy, "angular_velocity"), (vec3){2, 0, 0}, 1e-14);
    assert_vec3_near(vector_at(light, "angular_velocity"), (vec3){2, 0, 0}, 1e-14);
}

static void the_control_part_keeps_the_id(void **state) {
    game *save = with_dumbbell(state, ", 'components': [{'type': 'control'}]", AT_REST);
    game_launch(save, "vessel-1", PROBE, ADRIFT, "[50, 0, 0]", AT_REST);
    command(save, "v", CUT_BAR);
    assert_json(part_ids(save, "v"), "", "['light']");
    assert_json(part_ids(save, "vessel-2"), "", "['heavy']");
}

static void a_decoupler_pushes_both_sides_equally(void **state) {
    game *save = with_dumbbell(state, DECOUPLER, AT_REST);
    command(save, "v", CUT_BAR);
    assert_vec3_near(vector_at(game_state(save, "v"), "velocity"), (vec3){1, 2, 3.2}, 1e-14);
    assert_vec3_near(vector_at(game_state(save, "vessel-1"), "velocity"), (vec3){1, 2, 2.4}, 1e-14);
    assert_json(game_list(save, "/vessels/vessel-1/parts"), "0/components",
                "[{'type': 'decoupler', 'edge': null}]");
    assert_round_trip(save);
}

static void a_decoupler_that_is_off_does_not_push(void **state) {
    game *save = with_dumbbell(state, DECOUPLER, AT_REST);
    command(save, "v",
            "{'type': 'set', 'part': 'light', 'component': 'decoupler', 'active': false}");
    command(save, "v", CUT_BAR);
    assert_vec3_near(vector_at(game_state(save, "vessel-1"), "velocity"), (vec3){1, 2, 3}, 1e-14);
}

static void a_catalogue_part_forgets_its_edge_alone(void **state) {
    game *save = game_new(state, VOID);
    game_send(save, 201, "PUT", "/parts/bolt", "{'mass': 10, " CUBE DECOUPLER "}");
    const char *design = "{'parts': [{'id': 'a', 'ref': 'bolt'}, {'id': 'b', 'ref': 'bolt',"
                         "'position': [3, 0, 0]}], 'edges': [{'id': 'bar', 'parent': 'a',"
                         "'child': 'b'}]}";
    game_launch(save, "v", design, ADRIFT, AT_REST, AT_REST);
    command(save, "v", CUT_BAR);
    assert_vec3_near(vector_at(game_state(save, "v"), "velocity"), (vec3){-12, 0, 0}, 1e-13);
    assert_json(game_get(save, "/parts/bolt"), "components/0/edge", "'bar'");
    assert_round_trip(save);
}

static void check_momenta(void **state, const char *observers) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", ferry(save, 400), ADRIFT ", 'angular_velocity': [0.3, -0.5, 0.2]",
                "[3, -2, 1]", "[0.5, 1, -2]");
    game_observe(save, observers);
    static const char *const edges[] = {"bolt", "elbow", "neck"};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        game_advance(save, 0.51 * (double)(i + 1)); /* On the grid, and between two steps. */
        totals before = totals_of(save);
        command(save, "v", "{'type': 'decouple', 'edge': '%s'}", edges[i]);
        assert_totals_kept(save, before);
        assert_round_trip(save);
        assert_totals_kept(save, before);
    }
    assert_int_equal(count_at(game_list(save, "/vessels"), ""), 4);
}

static void momenta_are_kept_when_packed(void **state) {
    check_momenta(state, "[]");
}

static void momenta_are_kept_in_physics(void **state) {
    check_momenta(state, "['v']");
}

static void only_pipes_between_pieces_are_cut(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", ferry(save, 400), ADRIFT, AT_REST, AT_REST);
    command(save, "v", "{'type': 'decouple', 'edge': 'elbow'}");
    assert_json(game_get(save, "/vessels/v/graph"), "pipes", "[{'from': 'tank', 'to': 'stage'}]");
    assert_json(game_state(save, "vessel-1"), "resources/fuel", "null");
    command(save, "v", "{'type': 'decouple', 'edge': 'bolt'}");
    assert_json(game_get(save, "/vessels/v/graph"), "", "{'edges': [{'id': 'neck'}], 'pipes': []}");
    assert_json(game_get(save, "/vessels/vessel-2/graph"), "", "{'edges': [], 'pipes': []}");
    assert_json(game_state(save, "v"), "resources/fuel/amount", "20");
}

static void effects_follow_their_parts(void **state) {
    game *save = with_dumbbell(state, "", AT_REST);
    game_send(save, 201, "PUT", "/vessels/v/effects/by-part",
              "{'type': 'force', 'value': [100, 0, 0], 'part': 'light'}");
    game_send(save, 201, "PUT", "/vessels/v/effects/by-point",
              "{'type': 'impulse', 'value': [0, 0, 500], 'point': [0, 0, 0.4], 'start': 1}");
    game_send(save, 201, "PUT", "/vessels/v/effects/whole",
              "{'type': 'force', 'value': [0, 600, 0]}");
    command(save, "v", CUT_BAR);
    assert_json(game_list(save, "/vessels/v/effects"), "", "[{'name': 'whole'}]");
    game_restart(save);
    game_advance(save, 2);
    assert_vec3_near(vector_at(game_state(save, "v"), "velocity"), (vec3){1, 6, 3}, 1e-9);
    assert_vec3_near(vector_at(game_state(save, "vessel-1"), "velocity"), (vec3){3, 2, 8}, 1e-9);
}

static void cutting_a_loop_frees_nothing(void **state) {
    game *save = game_new(state, VOID);
    const char *design =
        "{'parts': [{'id': 'a', " CUBE "}, {'id': 'b', 'position': [2, 0, 0], " CUBE
        "}], 'edges': [{'id': 'one', 'parent': 'a', 'child': 'b'},"
        "{'id': 'two', 'parent': 'a', 'child': 'b'},"
        "{'id': 'pivot', 'parent': 'a', 'child': 'b', 'joint': {'type': 'ball'}}]}";
    game_launch(save, "v", design, ADRIFT, AT_REST, AT_REST);
    assert_json(command(save, "v", "{'type': 'decouple', 'edge': 'one'}"), "",
                "{'events': [], 'vessels': [{'id': 'v'}]}");
    assert_json(command(save, "v", "{'type': 'decouple', 'edge': 'two'}"), "",
                "{'events': [{'type': 'island_split', 'vessel': 'v'}], 'vessels': [{'id': 'v'}]}");
    assert_json(game_list(save, "/vessels/v/islands"), "", "[{'parts': ['a']}, {'parts': ['b']}]");
}

static void a_split_clears_an_override_and_leaves_the_past(void **state) {
    game *save = with_dumbbell(state, "", AT_REST);
    game_send(save, 200, "PATCH", "/vessels/v", "{'mass_override': {'mass': 7}}");
    game_advance(save, 10);
    assert_json(command(save, "v", CUT_BAR), "vessels/0",
                "{'mass_override': null, 'state': {'mass': 300}}");
    assert_json(game_state_at(save, "v", 4), "", "{'mass': 7, 'position': [4, 8, 12]}");
    game_refuses_get(save, 422, "/time", "/vessels/vessel-1/state?time=4");
}

static void a_piece_of_a_landed_vessel_stays_landed(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", workspace_format(save->space, DUMBBELL, ""),
                "'surface': {'body': 'Planet', 'latitude_deg': 20, 'longitude_deg': 30}");
    command(save, "v", CUT_BAR);
    game_advance(save, 5000);
    json_t *base = game_state(save, "vessel-1");
    assert_json(base, "", "{'situation': 'landed', 'pinned': true}");
    assert_near(number_at(base, "surface/altitude"), 0.5, 1e-8);
    assert_near(number_at(base, "surface/longitude_deg"), 30, 1e-10);
}

/* It starts 10 m from the observer and leaves at 0.6 m/s, so it is 25 m away after 25 s. */
static void a_piece_is_watched_from_the_moment_it_parts(void **state) {
    game *save = with_dumbbell(state, DECOUPLER, AT_REST);
    game_launch(save, "eye", PROBE, "'near': {'vessel': 'v', 'offset': [0, 0, 8.5]}");
    game_send(save, 200, "PATCH", "",
              "{'observers': ['eye'], 'settings': {'physics_range': {'load': 20, 'unload': 25}}}");
    game_advance(save, 1);
    command(save, "v", CUT_BAR);
    game_advance(save, 30);
    json_t *changes = game_events(save, "vessel-1", "simulation_change");
    assert_json(changes, "", "[{'to': 'physical'}, {'to': 'on_rails'}]");
    assert_near(number_at(changes, "1/time"), 26, 0.021); /* One step. */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_piece_goes_on_as_it_was_moving),
        game_test(the_control_part_keeps_the_id),
        game_test(a_decoupler_pushes_both_sides_equally),
        game_test(a_decoupler_that_is_off_does_not_push),
        game_test(a_catalogue_part_forgets_its_edge_alone),
        game_test(momenta_are_kept_when_packed),
        game_test(momenta_are_kept_in_physics),
        game_test(only_pipes_between_pieces_are_cut),
        game_test(effects_follow_their_parts),
        game_test(cutting_a_loop_frees_nothing),
        game_test(a_split_clears_an_override_and_leaves_the_past),
        game_test(a_piece_of_a_landed_vessel_stays_landed),
        game_test(a_piece_is_watched_from_the_moment_it_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
