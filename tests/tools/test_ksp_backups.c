/* Backups of a KSP save, restoring them, and exporting to one. */
#include "tests/tools/ksp_saves.h"

static json_t *backups(workspace *space, const char *member) {
    json_t *list = run_ok(space, "restore", CAREER, "--list", "--json").json;
    return tree_column(space, tree_at(list, "items"), member);
}

static void the_games_last_save_outlives_the_rotation(void **state) {
    workspace *space = *state;
    const char *text = write_career(space, STATION, "");
    run_ok(space, "advance", CAREER, "--by", "1", "--keep", "2");
    workspace_write(SIDECAR "/backups/mine.sfs", "mine");
    for (int i = 0; i < 4; i++) {
        run_ok(space, "advance", CAREER, "--by", "1");
    }
    assert_json(backups(space, "time"), "", "[1004, 1003, 1000]");
    assert_json(backups(space, "written_by"), "", "['vesseld', 'vesseld', 'game']");
    run_ok(space, "restore", CAREER, "1");
    assert_file(space, CAREER, text);

    workspace_write(CAREER, game_text(space, "2000", 0, STATION, ""));
    run_ok(space, "advance", CAREER, "--by", "1", "--keep", "1");
    run_ok(space, "advance", CAREER, "--by", "1");
    assert_json(backups(space, "time"), "", "[2001, 2000]");
    assert_file(space, SIDECAR "/backups/mine.sfs", "mine");
    run_exits(space, 2, "advance", CAREER, "--by", "1", "--keep", "0");
}

static void restoring_destroys_nothing(void **state) {
    workspace *space = *state;
    const char *text = write_career(space, STATION, "");
    assert_contains(run_exits(space, 1, "restore", CAREER).errors, "no backups");
    assert_string_equal(run_ok(space, "restore", CAREER, "--list").output, "no backups\n");
    run_ok(space, "advance", CAREER, "--by", "60", "--keep", "1");
    const char *advanced = workspace_read(space, CAREER);
    run_ok(space, "restore", CAREER);
    assert_file(space, CAREER, text);
    run_ok(space, "restore", CAREER);
    assert_file(space, CAREER, advanced);
    assert_contains(run_exits(space, 1, "restore", CAREER, "../career.sfs").errors, "--list");

    workspace_write(CAREER, "GAME {");
    const char *first = text_at(backups(space, "name"), "2");
    assert_file(space, text_at(run_ok(space, "restore", CAREER, first, "--json").json, "backup"),
                "GAME {");
    assert_contains(run_exits(space, 1, "restore", CAREER).errors, "never closed");
    assert_contains(run_ok(space, "restore", CAREER, "--list").output, "damaged");
    assert_file(space, CAREER, text);
    assert_int_equal(unlink(CAREER), 0);
    run_ok(space, "restore", CAREER, "2");
    assert_file(space, CAREER, advanced);

    run_ok(space, "new", "a");
    assert_contains(run_exits(space, 1, "restore", "a").errors, "has no backup");
}

static void exports_follow_one_another_until_the_game_saves(void **state) {
    workspace *space = *state;
    const char *text = write_career(
        space, VESSEL("Stage", "Debris", FALLING POD) VESSEL("Probe", "Probe", ESCAPING POD), "");
    run_ok(space, "advance", CAREER, "--by", "3d", "--output", "direct.sfs");
    run_ok(space, "import", CAREER, "a");
    run_ok(space, "import", CAREER, "rival");
    run_ok(space, "export", "a", CAREER);
    assert_file(space, CAREER, text);
    run_ok(space, "advance", "a", "--by", "1h");
    run_ok(space, "export", "a", CAREER);
    run_ok(space, "advance", "a", "--by", "71h");
    run_ok(space, "export", "a", CAREER);
    assert_file(space, CAREER, workspace_read(space, "direct.sfs"));
    assert_json(backups(space, "time"), "", "[4600, 1000]");
    assert_int_equal(count_at(run_ok(space, "events", CAREER, "--json").json, "items"), 4);

    assert_contains(run_exits(space, 1, "export", "rival", CAREER).errors, "since the import");
    const char *played = game_text(space, "2000", 0, STATION, "");
    workspace_write(CAREER, played);
    assert_contains(run_exits(space, 1, "export", "a", CAREER).errors, "since the import");
    assert_file(space, CAREER, played);
    assert_contains(run_exits(space, 1, "export", "a", "new.sfs").errors, "or a copy of it");
    assert_int_not_equal(access("new.sfs", F_OK), 0);
}

static void what_the_file_cannot_say_is_refused_by_name(void **state) {
    workspace *space = *state;
    static const struct {
        const char *method, *route, *body, *cause;
    } cases[] = {
        {"POST", "",
         "{'id': 'new', 'propagator': 'custom', 'orbit': {'body': 'Mun', 'altitude': 9e4}}",
         "\"new\" (new) was launched"},
        {"POST", "/Pair/commands", "{'type': 'decouple', 'edge': 'e1'}", "came loose"},
        {"POST", "/Pair/commands", "{'type': 'pin'}", "\"Pair\" has been pinned"},
        {"PATCH", "/Pair", "{'gravity': 'full'}", "\"Pair\" is not coasting"},
        {"DELETE", "/Pair", "", "\"Pair\" was deleted with its crew"},
    };
    const char *text =
        write_career(space, VESSEL("Pair", "Ship", PARKED POD PART("cabin", "crew = Ada\n")), "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *target = workspace_format(space, "/v1/saves/a/vessels%s", cases[i].route);
        run_ok(space, "import", CAREER, "a", "--replace");
        run_fed(space, json_text(space, "%s", cases[i].body), 0, "api", cases[i].method, target,
                "-");
        assert_contains(run_exits(space, 1, "export", "a", CAREER).errors, cases[i].cause);
        assert_file(space, CAREER, text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(the_games_last_save_outlives_the_rotation),
        workspace_test(restoring_destroys_nothing),
        workspace_test(exports_follow_one_another_until_the_game_saves),
        workspace_test(what_the_file_cannot_say_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
