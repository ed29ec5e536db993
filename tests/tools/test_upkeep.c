/* check, backup and restore, alone and beside a service, and saves that cannot be read. */
#include <signal.h>
#include <unistd.h>

#include "tests/support/database.h"
#include "tests/support/json.h"
#include "tests/tools/saves.h"

#define SPOIL_TUG "UPDATE vessels SET path_body = 'Nowhere'"

static void check_takes_every_kind_of_save(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    run_ok(space, "export", "a", "./folder");
    assert_string_equal(run_ok(space, "check", "a").output, "a is sound: 1 vessel checked\n");
    run_ok(space, "backup", "a", "copy.db");
    run_ok(space, "check", BY_STORE("data/a.db", "copy.db"));
    run_ok(space, "check", "./folder");
    run_ok(space, "check", KSP_SAVE);
    workspace_write("folder/vessels/tug/graph.json", "{}");
    assert_contains(run_exits(space, 1, "check", "./folder").errors, "vessel tug");
    run_exits(space, 2, "check");
    assert_contains(run_exits(space, 1, "check", "absent").errors, "no save");
}

/* Gives text that changes with each commit to the save `a`. */
static const char *fingerprint(workspace *space) {
    return on_postgres() ? save_run(space, "a", "SELECT revision FROM saves")
                         : shell_exits(space, 0, "sha256sum data/a.db").output;
}

static void a_damaged_vessel_is_named_by_each_command(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    save_run(space, "a", SPOIL_TUG);
    const char *before = fingerprint(space);
    assert_contains(run_exits(space, 1, "check", "a").errors, "a: vessel tug: ");
    assert_json(run_exits(space, 1, "check", "a", "--json").json, "problems",
                "[{'vessel': 'tug'}]");
    assert_contains(run_ok(space, "status", "a").output, "tug is damaged");
    assert_contains(run_ok(space, "vessels", "a").output, "damaged");
    assert_contains(run_ok(space, "export", "a", "./folder").errors, "tug is left out");
    assert_contains(run_ok(space, "backup", "a").errors, "warning: a: vessel tug");
    assert_contains(run_exits(space, 1, "restore", "a").errors, "the backup is damaged");
    assert_string_equal(fingerprint(space), before);
    run_ok(space, "check", "./folder");
    run_ok(space, "restore", "a", "--force");
}

static void a_damaged_vessel_is_never_taken_out_of_a_ksp_save(void **state) {
    workspace *space = *state;
    workspace_write("game.sfs", workspace_read(space, KSP_SAVE));
    run_ok(space, "import", "game.sfs", "a");
    save_run(space, "a", SPOIL_TUG);
    assert_contains(run_exits(space, 1, "export", "a", "game.sfs").errors, "is damaged; delete it");
    assert_same_text(workspace_read(space, "game.sfs"), workspace_read(space, KSP_SAVE));
}

static void an_export_keeps_the_last_good_copy_of_a_damaged_vessel(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    run_ok(space, "export", "a", "./folder");
    shell_exits(space, 0, "cp -r folder before");
    save_run(space, "a", SPOIL_TUG);
    assert_contains(run_exits(space, 1, "export", "a", "./folder").errors, "lose the vessel tug");
    shell_exits(space, 0, "diff -r -x '.*' folder before");
    run_ok(space, "api", "DELETE", "/v1/saves/a/vessels/tug");
    run_ok(space, "export", "a", "./folder");
}

static void a_folder_is_refused_if_its_vessel_would_be_set_aside(void **state) {
    static const char FILE_NAME[] = "folder/vessels/tug/_vessel.json";
    workspace *space = *state;
    save_with_tug(space, "a");
    run_ok(space, "export", "a", "./folder");
    json_t *tug = json_load_file(FILE_NAME, 0, NULL);
    json_object_set_new(json_object_get(tug, "path"), "position", json_pack("[iii]", 0, 0, 0));
    assert_int_equal(json_dump_file(tug, FILE_NAME, 0), 0);
    json_decref(tug);
    shell_exits(space, 0, "cp -r folder before");
    assert_contains(run_exits(space, 1, "import", "./folder", "b").errors, "/path/position");
    run_exits(space, 1, "advance", "./folder", "--by", "1");
    shell_exits(space, 0, "diff -r -x '.*' folder before");
}

static void an_unreadable_save_stops_no_other(void **state) {
    workspace *space = *state;
    save_with_tug(space, "b");
    save_make_unreadable(space, "a");
    outcome checked = run_exits(space, 1, "check", "--all");
    assert_contains(checked.errors, BY_STORE("a: file: ", "a: save: "));
    assert_contains(checked.output, "b is sound");
    assert_contains(run_exits(space, 1, "advance", "--all", "--by", "5").errors, "a: ");
    assert_contains(run_ok(space, "status").output, "unreadable");
    run_fed(space, "{\"clock\": {\"running\": true}}", 0, "api", "PATCH", "/v1/saves/b", "-");
    service running = service_start(space, NULL);
    for (int naps = 0; time_of(space, "b") <= 5;) {
        process_nap(&naps);
    }
    assert_contains(run_exits(space, 1, "check", "--all", "--server", running.url).errors,
                    BY_STORE("a: file: ", "a: save: "));
    outcome ended = process_end(running.process, SIGTERM);
    assert_int_equal(ended.code, 0);
    if (!on_postgres()) { /* There, a service opens only the saves that are due. */
        assert_contains(ended.errors, "the save cannot be read");
        assert_string_equal(workspace_read(space, "data/a.db"), NO_DATABASE);
    }
}

static void backups_made_at_once_each_get_a_number(void **state) {
    workspace *space = *state;
    process makers[4];
    save_with_tug(space, "a");
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        makers[i] = process_start(space, VESSELD("backup", "a"), NULL);
    }
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        assert_int_equal(process_wait(makers[i]).code, 0);
    }
    assert_json(run_ok(space, "api", "GET", "/v1/saves/a/backups").json, "items",
                "[{'number': 4}, {'number': 3}, {'number': 2}, {'number': 1}]");
}

static void a_backup_of_a_save_in_flight_is_whole(void **state) {
    workspace *space = *state;
    slow_save(space);
    service running = service_start(space, NULL);
    service_expect(&running, 200, "PATCH", "/v1/saves/slow", "{\"clock\": {\"running\": true}}");
    double earlier = 0;
    for (int i = 0, naps = 0; i < 3; i++) {
        const char *name = workspace_format(space, "copy-%d.db", i);
        double committed = 0;
        while ((committed = time_of(space, "slow")) <= earlier) {
            process_nap(&naps);
        }
        assert_json(run_ok(space, "backup", "slow", name, "--json").json, "check/problems", "[]");
        earlier = time_of(space, name);
        assert_true(earlier >= committed);
    }
    assert_json(run_ok(space, "backup", "slow", "--server", running.url, "--json").json, "number",
                "1");
    service_stop(&running);
    shell_exits(space, 0, "test \"$(echo copy-*)\" = 'copy-0.db copy-1.db copy-2.db'");
    assert_contains(run_exits(space, 1, "backup", "slow", "copy-0.db").errors, "exists");
    assert_contains(run_exits(space, 1, "backup", "slow", "absent/a.db").errors, "write to absent");
    shell_exits(space, 0, "mkdir -p data");
    assert_contains(run_exits(space, 1, "backup", "slow", "data/b.db-wal").errors, "working file");
    assert_contains(run_exits(space, 1, "backup", "slow", "data/b.db.new").errors, "working file");
}

static void restore_works_under_a_service_and_can_be_undone(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    run_ok(space, "backup", "a", "monday.db");
    service running = service_start(space, NULL);
    service_expect(&running, 200, "POST", "/v1/saves/a/advance", "{\"by\": 60}");
    service_expect(&running, 204, "DELETE", "/v1/saves/a/vessels/tug", NULL);
    assert_contains(run_ok(space, "restore", "a", "monday.db").output, "is kept as 0002-");
    assert_json(service_expect(&running, 200, "GET", "/v1/saves/a/vessels/tug/state", NULL), "time",
                "0");
    service_expect(&running, 200, "POST", "/v1/saves/a/advance", "{\"by\": 7}");
    run_ok(space, "restore", "a", "--server", running.url);
    assert_json(service_expect(&running, 200, "GET", "/v1/saves/a", NULL), "time", "60");
    service_expect(&running, 422, "POST", "/v1/saves/a/restore", "{\"backup\": \"../monday.db\"}");
    service_expect(&running, 404, "POST", "/v1/saves/a/restore", "{\"backup\": 9}");
    service_stop(&running);
    json_t *listed = run_ok(space, "restore", "a", "--list", "--json").json;
    assert_json(listed, "items", "[{'number': 3}, {'number': 2}, {'number': 1}]");
    run_ok(space, "restore", "a", text_at(listed, "items/0/name"));
    assert_near(time_of(space, "a"), 7, 0);
    run_ok(space, "check", "a");
}

static void a_bad_backup_is_refused(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    run_ok(space, "backup", "a", "good.db");
    run_ok(space, "advance", "a", "--by", "9");
    shell_exits(space, 0, "head -c 50000 good.db > cut.db && cp good.db later.db");
    database_run(space, "later.db", "PRAGMA user_version = 2");
    run_exits(space, 1, "restore", "a", "cut.db", "--force");
    assert_contains(run_exits(space, 1, "restore", "a", "later.db").errors, "format 2");
    assert_near(time_of(space, "a"), 9, 0);
    assert_json(run_ok(space, "restore", "a", "--list", "--json").json, "items", "[]");
    assert_true(on_postgres() || entries_in("data/a.db.backups") == 0);
}

static void a_bad_save_is_kept_when_it_is_restored(void **state) {
    only_on_sqlite("a file for each save");
    workspace *space = *state;
    save_with_tug(space, "a");
    run_ok(space, "backup", "a", "good.db");
    workspace_write("data/a.db", NO_DATABASE);
    run_exits(space, 1, "backup", "a", "useless.db");
    assert_int_not_equal(access("useless.db", F_OK), 0);
    const char *kept =
        text_at(run_ok(space, "restore", "a", "good.db", "--json").json, "kept/name");
    assert_string_equal(
        workspace_read(space, workspace_format(space, "data/a.db.backups/%s", kept)), NO_DATABASE);
    run_ok(space, "advance", "a", "--by", "1");
    run_ok(space, "restore", "./fresh.db", "good.db");
    assert_int_equal(vessels_in(space, "./fresh.db"), 1);
}

static void a_save_is_restored_whichever_page_is_torn(void **state) {
    only_on_sqlite("a file for each save");
    static const int offsets[] = {0, 100, 4096, 40960};
    workspace *space = *state;
    save_with_tug(space, "a");
    run_ok(space, "backup", "a");
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        shell_exits(space, 0,
                    workspace_format(
                        space, "yes | head -c 3000 | dd of=data/a.db bs=1 seek=%d conv=notrunc",
                        offsets[i]));
        assert_json(run_exits(space, 1, "check", "a", "--json").json, "file_is_whole", "false");
        run_exits(space, 1, "backup", "a");
        assert_non_null(tree_at(run_ok(space, "restore", "a", "1", "--json").json, "kept"));
        run_ok(space, "check", "a");
    }
}

static void not_even_force_restores_a_backup_that_lacks_a_table(void **state) {
    only_on_sqlite("a file for each save");
    workspace *space = *state;
    save_with_tug(space, "a");
    run_ok(space, "backup", "a", "lame.db");
    database_run(space, "lame.db", "DROP TABLE events");
    assert_contains(run_exits(space, 1, "restore", "a", "lame.db", "--force").errors, "events");
    run_ok(space, "check", "a");
}

static void a_later_folder_is_refused_and_left_alone(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    run_ok(space, "export", "a", "./folder");
    shell_exits(space, 0,
                "sed -i 's/\"format\": 1/\"format\": 2/' folder/_save.json && cp -r folder before");
    assert_contains(run_exits(space, 1, "check", "./folder").errors, "format 2");
    assert_contains(run_exits(space, 1, "advance", "./folder", "--by", "1").errors, "format 2");
    assert_contains(run_exits(space, 1, "export", "a", "./folder").errors, "format 2");
    shell_exits(space, 0, "diff -r -x '.*' folder before");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(check_takes_every_kind_of_save),
        workspace_test(a_damaged_vessel_is_named_by_each_command),
        workspace_test(a_damaged_vessel_is_never_taken_out_of_a_ksp_save),
        workspace_test(an_export_keeps_the_last_good_copy_of_a_damaged_vessel),
        workspace_test(a_folder_is_refused_if_its_vessel_would_be_set_aside),
        workspace_test(an_unreadable_save_stops_no_other),
        workspace_test(backups_made_at_once_each_get_a_number),
        workspace_test(a_backup_of_a_save_in_flight_is_whole),
        workspace_test(restore_works_under_a_service_and_can_be_undone),
        workspace_test(a_bad_backup_is_refused),
        workspace_test(a_bad_save_is_kept_when_it_is_restored),
        workspace_test(a_save_is_restored_whichever_page_is_torn),
        workspace_test(not_even_force_restores_a_backup_that_lacks_a_table),
        workspace_test(a_later_folder_is_refused_and_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
