/* What each subcommand does and prints, on saves in the data folder. */
#include "schema/base/buffer.h"
#include "tests/tools/saves.h"

static const double KERBIN_GM = 3.5316e12, LOW_ORBIT_RADIUS = 700000;

/* Rounding alone, in orbits of up to 1e7 m. */
static const double MICROMETRE = 1e-6;

static void new_and_status(void **state) {
    workspace *space = *state;
    assert_string_equal(run_ok(space, "status").output, "no saves\n");
    assert_string_equal(run_ok(space, "new", "b", "--system", "void", "--name", "Ёлка").output,
                        "created the save b\n");
    save_with_tug(space, "a");
    run_ok(space, "advance", "a", "--by", "90m");
    assert_string_equal(run_ok(space, "status").output, "ID  SYSTEM  TIME    NAME\n"
                                                        "a   kerbol  1h 30m  -\n"
                                                        "b   void    0s      Ёлка\n");
    assert_string_equal(run_ok(space, "status", "a").output, "save       a\n"
                                                             "name       -\n"
                                                             "system     kerbol\n"
                                                             "time       1h 30m\n"
                                                             "observers  -\n\n"
                                                             "BODY    SITUATION  VESSELS\n"
                                                             "Kerbin  orbiting         1\n");
    run_exits(space, 1, "new", "a");
    assert_int_equal(vessels_in(space, "a"), 1);
    assert_contains(run_exits(space, 1, "new", "c", "--system", "kerbal").errors, "--system: ");
    workspace_write("sky.json", "{\"bodies\": [{\"name\": \"X\", \"gm\": -1}]}");
    assert_contains(run_exits(space, 1, "new", "c", "--system", "sky.json").errors,
                    "vesseld: sky.json: /bodies/0/gm: must be");
    run_exits(space, 1, "status", "c");
}

static json_t *launched(workspace *space, const char *flag, const char *value) {
    return tree_at(run_ok(space, "launch", "a", EXAMPLE("tug.json"), flag, value, "--json").json,
                   "state");
}

static void launch_takes_every_placement(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    json_t *got = launched(space, "--orbit", "kerbin:100000");
    assert_vec3_near(vector_at(got, "position"), (vec3){LOW_ORBIT_RADIUS, 0, 0}, MICROMETRE);
    assert_vec3_near(vector_at(got, "velocity"), (vec3){0, sqrt(KERBIN_GM / LOW_ORBIT_RADIUS), 0},
                     MICROMETRE);
    got = launched(space, "--orbit", "Kerbin:5Mmx80km");
    assert_near(number_at(got, "orbit/periapsis_altitude"), 80e3, MICROMETRE);
    assert_near(number_at(got, "orbit/apoapsis_altitude"), 5e6, MICROMETRE);
    got = launched(space, "--near", "tug:1,-2km,3m");
    assert_vec3_near(vector_at(got, "position"), (vec3){LOW_ORBIT_RADIUS + 1, -2000, 3},
                     MICROMETRE);
    got = launched(space, "--surface", "Mun:-0.5,23,2km");
    assert_string_equal(text_at(got, "situation"), "landed");
    assert_near(number_at(got, "surface/latitude_deg"), -0.5, 1e-9);
    assert_near(number_at(got, "surface/longitude_deg"), 23, 1e-9);
    /* The tug is 3 m tall, and its centre of mass is somewhere in it. */
    assert_near(number_at(got, "surface/altitude"), 2001.5, 1.5);
}

static void launch_takes_a_stored_design_or_any_file(void **state) {
    workspace *space = *state;
    run_ok(space, "new", "a");
    run_ok(space, "api", "POST", "/v1/saves/a/designs", EXAMPLE("tug.json"));
    json_t *got = run_ok(space, "launch", "a", "tug", "--orbit", "Mun:20km", "--inclination", "30",
                         "--id", "one", "--name", "月", "--json")
                      .json;
    assert_string_equal(text_at(got, "id"), "one");
    assert_string_equal(text_at(got, "name"), "月");
    assert_near(number_at(got, "state/orbit/inclination_deg"), 30, 1e-9);

    const char *design = workspace_read(space, EXAMPLE("tug.json"));
    assert_contains(run_fed(space, design, 0, "launch", "a", "-", "--orbit", "Mun:30km").output,
                    "1.650 t");
    buffer wide = {0};
    buffer_append_text(&wide, "\xff\xfe");
    for (; *design; design++) {
        buffer_append(&wide, (char[]){*design, 0}, 2);
    }
    workspace_write_bytes("wide", wide.bytes, wide.length);
    buffer_release(&wide);
    assert_contains(run_ok(space, "launch", "a", "wide", "--orbit", "Mun:40km").output, "1.650 t");
}

static const char *launch_error(workspace *space, const char *design, const char *orbit) {
    return run_exits(space, 1, "launch", "a", design, "--orbit", orbit).errors;
}

static void a_failed_launch_names_the_place_and_changes_nothing(void **state) {
    workspace *space = *state;
    run_ok(space, "new", "a");
    const char *before = run_ok(space, "api", "GET", "/v1/saves/a/export").output;
    workspace_write("torn.json", "{\n\"parts\": [\n}");
    workspace_write("list.json", "[]");
    workspace_write("light.json", "{\"parts\": [{\"ref\": \"truss\", \"mass\": -1}]}");
    assert_contains(launch_error(space, "torn.json", "Mun:9km"), "vesseld: torn.json: line 3");
    assert_contains(launch_error(space, "list.json", "Mun:9km"), "vesseld: list.json: must hold");
    assert_contains(launch_error(space, "light.json", "Mun:9km"),
                    "vesseld: light.json: /parts/0/mass: must be above 0");
    assert_contains(launch_error(space, "absent.json", "Mun:9km"), "cannot open absent.json");
    assert_contains(launch_error(space, "absent", "Mun:9km"), "absent");
    assert_contains(launch_error(space, EXAMPLE("tug.json"), "Moon:9km"), "--orbit: body: ");
    assert_contains(launch_error(space, EXAMPLE("tug.json"), "Mun:-9km"), "--orbit");
    assert_string_equal(run_ok(space, "api", "GET", "/v1/saves/a/export").output, before);
}

static void advance_says_what_it_did(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    assert_string_equal(run_ok(space, "advance", "a", "--by", "1d 30m").output,
                        "advanced a from 0s to 1d 30m: 0 events\n");
    json_t *reply = run_ok(space, "advance", "--to=now+1kd", "--json", "a").json;
    assert_near(number_at(reply, "from"), 88200, 0);
    assert_near(number_at(reply, "to"), 109800, 0);
    assert_true(json_is_null(tree_at(reply, "stopped_by")));
    run_exits(space, 1, "advance", "a", "--to", "5");
    assert_near(time_of(space, "a"), 109800, 0);

    slow_save(space);
    assert_contains(run_ok(space, "advance", "slow", "--by", "100y", "--budget", "0.05").output,
                    "stopped short of 100y by budget");
}

static void the_vessel_table_is_aligned_and_harmless(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    run_ok(space, "launch", "a", EXAMPLE("tug.json"), "--orbit", "Mun:20kmx1Mm", "--id", "x",
           "--name", "月\x1b[H");
    assert_string_equal(
        shell_exits(space, 0, "LC_ALL=C \"$0\" vessels a").output,
        "ID   NAME        BODY    SITUATION  ALTITUDE  PERIAPSIS  APOAPSIS     MASS  SIMULATION  "
        "PROPAGATOR\n"
        "tug  Tug         Kerbin  orbiting   100.0 km   100.0 km  100.0 km  1.650 t  background  "
        "physics\n"
        "x    月\\u001b[H  Mun     orbiting   20.00 km   20.00 km  1.000 Mm  1.650 t  "
        "background  physics\n");
    assert_null(strchr(run_ok(space, "events", "a").output, '\x1b'));
    assert_null(strchr(launch_error(space, "\x1b[H", "Mun:9km"), '\x1b'));
}

static void long_lists_are_gathered(void **state) {
    enum { FLEET = 2100 };
    workspace *space = *state;
    buffer fleet = {0};
    for (int i = 0; i < FLEET; i++) {
        buffer_append_format(&fleet,
                             "%c{\"id\": \"v%04d\", \"design\": \"tug\", "
                             "\"orbit\": {\"body\": \"Mun\", \"altitude\": %d}}",
                             i ? ',' : '[', i, 20000 + i);
    }
    buffer_append_text(&fleet, "]");
    workspace_write("fleet.json", buffer_text(&fleet));
    buffer_release(&fleet);
    run_ok(space, "new", "a");
    run_ok(space, "api", "POST", "/v1/saves/a/designs", EXAMPLE("tug.json"));
    run_ok(space, "api", "POST", "/v1/saves/a/vessels", "fleet.json", "--quiet");

    json_t *list = run_ok(space, "vessels", "a", "--json").json;
    assert_int_equal(count_at(list, "items"), FLEET);
    assert_string_equal(text_at(list, "items/2099/id"), "v2099");
    assert_true(json_is_null(tree_at(list, "next")));
    assert_contains(run_ok(space, "vessels", "a").output, "\nv2099 ");
    assert_contains(run_ok(space, "status", "a").output, " 2100\n");
    list = run_ok(space, "events", "a", "--after", "50", "--type", "launched", "--json").json;
    assert_int_equal(count_at(list, "items"), FLEET - 50);
    list = run_ok(space, "events", "a", "--vessel", "v0007", "--json").json;
    assert_int_equal(count_at(list, "items"), 1);
    assert_string_equal(run_ok(space, "events", "a", "--type", "impact").output, "no events\n");
}

static void trajectory_comes_as_a_table_json_or_csv(void **state) {
    workspace *space = *state;
    save_with_tug(space, "a");
    const char *shown = run_ok(space, "trajectory", "a", "tug").output;
    assert_contains(shown, "Segments\nBODY");
    assert_contains(shown, "32m 38.128s"); /* 2π√(r³/gm) */
    assert_contains(shown, "700.0 km  2.246 km/s\n");

    json_t *path = run_ok(space, "trajectory", "a", "tug", "--from", "1m", "--to", "now+1h 1m",
                          "--samples", "3", "--json")
                       .json;
    double angle = sqrt(KERBIN_GM / pow(LOW_ORBIT_RADIUS, 3)) * 3660;
    assert_int_equal(count_at(path, "samples"), 3);
    assert_vec3_near(vector_at(path, "samples/2/position"),
                     (vec3){LOW_ORBIT_RADIUS * cos(angle), LOW_ORBIT_RADIUS * sin(angle), 0},
                     MICROMETRE);

    const char *csv = run_ok(space, "trajectory", "a", "tug", "--to", "2m", "--step", "1m",
                             "--body", "mun", "--frame", "fixed", "--format", "csv")
                          .output;
    assert_contains(csv, "time,body,x,y,z,vx,vy,vz");
    assert_contains(csv, "\n120,Mun,");
    assert_contains(run_exits(space, 1, "trajectory", "a", "tig").errors, "tig");
    assert_contains(run_exits(space, 1, "trajectory", "a", "tug", "--body", "A&b").errors, "A&b");
}

static void api_reaches_any_route(void **state) {
    workspace *space = *state;
    run_fed(space, "{\"id\": \"a\", \"time\": 60}", 0, "api", "post", "/v1/saves", "-");
    outcome shown = run_ok(space, "api", "GET", "/v1/saves/a/bodies/Mun/state?time=1d 6h");
    assert_contains(shown.output, "{\n  \"time\": 108000,\n");
    workspace_write("typo.json", "{\"tim\": 1}");
    outcome refused = run_exits(space, 1, "api", "POST", "/v1/saves", "typo.json", "--json");
    assert_contains(refused.errors, "vesseld: typo.json: /tim: ");
    assert_near(number_at(refused.json, "status"), 422, 0);
    assert_contains(run_fed(space, "\n{", 1, "api", "POST", "/v1/saves", "-").errors,
                    "vesseld: standard input: line 2");
    assert_contains(shell_exits(space, 1, "\"$0\" api POST /v1/saves - </dev/zero").errors,
                    "16 MiB");
    assert_string_equal(run_ok(space, "api", "DELETE", "/v1/saves/a").output, "");
    assert_string_equal(run_exits(space, 1, "api", "GET", "/v1/saves/a").output, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(new_and_status),
        workspace_test(launch_takes_every_placement),
        workspace_test(launch_takes_a_stored_design_or_any_file),
        workspace_test(a_failed_launch_names_the_place_and_changes_nothing),
        workspace_test(advance_says_what_it_did),
        workspace_test(the_vessel_table_is_aligned_and_harmless),
        workspace_test(long_lists_are_gathered),
        workspace_test(trajectory_comes_as_a_table_json_or_csv),
        workspace_test(api_reaches_any_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
