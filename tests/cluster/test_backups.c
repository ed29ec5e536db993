/* backup and restore of saves in PostgreSQL, and dumps of the whole database. */
#include <signal.h>
#include <stdlib.h>

#include "tests/support/database.h"
#include "tests/support/json.h"
#include "tests/support/postgres.h"
#include "tests/tools/saves.h"

#define KERNEL "--kernel", (SOURCE_DIR "/tests/data/spk/types.bsp")
#define EXPORT(space, id) run_ok(space, "api", "GET", ("/v1/saves/" id "/export")).output

/* Gives SQL that counts the rows that are in only one of the database and the attached `other`. */
#define COUNT_DIFFERENCES                                                                          \
    "SELECT 'ATTACH ''other.db'' AS other; SELECT ' || group_concat(replace("                      \
    "'(SELECT count(*) FROM (SELECT * FROM main.@ EXCEPT SELECT * FROM other.@)) + "               \
    "abs((SELECT count(*) FROM main.@) - (SELECT count(*) FROM other.@))', '@', name), ' + ') "    \
    "FROM sqlite_schema WHERE type = 'table'"

/* Has every command and service use a new database. */
static const char *use_database(workspace *space) {
    const char *url = postgres_database(space);
    setenv("VESSELD_DATA", url, 1);
    return url;
}

static void assert_backups(workspace *space, const char *numbers) {
    assert_json(run_ok(space, "api", "GET", "/v1/saves/a/backups").json, "items", "%s", numbers);
    assert_int_equal(entries_in("tmp"), 0);
}

/* The fixture has a value in every column. With its log it fills several pages and chunks. */
static void every_row_goes_in_and_comes_out(void **state) {
    workspace *space = *state;
    use_database(space);
    shell_exits(space, 0, ("cat '" SOURCE_DIR "/tests/fixtures/format-1.db' > old.db"));
    database_run(
        space, "old.db",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600) "
        "INSERT INTO events (time, type, expendable, message) SELECT "
        "(SELECT time FROM save), 'launched', 0, hex(randomblob(400)) FROM n;"
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 600) "
        "INSERT INTO catalog (ref, revision, retired, shape, mass) "
        "SELECT iif(i < 300, 'a', 'B'), i, 1, '{\"type\":\"sphere\",\"radius\":1}', 1 FROM n");
    assert_contains(run_exits(space, 1, "restore", "a", "old.db", KERNEL).errors, "`force` takes");
    run_exits(space, 1, "restore", "a", "--list");
    run_ok(space, "restore", "a", "old.db", "--force", KERNEL);
    run_ok(space, "backup", "a", KERNEL);
    run_ok(space, "restore", "a", "2", "--force", KERNEL);
    assert_contains(run_ok(space, "backup", "a", "other.db", KERNEL).errors, "vessel spoilt");
    shell_exits(space, 0, "test \"$(echo other*)\" = other.db");
    assert_string_equal(database_run(space, "other.db", "PRAGMA journal_mode"), "delete");
    const char *comparison = database_run(space, "other.db", COUNT_DIFFERENCES);
    assert_string_equal(database_run(space, "old.db", comparison), "0");
    database_run(space, "other.db", "UPDATE receipts SET status = 0");
    assert_string_not_equal(database_run(space, "old.db", comparison), "0");
    assert_backups(space, "[{'number': 3}, {'number': 2}, {'number': 1}]");
}

static void a_second_restore_undoes_the_first_and_touches_no_other_save(void **state) {
    workspace *space = *state;
    use_database(space);
    save_with_tug(space, "a");
    save_with_tug(space, "b");
    const char *bystander = EXPORT(space, "b");
    const char *early = EXPORT(space, "a");
    assert_contains(run_exits(space, 1, "restore", "a").errors, "has no backup");
    assert_contains(run_exits(space, 1, "backup", "absent").errors, "no save");
    json_t *made = run_ok(space, "backup", "a", "--json").json;
    assert_json(made, "", "{'number': 1, 'check': {'save': 'a', 'vessels': 1, 'problems': []}}");
    assert_contains(text_at(made, "name"), "Z-backup.db");
    run_ok(space, "advance", "a", "--by", "100");
    const char *late = EXPORT(space, "a");
    json_t *done = run_ok(space, "restore", "a", text_at(made, "name"), "--json").json;
    assert_contains(text_at(done, "kept/name"), "Z-replaced.db");
    assert_same_text(EXPORT(space, "a"), early);
    run_ok(space, "restore", "a");
    assert_same_text(EXPORT(space, "a"), late);
    run_ok(space, "api", "DELETE", "/v1/saves/a");
    assert_null(tree_at(run_ok(space, "restore", "a", "1", "--json").json, "kept/name"));
    assert_same_text(EXPORT(space, "a"), early);
    assert_same_text(EXPORT(space, "b"), bystander);
    assert_contains(run_exits(space, 1, "restore", "a", "9").errors, "no backup 9");
    assert_backups(space, "[{'number': 3}, {'number': 2}, {'number': 1}]");
}

/* A node keeps a save's planets from one request to the next. */
static void other_nodes_read_and_write_what_is_restored(void **state) {
    workspace *space = *state;
    use_database(space);
    service one = service_start(space, NULL);
    service two = service_start(space, NULL);
    save_with_tug(space, "a");
    service_expect(&one, 201, "POST", "/v1/saves/a/backups", NULL);
    run_ok(space, "new", "./sol.db", "--system", "sol");
    service_expect(&two, 200, "POST", "/v1/saves/a/advance", "{\"by\": 50}");
    service_expect(&two, 200, "GET", "/v1/saves/a/bodies/Kerbin/state", NULL);
    run_ok(space, "restore", "a", "sol.db");
    service_expect(&two, 404, "GET", "/v1/saves/a/bodies/Kerbin/state", NULL);
    service_expect(&two, 200, "GET", "/v1/saves/a/bodies/Earth/state", NULL);
    assert_json(service_expect(&one, 200, "POST", "/v1/saves/a/restore", "{\"backup\": 1}"), "",
                "{'restored': {'number': 1}, 'kept': {'number': 4}}");
    service_expect(&two, 200, "POST", "/v1/saves/a/advance", "{\"by\": 7}");
    assert_json(service_expect(&two, 200, "GET", "/v1/saves/a/vessels/tug/state", NULL), "",
                "{'time': 7, 'body': 'Kerbin'}");
    service_stop(&one);
    service_stop(&two);
}

static void backups_made_at_once_each_get_a_number(void **state) {
    workspace *space = *state;
    process makers[4];
    use_database(space);
    save_with_tug(space, "a");
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        makers[i] = process_start(space, VESSELD("backup", "a"), NULL);
    }
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        assert_int_equal(process_wait(makers[i]).code, 0);
    }
    assert_backups(space, "[{'number': 4}, {'number': 3}, {'number': 2}, {'number': 1}]");
}

static void a_failure_leaves_nothing_half_done(void **state) {
    workspace *space = *state;
    const char *url = use_database(space);
    save_with_tug(space, "a");
    run_ok(space, "backup", "a");
    run_ok(space, "advance", "a", "--by", "100");
    const char *before = EXPORT(space, "a");
    postgres_run(space, url,
                 "ALTER TABLE vesseld.backups ADD CHECK (reason <> 'backup') NOT VALID");
    run_exits(space, 1, "backup", "a");
    assert_string_equal(postgres_run(space, url, "SELECT count(*) FROM vesseld.backup_chunks"),
                        "1");
    postgres_run(space, url, "ALTER TABLE vesseld.events ADD CHECK (seq < 0) NOT VALID");
    assert_contains(run_exits(space, 1, "restore", "a").errors, "events");
    run_ok(space, "backup", "a", "torn.db");
    database_run(space, "torn.db", "DELETE FROM vessels");
    assert_contains(run_exits(space, 1, "restore", "a", "torn.db", "--force").errors,
                    "PostgreSQL cannot hold the backup as it is");
    postgres_run(space, url, "UPDATE vesseld.backup_chunks SET content = substr(content, 1, 5000)");
    assert_contains(run_exits(space, 1, "restore", "a", "1").errors, "it ends at byte 5000");
    assert_contains(shell_exits(space, 1, "TMPDIR=absent \"$0\" backup a").errors, "absent");
    assert_same_text(EXPORT(space, "a"), before);
    assert_backups(space, "[{'number': 3}, {'number': 2}, {'number': 1}]");
}

static void a_damaged_save_is_kept_and_mended(void **state) {
    workspace *space = *state;
    const char *url = use_database(space);
    save_with_tug(space, "a");
    run_ok(space, "backup", "a");
    postgres_run(space, url, "UPDATE vesseld.vessels SET path_position_x = 'NaN'");
    run_exits(space, 1, "check", "a");
    run_ok(space, "restore", "a");
    run_ok(space, "check", "a");
    assert_contains(run_exits(space, 1, "restore", "a").errors, "vessel tug");
}

static double await_time_after(workspace *space, double earlier) {
    for (int naps = 0; time_of(space, "a") <= earlier;) {
        process_nap(&naps);
    }
    return time_of(space, "a");
}

/* The dump holds the first worker's lease, if it had one, and the second must not wait for it. */
static void a_dump_made_under_a_worker_is_a_working_cluster(void **state) {
    workspace *space = *state;
    use_database(space);
    save_with_tug(space, "a");
    run_ok(space, "backup", "a");
    run_fed(space, "{\"observers\": [\"tug\"], \"clock\": {\"running\": true}}", 0, "api", "PATCH",
            "/v1/saves/a", "-");
    process worker = process_start(space, VESSELD("worker", "--lease", "600"), NULL);
    double dumped = await_time_after(space, 0);
    shell_exits(space, 0, "pg_dump --format=custom --file=all.dump \"$VESSELD_DATA\"");
    assert_int_equal(process_end(worker, SIGTERM).code, 0);
    use_database(space);
    shell_exits(space, 0, "pg_restore --single-transaction --dbname=\"$VESSELD_DATA\" all.dump");
    assert_true(time_of(space, "a") >= dumped);
    worker = process_start(space, VESSELD("worker"), NULL);
    await_time_after(space, time_of(space, "a"));
    assert_int_equal(process_end(worker, SIGTERM).code, 0);
    save_with_tug(space, "b");
    run_ok(space, "check", "--all");
    run_ok(space, "restore", "a");
    assert_near(time_of(space, "a"), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(every_row_goes_in_and_comes_out),
        workspace_test(a_second_restore_undoes_the_first_and_touches_no_other_save),
        workspace_test(other_nodes_read_and_write_what_is_restored),
        workspace_test(backups_made_at_once_each_get_a_number),
        workspace_test(a_failure_leaves_nothing_half_done),
        workspace_test(a_damaged_save_is_kept_and_mended),
        workspace_test(a_dump_made_under_a_worker_is_a_working_cluster),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
