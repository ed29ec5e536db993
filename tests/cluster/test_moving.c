/* Saves move between SQLite and PostgreSQL, whole, and go on alike. */
#include "schema/base/text.h"
#include "tests/support/json.h"
#include "tests/support/postgres.h"
#include "tests/tools/saves.h"

#define FIXTURE SOURCE_DIR "/tests/fixtures/format-1"
#define KERNEL "--kernel", (SOURCE_DIR "/tests/data/spk/types.bsp")
#define SAVE "/v1/saves/a"

static const char *export_from(workspace *space, const char *data) {
    return run_ok(space, "api", "GET", (SAVE "/export"), "--data", data, KERNEL).output;
}

static void advance_in(workspace *space, const char *data, const char *by) {
    run_ok(space, "advance", "a", "--by", by, "--data", data, KERNEL);
}

static void move_by_folder(workspace *space, const char *from, const char *to) {
    run_ok(space, "export", "a", "./folder", "--data", from, KERNEL);
    run_ok(space, "import", "./folder", "a", "--data", to, KERNEL);
    assert_same_text(export_from(space, to), export_from(space, from));
}

/* The original in data/ never moves. */
static void go_there_and_back(workspace *space, const char *by) {
    const char *url = postgres_database(space);
    move_by_folder(space, "data", url);
    advance_in(space, "data", by);
    advance_in(space, url, by);
    assert_same_text(export_from(space, url), export_from(space, "data"));
    move_by_folder(space, url, "back");
    advance_in(space, "data", by);
    advance_in(space, "back", by);
    assert_same_text(export_from(space, "back"), export_from(space, "data"));
    run_ok(space, "check", "a", "--data", url, KERNEL);
}

/* A running clock would put the wall's time in each export. */
static void import_fixture(workspace *space) {
    shell_exits(space, 0, ("cp -r '" FIXTURE "' fixture && chmod -R u+w fixture"));
    run_ok(space, "import", "./fixture", "a", KERNEL);
    run_fed(space, "{\"clock\": {\"running\": false}}", 0, "api", "PATCH", SAVE, "-", KERNEL);
}

static void the_fixture_goes_there_and_back(void **state) {
    import_fixture(*state);
    go_there_and_back(*state, "2");
}

static void a_ksp_save_goes_there_and_back(void **state) {
    run_ok(*state, "import", KSP_SAVE, "a");
    go_there_and_back(*state, "100000");
}

static void a_ksp_save_is_written_back_alike_from_either(void **state) {
    workspace *space = *state;
    const char *const stores[] = {"data", postgres_database(space)};
    const char *const files[] = {"one.sfs", "two.sfs"};
    for (size_t i = 0; i < COUNT_OF(stores); i++) {
        workspace_write(files[i], workspace_read(space, KSP_SAVE));
        run_ok(space, "import", files[i], "a", "--data", stores[i]);
        advance_in(space, stores[i], "5000");
        run_ok(space, "export", "a", files[i], "--data", stores[i]);
    }
    assert_string_not_equal(workspace_read(space, files[0]), workspace_read(space, KSP_SAVE));
    assert_same_text(workspace_read(space, files[1]), workspace_read(space, files[0]));
}

static void move_by_routes(const service *from, const service *to) {
    const char *archive = service_request(from, "GET", SAVE "/export", NULL).text;
    service_expect(to, 201, "POST", SAVE "/import?replace", archive);
    assert_same_text(service_request(to, "GET", SAVE "/export", NULL).text, archive);
}

static void the_routes_move_a_save_both_ways(void **state) {
    workspace *space = *state;
    import_fixture(space);
    service files = service_start(space, WORDS(KERNEL));
    service shared = service_start(space, WORDS("--data", postgres_database(space), KERNEL));
    move_by_routes(&files, &shared);
    service_expect(&shared, 200, "POST", SAVE "/advance", "{\"by\": 1}");
    move_by_routes(&shared, &files);
    service_expect(&files, 200, "POST", SAVE "/advance", "{\"by\": 1}");
    move_by_routes(&files, &shared);
    service_stop(&files);
    service_stop(&shared);
}

static void a_database_is_imported_directly(void **state) {
    workspace *space = *state;
    const char *url = postgres_database(space);
    save_with_tug(space, "a");
    shell_exits(space, 0, "cp data/a.db before");
    assert_json(run_ok(space, "import", "data/a.db", "a", "--data", url, "--json").json, "vessels",
                "1");
    assert_same_text(export_from(space, url), export_from(space, "data"));
    assert_contains(run_exits(space, 1, "import", "data/a.db", "a", "--data", url).errors,
                    "--replace");
    assert_contains(run_exits(space, 1, "import", "absent.db", "b", "--data", url).errors,
                    "absent.db");
    service shared = service_start(space, WORDS("--data", url));
    run_ok(space, "import", "data/a.db", "b", "--server", shared.url);
    service_expect(&shared, 200, "GET", "/v1/saves/b/vessels/tug", NULL);
    service_stop(&shared);
    shell_exits(space, 0, "cmp data/a.db before");
    assert_contains(run_exits(space, 1, "export", "a", "out.db", "--data", url).errors,
                    "`vesseld backup` writes a database");
}

/* Gives an archive of that many tugs, each with a past. */
static const char *fleet_of(workspace *space, int count) {
    save_with_tug(space, "a");
    advance_in(space, "data", "10");
    run_fed(space, "{\"linear_damping\": 0.001}", 0, "api", "PATCH", (SAVE "/vessels/tug"), "-");
    json_t *archive = workspace_parse(space, export_from(space, "data"));
    json_t *vessels = tree_at(archive, "vessels");
    assert_int_equal(count_at(vessels, "0/vessel/history"), 1);
    for (int i = 1; i < count; i++) {
        json_t *twin = json_deep_copy(json_array_get(vessels, 0));
        json_object_set_new(tree_at(twin, "vessel"), "id", json_sprintf("tug-%d", i));
        json_array_append_new(vessels, twin);
    }
    return tree_text(space, archive);
}

/* Gives a design of that many parts, each jointed and piped to the last. */
static const char *chain_of(workspace *space, int count) {
    json_t *design = workspace_parse(space, "{\"parts\": [], \"edges\": [], \"pipes\": []}");
    for (int i = 0; i < count; i++) {
        const char *id = workspace_format(space, "p%d", i);
        const char *last = workspace_format(space, "p%d", i - 1);
        json_array_append_new(tree_at(design, "parts"),
                              json_pack("{ss s[iii] s{sssf} si}", "id", id, "position", 0, 0, i,
                                        "shape", "type", "sphere", "radius", 0.5, "mass", 10));
        if (i > 0) {
            json_array_append_new(
                tree_at(design, "edges"),
                json_pack("{ss ss s{ss}}", "parent", last, "child", id, "joint", "type", "ball"));
            json_array_append_new(tree_at(design, "pipes"),
                                  json_pack("{ss ss}", "from", last, "to", id));
        }
    }
    return tree_text(space, design);
}

/* The planner knows nothing of a new database. With the wrong index, 200 rows are read for each of
 * 200 others. The server counts them a moment after each connection has ended. */
static void no_work_is_quadratic_in_vessels_or_parts(void **state) {
    static const char DELETED[] =
        "SELECT n_tup_del FROM pg_stat_user_tables WHERE relname = 'vessels'";
    static const char OVERWORKED[] = "SELECT string_agg(indexrelname, ' ') "
                                     "FROM pg_stat_user_indexes WHERE idx_tup_read > 200 * 75";
    workspace *space = *state;
    const char *url = postgres_database(space);
    run_fed(space, fleet_of(space, 200), 0, "api", "POST", (SAVE "/import"), "-", "--data", url);
    workspace_write("chain.json", chain_of(space, 200));
    run_ok(space, "launch", "a", "chain.json", "--orbit", "Kerbin:200km", "--data", url);
    advance_in(space, url, "1");
    export_from(space, url);
    run_ok(space, "api", "DELETE", SAVE, "--data", url);
    for (int naps = 0; !text_equal(postgres_run(space, url, DELETED), "201");) {
        process_nap(&naps);
    }
    assert_string_equal(postgres_run(space, url, OVERWORKED), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(the_fixture_goes_there_and_back),
        workspace_test(a_ksp_save_goes_there_and_back),
        workspace_test(a_ksp_save_is_written_back_alike_from_either),
        workspace_test(the_routes_move_a_save_both_ways),
        workspace_test(a_database_is_imported_directly),
        workspace_test(no_work_is_quadratic_in_vessels_or_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
