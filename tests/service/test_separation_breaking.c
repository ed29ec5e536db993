/* What physics tears apart, and who is who afterwards. */
#include "schema/records/limits.h"
#include "tests/service/couplings.h"

#define SHOVE "{'type': 'force', 'value': [0, 0, %g], 'part': '%s', 'end': 0.02}"

static void ten_thousand_parts_shatter_at_once(void **state) {
    game *save = game_new(state, VOID);
    json_t *design = workspace_parse(save->space, "{\"parts\": [], \"edges\": []}");
    for (int i = 0; i < MOST_PARTS; i++) {
        const char *id = workspace_format(save->space, "p%d", i);
        json_array_append_new(tree_at(design, "parts"),
                              json_pack("{ss ss s[iii]}", "id", id, "ref", "docking-port",
                                        "position", i % 22 * 4, i / 22 % 22 * 4, i / 484 * 4));
        if (i > 0) {
            json_array_append_new(
                tree_at(design, "edges"),
                json_pack("{ss ss si}", "parent", "p0", "child", id, "break_force", 1));
        }
    }
    game_launch(save, "v", tree_text(save->space, design), ADRIFT, AT_REST, AT_REST);
    game_observe(save, "['v']");
    game_send(save, 201, "PUT", "/vessels/v/effects/shove", SHOVE, 1e6, "p0");
    game_advance(save, 0.02);
    assert_int_equal(count_at(game_events(save, "v", "separated"), "0/new_vessels"),
                     MOST_PARTS - 1);
    assert_near(totals_of(save).linear.z, 1e6 * 0.02, 1e-6);
}

static void a_docking_edge_that_breaks_undocks(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", pod(save, 300, ""), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", pod(save, 100, ""), ADRIFT, "[0, 0, 2]", AT_REST);
    command(save, "a", "{'type': 'dock', 'target': 'b'}");
    json_t *archive = workspace_parse(save->space, game_export(save));
    tree_set(save->space, archive, "vessels/0/graph/edges/0/break_force", "50");
    game_import(save, tree_text(save->space, archive));
    game_observe(save, "['b']");
    game_send(save, 201, "PUT", "/vessels/a/effects/shove", SHOVE, 100.0, "b.hull");
    json_t *foreseen = game_state_at(save, "b", 1);
    game_advance(save, 1);
    assert_json(game_events(save, "b", "undocked"), "", "[{'other': 'a'}]");
    assert_json(game_list(save, "/vessels"), "",
                "[{'state': {'mass': 300}}, {'docked_to': null, 'state': {'mass': 100}}]");
    assert_json(foreseen, "mass", "100");
    assert_round_trip(save);
}

/* A ram comes along x at the height of one of two pods, which are docked 3 m apart. */
static game *with_rammed_pair(void **state, double height) {
    static const char design[] =
        "{'parts': [{'id': 'hull', 'mass': %d, " CUBE ", 'nodes': {'tip': {'position':"
        "[0, 0, 1.5], 'direction': [0, 0, 1]}}, 'components': [{'type': 'docking_port',"
        "'node': 'tip'}]}]}";
    game *save = game_new(state, VOID);
    game_launch(save, "a", workspace_format(save->space, design, 300), ADRIFT, AT_REST, AT_REST);
    game_launch(save, "b", workspace_format(save->space, design, 100), ADRIFT UPSIDE_DOWN,
                "[0, 0, 3]", AT_REST);
    command(save, "a", "{'type': 'dock', 'target': 'b'}");
    game_launch(save, "ram", "{'parts': [{'crash_speed': 1000, 'mass': 10, " CUBE "}]}", ADRIFT,
                EXACT(((vec3){20, 0, height})), "[-50, 0, 0]");
    game_observe(save, "['ram']");
    game_advance(save, 1);
    assert_round_trip(save);
    return save;
}

static void a_docked_vessel_that_loses_its_parts_is_destroyed(void **state) {
    game *save = with_rammed_pair(state, 3);
    assert_json(game_get(save, "/vessels/b"), "",
                "{'docked_to': null, 'state': {'situation': 'destroyed'}}");
    assert_json(game_list(save, "/events?type=destroyed"), "", "[{'vessel': 'b'}]");
    assert_json(game_state(save, "a"), "mass", "300");
}

static void a_docked_vessel_outlives_its_carrier_s_own_parts(void **state) {
    game *save = with_rammed_pair(state, 0);
    assert_json(game_state(save, "a"), "situation", "'destroyed'");
    assert_json(game_list(save, "/events?type=destroyed"), "", "[{'vessel': 'a'}]");
    assert_json(game_get(save, "/vessels/b"), "", "{'docked_to': null, 'state': {'mass': 100}}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(ten_thousand_parts_shatter_at_once),
        game_test(a_docking_edge_that_breaks_undocks),
        game_test(a_docked_vessel_that_loses_its_parts_is_destroyed),
        game_test(a_docked_vessel_outlives_its_carrier_s_own_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
