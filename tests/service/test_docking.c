/* Docking by command, and undocking. */
#include "tests/service/couplings.h"

#define DOCK_B "{'type': 'dock', 'target': 'b'}"
#define UNDOCK "{'type': 'undock'}"
#define ASKEW ", 'rotation': [0.8, 0.2, -0.4, 0.4]"

static game *with_ferries(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", ferry(save, 900),
                "'name': 'Alpha', " ADRIFT ", 'angular_velocity': [0.05, 0.02, -0.1]", "[1, 2, 3]",
                "[0.1, 0, 0.2]");
    game_launch(save, "b", ferry(save, 400),
                "'name': 'Beta', " ADRIFT ASKEW ", 'angular_velocity': [0, -0.1, 0.03]",
                "[2, 1, 9]", "[0, 0.2, -0.1]");
    return save;
}

/* Of a ferry, but for the mark that undocking leaves on its port. */
static const char *structure_text(game *save, const char *id) {
    json_t *parts = game_list(save, "/vessels/%s/parts", id);
    json_t *graph = game_get(save, "/vessels/%s/graph", id);
    json_object_del(tree_at(parts, "1/components/0"), "parting");
    return workspace_format(save->space, "%s %s", tree_text(save->space, parts),
                            tree_text(save->space, graph));
}

/* Cubes of 300 and 100 kg, whose centres are 1 m apart once docked, have 400/6 + 75 kg·m² across.
 */
static void the_ports_are_snapped_together_about_the_centre_of_mass(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", pod(save, 100, ""), ADRIFT, "[0, 0, 4]", "[1, 0, 0]");
    game_launch(save, "b", pod(save, 300, ""), ADRIFT, AT_REST, AT_REST);
    assert_json(command(save, "a", DOCK_B), "",
                "{'events': [{'type': 'docked', 'vessel': 'b', 'kept': 'b', 'absorbed': 'a',"
                "'edge': 'dock.a', 'speed': 1}],"
                "'vessels': [{'id': 'a', 'docked_to': 'b'}, {'id': 'b', 'docked_to': null}]}");
    json_t *both = game_state(save, "b");
    assert_vec3_near(vector_at(both, "position"), (vec3){0, 0, 1}, 1e-14);
    assert_vec3_near(vector_at(both, "velocity"), (vec3){0.25, 0, 0}, 1e-14);
    assert_vec3_near(vector_at(both, "angular_velocity"), (vec3){0, 300 / (400.0 / 6 + 75), 0},
                     1e-13);
    assert_json(game_list(save, "/vessels/b/parts"), "",
                "[{'id': 'hull', 'home': null}, {'id': 'a.hull', 'position': [0, 0, 1],"
                "'rotation': [0, 0, 0, 1], 'home': {'vessel': 'a', 'id': 'hull'}}]");
    assert_json(game_get(save, "/vessels/b/graph"), "edges",
                "[{'parent': 'hull', 'child': 'a.hull', 'parent_node': 'top', 'child_node':"
                "'bottom', 'anchor': [0, 0, 0.5], 'docking': true}]");
}

static void a_port_with_no_node_docks_at_its_origin_by_the_shortest_turn(void **state) {
    game *save = game_new(state, VOID);
    const char *design =
        "{'parts': [{'id': 'p', " CUBE ", 'components': [{'type': 'docking_port'}]}]}";
    game_launch(save, "b", design, ADRIFT ", 'rotation': %s", "[0, 0, 2]", AT_REST,
                EXACT(quat_about((vec3){0.6, 0.8, 0}, 2.5)));
    game_launch(save, "a", design, ADRIFT, AT_REST, AT_REST);
    game_launch(save, "c", design, ADRIFT, "[0, 3, 0]", AT_REST);
    assert_json(command(save, "a", DOCK_B), "events/0/kept", "'a'");
    json_t *part = tree_at(game_list(save, "/vessels/a/parts"), "1");
    assert_vec3_near(vector_at(part, "position"), (vec3){0, 0, 0}, 1e-15);
    assert_rotation_near(rotation_at(part, "rotation"), (quat){0.6, 0.8, 0, 0}, 1e-14);
    refuses_command(save, 409, "/target", "c", "{'type': 'dock', 'target': 'a'}");
}

static void a_control_part_outranks_mass_and_a_pin_outranks_both(void **state) {
    game *save = game_new(state, VOID);
    const char *piloted = "{'parts': [{'id': 'p', 'mass': 1, " CUBE ", 'components': ["
                          "{'type': 'docking_port'}, {'type': 'control'}]}]}";
    game_launch(save, "a", pod(save, 500, ""), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", piloted, ADRIFT, "[0, 0, 3]", AT_REST);
    assert_json(command(save, "a", DOCK_B), "events/0/kept", "'b'");
    command(save, "a", UNDOCK);
    vec3 held = vector_at(command(save, "a", "{'type': 'pin'}"), "vessels/0/state/position");
    assert_json(command(save, "a", DOCK_B), "vessels/0",
                "{'docked_to': null, 'state': {'pinned': true}}");
    assert_vec3_near(vector_at(command(save, "b", UNDOCK), "vessels/1/state/position"), held,
                     1e-14);
}

static void check_momenta(void **state, const char *observers) {
    game *save = with_ferries(state);
    game_observe(save, observers);
    command(save, "b", "{'type': 'set', 'edge': 'elbow', 'position': 0.4, 'speed': 0.5}");
    game_advance(save, 0.51);
    totals before = totals_of(save);
    command(save, "a", DOCK_B);
    assert_totals_kept(save, before);
    assert_round_trip(save);
    game_advance(save, 2);
    before = totals_of(save);
    command(save, "b", "{'type': 'undock', 'impulse': 40}");
    assert_totals_kept(save, before);
    assert_round_trip(save);
}

static void momenta_are_kept_when_packed(void **state) {
    check_momenta(state, "[]");
}

static void momenta_are_kept_in_physics(void **state) {
    check_momenta(state, "['b']");
}

static void clashing_names_are_changed_together(void **state) {
    game *save = with_ferries(state);
    command(save, "a", DOCK_B);
    assert_json(part_ids(save, "a"), "",
                "['tank', 'port', 'arm', 'stage', 'b.tank', 'b.port', 'b.arm', 'b.stage']");
    json_t *graph = game_get(save, "/vessels/a/graph");
    assert_json(graph, "pipes", "[{'from': 'tank'}, {'from': 'b.tank', 'to': 'b.stage'}]");
    assert_json(graph, "edges/4", "{'id': 'b.elbow', 'parent': 'b.tank', 'child': 'b.arm'}");
    json_t *parts = game_list(save, "/vessels/a/parts");
    assert_json(parts, "7/components/0/edge", "'b.bolt'");
    quat turn = rotation_at(parts, "6/rotation");
    assert_vec3_near(vector_at(graph, "edges/4/joint/axis"), quat_rotate(turn, (vec3){0, 0.6, 0.8}),
                     1e-14);
    assert_vec3_near(
        vector_at(graph, "edges/4/anchor"),
        vec3_scale(0.5, vec3_add(vector_at(parts, "4/position"), vector_at(parts, "6/position"))),
        1e-14);
    assert_json(game_state(save, "a"), "resources/fuel/amount", "40");
    assert_json(command(save, "a", "{'type': 'decouple', 'edge': 'b.bolt'}"), "vessels/1/id",
                "'vessel-1'");
    assert_json(game_list(save, "/vessels/vessel-1/parts"), "", "[{'id': 'stage', 'home': null}]");
}

static void undocking_gives_back_the_very_same_vessels(void **state) {
    static const char *const ways[][2] = {{"a", UNDOCK},
                                          {"b", UNDOCK},
                                          {"a", "{'type': 'undock', 'vessel': 'b'}"},
                                          {"a", "{'type': 'undock', 'edge': 'dock.b'}"},
                                          {"a", "{'type': 'decouple', 'edge': 'dock.b'}"}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        game *save = with_ferries(state);
        const char *before[] = {structure_text(save, "a"), structure_text(save, "b")};
        command(save, "a", DOCK_B);
        game_advance(save, 1000);
        assert_round_trip(save);
        assert_json(command(save, ways[i][0], "%s", ways[i][1]), "events",
                    "[{'type': 'undocked', 'vessel': 'b', 'other': 'a'}]");
        assert_json(
            game_list(save, "/vessels"), "",
            "[{'id': 'a', 'name': 'Alpha'}, {'id': 'b', 'name': 'Beta', 'docked_to': null}]");
        assert_same_text(structure_text(save, "a"), before[0]);
        assert_same_text(structure_text(save, "b"), before[1]);
    }
}

static vec3 port_of(game *save, const char *id) {
    json_t *tank = tree_at(game_list(save, "/vessels/%s/islands", id), "0");
    vec3 arm = vec3_subtract((vec3){0, 0, 1.15}, vector_at(tank, "center_of_mass"));
    return vec3_add(vector_at(tank, "position"), quat_rotate(rotation_at(tank, "rotation"), arm));
}

static void undocked_vessels_lie_port_to_port_in_their_own_axes(void **state) {
    game *save = with_ferries(state);
    command(save, "a", DOCK_B);
    game_advance(save, 7);
    command(save, "b", UNDOCK);
    assert_vec3_near(port_of(save, "b"), port_of(save, "a"), 1e-13);
    assert_vec3_near(quat_rotate(rotation_at(game_state(save, "b"), "rotation"), (vec3){0, 0, -1}),
                     quat_rotate(rotation_at(game_state(save, "a"), "rotation"), (vec3){0, 0, 1}),
                     1e-14);
}

static void an_effect_on_a_part_acts_as_before_and_goes_home_with_it(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", pod(save, 300, ""), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", pod(save, 100, ""), ADRIFT UPSIDE_DOWN, "[0, 0, 1]", AT_REST);
    game_send(save, 201, "PUT", "/vessels/a/effects/jet", "{'type': 'force', 'value': [0, 0, 40]}");
    game_send(save, 201, "PUT", "/vessels/b/effects/jet",
              "{'type': 'force', 'value': [0, 0, 440], 'frame': 'local', 'point': [0, 0, -0.25]}");
    game_send(save, 201, "PUT", "/vessels/b/effects/whole",
              "{'type': 'force', 'value': [9, 0, 0]}");
    assert_contains(text_at(command(save, "a", DOCK_B), "events/0/message"), "have ended");
    assert_json(
        game_list(save, "/vessels/a/effects"), "",
        "[{'name': 'b.jet', 'value': [0, 0, -440], 'point': [0, 0, 1.25]}, {'name': 'jet'}]");
    game_advance(save, 2);
    assert_vec3_near(vector_at(game_state(save, "a"), "velocity"), (vec3){0, 0, -2}, 1e-9);
    command(save, "b", UNDOCK);
    assert_json(game_list(save, "/vessels/b/effects"), "",
                "[{'value': [0, 0, 440], 'point': [0, 0, -0.25]}]");
}

/* A row of four along z, docked so that a goes into b, c into d, and then b into d. */
static game *with_chain(void **state) {
    game *save = game_new(state, VOID);
    static const char *const ids[] = {"a", "b", "c", "d"};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        game_launch(save, ids[i], pod(save, 100 * (double)(i + 1), ""), ADRIFT ", 'rotation': %s",
                    EXACT(((vec3){0.1 * (double)i, 0, 2 * (double)i})), AT_REST,
                    EXACT(quat_about((vec3){0.6, 0, 0.8}, 0.1 * (double)i)));
    }
    command(save, "a", DOCK_B);
    command(save, "c", "{'type': 'dock', 'target': 'd'}");
    command(save, "d", "{'type': 'dock', 'target': 'b', 'port': 'c.hull', 'target_port': 'hull'}");
    assert_json(tree_column(save->space, game_list(save, "/vessels"), "docked_to"), "",
                "['d', 'd', 'd', null]");
    return save;
}

static void a_chain_comes_apart_in_any_order(void **state) {
    static const char *const orders[] = {"abc", "acb", "bac", "bca", "cab", "cba"};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        game *save = with_chain(state);
        totals before = totals_of(save);
        for (const char *id = orders[i]; *id; id++) {
            command(save, workspace_format(save->space, "%c", *id), UNDOCK);
            assert_round_trip(save);
        }
        assert_totals_kept(save, before);
        json_t *vessels = game_list(save, "/vessels");
        assert_json(tree_column(save->space, vessels, "state/mass"), "", "[100, 200, 300, 400]");
        for (size_t j = 0; j < 4; j++) {
            assert_json(game_list(save, "/vessels/%c/parts", "abcd"[j]), "",
                        "[{'id': 'hull', 'position': [0, 0, 0], 'rotation': [0, 0, 0, 1],"
                        "'home': null}]");
        }
    }
}

static void what_leaves_together_stays_docked_to_the_heaviest(void **state) {
    game *save = with_chain(state);
    assert_contains(refuses_command(save, 422, "/vessel", "d", UNDOCK), "3 docking edges");
    command(save, "d", "{'type': 'undock', 'vessel': 'c'}");
    assert_json(tree_column(save->space, game_list(save, "/vessels"), "docked_to"), "",
                "['c', 'c', null, null]");
    assert_json(part_ids(save, "c"), "", "['hull', 'b.hull', 'a.hull']");
}

static void a_vessel_that_is_torn_from_its_port_is_itself_again(void **state) {
    game *save = with_ferries(state);
    command(save, "a", DOCK_B);
    assert_json(command(save, "a", "{'type': 'decouple', 'edge': 'b.neck'}"), "events",
                "[{'type': 'undocked', 'vessel': 'b'}]");
    assert_json(part_ids(save, "b"), "", "['tank', 'arm', 'stage']");
    assert_json(game_list(save, "/vessels/a/parts"), "4", "{'id': 'b.port', 'home': null}");
    assert_round_trip(save);
    assert_json(command(save, "a", UNDOCK), "events", "[{'type': 'separated'}]");
}

static void a_carrier_s_port_may_leave_with_the_docked_vessel(void **state) {
    game *save = with_ferries(state);
    command(save, "a", DOCK_B);
    command(save, "a", "{'type': 'decouple', 'edge': 'neck'}");
    assert_json(part_ids(save, "b"), "", "['part-1', 'tank', 'port', 'arm', 'stage']");
    assert_round_trip(save);
}

static void ids_too_long_to_qualify_are_generated(void **state) {
    game *save = game_new(state, VOID);
    const char *id = workspace_format(save->space, "%064d", 7);
    game_launch(save, "b", pod(save, 300, ""), ADRIFT, AT_REST, AT_REST);
    game_launch(save, id, pod(save, 100, ""), ADRIFT, "[0, 0, 2]", AT_REST);
    assert_json(command(save, id, DOCK_B), "events/0/edge", "'edge-1'");
    assert_json(part_ids(save, "b"), "", "['hull', 'part-1']");
    assert_round_trip(save);
    command(save, id, UNDOCK);
    assert_json(part_ids(save, id), "", "['hull']");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(the_ports_are_snapped_together_about_the_centre_of_mass),
        game_test(a_port_with_no_node_docks_at_its_origin_by_the_shortest_turn),
        game_test(a_control_part_outranks_mass_and_a_pin_outranks_both),
        game_test(momenta_are_kept_when_packed),
        game_test(momenta_are_kept_in_physics),
        game_test(clashing_names_are_changed_together),
        game_test(undocking_gives_back_the_very_same_vessels),
        game_test(undocked_vessels_lie_port_to_port_in_their_own_axes),
        game_test(an_effect_on_a_part_acts_as_before_and_goes_home_with_it),
        game_test(a_chain_comes_apart_in_any_order),
        game_test(what_leaves_together_stays_docked_to_the_heaviest),
        game_test(a_vessel_that_is_torn_from_its_port_is_itself_again),
        game_test(a_carrier_s_port_may_leave_with_the_docked_vessel),
        game_test(ids_too_long_to_qualify_are_generated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
