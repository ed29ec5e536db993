/* The example files and the demo must work. */
#include <glob.h>

#include "tests/tools/saves.h"

static void every_design_and_system_is_accepted(void **state) {
    workspace *space = *state;
    glob_t found;
    run_ok(space, "new", "a");
    assert_int_equal(glob(EXAMPLE("*.json"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        run_ok(space, "launch", "a", found.gl_pathv[i], "--orbit", "Kerbin:100km");
    }
    assert_int_equal(vessels_in(space, "a"), found.gl_pathc);
    globfree(&found);
    assert_int_equal(glob(EXAMPLE("systems/*.json"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        run_ok(space, "new", workspace_format(space, "s%zu", i), "--system", found.gl_pathv[i]);
    }
    globfree(&found);
}

static void the_station_is_a_mesh_and_two_islands(void **state) {
    run_ok(*state, "new", "a");
    json_t *got =
        run_ok(*state, "api", "POST", "/v1/saves/a/designs", EXAMPLE("station.json")).json;
    /* The hub is two pyramids, of 8 m² by 3 m each, at 250 kg/m³. */
    assert_near(number_at(got, "computed/dry_mass"), 4000 + 6000 + 150, 1e-9);
    assert_int_equal(count_at(got, "computed/islands"), 2);
}

static const char *state_of(const service *demo, const char *vessel, const char *key) {
    const char *path =
        workspace_format(demo->process.space, "/v1/saves/demo/vessels/%s/state", vessel);
    return text_at(service_expect(demo, 200, "GET", path, NULL), key);
}

static void the_demo_tells_its_story_and_is_made_once(void **state) {
    workspace *space = *state;
    service demo = service_start(space, WORDS("--demo"));
    assert_string_equal(state_of(&demo, "neighbour", "simulation"), "physical");
    run_ok(space, "advance", "demo", "--by", "1d");
    json_t *log =
        run_ok(space, "events", "demo", "--vessel", "transfer", "--type", "soi_change", "--json")
            .json;
    assert_string_equal(text_at(log, "items/0/to"), "Mun");
    assert_string_equal(text_at(log, "items/1/to"), "Kerbin");
    assert_string_equal(state_of(&demo, "neighbour", "simulation"), "physical");
    assert_string_equal(state_of(&demo, "transfer", "situation"), "orbiting");
    assert_string_equal(state_of(&demo, "lander", "situation"), "landed");
    assert_string_equal(state_of(&demo, "impactor", "situation"), "destroyed");
    service_stop(&demo);
    service_restart(&demo);
    assert_near(time_of(space, "demo"), 86400, 0);
    assert_int_equal(entries_in("tmp"), 0);
    service_stop(&demo);
}

static size_t logged(workspace *space, const char *type) {
    return count_at(run_ok(space, "events", "demo", "--type", type, "--json").json, "items");
}

static void the_demo_flies_every_mission_and_lasts_a_year(void **state) {
    workspace *space = *state;
    service demo = service_start(space, WORDS("--demo"));
    run_ok(space, "advance", "demo", "--by", "1y");
    assert_near(time_of(space, "demo"), 365 * 86400, 0);
    assert_string_equal(state_of(&demo, "rocket", "situation"), "orbiting");
    assert_string_equal(state_of(&demo, "rocket", "simulation"), "physical");
    assert_string_equal(state_of(&demo, "orbiter", "body"), "Mun");
    assert_string_equal(state_of(&demo, "ion-probe", "situation"), "orbiting");
    assert_string_equal(state_of(&demo, "capsule", "situation"), "splashed");
    assert_int_equal(logged(space, "docked"), 1);
    assert_int_equal(logged(space, "command_failed"), 0);
    service_stop(&demo);
}

static void a_demo_that_cannot_be_made_leaves_no_save(void **state) {
    shell_exits(*state, 1, "ulimit -f 16; \"$0\" serve --demo --listen 127.0.0.1:0");
    assert_string_equal(run_ok(*state, "status").output, "no saves\n");
    assert_int_equal(entries_in("tmp"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(every_design_and_system_is_accepted),
        workspace_test(the_station_is_a_mesh_and_two_islands),
        workspace_test(the_demo_tells_its_story_and_is_made_once),
        workspace_test(the_demo_flies_every_mission_and_lasts_a_year),
        workspace_test(a_demo_that_cannot_be_made_leaves_no_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
