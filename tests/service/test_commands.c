/* Swapping parts, settings, pins, and the commands that are refused. */
#include "tests/service/couplings.h"

#define NODES(reach)                                                                               \
    "'nodes': {'top': {'position': [0, 0, " reach "], 'direction': [0, 0, 1]},"                    \
    "'bottom': {'position': [0, 0, -" reach "], 'direction': [0, 0, -1]}}"
#define BLOCK "'mass': 100, " CUBE ", " NODES("0.5")
#define STACKED "'parent_node': 'top', 'child_node': 'bottom'"

/* Three cubes of 100 kg at z = 0, 1 and 2. */
#define TOWER                                                                                      \
    "{'parts': [{'id': 'low', " BLOCK "}, {'id': 'mid', " BLOCK "}, {'id': 'high', " BLOCK "}],"   \
    "'edges': [{'id': 'first', 'parent': 'low', 'child': 'mid', " STACKED "},"                     \
    "{'id': 'second', 'parent': 'mid', 'child': 'high', " STACKED "}],"                            \
    "'pipes': [{'from': 'high', 'to': 'low'}]}"

static game *with_vessel(void **state, const char *design) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", design ? design : ferry(save, 400),
                ADRIFT ", 'angular_velocity': [0.5, 0, 0]", "[1, 2, 3]", "[3, 0, 1]");
    return save;
}

static void a_swap_of_equal_mass_keeps_all_the_totals(void **state) {
    game *save = with_vessel(state, TOWER);
    game_observe(save, "['v']");
    game_advance(save, 0.31);
    totals before = totals_of(save);
    assert_json(command(save, "v",
                        "{'type': 'swap_part', 'part': 'high', 'with': {'mass': 100, 'shape':"
                        "{'type': 'sphere', 'radius': 2}, " NODES("2") "}}"),
                "events", "[{'type': 'part_swapped', 'part': 'high'}]");
    assert_totals_kept(save, before);
    assert_json(game_list(save, "/vessels/v/parts"), "2",
                "{'id': 'high', 'position': [0, 0, 3.5], 'shape': {'type': 'sphere'}}");
    assert_json(game_get(save, "/vessels/v/graph"), "pipes", "[{'from': 'high'}]");
    assert_round_trip(save);
}

/* The tower has 250 kg·m² across, and the catalogue's port weighs 90 kg. */
static void a_swap_keeps_the_path_and_the_momenta_of_each_kilogram(void **state) {
    game *save = with_vessel(state, TOWER);
    json_t *got =
        tree_at(command(save, "v", "{'type': 'swap_part', 'part': 'high', 'ref': 'docking-port'}"),
                "vessels/0/state");
    assert_json(got, "mass", "290");
    assert_vec3_near(vector_at(got, "position"), (vec3){1, 2, 3}, 1e-14);
    assert_vec3_near(vector_at(got, "velocity"), (vec3){3, 0, 1}, 1e-14);
    assert_vec3_near(vector_at(got, "angular_momentum"), (vec3){125.0 * 290 / 300, 0, 0}, 1e-12);
    assert_round_trip(save);
}

static void a_swap_on_the_ground_moves_no_other_part(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", TOWER,
                "'surface': {'body': 'Planet', 'latitude_deg': 5, 'longitude_deg': 5}");
    command(save, "v",
            "{'type': 'swap_part', 'part': 'high', 'with': {'mass': 800, " CUBE
            ", " NODES("0.5") "}}");
    assert_near(number_at(game_state(save, "v"), "surface/altitude"), 0.5 + 1.7, 1e-8);
}

static void a_part_swapped_while_docked_leaves_with_its_vessel(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", pod(save, 900, ""), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", ferry(save, 100), ADRIFT UPSIDE_DOWN, "[0, 0, 3]", AT_REST);
    command(save, "a", "{'type': 'dock', 'target': 'b'}");
    command(save, "a", "{'type': 'swap_part', 'part': 'tank', 'ref': 'decoupler'}");
    command(save, "b", "{'type': 'undock'}");
    json_t *tank = tree_at(game_list(save, "/vessels/b/parts"), "0");
    assert_json(tank, "", "{'id': 'tank', 'ref': 'decoupler'}");
    assert_vec3_near(vector_at(tank, "position"), (vec3){0.1, 0, 0}, 1e-14);
    assert_rotation_near(rotation_at(tank, "rotation"), (quat){0, 0, 0.6, 0.8}, 1e-14);
}

static void a_swap_needs_a_sound_part_with_matching_nodes(void **state) {
    static const char *const cases[][3] = {
        {"'part': 'mdi', 'ref': 'decoupler'", "/part", "the nearest is \"mid\""},
        {"'part': 'mid'", "/ref", "either"},
        {"'part': 'mid', 'ref': 'decoupler', 'with': {" BLOCK "}", "/ref", "either"},
        {"'part': 'mid', 'ref': 'decopler'", "/ref", "the nearest is \"decoupler\""},
        {"'part': 'mid', 'ref': 'decoupler'", "/ref", "\"top\" would be 0.8 m"},
        {"'part': 'mid', 'with': {" CUBE "}", "/with", "no node \"bottom\""},
        {"'part': 'high', 'with': {'position': [1, 0, 2], " BLOCK "}", "/with", "would be 1 m"},
        {"'part': 'mid', 'with': {'id': 'other', " BLOCK "}", "/with/id", "\"mid\""},
        {"'part': 'mid', 'with': {'mass': 1}", "/with/shape", "required"},
        {"'part': 'mid', 'with': {" BLOCK ", 'resources': {'tea': {'capacity': 1}}}",
         "/with/resources/tea", "tea"},
        {"'part': 'mid', 'with': {'mass': 1e-60, " CUBE ", " NODES("0.5") "}", "/with", "limits"},
    };
    game *save = with_vessel(state, TOWER);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(
            refuses_command(save, 422, cases[i][1], "v", "{'type': 'swap_part', %s}", cases[i][0]),
            cases[i][2]);
    }
}

static void a_setting_is_stored_and_changes_nothing_else(void **state) {
    game *save = with_vessel(state, "{'mass_override': {'mass': 5}, 'parts': [{'id': 'one', 'ref':"
                                    "'docking-port'}, {'id': 'two', 'ref': 'docking-port'}],"
                                    "'edges': [{'parent': 'one', 'child': 'two'}]}");
    game_advance(save, 3);
    const char *before = tree_text(save->space, game_state(save, "v"));
    assert_json(command(save, "v",
                        "{'type': 'set', 'part': 'two', 'component': 'port', 'active': false,"
                        "'meta': {'by': 'me'}}"),
                "", "{'events': [], 'meta': {'by': 'me'}}");
    game_restart(save);
    assert_json(
        tree_column(save->space, game_list(save, "/vessels/v/parts"), "components/0/active"), "",
        "[true, false]");
    assert_same_text(tree_text(save->space, game_state(save, "v")), before);
    command(save, "v", "{'type': 'set', 'part': 'two', 'component': 'DOCKING_PORT'}");
    assert_json(game_list(save, "/vessels/v/parts"), "1/components/0/active", "true");
}

static void a_motor_s_target_is_replaced_whole(void **state) {
    game *save = with_vessel(state, NULL);
    command(save, "v", "{'type': 'set', 'edge': 'elbow', 'speed': 0.25}");
    assert_round_trip(save);
    assert_json(game_get(save, "/vessels/v/graph"), "edges/1/joint/motor",
                "{'speed': 0.25, 'position': null, 'max_effort': 500}");
}

static void a_pin_holds_a_vessel_until_it_is_let_go(void **state) {
    game *save = with_vessel(state, PROBE);
    refuses_command(save, 409, NULL, "v", "{'type': 'unpin'}");
    assert_json(command(save, "v", "{'type': 'pin'}"), "events", "[{'type': 'pinned'}]");
    refuses_command(save, 409, NULL, "v", "{'type': 'pin'}");
    game_advance(save, 10);
    assert_json(command(save, "v", "{'type': 'unpin'}"), "vessels/0/state",
                "{'pinned': false, 'position': [1, 2, 3], 'velocity': [3, 0, 1]}");
}

static void a_wrong_command_is_refused_at_its_place(void **state) {
    static const struct {
        const char *members;
        int code;
        const char *pointer;
    } cases[] = {
        {"", 422, "/type"},
        {"'type': 'explode'", 422, "/type"},
        {"'type': 'pin', 'edge': 'bolt'", 422, "/edge"},
        {"'type': 'decouple'", 422, "/edge"},
        {"'type': 'decouple', 'edge': 'nut'", 422, "/edge"},
        {"'type': 'dock'", 422, "/target"},
        {"'type': 'dock', 'target': 'ghost'", 422, "/target"},
        {"'type': 'dock', 'target': 'v'", 422, "/target"},
        {"'type': 'undock'", 409, NULL},
        {"'type': 'undock', 'vessel': 'ghost'", 409, "/vessel"},
        {"'type': 'undock', 'edge': 'bolt'", 409, "/edge"},
        {"'type': 'undock', 'edge': 'nut'", 422, "/edge"},
        {"'type': 'undock', 'edge': 'bolt', 'vessel': 'w'", 422, "/edge"},
        {"'type': 'undock', 'impulse': -1", 422, "/impulse"},
        {"'type': 'set'", 422, "/part"},
        {"'type': 'set', 'part': 'port'", 422, "/component"},
        {"'type': 'set', 'part': 'pot', 'component': 'port'", 422, "/part"},
        {"'type': 'set', 'part': 'port', 'component': 'engine'", 422, "/component"},
        {"'type': 'set', 'part': 'port', 'component': 'port', 'speed': 1", 422, "/speed"},
        {"'type': 'set', 'part': 'port', 'edge': 'elbow'", 422, "/part"},
        {"'type': 'set', 'edge': 'elbow'", 422, "/speed"},
        {"'type': 'set', 'edge': 'elbow', 'speed': 1, 'active': false", 422, "/active"},
        {"'type': 'set', 'edge': 'bolt', 'speed': 1", 422, "/edge"},
    };
    game *save = with_vessel(state, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        refuses_command(save, cases[i].code, cases[i].pointer, "v", "{%s}", cases[i].members);
    }
    refuses_command(save, 404, NULL, "ghost", "{'type': 'pin'}");
}

static void only_a_setting_suits_a_vessel_that_feels_no_forces(void **state) {
    game *save = with_vessel(state, NULL);
    game_send(save, 200, "PATCH", "/vessels/v", "{'propagator': 'custom'}");
    game_send(save, 201, "POST", "/vessels", "{'id': 'bare', 'propagator': 'none'}");
    assert_contains(refuses_command(save, 409, NULL, "v", "{'type': 'decouple', 'edge': 'bolt'}"),
                    "custom");
    command(save, "v", "{'type': 'set', 'part': 'port', 'component': 'port', 'active': false}");
    assert_contains(
        refuses_command(save, 409, NULL, "bare", "{'type': 'set', 'edge': 'e', 'speed': 1}"),
        "no parts");
}

static void docking_says_what_stands_in_its_way(void **state) {
    static const char *const cases[][5] = {
        {"[0, 0, 13]", AT_REST, "", NULL, "12 m apart"},
        {"[0, 0, 3]", "[0, 2.5, 0]", "", NULL, "at 2.5 m/s"},
        {"[0, 0, 3]", AT_REST, ", 'size': 2", NULL, "the same size"},
        {"[0, 0, 3]", AT_REST, ", 'active': false", "/target", "free and active"},
    };
    game *save = game_new(state, VOID);
    game_launch(save, "a", pod(save, 100, ""), ADRIFT, AT_REST, AT_REST);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        game_launch(save, "b", pod(save, 100, cases[i][2]), ADRIFT, cases[i][0], cases[i][1]);
        assert_contains(
            refuses_command(save, 409, cases[i][3], "a", "{'type': 'dock', 'target': 'b'}"),
            cases[i][4]);
        game_delete(save, "/vessels/b");
    }
    game_launch(save, "b", ferry(save, 100), ADRIFT, "[0, 0, 4]", AT_REST);
    refuses_command(save, 422, "/port", "a", "{'type': 'dock', 'target': 'b', 'port': 'x'}");
    refuses_command(save, 409, "/target_port", "a",
                    "{'type': 'dock', 'target': 'b', 'target_port': 'tank'}");
    command(save, "a", "{'type': 'dock', 'target': 'b'}");
    refuses_command(save, 422, "/impulse", "a", "{'type': 'undock', 'impulse': 1e30}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_swap_of_equal_mass_keeps_all_the_totals),
        game_test(a_swap_keeps_the_path_and_the_momenta_of_each_kilogram),
        game_test(a_swap_on_the_ground_moves_no_other_part),
        game_test(a_part_swapped_while_docked_leaves_with_its_vessel),
        game_test(a_swap_needs_a_sound_part_with_matching_nodes),
        game_test(a_setting_is_stored_and_changes_nothing_else),
        game_test(a_motor_s_target_is_replaced_whole),
        game_test(a_pin_holds_a_vessel_until_it_is_let_go),
        game_test(a_wrong_command_is_refused_at_its_place),
        game_test(only_a_setting_suits_a_vessel_that_feels_no_forces),
        game_test(docking_says_what_stands_in_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
