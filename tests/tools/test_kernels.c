/* Kernels, dates and propagators on the command line. */
#include "tests/service/pairs.h"
#include "tests/tools/saves.h"

#define WITH_PLANETS "--kernel", SPK("planets_excerpt.bsp")
#define WITH_TYPES "--kernel", SPK("types.bsp")

static void a_damaged_kernel_is_named_and_nothing_is_done(void **state) {
    workspace *space = *state;
    const char *whole = workspace_read(space, SPK("types.bsp"));
    static const size_t lengths[] = {0, 500, 1024, 50000};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        workspace_write_bytes("cut.bsp", whole, lengths[i]);
        assert_contains(run_exits(space, 1, "new", "a", "--kernel", "cut.bsp").errors,
                        "vesseld: cut.bsp: ");
    }
    outcome served = run_exits(space, 1, "serve", "--listen", "127.0.0.1:0", WITH_PLANETS,
                               "--kernel", "cut.bsp");
    assert_string_equal(served.output, "");
    assert_contains(run_exits(space, 1, "new", "a", "--kernel", "gone.bsp").errors, "gone.bsp");
    assert_contains(run_exits(space, 1, "new", "a", "--kernel", EXAMPLE("tug.json")).errors,
                    "tug.json");
    assert_string_equal(run_ok(space, "status").output, "no saves\n");
}

static void a_kernel_is_known_by_its_contents(void **state) {
    workspace *space = *state;
    run_ok(space, "new", "a", "--system", "sol", "--time", "2025-06-01", WITH_PLANETS);
    shell_exits(space, 0,
                "cp '" SOURCE_DIR
                "/tests/data/spk/planets_excerpt.bsp' moved.bsp && cp '" SOURCE_DIR
                "/tests/data/spk/types.bsp' planets_excerpt.bsp");
    const char *hash = text_at(run_ok(space, "status", "a", "--json").json, "kernels/0/sha256");
    assert_contains(shell_exits(space, 0, "sha256sum moved.bsp").output, hash);
    assert_contains(
        run_exits(space, 1, "advance", "a", "--by", "1", "--kernel", "planets_excerpt.bsp").errors,
        hash);
    assert_contains(run_exits(space, 1, "vessels", "a").errors, "--kernel");
    run_ok(space, "events", "a");
    run_ok(space, "export", "a", "folder");
    assert_contains(run_exits(space, 1, "import", "folder", "b").errors, "planets_excerpt.bsp");
    run_ok(space, "advance", "a", "--by", "1d", "--kernel", "moved.bsp");
    assert_contains(run_ok(space, "status", "a", WITH_PLANETS).output,
                    "\nkernels    planets_excerpt.bsp\n");
    assert_contains(run_exits(space, 1, "advance", "a", "--to", "2030-01-01", WITH_PLANETS).errors,
                    "--to: ");
}

static void new_takes_a_time_and_an_epoch(void **state) {
    workspace *space = *state;
    run_ok(space, "new", "a", "--time", "1d 6h");
    assert_near(time_of(space, "a"), 108000, 0);
    run_ok(space, "new", "b", "--epoch", "2030-01-01", "--time", "2030-01-01T02:00:00+01:00");
    assert_contains(run_ok(space, "status", "b").output,
                    "time       1h\ndate       2030-01-01T01:00:00Z\n");
    assert_contains(run_exits(space, 2, "new", "c", "--time", "soon").errors, "--time: ");
    assert_contains(run_exits(space, 1, "new", "c", "--time", "2030-01-01").errors, "--time: ");
    assert_contains(run_exits(space, 1, "new", "c", "--epoch", "2030-02-30").errors, "--epoch: ");
    assert_contains(
        run_exits(space, 1, "new", "c", "--system", "sol", "--epoch", "2030-01-01").errors,
        "--epoch: ");
    assert_string_equal(run_ok(space, "status").output, "ID  SYSTEM  TIME                  NAME\n"
                                                        "a   kerbol  1d 6h                 -\n"
                                                        "b   kerbol  2030-01-01T01:00:00Z  -\n");
}

static void dates_go_in_and_come_out(void **state) {
    workspace *space = *state;
    run_ok(space, "new", "a", "--epoch", "2030-01-01");
    run_ok(space, "launch", "a", EXAMPLE("tug.json"), "--orbit", "Kerbin:100km", "--id", "tug");
    assert_string_equal(run_ok(space, "advance", "a", "--to", "2030-01-02T01:00:00+01:00").output,
                        "advanced a from 0s to 1d (2030-01-02T00:00:00Z): 0 events\n");
    assert_contains(run_ok(space, "events", "a").output, "2030-01-01T00:00:00Z  launched");
    const char *tables = run_ok(space, "trajectory", "a", "tug", "--from",
                                "2030-01-01T13:00:00+01:00", "--to", "2030-01-03")
                             .output;
    assert_contains(tables, "Kerbin  2030-01-01T12:00:00Z  2030-01-03T00:00:00Z");
    assert_contains(tables, "\n2030-01-03T00:00:00Z");
    assert_contains(run_exits(space, 2, "advance", "a", "--to", "2030-01-03T12:00:00").errors,
                    "--to: ");
    save_with_tug(space, "plain");
    assert_contains(
        run_exits(space, 1, "trajectory", "plain", "tug", "--from", "2030-01-01").errors,
        "--from: a date needs");
}

/* A day of the save's uniform time differs from one of UTC by up to 30 µs, either way. */
static void tables_round_dates_to_the_millisecond(void **state) {
    static const char *const cases[][3] = {
        {"2030-01-01", "1d", "2030-01-02T00:00:00Z"},
        {"2030-07-01", "1d", "2030-07-02T00:00:00Z"},
        {"2030-01-01", "10.2496", "2030-01-01T00:00:10.25Z"},
        {"2016-12-31T23:59:59Z", "1.0014", "2016-12-31T23:59:60.001Z"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *id = workspace_format(*state, "save-%zu", i);
        run_ok(*state, "new", id, "--epoch", cases[i][0], "--time", cases[i][1]);
        assert_contains(run_ok(*state, "status", id).output, cases[i][2]);
    }
}

static void tables_show_what_a_vessel_lacks(void **state) {
    workspace *space = *state;
    run_ok(space, "new", "a");
    run_fed(space,
            json_text(
                space,
                "[{'id': 'office', 'propagator': 'none'}, {'id': 'tower', 'propagator': 'static', "
                "'state': {'body': 'Mun', 'position': [3e5, 0, 0], 'velocity': [0, 0, 0]}}]"),
            0, "api", "POST", "/v1/saves/a/vessels", "-");
    assert_string_equal(
        run_ok(space, "vessels", "a").output,
        "ID      NAME  BODY  SITUATION   ALTITUDE  PERIAPSIS  APOAPSIS  MASS  SIMULATION  "
        "PROPAGATOR\n"
        "office  -     -     no place           -          -         -     -  background  none\n"
        "tower   -     Mun   suborbital  100.0 km          -         -     -  background  "
        "static\n");
    assert_contains(run_ok(space, "status", "a").output, "-     no place          1\n");
    assert_contains(run_exits(space, 1, "trajectory", "a", "office").errors, "has no place");
}

static void every_switch_survives_a_save_folder(void **state) {
    static const setting settings[] = {PACKED, AWAKE, LANDED_IN_SIGHT};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        game *save = pairs_launch(state, settings[i]);
        game_send(save, 201, "POST", "/vessels", "{'id': 'office', 'propagator': 'none'}");
        pairs_switch(save, pair_first);
        game_advance(save, SECOND_SWITCH);
        pairs_switch(save, pair_second);
        const char *folder = workspace_format(save->space, "./folder-%zu", i);
        run_ok(save->space, "export", GAME_ID, folder, "--data", save->folder);
        run_ok(save->space, "advance", folder, "--to", EXACT(SATELLITE_START + 4), WITH_TYPES);
        game *copy = sky_empty(state, TYPES);
        run_ok(save->space, "import", folder, GAME_ID, "--data", copy->folder, WITH_TYPES);
        game_advance(save, SATELLITE_START + 4);
        assert_same_text(game_export(copy), game_export(save));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(a_damaged_kernel_is_named_and_nothing_is_done),
        workspace_test(a_kernel_is_known_by_its_contents),
        workspace_test(new_takes_a_time_and_an_epoch),
        workspace_test(dates_go_in_and_come_out),
        workspace_test(tables_round_dates_to_the_millisecond),
        workspace_test(tables_show_what_a_vessel_lacks),
        sky_test(every_switch_survives_a_save_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
