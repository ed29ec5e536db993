/* Designs, systems, save folders and KSP files as people save and edit them: each gives the clean
 * file's result, or a message with the cause and the place. */
#include <stdio.h>
#include <sys/stat.h>

#include "tests/tools/resaving.h"

#define GAME SOURCE_DIR "/tests/data/ksp/game"
#define GAME_SAVE (GAME "/saves/career/persistent.sfs")
#define GAME_PARTS (GAME "/GameData/Acme/Parts/parts.cfg")
#define GAME_CRAFT (GAME "/Ships/VAB/Kite.craft")

static const char DESIGN[] = "{\n"
                             "  \"name\": \"Zoë “月” 🚀\",\n"
                             "  \"parts\": [{\n"
                             "    \"id\": \"core\",\n"
                             "    \"mass\": 2.5,\n"
                             "    \"position\": [0, 0, 1.05],\n"
                             "    \"shape\": {\"type\": \"sphere\", \"radius\": 1}\n"
                             "  }]\n"
                             "}\n";

/* Stores design.json as the design, in place of any other, and gives its parts and figures. */
static const char *stored_design(workspace *space) {
    json_t *design = run_ok(space, "api", "PUT", "/v1/saves/s/designs/d", "design.json").json;
    tree_set(space, design, "revision", "null");
    return tree_text(space, design);
}

static void a_design_reads_the_same_however_it_is_saved(void **state) {
    workspace *space = *state;
    run_ok(space, "new", "s");
    workspace_write("design.json", DESIGN);
    const char *clean = stored_design(space);
    assert_contains(clean, "Zoë “月” 🚀");
    for (size_t i = 0; i < COUNT_OF(SAVINGS); i++) {
        write_saved(space, "design.json", DESIGN, SAVINGS[i]);
        assert_same_text(stored_design(space), clean);
    }
    const char *loose = retyped(space, DESIGN, "\"sphere\"", "\" SPHERE \"");
    workspace_write("design.json", retyped(space, loose, "\"core\"", "\"core \""));
    assert_same_text(stored_design(space), clean);
}

static void a_slip_in_a_design_is_named_with_its_place(void **state) {
    static const mistake mistakes[] = {
        {"2.5,", "2.5, // kg", "line 5, column 18", "a comment"},
        {"2.5,", "/* kg */ 2.5,", "line 5, column 13", "a comment"},
        {"{\n", "# mine\n{\n", "line 1, column 1", "a comment"},
        {"🚀\",", "🚀\" // “x”", "line 2, column 23", "a comment"},
        {"1}\n", "1},\n", "line 7, column 45", "a trailing comma"},
        {"1.05]", "1.05, ]", "line 6, column 28", "a trailing comma"},
        {"2.5", "2,5", "line 5, column 14", "a decimal comma"},
        {"1.05", "1,05", "line 6, column 25", "a decimal comma"},
        {"1.05", "1,5", "/parts/0/position", "a decimal comma"},
        {"2.5", "\"2,5\"", "/parts/0/mass", "a decimal comma"},
        {"2.5", "\"2.5\"", "/parts/0/mass", "a number in quotes"},
        {"1.05", "\" 1.05\"", "/parts/0/position/2", "a number in quotes"},
        {"\"mass\"", "“mass”", "line 5, column 5", "smart quotes"},
        {"\"mass\"", "\"mass”", "line 5, column 10", "smart quotes"},
        {"\"core\"", "'core'", "line 4, column 11", "single quotes"},
        {"2.5", "\u22122.5", "line 5, column 13", "a typographic dash"},
        {" 2.5", "\u00a02.5", "line 5, column 12", "no-break"},
        {"2.5", "NULL", "line 5, column 13", "letter case"},
        {"mass", "Mass", "/parts/0/Mass", "letter case"},
        {"mass", "mass ", "/parts/0/mass ", "stray spaces"},
        {"ë", "\xeb", "line 2", "save the file as UTF-8"},
        {"\"id\"", "\"mass\"", "line 5", "duplicate"},
    };
    workspace *space = *state;
    run_ok(space, "new", "s");
    for (const mistake *each = mistakes; each < mistakes + COUNT_OF(mistakes); each++) {
        workspace_write("Design.JSON", retyped(space, DESIGN, each->old, each->new));
        const char *message =
            run_exits(space, 1, "launch", "s", "Design.JSON", "--orbit", "Mun:50km").errors;
        assert_contains(message, workspace_format(space, "Design.JSON: %s", each->place));
        assert_contains(message, each->cause);
    }
    write_saved(space, "wide.json", DESIGN, (saving){"UTF-32LE", MARK, "\n"});
    assert_contains(run_exits(space, 1, "launch", "s", "wide.json", "--orbit", "Mun:50km").errors,
                    "UTF-32");
    assert_int_equal(vessels_in(space, "s"), 0);
}

static const char *orbit_of_pebble(workspace *space, const char *save) {
    run_ok(space, "new", save, "--system", "system.json");
    const char *route = workspace_format(space, "/v1/saves/%s/bodies/Pebble/state?time=1d", save);
    return run_ok(space, "api", "GET", route).output;
}

static void a_system_reads_the_same_however_it_is_saved(void **state) {
    workspace *space = *state;
    const char *text = workspace_read(space, EXAMPLE("systems/tern.json"));
    workspace_write("system.json", text);
    const char *clean = orbit_of_pebble(space, "clean");
    text = retyped(space, retyped(space, text, "\"parent\": \"Tern", "\"parent\": \" TERN "),
                   "2d 9h", " 2 D 9H ");
    for (size_t i = 0; i < COUNT_OF(SAVINGS); i++) {
        write_saved(space, "system.json", text, SAVINGS[i]);
        assert_same_text(orbit_of_pebble(space, workspace_format(space, "s%zu", i)), clean);
    }
}

static const char *archive_of_folder(workspace *space) {
    run_ok(space, "import", "./folder", "copy", "--replace");
    return run_ok(space, "api", "GET", "/v1/saves/copy/export").output;
}

static void export_a_folder(workspace *space) {
    save_with_tug(space, "s");
    run_ok(space, "api", "POST", "/v1/saves/s/designs", EXAMPLE("tug.json"));
    run_ok(space, "launch", "s", "tug", "--orbit", "Mun:50km", "--name", "Zoë 月");
    run_ok(space, "export", "s", "./folder");
}

static void a_folder_reads_the_same_however_it_is_saved(void **state) {
    static const char *const paths[] = {"folder/_save.json",
                                        "folder/catalog.json",
                                        "folder/events.jsonl",
                                        "folder/designs/tug.json",
                                        "folder/vessels/tug/graph.json",
                                        "folder/vessels/tug/parts.json",
                                        "folder/vessels/tug/_vessel.json",
                                        "folder/vessels/tug/islands.json"};
    workspace *space = *state;
    const char *texts[COUNT_OF(paths)];
    export_a_folder(space);
    const char *clean = archive_of_folder(space);
    for (size_t j = 0; j < COUNT_OF(paths); j++) {
        texts[j] = workspace_read(space, paths[j]);
    }
    for (size_t i = 0; i < COUNT_OF(SAVINGS); i++) {
        for (size_t j = 0; j < COUNT_OF(paths); j++) {
            write_saved(space, paths[j], texts[j], SAVINGS[i]);
        }
        assert_same_text(archive_of_folder(space), clean);
    }
}

static void a_misnamed_file_of_a_folder_is_not_passed_over(void **state) {
    static const char *const renamings[][2] = {
        {"folder/_save.json", "folder/_Save.json"},
        {"folder/events.jsonl", "folder/Events.jsonl"},
        {"folder/catalog.json", "folder/catalog.json "},
        {"folder/vessels", "folder/Vessels"},
        {"folder/designs", "folder/DESIGNS"},
        {"folder/designs/tug.json", "folder/designs/tug.JSON"},
        {"folder/vessels/tug/graph.json", "folder/vessels/tug/Graph.json"}};
    workspace *space = *state;
    export_a_folder(space);
    for (size_t i = 0; i < COUNT_OF(renamings); i++) {
        assert_int_equal(rename(renamings[i][0], renamings[i][1]), 0);
        const char *message = run_exits(space, 1, "import", "./folder", "copy").errors;
        assert_contains(message, renamings[i][1]);
        assert_contains(message, "letter case and stray spaces");
        assert_int_equal(rename(renamings[i][1], renamings[i][0]), 0);
    }
}

/* Gives all that game.SFS, parts.cfg and Kite.CRAFT import as, but for the hash and line numbers.
 */
static const char *imported_game(workspace *space) {
    run_ok(space, "import", "game.SFS", "s", "--replace", "--gamedata", "parts.cfg");
    run_ok(space, "import", "Kite.CRAFT", "s", "--gamedata", "parts.cfg");
    json_t *archive = run_ok(space, "api", "GET", "/v1/saves/s/export").json;
    tree_set(space, archive, "save/meta", "null");
    tree_set(space, archive, "designs/0/meta", "null");
    return tree_text(space, archive);
}

static void write_game(workspace *space, const char *save, saving way) {
    write_saved(space, "game.SFS", save, way);
    write_saved(space, "parts.cfg", workspace_read(space, GAME_PARTS), way);
    write_saved(space, "Kite.CRAFT", workspace_read(space, GAME_CRAFT), way);
}

static void ksp_files_read_the_same_however_they_are_saved(void **state) {
    workspace *space = *state;
    const char *save = retyped(space, workspace_read(space, GAME_SAVE), "Title = ", "Title = 月🚀");
    write_game(space, save, (saving){"UTF-8", "", "\n"});
    const char *clean = imported_game(space);
    assert_contains(clean, "月🚀");
    save = retyped(space, retyped(space, save, "= Active", "= ACTIVE"), "UT = 1000", " UT=\t1000 ");
    for (size_t i = 0; i <= COUNT_OF(SAVINGS); i++) {
        write_game(space, save, i < COUNT_OF(SAVINGS) ? SAVINGS[i] : (saving){"UTF-8", "", "\r"});
        assert_same_text(imported_game(space), clean);
    }
}

static void a_ksp_save_is_written_back_as_it_was_saved(void **state) {
    workspace *space = *state;
    const char *save = retyped(space, workspace_read(space, KSP_SAVE), "Title = ", "Title = é月🚀");
    workspace_write("clean.sfs", save);
    run_ok(space, "advance", "clean.sfs", "--by", "1h", "--output", "later.sfs");
    const char *later = workspace_read(space, "later.sfs");
    assert_string_not_equal(later, save);
    for (size_t i = 0; i < COUNT_OF(SAVINGS); i++) {
        write_saved(space, "saved.sfs", save, SAVINGS[i]);
        write_saved(space, "wanted.sfs", later, SAVINGS[i]);
        run_ok(space, "advance", "saved.sfs", "--by", "1h", "--output", "got.sfs");
        shell_exits(space, 0, "cmp got.sfs wanted.sfs && rm -r got.sfs*");
    }
}

static void a_slip_in_a_ksp_file_is_named_with_its_place(void **state) {
    static const mistake in_save[] = {
        {"UT = 1000", "UT = 1000,5", "game.sfs: line 68", "a decimal comma"},
        {"UT = 1000", "UT = \"1000\"", "game.sfs: line 68", "a number in quotes"},
        {"SMA = 2000000", "SMA = “2000000”", "game.sfs: line 78", "smart quotes"}};
    static const mistake in_config[] = {
        {"mass = 0.25", "mass = 1,25", "parts.cfg: line 35", "a decimal comma"},
        {"maxThrust = 60", "maxThrust = \"60\"", "parts.cfg: line 55", "a number in quotes"},
        {"ejectionForce = ", "ejectionForce = much", "ModuleDecouple", "impulse is not a number"}};
    workspace *space = *state;
    for (const mistake *each = in_save; each < in_save + COUNT_OF(in_save); each++) {
        workspace_write("game.sfs",
                        retyped(space, workspace_read(space, GAME_SAVE), each->old, each->new));
        const char *message = run_exits(space, 1, "import", "game.sfs", "s").errors;
        assert_contains(message, each->place);
        assert_contains(message, each->cause);
    }
    for (const mistake *each = in_config; each < in_config + COUNT_OF(in_config); each++) {
        workspace_write("parts.cfg",
                        retyped(space, workspace_read(space, GAME_PARTS), each->old, each->new));
        const char *notes =
            run_ok(space, "import", GAME_SAVE, "s", "--replace", "--gamedata", "parts.cfg").errors;
        assert_contains(notes, each->place);
        assert_contains(notes, each->cause);
    }
}

static void gamedata_is_searched_only_so_deep(void **state) {
    enum { DEPTH = 66 };
    workspace *space = *state;
    const char *path = "d";
    for (int i = 0; i < DEPTH; i++, path = workspace_format(space, "%s/d", path)) {
        assert_int_equal(mkdir(path, 0700), 0);
    }
    assert_contains(run_ok(space, "import", GAME_SAVE, "s", "--gamedata", "d").errors,
                    "limit of 64 levels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_design_reads_the_same_however_it_is_saved),
        workspace_test(a_slip_in_a_design_is_named_with_its_place),
        workspace_test(a_system_reads_the_same_however_it_is_saved),
        workspace_test(a_folder_reads_the_same_however_it_is_saved),
        workspace_test(a_misnamed_file_of_a_folder_is_not_passed_over),
        workspace_test(ksp_files_read_the_same_however_they_are_saved),
        workspace_test(a_ksp_save_is_written_back_as_it_was_saved),
        workspace_test(a_slip_in_a_ksp_file_is_named_with_its_place),
        workspace_test(gamedata_is_searched_only_so_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
