/* Where an advance of a KSP save stops, and how its clock counts. */
#include "tests/tools/ksp_saves.h"

#define advance_json(space, ...) tree_of(run_ok(space, "advance", CAREER, "--json", __VA_ARGS__))

static json_t *tree_of(outcome done) {
    assert_non_null(done.json);
    return done.json;
}

/* Kepler's equation for FALLING, from apoapsis down to `radius`. */
static double time_of_descent(double radius) {
    double anomaly = TAU - acos((1 - radius / 500000) / 0.6);
    return 1000 + (anomaly - 0.6 * sin(anomaly) - PI) / sqrt(KERBIN_GM / pow(500000, 3));
}

static void it_stops_short_of_the_air_and_stays_there(void **state) {
    workspace *space = *state;
    write_career(space, VESSEL("Capsule", "Ship", FALLING POD), "");
    assert_json(advance_json(space, "--by", "1d", "--margin", "1m"), "",
                "{'stopped_by': 'atmosphere_entry', 'event': {'vessel': 'Capsule'}}");
    assert_near(career_time(space), time_of_descent(670000) - 60, 1e-3);
    const char *text = workspace_read(space, CAREER);
    assert_contains(run_ok(space, "advance", CAREER, "--by", "1d").output, "Capsule");
    assert_file(space, CAREER, text);
    assert_int_equal(entries_in(SIDECAR "/backups"), 1);

    advance_json(space, "--by", "1d", "--stop-before", "impact", "--margin", "10");
    assert_near(career_time(space), time_of_descent(600000) - 10, 1e-3);
    assert_json(advance_json(space, "--by", "1d", "--margin", "0"), "",
                "{'written': null, 'stopped_by': 'atmosphere_entry', 'event': {'vessel': "
                "'Capsule', 'message': 'is already in the atmosphere of Kerbin'}}");
}

static void debris_stops_nothing_unless_someone_is_aboard(void **state) {
    workspace *space = *state;
#define LOW ORBIT("650000", "0", "0", "1")
    write_career(space, VESSEL("Shroud", "Debris", LOW POD), "");
    assert_json(advance_json(space, "--by", "1h"), "", "{'to': 4600, 'stopped_by': null}");
    write_career(space, VESSEL("Pod", "Debris", LOW PART("pod", "crew = Ada\n")), "");
    assert_json(advance_json(space, "--by", "1h"), "", "{'to': 1000, 'event': {'vessel': 'Pod'}}");
}

static void it_stops_short_of_nodes_alarms_and_deadlines_yet_to_come(void **state) {
    workspace *space = *state;
    write_career(space,
                 VESSEL("Tug", "Ship", PARKED POD PLAN(NODE("900", "0,0,1") NODE("5000", "0,0,1"))),
                 "");
    assert_json(advance_json(space, "--by", "1d"), "", "{'to': 4700, 'stopped_by': 'maneuver'}");
    write_career(space, STATION,
                 "SCENARIO\n{\nname = AlarmClockScenario\nALARMS\n{\nALARM\n{\ntitle = Wake\n"
                 "ut = 6000\n}\n}\n}\n");
    assert_json(advance_json(space, "--by", "1d"), "", "{'to': 5700, 'stopped_by': 'alarm'}");
    write_career(space, STATION,
                 "SCENARIO\n{\nname = ContractSystem\nCONTRACTS\n{\nCONTRACT\n{\nguid = c1\n"
                 "type = SatelliteContract\nstate = Active\n"
                 "values = 0,0,0,0,0,0,0,0,0,10,7000,0\n}\n}\n}\n");
    assert_json(advance_json(space, "--by", "1d"), "",
                "{'to': 6700, 'stopped_by': 'contract_failed'}");
}

static void a_dry_run_and_another_output_leave_the_file_alone(void **state) {
    workspace *space = *state;
    const char *text = write_career(space, VESSEL("Probe", "Probe", ESCAPING POD), "");
    assert_json(advance_json(space, "--by", "3d", "--dry-run"), "",
                "{'dry_run': true, 'written': null, 'changes': {'orbits': 1}, "
                "'preview': [{'type': 'soi_change'}]}");
    assert_json(advance_json(space, "--by", "3d", "--stop-on", "soi_change", "--output", "b.sfs"),
                "", "{'stopped_by': 'soi_change', 'backup': null}");
    assert_near(value_in(space, "b.sfs", "Probe", "EPH"), value_in(space, "b.sfs", "GAME", "UT"),
                0);
    const char *first = workspace_read(space, "b.sfs");
    assert_file(space, text_at(advance_json(space, "--by", "1", "--output", "b.sfs"), "backup"),
                first);
    workspace_write("thesis.txt", "mine");
    run_exits(space, 1, "advance", CAREER, "--by", "1", "--output", "thesis.txt");
    assert_file(space, "thesis.txt", "mine");
    assert_file(space, CAREER, text);
    assert_int_not_equal(access(SIDECAR, F_OK), 0);
}

/* What passes while a test runs is bounded by reading the clock on both sides. */
static void overlapping_catch_ups_count_time_once(void **state) {
    workspace *space = *state;
    process runs[3];
    time_t began = time(NULL);
    write_career(space, STATION, "");
    age_file(CAREER, 36000);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        runs[i] =
            process_start(space, VESSELD("advance", CAREER, "--catch-up", "--rate", "2"), NULL);
    }
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        int code = process_wait(runs[i]).code;
        assert_true(code == 0 || code == 75);
    }
    double counted = (career_time(space) - 1000) / 2;
    assert_true(counted >= 36000 && counted <= (double)(36000 + time(NULL) + 2 - began));
}

static void time_lost_to_a_limit_or_a_stop_is_not_banked(void **state) {
    workspace *space = *state;
    time_t began = time(NULL);
    write_career(space, STATION, "");
    age_file(CAREER, 36000);
    assert_json(advance_json(space, "--catch-up", "--max", "1h"), "to", "4600");
    age_file(CAREER, 36000);
    advance_json(space, "--catch-up");
    assert_near(career_time(space), 4600, (double)(time(NULL) + 2 - began));

    shell_exits(space, 0, "rm -r *.vesseld");
    write_career(space, VESSEL("Capsule", "Ship", ORBIT("650000", "0", "0", "1") POD), "");
    age_file(CAREER, 36000);
    assert_json(advance_json(space, "--catch-up"), "to", "1000");
    advance_json(space, "--catch-up", "--stop-before", "none");
    assert_near(career_time(space), 1000, (double)(time(NULL) + 2 - began));
    run_exits(space, 2, "advance", CAREER, "--by", "1", "--rate", "2");
    run_exits(space, 2, "advance", CAREER, "--catch-up", "--rate", "0");
}

static void a_wall_clock_that_goes_back_counts_nothing(void **state) {
    workspace *space = *state;
    const char *text = write_career(space, STATION, "");
    age_file(CAREER, -36000);
    assert_true(number_at(advance_json(space, "--catch-up"), "calendar_behind") > 30000);
    assert_file(space, CAREER, text);
    advance_json(space, "--by", "60");
    age_file(CAREER, 36000);
    assert_json(advance_json(space, "--catch-up"), "to", "1060");
}

static void the_log_of_the_runs_follows_the_file(void **state) {
    workspace *space = *state;
    write_career(space,
                 VESSEL("Probe", "Probe", ESCAPING POD) VESSEL("Stage", "Debris", FALLING POD), "");
    advance_json(space, "--by", "1h");
    advance_json(space, "--by", "3d");
    json_t *items = tree_at(run_ok(space, "events", CAREER, "--json").json, "items");
    assert_json(tree_column(space, items, "type"), "",
                "['atmosphere_entry', 'impact', 'destroyed', 'soi_change']");
    assert_json(tree_column(space, items, "seq"), "", "[1, 2, 3, 4]");
    assert_json(run_ok(space, "status", CAREER, "--json").json, "clock/last_from", "4600");

    run_ok(space, "restore", CAREER);
    assert_int_equal(count_at(run_ok(space, "events", CAREER, "--json").json, "items"), 3);
    advance_json(space, "--by", "3d");
    assert_int_equal(count_at(run_ok(space, "events", CAREER, "--json").json, "items"), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workspace_test(it_stops_short_of_the_air_and_stays_there),
        workspace_test(debris_stops_nothing_unless_someone_is_aboard),
        workspace_test(it_stops_short_of_nodes_alarms_and_deadlines_yet_to_come),
        workspace_test(a_dry_run_and_another_output_leave_the_file_alone),
        workspace_test(overlapping_catch_ups_count_time_once),
        workspace_test(time_lost_to_a_limit_or_a_stop_is_not_banked),
        workspace_test(a_wall_clock_that_goes_back_counts_nothing),
        workspace_test(the_log_of_the_runs_follows_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
