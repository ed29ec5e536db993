/* The database as a file at rest: whose it is, what a failure leaves, and what an advance reads. */
#include "storage/files.h"
#include "tests/support/database.h"
#include "tests/support/game.h"

#define sql(save, script) database_run((save)->space, (save)->database, script)

static void check_every_request_is_refused(game *save, int code, const char *words) {
    save->is_damaged = true;
    buffer before = {0};
    buffer after = {0};
    assert_int_equal(file_read(save->database, BUFFER_MOST_BYTES, &before, &(error){0}), STATUS_OK);
    assert_contains(game_refuses_get(save, code, NULL, "/"), words);
    assert_contains(game_refuses(save, code, NULL, "POST", "/advance", "{'by': 1}"), words);
    assert_contains(game_refuses(save, code, NULL, "POST", "/import?replace", "{'save': {}}"),
                    words);
    game_send(save, 201, "POST", "/v1/saves", "{'id': 'sound', 'system': 'void'}");
    json_t *saves = game_list(save, "/v1/saves");
    assert_json(saves, "", "[{'id': 'game', 'time': null}, {'id': 'sound', 'damage': null}]");
    assert_contains(text_at(saves, "0/damage"), words);
    game_restart(save);
    assert_int_equal(file_read(save->database, BUFFER_MOST_BYTES, &after, &(error){0}), STATUS_OK);
    assert_int_equal(after.length, before.length);
    assert_memory_equal(after.bytes, before.bytes, before.length);
    buffer_release(&before);
    buffer_release(&after);
}

static void a_later_format_is_refused_and_left_alone(void **state) {
    only_on_sqlite("a format for each save");
    game *save = game_new(state, VOID);
    game_restart(save);
    sql(save, "PRAGMA user_version = 999");
    check_every_request_is_refused(save, 409, "format 999");
}

static void a_foreign_database_is_refused_and_left_alone(void **state) {
    only_on_sqlite("a file for each save");
    game *save = game_empty(state);
    assert_int_equal(folder_create(save->folder, &(error){0}), STATUS_OK);
    sql(save, "PRAGMA user_version = 1; CREATE TABLE recipes (name TEXT)");
    check_every_request_is_refused(save, 500, "not a vesseld save");
}

static void a_file_that_is_no_database_is_refused_and_left_alone(void **state) {
    only_on_sqlite("a file for each save");
    game *save = game_empty(state);
    assert_int_equal(folder_create(save->folder, &(error){0}), STATUS_OK);
    workspace_write(save->database, "Flour, eggs, milk and a pinch of salt.\n");
    check_every_request_is_refused(save, 500, "not a database");
}

static void a_person_can_query_the_tables(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", LOPSIDED, FLYBY);
    game_advance(save, 1e5);
    assert_string_equal(sql(save, "SELECT path_body || totals_mass FROM vessels"),
                        BY_STORE("Planet940.0", "Planet940"));
    assert_string_equal(sql(save, "SELECT sum(mass) FROM parts"), BY_STORE("940.0", "940"));
    assert_string_equal(sql(save, "SELECT a.path_body || ',' || b.path_body "
                                  "FROM segments a JOIN segments b ON a.start < b.start"),
                        "Planet,Moon");
    assert_string_equal(sql(save, "SELECT count(*) FROM segments"), "2");
    if (!on_postgres()) {
        assert_string_equal(sql(save, "PRAGMA journal_mode"), "wal");
        assert_string_equal(sql(save, "PRAGMA integrity_check"), "ok");
        assert_string_equal(sql(save, "PRAGMA foreign_key_check"), "");
    }
    game_delete(save, "/vessels/v");
    assert_string_equal(sql(save, "SELECT 1 FROM parts UNION SELECT 1 FROM edges UNION "
                                  "SELECT 1 FROM islands UNION SELECT 1 FROM segments"),
                        "");
}

static void fail_the_commit_itself(game *save) {
    sql(save,
        BY_STORE("CREATE TABLE orphans (id TEXT REFERENCES vessels DEFERRABLE INITIALLY DEFERRED);"
                 "CREATE TRIGGER fault BEFORE UPDATE ON save BEGIN INSERT INTO orphans VALUES "
                 "('nobody'); END",
                 "CREATE SCHEMA tampering; CREATE FUNCTION tampering.fail() RETURNS trigger "
                 "LANGUAGE plpgsql AS $$ BEGIN RAISE 'fault'; END $$;"
                 "CREATE CONSTRAINT TRIGGER fault AFTER UPDATE ON vesseld.save INITIALLY DEFERRED "
                 "FOR EACH ROW EXECUTE FUNCTION tampering.fail()"));
}

static void a_failed_commit_leaves_memory_as_stored(void **state) {
    static const char *const writes[][2] = {
        {"INSERT", "events"}, {"INSERT", "segments"}, {"UPDATE", "vessels"}, {"UPDATE", "save"}};
    game *saves[2];
    for (size_t i = 0; i < COUNT_OF(saves); i++) {
        saves[i] = game_new(state, AIRLESS);
        game_launch(saves[i], "eye", LOPSIDED, FLYBY ", 'angular_velocity': [0.1, 0.2, 0.3]");
        game_launch(saves[i], "mate", PROBE, "'near': {'vessel': 'eye', 'offset': [0, 900, 0]}");
        game_observe(saves[i], "['eye']");
    }
    game *save = saves[0];
    for (size_t i = 0; i <= COUNT_OF(writes); i++) {
        if (i < COUNT_OF(writes)) {
            database_fail(save->space, save->database, writes[i][0], writes[i][1], "true");
        } else {
            fail_the_commit_itself(save);
        }
        game_refuses(save, 500, NULL, "POST", "/advance", "{'to': 1e5}");
        database_mend(save->space, save->database);
        game_advance(saves[0], 0.1 * (double)(i + 1));
        game_advance(saves[1], 0.1 * (double)(i + 1));
        assert_same_text(game_export(saves[0]), game_export(saves[1]));
    }
    game_advance(saves[0], 1e5);
    game_advance(saves[1], 1e5);
    assert_same_text(game_export(saves[0]), game_export(saves[1]));
}

/* The quiet vessel's row is spoilt and guarded, so that to read it or to write it is to fail. */
static void an_advance_touches_only_the_vessels_that_are_due(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "quiet", PROBE, CIRCLING, "1e5");
    game_launch(save, "falling", PROBE, OVER_PLANET, "[0, 0, 9e5]", "[0, 0, 0]");
    game_launch(save, "eye", PROBE, CIRCLING, "2e6");
    game_observe(save, "['eye']");
    game_restart(save);
    save->is_damaged = true;
    sql(save, "UPDATE vessels SET path_type = 'spoilt' WHERE id = 'quiet'");
    database_fail(save->space, save->database, "UPDATE", "vessels", "old.id = 'quiet'");
    assert_json(game_send(save, 200, "POST", "/advance", "{'by': '10y'}"), "events", "2");
    assert_contains(text_at(game_get(save, "/vessels/quiet"), "damage"), "`type`");
    assert_json(game_state(save, "falling"), "situation", "'destroyed'");
}

/* The owner's URL is only written down; nothing connects to it. */
static void a_second_host_reads_but_is_sent_to_the_owner_to_write(void **state) {
    only_on_sqlite("owners");
    game *owner = game_empty(state);
    host_serve_at(owner->saves, "http://127.0.0.1:1");
    game_send(owner, 201, "POST", "/v1/saves", "{'id': '" GAME_ID "', 'system': 'void'}");
    game *guest = game_empty(state);
    guest->folder = owner->folder;
    game_restart(guest);
    game_advance(owner, 5);
    assert_json(game_get(guest, "/"), "time", "5");
    game_reply refused = game_request(guest, "POST", "/advance", "{\"by\": 1}");
    assert_json(refused.json, "", "{'status': 503, 'code': 'busy'}");
    assert_string_equal(refused.head.owner, "http://127.0.0.1:1");
    game_restart(owner);
    assert_json(game_advance(guest, 9), "from", "5");
    assert_json(game_get(owner, "/"), "time", "9");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_later_format_is_refused_and_left_alone),
        game_test(a_foreign_database_is_refused_and_left_alone),
        game_test(a_file_that_is_no_database_is_refused_and_left_alone),
        game_test(a_person_can_query_the_tables),
        game_test(a_failed_commit_leaves_memory_as_stored),
        game_test(an_advance_touches_only_the_vessels_that_are_due),
        game_test(a_second_host_reads_but_is_sent_to_the_owner_to_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
