/* What the report says will happen. */
#include "service/host/access.h"
#include "service/report/report.h"
#include "service/world/residents.h"
#include "tests/service/report/troubles.h"

static void trouble_comes_first_and_by_time(void **state) {
    game *save = game_new(state, AIRLESS);
    launch_draining(save, "late", "Relay 2", DAY);
    launch_draining(save, "early", "Relay 1", 500);
    launch_draining(save, "beyond", "Relay 3", 31 * DAY);
    game_launch(save, "rock", PROBE, "'name': 'Icarus', " FALLING);
    game_launch(save, "scout", PROBE, FLYBY);
    json_t *report = game_get(save, "/report?horizon=1d");
    assert_json(report, "forecast", "{'horizon': 86400, 'to': 86400, 'stopped_by': null}");
    assert_json(report, "forecast/items/0",
                "{'summary': 'Relay 1 will run out of charge', 'severity': 'trouble',"
                "'vessel': 'early', 'time': 500, 'count': 1, 'wall_time': null}");
    assert_json(report, "forecast/items/1/summary",
                "'Icarus will be destroyed by an impact on Planet at 2426 m/s'");
    assert_near(number_at(report, "forecast/items/1/time"), FALL_TIME, 1e-6);
    assert_json(report, "forecast/items/2", "{'vessel': 'late', 'time': 86400}");
    assert_json(report, "forecast/items/3/summary",
                "'scout will leave the sphere of Planet for that of Moon'");
    assert_json(report, "headline", "'No losses. Next trouble in 8m 20s. Next loss in 10m 35s.'");
    assert_null(strstr(report_text(save, "format=text"), "Relay 3"));
    assert_contains(report_text(save, "format=text&horizon=32d"), "Relay 3");
}

static void populate(game *save) {
    launch_draining(save, "relay", "Relay", 1.5 * DAY);
    game_launch(save, "rock", PROBE, FALLING);
    game_launch(save, "scout", PROBE, FLYBY);
    game_send(save, 200, "PATCH", "/career", "{'funds': 250, 'upkeep': 100}");
    game_send(save, 201, "POST", "/contracts", "{'id': 'survey', 'deadline': '2d'}");
    game_send(save, 201, "POST", "/alarms",
              "{'vessel': 'scout', 'event': 'soi_change', 'lead': 60}");
    game_observe(save, "['rock']");
    game_advance(save, 100);
}

static void the_forecast_is_what_an_advance_then_does(void **state) {
    game *save = game_new(state, AIRLESS);
    populate(save);
    const char *before = game_export(save);
    json_t *foreseen = tree_at(game_get(save, "/report?horizon=4d"), "forecast");
    assert_same_text(game_export(save), before);

    for (int day = 1; day <= 4; day++) {
        game_advance(save, 100 + day * DAY);
        game_restart(save);
    }
    json_t *past = tree_at(game_get(save, "/report?since=100"), "past");
    assert_true(json_equal(tree_at(foreseen, "counts"), tree_at(past, "counts")));
    json_t *log = game_list(save, "/events");
    assert_true(count_at(foreseen, "items") >= 7);
    for (size_t i = 0; i < count_at(foreseen, "items"); i++) {
        json_t *item = json_array_get(tree_at(foreseen, "items"), i);
        size_t matches = 0;
        for (size_t k = 0; k < json_array_size(log); k++) {
            json_t *event = json_array_get(log, k);
            matches += json_equal(tree_at(event, "time"), tree_at(item, "time")) &&
                       json_equal(tree_at(event, "message"), tree_at(item, "message"));
        }
        assert_int_equal(matches, 1);
    }
}

static void repeats_on_one_vessel_are_folded(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "tug", PROBE, "'name': 'Tug', " LOW_ORBIT);
    for (int day = 1; day <= 3; day++) {
        game_request(save, "POST", "/vessels/tug/commands",
                     json_text(save->space, "{'type': 'burn', 'duration': 5, 'at': '%dd'}", day));
    }
    assert_json(game_get(save, "/report"), "forecast/items",
                "[{'type': 'command_failed', 'time': 86400, 'count': 3, 'furthest': 259200}]");
    assert_contains(report_text(save, "format=text"), "Tug will fail to carry out `burn`");
    assert_contains(report_text(save, "format=text"), "(3 times, the last in 3d)");
    game_advance(save, 4 * DAY);
    assert_contains(report_text(save, "format=text"), "(3 times, the first 3d ago)");
}

static void a_standing_debt_is_in_the_headline(void **state) {
    game *save = game_new(state, AIRLESS);
    game_send(save, 200, "PATCH", "/career", "{'funds': -5}");
    assert_contains(text_at(game_get(save, "/report"), "headline"), ". Funds are overdrawn. ");
}

static void debris_is_only_counted(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "junk", PROBE, FALLING);
    game_send(save, 200, "PATCH", "/vessels/junk", "{'expendable': true}");
    json_t *report = game_get(save, "/report");
    assert_json(report, "forecast",
                "{'items': [], 'counts': [{'type': 'destroyed', 'count': 1, 'expendable': 1},"
                "{'type': 'impact', 'count': 1, 'expendable': 1}]}");
    assert_json(report, "fleet", "{'vessels': 0, 'expendable': 1, 'wrecks': 0}");
    game_advance(save, DAY);
    assert_json(game_get(save, "/report"), "headline", "'No losses. No trouble in the next 30d.'");
    assert_contains(report_text(save, "format=text"),
                    "Debris and the like: 1 vessel destroyed, 1 impact.");
}

static void deadlines_past_the_horizon_are_listed(void **state) {
    game *save = game_new(state, AIRLESS);
    game_send(save, 200, "PATCH", "/career", "{'funds': 9000}");
    game_send(save, 201, "POST", "/contracts",
              "{'name': 'Soon', 'deadline': '2d', 'penalty': {'funds': 1500}}");
    game_send(save, 201, "POST", "/contracts", "{'name': 'Endless'}");
    game_send(save, 201, "POST", "/contracts", "{'status': 'offered', 'deadline': '35d'}");
    for (int day = 46; day >= 40; day--) {
        game_send(save, 201, "POST", "/contracts", "{'name': 'C%d', 'deadline': '%dd'}", day, day);
    }
    json_t *report = game_get(save, "/report");
    assert_json(report, "forecast/items",
                "[{'time': 172800, 'severity': 'loss', 'summary': "
                "'You will miss the deadline of the contract Soon (-1,500 funds)'}]");
    assert_json(report, "deadlines/0", "{'time': 3456000, 'summary': 'Contract due: C40'}");
    assert_int_equal(count_at(report, "deadlines"), 5);
    assert_json(report, "", "{'more_deadlines': 2, 'contracts': {'active': 9, 'offered': 1}}");
}

static void crew_are_foreseen_to_run_short_and_be_lost(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "pod", cabin(save, "'food': {'capacity': 4}", ""),
                "'name': 'Pod', " LOW_ORBIT);
    game_send(save, 201, "POST", "/crew",
              "{'name': 'Ada', 'vessel': 'pod', 'part': 'core',"
              "'supplies': {'food': {'per_day': 2, 'grace': '1d'}}}");
    json_t *report = game_get(save, "/report");
    assert_json(report, "crew", "{'aboard': 1, 'available': 0, 'lost': 0}");
    assert_json(report, "headline", "'No losses. Next trouble in 2d. Next loss in 3d.'");
    assert_contains(report_text(save, "format=text"), "Pod will be short of food for Ada");
    assert_contains(report_text(save, "format=text"), "Pod will lose Ada for want of food");
    game_advance(save, 4 * DAY);
    assert_json(game_get(save, "/report"), "crew", "{'aboard': 0, 'lost': 1}");
}

static void a_running_clock_gives_wall_times(void **state) {
    game *save =
        game_new(state, "{'system': " PLANET_AND_MOON ", 'clock': {'running': true, 'rate': 60}}");
    launch_draining(save, "relay", "Relay", DAY);
    json_t *report = game_get(save, "/report");
    assert_near(number_at(report, "forecast/items/0/wall_time"),
                number_at(game_get(save, "%s", ""), "clock/counted_until") + 1440, 1e-3);
    assert_contains(report_text(save, "format=text"), " UTC on the wall clock\n");
}

static status gather_with_little_work(world *live, void *forecast, error *err) {
    arena memory = {0};
    report_record report = {0};
    report_query query = {.horizon = DAY, .start = {NAN, MOMENT_FROM_EPOCH}};
    live->work_left = 100000;
    status result = report_gather(live, &query, &report, &memory, err);
    *(report_forecast *)forecast = report.forecast;
    arena_release(&memory);
    return result;
}

static void too_much_work_ends_it_at_the_same_place_each_time(void **state) {
    game *save = game_new(state, "{'system': " PLANET_AND_MOON ", 'settings': {'sleep': false}}");
    game_launch(save, "awake", PROBE, LOW_ORBIT);
    game_observe(save, "['awake']");
    report_forecast runs[2];
    error err = {0};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_int_equal(host_read(save->saves, GAME_ID, gather_with_little_work, &runs[i], &err),
                         STATUS_OK);
        assert_int_equal(runs[i].stopped_by, FORECAST_WORK);
    }
    assert_true(runs[0].to > 0 && runs[0].to < DAY && runs[0].to == runs[1].to);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(trouble_comes_first_and_by_time),
        game_test(the_forecast_is_what_an_advance_then_does),
        game_test(repeats_on_one_vessel_are_folded),
        game_test(a_standing_debt_is_in_the_headline),
        game_test(debris_is_only_counted),
        game_test(deadlines_past_the_horizon_are_listed),
        game_test(crew_are_foreseen_to_run_short_and_be_lost),
        game_test(a_running_clock_gives_wall_times),
        game_test(too_much_work_ends_it_at_the_same_place_each_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
