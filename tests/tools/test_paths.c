/* Import and export, and SAVE as a database, a save folder or a KSP save. */
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

#include "tests/support/database.h"
#include "tests/tools/saves.h"

static void a_folder_makes_the_round_trip_byte_for_byte(void **state) {
    workspace *space = *state;
    service demo = service_start(space, WORDS("--demo"));
    run_ok(space, "advance", "demo", "--by", "5h");
    assert_contains(run_ok(space, "export", "demo", "first").output, "14 vessels, 9 designs");
    service_stop(&demo);
    assert_contains(run_ok(space, "import", "first", "demo", "--data", "other").output,
                    "imported demo at 5h: 14 vessels, 78 parts, 9 designs");
    run_ok(space, "export", "demo", "second", "--data", "other");
    shell_exits(space, 0, "diff -r first second >&2");

    /* A folder that is advanced where it lies goes on as the database does. */
    run_ok(space, "advance", "./second", "--by", "2d");
    run_ok(space, "advance", "demo", "--by", "2d");
    run_ok(space, "export", "demo", "first");
    shell_exits(space, 0, "diff -r first second >&2");
    assert_near(time_of(space, "first/"), 53 * 3600, 0);
    assert_int_equal(entries_in("tmp"), 0);
}

static void import_replaces_only_when_told(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    run_ok(space, "export", "a", "folder");
    run_ok(space, "advance", "a", "--by", "60");
    assert_contains(run_exits(space, 1, "import", "folder", "a").errors, "--replace");
    assert_near(time_of(space, "a"), 60, 0);
    run_ok(space, "import", "folder", "a", "--replace");
    assert_near(time_of(space, "a"), 0, 0);

    run_ok(space, "advance", "a", "--by", "60");
    shell_exits(space, 0, "sed -i s/Kerbin/Nowhere/ folder/vessels/tug/_vessel.json");
    const char *errors = run_exits(space, 1, "import", "folder", "a", "--replace").errors;
    assert_contains(errors, "folder: vessel tug: ");
    assert_contains(errors, "Nowhere");
    workspace_write("folder/vessels/tug/parts.json", "\n\n[,");
    assert_contains(run_exits(space, 1, "import", "folder", "a", "--replace").errors,
                    "parts.json: line 3");
    assert_near(time_of(space, "a"), 60, 0);
}

static void export_harms_no_other_file(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    shell_exits(space, 0, "mkdir papers && echo mine >papers/thesis && echo mine >game.sfs");
    run_exits(space, 1, "export", "a", "papers");
    run_exits(space, 1, "export", "a", "papers/thesis");
    assert_contains(run_exits(space, 1, "export", "a", "game.sfs").errors, "KSP");
    run_exits(space, 1, "export", "absent", "fresh");
    assert_int_equal(entries_in("papers"), 1);
    assert_string_equal(workspace_read(space, "papers/thesis"), "mine\n");
    assert_string_equal(workspace_read(space, "game.sfs"), "mine\n");
    assert_int_not_equal(access("fresh", F_OK), 0);
}

static void a_database_is_used_where_it_lies(void **state) {
    workspace *space = *state;
    save_with_tug(space, "my game.db");
    run_ok(space, "advance", "my game.db", "--by", "1h");
    assert_near(time_of(space, "./my game.db"), 3600, 0);
    assert_int_not_equal(access("data", F_OK), 0);
    assert_contains(run_exits(space, 1, "advance", "absent.db", "--by", "1").errors, "absent.db");
    assert_int_not_equal(access("absent.db", F_OK), 0);
    assert_contains(run_exits(space, 1, "new", "absent/a.db").errors, "the folder absent:");
    workspace_write("notes.db", "These are notes, and no database.");
    run_exits(space, 1, "advance", "notes.db", "--by", "1");
    run_exits(space, 1, "new", "notes.db");
    assert_string_equal(workspace_read(space, "notes.db"), "These are notes, and no database.");
}

static void a_link_to_a_served_database_finds_the_service(void **state) {
    only_on_sqlite("a file for each save");
    workspace *space = *state;
    service running = service_start(space, NULL);
    service_expect(&running, 201, "POST", "/v1/saves", "{\"id\": \"a\"}");
    assert_int_equal(symlink("data/a.db", "alias.db"), 0);
    run_ok(space, "advance", "alias.db", "--by", "1h");
    assert_near(number_at(service_expect(&running, 200, "GET", "/v1/saves/a", NULL), "time"), 3600,
                0);
    run_exits(space, 2, "status", "alias.db", "--server", running.url);
    service_stop(&running);
}

static void a_folder_is_written_only_by_a_change(void **state) {
    workspace *space = *state;
    save_with_tug(space, "./game");
    shell_exits(space, 0, "mkdir game/.git && echo ' ' >>game/_save.json && cp -r game before");
    run_ok(space, "trajectory", "./game", "tug");
    run_exits(space, 1, "new", "./game");
    run_exits(space, 1, "launch", "./game", "absent", "--orbit", "Mun:9km");
    shell_exits(space, 0, "diff -r before game >&2");
    shell_exits(space, 0, "cd game && \"$0\" advance . --by 1m && test -d .git");
    assert_near(time_of(space, "./game"), 60, 0);
    assert_string_equal(text_at(run_ok(space, "new", "fresh/", "--json").json, "id"), "fresh");
    run_exits(space, 1, "new", "./other", "--system", "absent");
    run_exits(space, 1, "advance", "./other", "--by", "1");
    assert_int_not_equal(access("other", F_OK), 0);
    assert_int_equal(entries_in("tmp"), 0);
}

static void runs_on_one_folder_take_turns(void **state) {
    workspace *space = *state;
    process runs[4];
    int done = 0;
    save_with_tug(space, "./game");
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        runs[i] = process_start(space, VESSELD("advance", "./game", "--by", "60"), NULL);
    }
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        int code = process_wait(runs[i]).code;
        assert_true(code == 0 || code == 75);
        done += code == 0;
    }
    assert_true(done > 0);
    assert_near(time_of(space, "./game"), 60 * done, 0);

    int lock = open("game/.vesseld.lock", O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    assert_int_equal(flock(lock, LOCK_EX), 0);
    assert_contains(run_exits(space, 75, "advance", "./game", "--by", "60").errors, "busy");
    assert_int_equal(vessels_in(space, "./game"), 1);
    close(lock);
}

static void an_interrupted_folder_keeps_what_was_done(void **state) {
    workspace *space = *state;
    slow_save(space);
    run_ok(space, "export", "slow", "game");
    process run =
        process_start(space, VESSELD("advance", "./game", "--by", "100y", "--json"), NULL);
    for (int naps = 0; entries_in("tmp") == 0;) {
        process_nap(&naps);
    }
    outcome stopped = process_end(run, SIGINT);
    assert_int_equal(stopped.code, 75);
    assert_near(time_of(space, "./game"), number_at(stopped.json, "to"), 0);
    assert_int_equal(entries_in("tmp"), 0);
}

static void a_ksp_save_is_imported_with_its_notes(void **state) {
    workspace *space = *state;
    outcome done = run_ok(space, "import", KSP_SAVE, "career", "--json");
    assert_near(number_at(done.json, "vessels"), 2, 0);
    assert_near(number_at(done.json, "parts"), 3, 0);
    assert_contains(done.errors, "Birdseed");
    json_t *list = run_ok(space, "vessels", "career", "--json").json;
    assert_string_equal(text_at(list, "items/0/name"), "Wren");
    /* 0.35 t dry, and 90 units of 5 kg. The tolerances are for rounding alone. */
    assert_near(number_at(list, "items/0/state/mass"), 800, 1e-9);
    assert_vec3_near(vector_at(list, "items/0/state/position"), (vec3){700000, 0, 0}, 1e-6);
    assert_near(number_at(list, "items/1/state/surface/latitude_deg"), 12, 1e-9);
    run_ok(space, "advance", "career", "--by", "1h");
    assert_near(time_of(space, "career"), 4600, 0);
}

static void a_ksp_file_is_no_store(void **state) {
    workspace *space = *state;
    const char *text = workspace_read(space, KSP_SAVE);
    workspace_write("quick save.sfs", text);
    assert_int_equal(vessels_in(space, "quick save.sfs"), 2);
    assert_contains(run_exits(space, 1, "new", "quick save.sfs").errors, "vesseld import");
    run_exits(space, 1, "import", KSP_SAVE, "quick save.sfs", "--replace");
    assert_string_equal(workspace_read(space, "quick save.sfs"), text);

    workspace_write_bytes("torn.sfs", text, strlen(text) / 2);
    assert_contains(run_exits(space, 1, "import", "torn.sfs", "a").errors, "torn.sfs: line ");
    workspace_write("ship.craft", "ship = Wren\n");
    assert_contains(run_exits(space, 1, "status", "./ship.craft").errors, "a design, not a save");
    assert_contains(run_exits(space, 1, "import", "absent", "a").errors, "absent");
    assert_int_not_equal(access("data", F_OK), 0);
    assert_int_equal(entries_in("tmp"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_folder_makes_the_round_trip_byte_for_byte),
        workspace_test(import_replaces_only_when_told),
        workspace_test(export_harms_no_other_file),
        workspace_test(a_database_is_used_where_it_lies),
        workspace_test(a_link_to_a_served_database_finds_the_service),
        workspace_test(a_folder_is_written_only_by_a_change),
        workspace_test(runs_on_one_folder_take_turns),
        workspace_test(an_interrupted_folder_keeps_what_was_done),
        workspace_test(a_ksp_save_is_imported_with_its_notes),
        workspace_test(a_ksp_file_is_no_store),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
