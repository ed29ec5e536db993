/* A damaged vessel is set aside and named, and the others go on as if it were not there. */
#include "tests/service/harm.h"

#define ROWS_OF_BAD                                                                                \
    BY_STORE(                                                                                      \
        "SELECT (SELECT json_array(path_body, path_position_x, plan, due, effects, start) "        \
        "FROM vessels WHERE id = 'bad') || (SELECT count(*) FROM segments WHERE vessel = 'bad') "  \
        "|| "                                                                                      \
        "(SELECT json_group_array(json_array(id, shape, mass)) FROM parts WHERE vessel = 'bad')",  \
        "SELECT (SELECT (path_body, path_position_x, plan, due, effects, start)::text "            \
        "FROM vessels WHERE id = 'bad') || (SELECT count(*) FROM segments WHERE vessel = 'bad') "  \
        "|| "                                                                                      \
        "(SELECT array_agg((id, shape, mass) ORDER BY id)::text FROM parts WHERE vessel = 'bad')")

#define BAD_STUB "UPDATE vessels SET plan = 'soon' WHERE id = 'bad'"
#define BAD_PARTS "UPDATE parts SET shape = '{' WHERE vessel = 'bad' AND id = 'arm'"

static const char *const HARMS[] = {
    BAD_STUB,
    "UPDATE vessels SET path_body = 'Eeloo' WHERE id = 'bad'",
    "UPDATE vessels SET path_position_x = -9e999 WHERE id = 'bad'",
    "UPDATE vessels SET path_type = 'integrated' WHERE id = 'bad'",
    "UPDATE vessels SET meta = 'x' WHERE id = 'bad'",
    "UPDATE vessels SET design = '{}' WHERE id = 'bad'",
    "UPDATE vessels SET totals_center_of_mass_y = 1e300 WHERE id = 'bad'",
    BAD_PARTS,
    "UPDATE parts SET shape = NULL WHERE vessel = 'bad'",
    "UPDATE parts SET mass = -1 WHERE vessel = 'bad'",
    "DELETE FROM edges WHERE vessel = 'bad'",
};

static void the_others_go_on_as_they_would_have(void **state) {
    game *save = fleet_to_harm(state);
    const char *sound = game_export(save);
    game_advance(save, 1e5);
    const char *wanted = tree_text(save->space, game_state(save, "good"));
    for (size_t i = 0; i < COUNT_OF(HARMS); i++) {
        game_import(save, sound);
        harm(save, HARMS[i]);
        const char *rows = sql(save, ROWS_OF_BAD);
        assert_json(game_send(save, 200, "POST", "/advance", "{'by': 99980}"), "to", "1e5");
        assert_same_text(tree_text(save->space, game_state(save, "good")), wanted);
        game_restart(save);
        game_advance(save, 2e5);
        assert_json(game_events(save, "bad", "set_aside"), "", "[{'vessel_name': 'Unlucky'}]");
        json_t *listed = game_list(save, "/vessels");
        assert_json(listed, "2", "{'id': 'bad', 'name': 'Unlucky', 'state': {'position': null}}");
        assert_json(listed, "3", "{'id': 'good', 'damage': null}");
        assert_contains(text_at(game_get(save, "/check"), "problems/0/message"),
                        text_at(listed, "2/damage"));
        assert_json(game_get(save, "/report"), "fleet",
                    "{'vessels': 1, 'wrecks': 1, 'set_aside': [{'id': 'bad'}]}");
        assert_string_equal(sql(save, ROWS_OF_BAD), rows);
    }
}

static void reads_name_it_and_change_nothing(void **state) {
    game *save = fleet_to_harm(state);
    harm(save, BAD_PARTS);
    assert_contains(game_refuses_get(save, 409, NULL, "/vessels/bad/parts"), "\"bad\" is damaged");
    assert_json(game_get(save, "/report"), "fleet/set_aside", "[{'id': 'bad'}]");
    assert_contains(game_request(save, "GET", "/report?format=text", NULL).text, "set aside: bad");
    assert_json(game_send(save, 200, "POST", "/advance", "{'by': 500, 'dry_run': true}"), "to",
                "520");
    game_list(save, "/states?time=500");
    harm(save, "UPDATE segments SET path_type = 'spiral' WHERE vessel = 'bad'");
    assert_json(game_list(save, "/states?time=5"), "2/id", "'good'");
    assert_string_equal(sql(save, "SELECT count(damage) FROM vessels"), "0");
}

static void it_can_only_be_deleted(void **state) {
    static const char *const harms[] = {BAD_STUB, BAD_PARTS};
    for (size_t i = 0; i < COUNT_OF(harms); i++) {
        game *save = fleet_to_harm(state);
        harm(save, harms[i]);
        assert_contains(
            refuses_command(save, 409, NULL, "bad", "{'type': 'decouple', 'edge': 'bolt'}"),
            "is damaged");
        game_refuses(save, 409, NULL, "PATCH", "/vessels/bad", "{'mass_override': {'mass': 5}}");
        game_delete(save, "/vessels/bad");
        assert_json(game_get(save, "/crew/jeb"), "status", "'available'");
        assert_json(game_get(save, "/check"), "", "{'vessels': 3, 'problems': []}");
    }
}

static void observers_look_past_it(void **state) {
    static const char *const harms[] = {BAD_STUB, BAD_PARTS};
    static const char *const observers[] = {"['good']", "['bad', 'good']"};
    for (size_t i = 0; i < 2 * COUNT_OF(harms); i++) {
        game *save = fleet_to_harm(state);
        game_send(save, 201, "PUT", "/vessels/good/effects/apart",
                  "{'type': 'delta_position', 'value': [0, 0, 100]}");
        if (i >= COUNT_OF(harms)) {
            game_observe(save, observers[1]);
        }
        harm(save, harms[i % COUNT_OF(harms)]);
        game_observe(save, observers[i / COUNT_OF(harms)]);
        game_advance(save, 101);
        assert_json(game_state(save, "good"), "", "{'time': 101, 'simulation': 'physical'}");
        assert_int_equal(json_array_size(game_events(save, "bad", "set_aside")), 1);
    }
}

static void an_export_says_what_it_left_out_and_imports(void **state) {
    game *save = fleet_to_harm(state);
    game_observe(save, "['a']");
    harm(save, BAD_PARTS "; UPDATE vessels SET helm = '?' WHERE id = 'a'");
    assert_json(game_get(save, "/export"), "left_out", "[{'id': 'a'}, {'id': 'bad'}, {'id': 'b'}]");
    game *copy = game_empty(state);
    assert_json(game_import(copy, game_export(save)), "vessels", "1");
    assert_contains(text_at(game_events(copy, "bad", "set_aside"), "0/message"), "left out");
    assert_json(game_get(copy, "/crew/jeb"), "status", "'available'");
    game_delete(save, "/vessels/a");
    assert_json(game_list(save, "/vessels"), "", "[{'id': 'bad'}, {'id': 'good'}]");
}

static void a_damaged_passenger_leaves_its_parts(void **state) {
    game *save = fleet_to_harm(state);
    harm(save, "UPDATE vessels SET helm = '?' WHERE id = 'b'");
    game *copy = game_empty(state);
    game_import(copy, game_export(save));
    assert_json(game_state(copy, "a"), "mass", "150");
    assert_json(command(save, "a", "{'type': 'undock'}"), "vessels/1/state/mass", "50");
    game_delete(save, "/vessels/b");
    assert_json(game_get(save, "/check"), "problems", "[]");
}

static void a_passengers_plan_fails_on_a_damaged_carrier(void **state) {
    game *save = fleet_to_harm(state);
    game_send(save, 201, "POST", "/vessels/b/commands",
              "{'type': 'undock', 'edge': 'dock.b', 'at': 50}");
    harm(save, "UPDATE vessels SET helm = '?' WHERE id = 'a'");
    game_advance(save, 200);
    json_t *failures = game_events(save, "b", "command_failed");
    assert_json(failures, "", "[{'time': 50}]");
    assert_contains(text_at(failures, "0/message"), "\"a\" is damaged");
}

/* More than are read at once, all due at one time, and all ahead of a sound one. */
static void a_crowd_of_them_hides_no_other(void **state) {
    game *save = fleet_to_harm(state);
    harm(save, "CREATE TEMP TABLE copies AS WITH RECURSIVE n (i) AS "
               "(SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600) "
               "SELECT vessels.*, i FROM vessels, n WHERE id = 'bad';"
               "UPDATE copies SET id = 'copy-' || i, plan = '?', due = 50;"
               "ALTER TABLE copies DROP COLUMN i;"
               "INSERT INTO vessels SELECT * FROM copies");
    game_advance(save, 200);
    assert_int_equal(json_array_size(game_list(save, "/events?type=set_aside")), 600);
    assert_json(game_events(save, "bad", "separated"), "", "[{'time': 100}]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(the_others_go_on_as_they_would_have),
        game_test(reads_name_it_and_change_nothing),
        game_test(it_can_only_be_deleted),
        game_test(observers_look_past_it),
        game_test(an_export_says_what_it_left_out_and_imports),
        game_test(a_damaged_passenger_leaves_its_parts),
        game_test(a_passengers_plan_fails_on_a_damaged_carrier),
        game_test(a_crowd_of_them_hides_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
