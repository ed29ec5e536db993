/* Finding configs in a folder that is as untidy as players' are. */
#include <sys/stat.h>
#include <unistd.h>

#include "storage/files.h"
#include "storage/ksp/gamedata.h"
#include "storage/ksp/ratings.h"
#include "tests/support/workspace.h"

#define PART(name, mass) "PART {\nname = " name "\nmass = " mass "\n}\n"

typedef struct reading {
    status result;
    double mass; /* Of the part, or NaN if it is not there. */
    const char *note;
    error err;
} reading;

static reading read_part(workspace *space, const char *path, const char *name) {
    gamedata configs = {0};
    findings report = {.memory = &space->memory};
    const config_entry *part = NULL;
    text_list notes = {0};
    reading got = {0};
    got.result = gamedata_read(&configs, path, &report, &got.err);
    assert_int_equal(gamedata_part(&configs, name, &part, &got.err), STATUS_OK);
    assert_int_equal(findings_notes(&report, &notes, &got.err), STATUS_OK);
    got.mass = rating_number(part, "mass", NAN);
    got.note = notes.count > 0 ? notes.items[0] : "";
    findings_release(&report);
    gamedata_release(&configs);
    return got;
}

static void make_folders(void) {
    assert_int_equal(folder_create("game/Mod/PluginData", &(error){0}), STATUS_OK);
}

static void reads_every_config_but_patches(void **state) {
    make_folders();
    workspace_write("game/Mod/a.CFG", "@" PART("big_tank", "9") PART("big_tank", "1"));
    workspace_write("game/Mod/b.cfg",
                    PART("big_tank", "2") "PART:NEEDS[Mod] {\nname = x\nmass = 3\n}");
    workspace_write("game/Mod/c.txt", PART("hidden", "4"));
    workspace_write("game/Mod/PluginData/d.cfg", PART("hidden", "5"));
    reading got = read_part(*state, "game", "big.tank");
    assert_true(got.result == STATUS_OK && got.mass == 1);
    assert_contains(got.note, "patches of parts were not applied");
    assert_true(read_part(*state, "game", "x").mass == 3);
    assert_true(isnan(read_part(*state, "game", "hidden").mass));
}

static void prefers_the_cache_unless_it_is_broken(void **state) {
    make_folders();
    workspace_write("game/Mod/a.cfg", PART("tank", "1"));
    workspace_write("game/ModuleManager.ConfigCache", "UrlConfig {\n" PART("tank", "2") "}\n");
    assert_true(read_part(*state, "game", "tank").mass == 2);
    assert_true(read_part(*state, "game/ModuleManager.ConfigCache", "tank").mass == 2);
    workspace_write("game/ModuleManager.ConfigCache", "UrlConfig {\n" PART("tank", "2"));
    reading got = read_part(*state, "game", "tank");
    assert_true(got.mass == 1);
    assert_contains(got.note, "ConfigCache");
}

static void passes_over_broken_files_pipes_and_circles(void **state) {
    make_folders();
    workspace_write("game/Mod/a.cfg", "\nPART {\nname = cut\n");
    workspace_write("tank.cfg", PART("tank", "1"));
    assert_int_equal(symlink("../../tank.cfg", "game/Mod/z.cfg"), 0);
    assert_int_equal(symlink("..", "game/Mod/up"), 0);
    assert_int_equal(symlink("self.cfg", "game/self.cfg"), 0);
    assert_int_equal(mkfifo("game/pipe.cfg", S_IRWXU), 0);
    reading got = read_part(*state, "game", "tank");
    assert_true(got.result == STATUS_OK && got.mass == 1);
    assert_contains(got.note, "game/Mod/a.cfg");
    assert_contains(got.note, "never closed");
    assert_contains(got.note, "(2)");
}

static void refuses_what_was_named_and_cannot_be_read(void **state) {
    reading got = read_part(*state, "nowhere", "tank");
    assert_int_not_equal(got.result, STATUS_OK);
    assert_contains(got.err.detail, "nowhere");
    workspace_write("cut.cfg", "\nPART {\n");
    got = read_part(*state, "cut.cfg", "tank");
    assert_true(got.result == STATUS_UNREADABLE && got.err.line == 2);
    assert_string_equal(got.err.source, "cut.cfg");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(reads_every_config_but_patches),
        workspace_test(prefers_the_cache_unless_it_is_broken),
        workspace_test(passes_over_broken_files_pipes_and_circles),
        workspace_test(refuses_what_was_named_and_cannot_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
