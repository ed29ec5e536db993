/* What the report says has happened, and where the save stands. */
#include "tests/service/report/troubles.h"

static void losses_come_first_and_keep_their_names(void **state) {
    game *save = game_new(state, AIRLESS);
    launch_draining(save, "relay", "Relay", 500);
    game_launch(save, "rock", PROBE, "'name': 'Icarus', " FALLING);
    game_advance(save, DAY);
    game_delete(save, "/vessels/rock");
    assert_json(game_get(save, "/report"), "",
                "{'since': null, 'funds': null, 'past': {'events': 6, 'items': ["
                "{'summary': 'Icarus was destroyed by an impact on Planet at 2426 m/s'},"
                "{'summary': 'Relay ran out of charge', 'time': 500}]}}");
}

static void a_long_log_gives_a_short_report(void **state) {
    enum { ROCKS = 700 };
    game *save = game_new(state, AIRLESS);
    json_t *launches = workspace_parse(save->space, "[]");
    for (int i = 0; i < ROCKS; i++) {
        json_array_append(launches,
                          workspace_parse(save->space, json_text(save->space, "{'design': " PROBE
                                                                              ", " FALLING "}")));
    }
    game_expect(HERE, save, 201, "POST", "/vessels", tree_text(save->space, launches));
    launch_draining(save, "relay", "Relay", 500);
    game_advance(save, DAY);
    json_t *report = game_get(save, "/report");
    assert_json(report, "past/counts",
                "[{'type': 'destroyed', 'count': 700, 'unlisted': 690},"
                "{'type': 'impact', 'count': 700, 'unlisted': 0},"
                "{'type': 'resource_empty', 'count': 1, 'unlisted': 0},"
                "{'type': 'launched', 'count': 701, 'unlisted': 701}]");
    assert_json(report, "past/items/10/summary", "'Relay ran out of charge'");
    assert_json(report, "fleet", "{'vessels': 1, 'wrecks': 700}");
    const char *text = report_text(save, "format=text");
    assert_contains(text, "Not listed: 690 vessels destroyed.\n   Routine: 701 launches.\n");
    assert_true(strlen(text) < 2000);
}

static void since_is_a_time_a_date_or_how_long_ago(void **state) {
    game *save =
        game_new(state, "{'system': " PLANET_AND_MOON ", 'epoch': '2030-01-01T00:00:00Z'}");
    launch_draining(save, "first", "First", DAY);
    launch_draining(save, "second", "Second", 9.5 * DAY);
    game_advance(save, 10 * DAY);
    static const char *const NINTH_DAY[] = {
        "1d",     "now-1d",   "-24h",       "4kd",
        "777600", "7.776e+5", "2030-01-10", "2030-01-10T01:00:00+01:00"};
    for (size_t i = 0; i < COUNT_OF(NINTH_DAY); i++) {
        json_t *report = game_get(save, "/report?since=%s", NINTH_DAY[i]);
        /* A date is in UTC, which wanders from the save's uniform time by 2 ms. */
        assert_near(number_at(report, "since"), 9 * DAY, 2e-3);
        assert_json(report, "past/items", "[{'vessel': 'second'}]");
    }
    assert_json(game_get(save, "/report?since=86400"), "past/events", "2");
    assert_contains(game_refuses_get(save, 422, "/since", "/report?since=now+1h"),
                    "after the save");
    game_refuses_get(save, 422, "/since", "/report?since=yesterday");
    game_refuses_get(save, 422, "/horizon", "/report?horizon=-1d");
    game_refuses_get(save, 422, "/format", "/report?format=pdf");
    game_refuses_get(game_new(state, VOID), 422, "/since", "/report?since=2030-01-10");
}

static void it_starts_where_the_last_catch_up_began(void **state) {
    game *save = game_new(state, AIRLESS);
    launch_draining(save, "first", "First", DAY);
    launch_draining(save, "second", "Second", 3 * DAY);
    game_advance(save, 4 * DAY);
    json_t *archive = workspace_parse(save->space, game_export(save));
    tree_set(save->space, archive, "save/clock/last_from", "172800");
    game_import(save, tree_text(save->space, archive));
    assert_json(game_get(save, "/report"), "",
                "{'since': 172800, 'past': {'items': [{'vessel': 'second'}]}}");
}

static void check_funds(game *save, double days, double then) {
    json_t *report = game_get(save, "/report?since=%s", EXACT(days * DAY));
    assert_json(report, "funds", "{'then': %g, 'now': 2400}", then);
}

/* 1000 at first, less 100 as each day ends, and 2400 paid in during the sixth. */
static void funds_are_known_at_any_past_time(void **state) {
    game *save = game_new(state, AIRLESS);
    game_send(save, 200, "PATCH", "/career", "{'funds': 1000, 'upkeep': 100}");
    game_advance(save, 5.5 * DAY);
    game_send(save, 201, "POST", "/career/ledger", "{'amount': 2400}");
    game_advance(save, 10.5 * DAY);
    check_funds(save, 0, 1000);
    check_funds(save, 2.5, 800);
    check_funds(save, 3, 700);
    check_funds(save, 5.25, 500);
    check_funds(save, 5.75, 2900);
    check_funds(save, 8.5, 2600);
    check_funds(save, 10.5, 2400);
    assert_contains(report_text(save, "format=text"), "Funds      2,400, up 1,400 from 1,000\n");
}

static void a_second_vessel_is_named_too(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "a", PROBE, "'name': 'Ant', " ADRIFT, "[0, 0, 0]", "[1, 0, 0]");
    game_launch(save, "m", PROBE, "'name': 'Moth', " ADRIFT, "[5, 0, 0]", "[0, 0, 0]");
    game_observe(save, "['a']");
    assert_contains(report_text(save, "format=text&horizon=5"), "Ant will meet Moth at 1.0 m/s");
    game_advance(save, 5);
    assert_contains(report_text(save, "format=text&horizon=0"), "Ant met Moth at 1.0 m/s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(losses_come_first_and_keep_their_names),
        game_test(a_long_log_gives_a_short_report),
        game_test(since_is_a_time_a_date_or_how_long_ago),
        game_test(it_starts_where_the_last_catch_up_began),
        game_test(funds_are_known_at_any_past_time),
        game_test(a_second_vessel_is_named_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
