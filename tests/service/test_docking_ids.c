/* The id of a vessel that has been absorbed: what it shows, what it refuses, and how it ends. */
#include "schema/records/limits.h"
#include "tests/service/couplings.h"

#define DOCK_B "{'type': 'dock', 'target': 'b'}"

/* At 10 s, b docks to a. Together they then move at 0.25 m/s from z = 1. */
static game *with_pair(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", pod(save, 300, ""), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", pod(save, 100, ""), ADRIFT, "[0, 0, -6]", "[0, 0, 1]");
    game_advance(save, 10);
    command(save, "a", DOCK_B);
    return save;
}

static void its_past_is_its_own_and_the_rest_its_carrier_s(void **state) {
    game *save = with_pair(state);
    game_advance(save, 20);
    game_restart(save);
    assert_json(game_state_at(save, "b", 2), "", "{'mass': 100, 'position': [0, 0, -4]}");
    for (int time = 10; time <= 30; time += 5) {
        json_t *got = game_state_at(save, "b", time);
        assert_json(got, "mass", "400");
        assert_near(number_at(got, "position/2"), 1 + 0.25 * (time - 10), 1e-14);
    }
    assert_json(game_list(save, "/vessels"), "1", "{'docked_to': 'a', 'state': {'mass': 400}}");
    json_t *path = game_get(save, "/vessels/b/trajectory?from=2&to=26&samples=3");
    assert_json(path, "",
                "{'vessel': 'b', 'segments': [{'start': 2, 'end': 10}, {'start': 10, 'end': 26}],"
                "'events': [{'type': 'docked'}], 'samples': [{'position': [0, 0, -4]},"
                "{'position': [0, 0, 2]}, {'position': [0, 0, 5]}]}");
    assert_json(game_launch(save, "c", PROBE, "'near': {'vessel': 'b', 'offset': [9, 0, 0]}"),
                "position", "[9, 0, 3.5]");
    assert_json(game_list(save, "/vessels/b/parts"), "", "[]");
    assert_json(game_list(save, "/vessels/b/islands"), "", "[]");
}

static void its_forecast_has_its_carrier_s_events_only_while_it_rides(void **state) {
    game *save = with_pair(state);
    game_send(save, 201, "POST", "/vessels/a/commands", "{'type': 'stage', 'at': 15}");
    game_send(save, 201, "POST", "/vessels/b/commands", "{'type': 'undock', 'at': 20}");
    game_send(save, 201, "POST", "/vessels/a/commands", "{'type': 'stage', 'at': 25}");
    assert_json(game_get(save, "/vessels/b/trajectory?from=11&to=30&samples=2"), "events",
                "[{'type': 'command_failed', 'vessel': 'a', 'time': 15},"
                "{'type': 'undocked', 'vessel': 'b', 'time': 20}]");
}

static void it_takes_nothing_but_undock_and_a_new_name(void **state) {
    game *save = with_pair(state);
    static const char *const commands[] = {
        "{'type': 'decouple', 'edge': 'dock.b'}",
        "{'type': 'dock', 'target': 'a'}",
        "{'type': 'swap_part', 'part': 'hull', 'ref': 'docking-port'}",
        "{'type': 'set', 'part': 'hull', 'component': 'upper'}",
        "{'type': 'pin'}",
        "{'type': 'unpin'}"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(refuses_command(save, 409, NULL, "b", "%s", commands[i]),
                        "docked to \"a\"");
    }
    refuses_command(save, 409, "/target", "a", DOCK_B);
    game_refuses(save, 409, NULL, "PUT", "/vessels/b/effects/e",
                 "{'type': 'force', 'value': [1, 0, 0]}");
    game_refuses(save, 409, NULL, "DELETE", "/vessels/b/effects/e", "%s", "");
    game_refuses(save, 409, NULL, "PUT", "/vessels/b/state",
                 "{'body': 'Void', 'position': [0, 0, 0], 'velocity': [0, 0, 0]}");
    game_refuses(save, 409, NULL, "PATCH", "/vessels/b", "{'propagator': 'custom'}");
    game_refuses(save, 409, NULL, "PATCH", "/vessels/b", "{'mass_override': {'mass': 1}}");
    game_refuses(save, 409, "/id", "POST", "/vessels",
                 "{'id': 'b', 'design': " PROBE ", " ADRIFT "}", AT_REST, AT_REST);
    game_send(save, 200, "PATCH", "/vessels/b", "{'name': 'Renamed'}");
    game_send(save, 200, "PATCH", "", "{'settings': {'gravity': 'full'}}");
    assert_json(command(save, "b", "{'type': 'undock'}"), "vessels/0",
                "{'name': 'Renamed', 'state': {'mass': 100}}");
}

static void its_observer_follows_it_in_and_out(void **state) {
    game *save = with_pair(state);
    game_observe(save, "['b']");
    game_advance(save, 11);
    game_restart(save);
    assert_json(game_state(save, "a"), "simulation", "'physical'");
    assert_json(game_state_at(save, "b", 500), "simulation", "'physical'");
    assert_round_trip(save);
    command(save, "b", "{'type': 'undock', 'impulse': 30000}");
    game_advance(save, 100);
    assert_json(tree_column(save->space, game_list(save, "/vessels"), "state/simulation"), "",
                "['background', 'physical']");
}

static void deleting_it_leaves_its_parts_to_the_carrier(void **state) {
    game *save = with_pair(state);
    game_observe(save, "['b']");
    game_delete(save, "/vessels/b");
    assert_json(game_get(save, "/"), "observers", "[]");
    assert_json(game_state(save, "a"), "", "{'mass': 400, 'simulation': 'background'}");
    assert_round_trip(save);
    assert_json(command(save, "a", "{'type': 'undock'}"), "events",
                "[{'type': 'separated', 'new_vessels': ['vessel-2']}]");
}

static void deleting_the_carrier_deletes_it_too(void **state) {
    game *save = with_pair(state);
    game_observe(save, "['b']");
    game_delete(save, "/vessels/a");
    assert_json(game_list(save, "/vessels"), "", "[]");
    assert_json(game_get(save, "/"), "observers", "[]");
    assert_json(game_list(save, "/events?type=removed"), "", "[{'vessel': 'a'}, {'vessel': 'b'}]");
    assert_round_trip(save);
}

static void it_is_destroyed_with_its_carrier(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "a", pod(save, 300, ""), OVER_PLANET, "[7e5, 0, 0]", AT_REST);
    game_launch(save, "b", pod(save, 100, ""), OVER_PLANET, "[7e5, 0, 3]", AT_REST);
    command(save, "a", DOCK_B);
    game_advance(save, 1000);
    assert_json(game_get(save, "/vessels/b"), "",
                "{'docked_to': 'a', 'state': {'situation': 'destroyed'}}");
    assert_contains(refuses_command(save, 409, NULL, "b", "{'type': 'undock'}"), "destroyed");
    game_refuses(save, 409, "/near/vessel", "POST", "/vessels",
                 "{'design': " PROBE ", 'near': {'vessel': 'b', 'offset': [9, 0, 0]}}");
    assert_round_trip(save);
    game_delete(save, "/vessels/b");
    assert_round_trip(save);
}

static void an_import_refuses_ties_that_do_not_agree(void **state) {
    static const char *const edits[][3] = {
        {"vessels/1/vessel/docked_to", "null", "/parts/1/home/vessel"},
        {"vessels/1/vessel/docked_to", "'b'", "/parts/1/home/vessel"},
        {"vessels/0/parts/1/home/vessel", "'ghost'", "/parts/1/home/vessel"},
        {"vessels/0/parts/1/home", "null", "/docked_to"},
        {"vessels/0/vessel/docked_to", "'b'", "/docked_to"},
        {"vessels/0/parts/0/home",
         "{'vessel': 'b', 'id': 'x', 'position': [0, 0, 0], 'rotation': [0, 0, 0, 1]}", "/parts"},
        {"vessels/0/graph/edges/0/home", "{'vessel': 'a', 'id': 'x', 'anchor': [0, 0, 0]}",
         "/edges/0/home/vessel"},
        {"vessels/1/parts", "[{" CUBE "}]", "/parts"},
        {"vessels/1/vessel/effects", "[{'name': 'e', 'type': 'force', 'value': [1, 0, 0]}]",
         "/effects"},
        {"vessels/1/vessel/path/was", "'conic'", "/path"},
    };
    game *save = with_pair(state);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        json_t *archive = workspace_parse(save->space, game_export(save));
        tree_set(save->space, archive, edits[i][0], "%s", edits[i][1]);
        game_expect_problem(HERE, save, 422, edits[i][2], "POST", "/import?replace",
                            tree_text(save->space, archive));
    }
}

static void a_part_that_was_moved_by_hand_leaves_from_where_it_is(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", pod(save, 900, ""), ADRIFT, "[0, 0, 3]", AT_REST);
    game_launch(save, "b", ferry(save, 100), ADRIFT, AT_REST, AT_REST);
    command(save, "a", DOCK_B);
    json_t *archive = workspace_parse(save->space, game_export(save));
    vec3 moved = vec3_add(vector_at(archive, "vessels/0/parts/4/position"), (vec3){0, 0, -1});
    tree_set(save->space, archive, "vessels/0/parts/4/position", "%s", EXACT(moved));
    game_import(save, tree_text(save->space, archive));
    command(save, "b", "{'type': 'undock'}");
    assert_vec3_near(vector_at(game_list(save, "/vessels/b/parts"), "3/position"),
                     (vec3){0, 0, -2.7}, 1e-14);
}

static const char *long_boom(game *save, int count) {
    json_t *design = workspace_parse(save->space, json_text(save->space, "%s", pod(save, 1, "")));
    tree_set(save->space, design, "edges", "[]");
    for (int i = 1; i < count; i++) {
        json_array_append_new(tree_at(design, "parts"),
                              json_pack("{ss ss}", "id", workspace_format(save->space, "p%d", i),
                                        "ref", "decoupler"));
        json_array_append_new(tree_at(design, "edges"),
                              json_pack("{ss ss}", "parent", "hull", "child",
                                        workspace_format(save->space, "p%d", i)));
    }
    return tree_text(save->space, design);
}

static void no_vessel_is_made_past_the_limit_on_parts(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", long_boom(save, MOST_PARTS - 1), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", pod(save, 1, ""), ADRIFT, "[0, 0, 2]", AT_REST);
    game_launch(save, "c", pod(save, 1, ""), ADRIFT, "[0, 0, -2]", AT_REST);
    command(save, "a", DOCK_B);
    assert_contains(refuses_command(save, 409, NULL, "a", "{'type': 'dock', 'target': 'c'}"),
                    "10001 parts, past the limit of 10000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(its_past_is_its_own_and_the_rest_its_carrier_s),
        game_test(its_forecast_has_its_carrier_s_events_only_while_it_rides),
        game_test(it_takes_nothing_but_undock_and_a_new_name),
        game_test(its_observer_follows_it_in_and_out),
        game_test(deleting_it_leaves_its_parts_to_the_carrier),
        game_test(deleting_the_carrier_deletes_it_too),
        game_test(it_is_destroyed_with_its_carrier),
        game_test(an_import_refuses_ties_that_do_not_agree),
        game_test(a_part_that_was_moved_by_hand_leaves_from_where_it_is),
        game_test(no_vessel_is_made_past_the_limit_on_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
