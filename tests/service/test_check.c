/* The check: each kind of harm, done with SQL, is named with its place. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "schema/base/text.h"
#include "tests/service/harm.h"
#include "tests/support/database.h"
#include "tests/support/postgres.h"

#define BAD " WHERE id = 'bad'"
#define OF_BAD " WHERE vessel = 'bad'"

static const struct {
    const char *script, *place, *words;
} HARMS[] = {
    {"UPDATE vessels SET effects = '[{'" BAD, "vessel bad", "`effects` cannot be read"},
    {"UPDATE vessels SET propagator = 'wishes'" BAD, "vessel bad", "`propagator`"},
    {"UPDATE vessels SET path_body = 'Eeloo'" BAD, "vessel bad", "/path/body"},
    {"UPDATE vessels SET path_velocity_y = 9e999" BAD, "vessel bad", "`velocity`"},
    {"UPDATE vessels SET spin_rotation_w = 7" BAD, "vessel bad", "`rotation`"},
    {"UPDATE vessels SET totals_mass = 123" BAD, "vessel bad", "is 123 kg, but the parts make"},
    {"UPDATE vessels SET totals_center_of_mass_x = 9 WHERE id = 'good'", "vessel good",
     "center_of_mass"},
    {"UPDATE vessels SET resources = '{}'" BAD, "vessel bad", "/resources"},
    {"UPDATE vessels SET due = 5000" BAD, "vessel bad", "next event is at 100 s"},
    {"UPDATE vessels SET due = 3" BAD, "vessel bad", "the save has passed"},
    {"UPDATE vessels SET due = NULL WHERE id = 'good'", "vessel good", "/due"},
    {"UPDATE vessels SET most_radius = 1e6" BAD, "vessel bad", "is indexed from"},
    {"UPDATE parts SET mass = -4" OF_BAD " AND id = 'arm'", "vessel bad", "`mass`"},
    {"UPDATE parts SET island = 'arm'" OF_BAD " AND id = 'port'", "vessel bad", "\"port\" is said"},
    {"UPDATE islands SET mass = 1" OF_BAD, "vessel bad", "/islands"},
    {"UPDATE parts SET position_x = position_x + 5" OF_BAD, "vessel bad", "5 m from that of its"},
    {"DELETE FROM edges" OF_BAD " AND id = 'elbow'", "vessel bad", "arm"},
    {"UPDATE segments SET \"end\" = 15" OF_BAD, "vessel bad", "overlaps"},
    {"UPDATE segments SET path_body = 'Eeloo'" OF_BAD, "vessel bad", "history"},
    {"UPDATE crew SET part = 'attic'", "vessel bad", "jeb is in no part"},
    {"UPDATE crew SET vessel = 'ghost'", "crew member jeb", "ghost"},
    {"UPDATE parts SET home = NULL", "dockings", "vessel b"},
    {"UPDATE vessels SET docked_to = 'ghost' WHERE id = 'b'", "vessel b", "/docked_to"},
    {"UPDATE save SET observers = '[\"ghost\"]'", "observer ghost", "no vessel"},
    {"UPDATE save SET settings_step = -1", "table save", "/settings/step"},
    {"DELETE FROM save", "save", "`save` is empty"},
    {"UPDATE designs SET edges = '[]'", "design ferry", "/"},
    {"UPDATE catalog SET friction = -1 WHERE ref = 'docking-port'", "catalogue part docking-port",
     "/friction"},
    {"UPDATE ledger SET amount = -240 WHERE seq = 2", "ledger entry 2", "/balance"},
    {"UPDATE career SET funds = funds + 1", "career", "the ledger ends at"},
    {"UPDATE events SET time = 7 WHERE seq = 1", "event 2", "7 s before"},
    {"UPDATE events SET type = 'picnic' WHERE seq = 3", "table events", "event 3"},
};

static void each_harm_is_named_with_its_place(void **state) {
    game *save = fleet_to_harm(state);
    assert_json(game_get(save, "/check"), "",
                "{'save': 'game', 'file_is_whole': true, 'vessels': 4, 'problems': []}");
    int missed = 0;
    const char *sound = game_export(save);
    for (size_t i = 0; i < COUNT_OF(HARMS); i++) {
        harm(save, HARMS[i].script);
        json_t *found = game_get(save, "/check");
        const char *place = json_string_value(tree_at(found, "problems/0/place"));
        if (!text_equal(place, HARMS[i].place) ||
            !strstr(text_at(found, "problems/0/message"), HARMS[i].words)) {
            print_error("%s: %s\n", HARMS[i].script, tree_text(save->space, found));
            missed++;
        }
        assert_string_equal(sql(save, "SELECT count(damage) FROM vessels"), "0");
        game_import(save, sound);
    }
    assert_int_equal(missed, 0);
}

static void every_damaged_vessel_is_named(void **state) {
    game *save = fleet_to_harm(state);
    harm(save, "UPDATE parts SET shape = '?' WHERE vessel IN ('bad', 'good')");
    assert_json(game_get(save, "/check"), "problems", "[{'vessel': 'bad'}, {'vessel': 'good'}]");
}

/* Only SQLite has a foreign key from parts to islands. */
static void parts_without_islands_are_found(void **state) {
    game *save = fleet_to_harm(state);
    harm(save, "DELETE FROM islands" OF_BAD);
    json_t *first = tree_at(game_get(save, "/check"), "problems/0");
    assert_string_equal(text_at(first, "place"), BY_STORE("table parts", "vessel bad"));
    assert_contains(text_at(first, "message"), BY_STORE("references to `islands`", "/islands"));
}

static void a_torn_page_is_found(void **state) {
    only_on_sqlite("a file for each save");
    game *save = fleet_to_harm(state);
    harm(save, "");
    const char *offset = sql(save, "SELECT (rootpage - 1) * page_size FROM sqlite_schema, "
                                   "pragma_page_size WHERE name = 'events_by_vessel'");
    FILE *file = fopen(save->database, "r+");
    assert_non_null(file);
    assert_int_equal(fseek(file, strtol(offset, NULL, 10), SEEK_SET), 0);
    assert_true(fputs("not a page of any index", file) >= 0);
    assert_int_equal(fclose(file), 0);
    assert_json(game_get(save, "/check"), "", "{'file_is_whole': false}");
    assert_json(game_get(save, "/check"), "problems/0/place", "'file'");
}

/* A database that is only borrowed must keep its tables. */
static game *save_to_alter(void **state) {
    workspace *space = games_workspace(state);
    game *save = game_at(state, BY_STORE(data_place(space, "altered"), postgres_database(space)));
    game_send(save, 201, "POST", "/v1/saves", "{'id': 'game', 'system': 'void'}");
    game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[1, 0, 0]");
    return save;
}

static void drop(game *save, const char *what, const char *name) {
    harm(save, workspace_format(save->space, "%s %s%s", what, name, BY_STORE("", " CASCADE")));
}

static void what_is_dropped_from_the_tables_is_named(void **state) {
    game *save = save_to_alter(state);
    harm(save, "CREATE TABLE notes (words TEXT)");
    assert_json(game_get(save, "/check"), "problems", "[]");

    drop(save, "DROP INDEX", "events_by_vessel");
    assert_json(game_get(save, "/check"), "",
                "{'file_is_whole': true, 'vessels': 1, 'problems': [{'place': 'table events',"
                " 'message': 'its index `events_by_vessel` is missing'}]}");

    drop(save, BY_STORE("ALTER TABLE parts DROP", "ALTER TABLE vesseld.parts DROP"), "friction");
    drop(save, "DROP TABLE", BY_STORE("receipts", "vesseld.receipts"));
    json_t *found = game_get(save, "/check");
    assert_json(found, "", "{'file_is_whole': false, 'vessels': 0}");
    assert_json(
        found, "problems",
        "[{'place': 'table parts', 'message': 'its column `friction` is missing'},"
        " {'place': 'table events'}, {'place': 'table receipts', 'message': 'is missing'}%s]",
        BY_STORE("", ", {'place': 'file', 'message': 'the view `vesseld_chosen.parts`, "
                     "which keeps saves apart, is missing'}"));
}

/* So a gap in the numbers is no sign of damage. */
static void an_import_may_leave_events_out(void **state) {
    game *save = fleet_to_harm(state);
    json_t *archive = game_get(save, "/export");
    assert_int_equal(json_array_remove(tree_at(archive, "events"), 1), 0);
    game_import(save, tree_text(save->space, archive));
    assert_json(game_list(save, "/events"), "1/seq", "3");
    assert_json(game_get(save, "/check"), "problems", "[]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(each_harm_is_named_with_its_place),
        game_test(every_damaged_vessel_is_named),
        game_test(parts_without_islands_are_found),
        game_test(a_torn_page_is_found),
        game_test(what_is_dropped_from_the_tables_is_named),
        game_test(an_import_may_leave_events_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
