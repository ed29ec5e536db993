/* The career clock, against a calendar that the tests move. */
#include "tests/service/career/falling.h"

static const double NEW_YEAR = 1798761600;
static double calendar_now;

static double read_calendar(void) {
    return calendar_now;
}

static game *game_with_clock(void **state, const char *clock) {
    game *save = game_empty(state);
    calendar_now = NEW_YEAR;
    save->calendar = read_calendar;
    game_restart(save);
    game_send(save, 201, "POST", "/v1/saves",
              "{'id': '" GAME_ID "', 'system': " PLANET_AND_MOON
              ", 'clock': {'running': true, %s}}",
              clock);
    return save;
}

/* Catches up when the calendar is `seconds` past the start. */
static json_t *catch_up_at(game *save, double seconds, const char *more) {
    calendar_now = NEW_YEAR + seconds;
    return game_send(save, 200, "POST", "/advance", "{'catch_up': true%s}", more);
}

static json_t *set_clock_at(game *save, double seconds, const char *clock) {
    calendar_now = NEW_YEAR + seconds;
    return tree_at(game_send(save, 200, "PATCH", "", "{'clock': {%s}}", clock), "clock");
}

static void wall_time_counts_once_at_the_rate(void **state) {
    game *save = game_with_clock(state, "'rate': 4");
    assert_json(catch_up_at(save, 100, ""), "",
                "{'from': 0, 'to': 400, 'stopped_by': null, 'skipped': 0}");
    assert_json(catch_up_at(save, 100, ""), "", "{'from': 400, 'to': 400}");
    game_restart(save);
    assert_json(catch_up_at(save, 100.125, ""), "to", "400.5");
    assert_json(game_get(save, "%s", ""), "clock",
                "{'owed': 0, 'last_from': 0, 'counted_until': 1798761700.125}");
    assert_json(game_list(save, "/events"), "", "[]");
}

static void the_rounding_of_dates_does_not_grow_with_the_rate(void **state) {
    game *save = game_with_clock(state, "'rate': 1e9");
    assert_json(catch_up_at(save, 0.001, ""), "to", "1e6");
}

static void an_advance_by_hand_is_on_top(void **state) {
    game *save = game_with_clock(state, "'rate': 1");
    game_advance(save, 5000.0);
    assert_json(catch_up_at(save, 60, ""), "to", "5060");
}

static void a_calendar_that_goes_back_counts_nothing_twice(void **state) {
    game *save = game_with_clock(state, "'rate': 1");
    catch_up_at(save, 7200, "");
    assert_json(catch_up_at(save, 3600, ""), "", "{'to': 7200, 'calendar_behind': 3600}");
    assert_json(catch_up_at(save, -NEW_YEAR, ""), "to", "7200");
    assert_json(catch_up_at(save, 7300, ""), "", "{'to': 7300, 'calendar_behind': null}");
}

static void a_calendar_that_leaps_is_bounded_and_can_be_left_behind(void **state) {
    game *save = game_with_clock(state, "'rate': 2, 'max_catch_up': '1d'");
    assert_json(catch_up_at(save, 1e9, ""), "", "{'to': 86400, 'skipped': %s}", EXACT(2e9 - 86400));
    set_clock_at(save, 100, "'running': false");
    set_clock_at(save, 100, "'running': true");
    assert_json(catch_up_at(save, 110, ""), "to", "86420");
}

static void the_limit_does_not_slow_a_clock_that_is_followed(void **state) {
    game *save = game_with_clock(state, "'rate': 1000, 'max_catch_up': 60");
    assert_json(catch_up_at(save, 0.5, ""), "to", "500");
    assert_json(catch_up_at(save, 100, ""), "to", "560");
}

static void each_stretch_counts_at_its_own_rate(void **state) {
    game *save = game_with_clock(state, "'rate': 10");
    assert_json(set_clock_at(save, 100, "'rate': 2"), "owed", "1000");
    set_clock_at(save, 150, "'running': false");
    assert_json(catch_up_at(save, 500, ""), "", "{'to': 0, 'stopped_by': 'clock_stopped'}");
    set_clock_at(save, 1000, "'running': true, 'owed': 5, 'counted_until': 0");
    calendar_now += 5;
    game_send(save, 200, "PATCH", "", "{'name': 'Renamed'}");
    assert_json(catch_up_at(save, 1010, ""), "to", "1120");
    assert_json(game_list(save, "/events"), "", "[]");
}

static void what_a_budget_leaves_is_still_owed(void **state) {
    game *save = game_with_clock(state, "'rate': 1");
    game_launch(save, "v", PROBE, CIRCLING, "1e5");
    game_send(save, 200, "PATCH", "", "{'observers': ['v'], 'settings': {'sleep': false}}");
    json_t *reply = catch_up_at(save, 200, ", 'budget': 1e-9");
    assert_json(reply, "", "{'stopped_by': 'budget', 'target': 200}");
    assert_near(number_at(game_get(save, "%s", ""), "clock/owed"), 200 - number_at(reply, "to"), 0);
    game_import(save, game_export(save));
    assert_near(number_at(catch_up_at(save, 210, ""), "to"), 210, 1e-9);
    assert_json(game_get(save, "%s", ""), "clock", "{'owed': 0, 'last_from': 0}");
}

static void time_that_an_event_holds_back_is_given_up(void **state) {
    game *save = game_with_clock(state, "'stop_before': ['impact'], 'margin': 100");
    double impact = drop(save, "v", 2e6, "");
    json_t *reply = catch_up_at(save, 5000, "");
    assert_near(number_at(reply, "to"), impact - 100, 1e-6);
    assert_near(number_at(reply, "skipped"), 5100 - impact, 1e-6);
    assert_json(catch_up_at(save, 6000, ""), "stopped_by", "'impact'");
    game_delete(save, "/vessels/v");
    assert_near(number_at(catch_up_at(save, 6010, ""), "to"), impact - 90, 1e-6);
}

static void only_its_own_stop_on_stops_the_clock(void **state) {
    game *save = game_with_clock(state, "'rate': 1");
    drop(save, "a", 1.2e6, "");
    double second = drop(save, "b", 2e6, "");
    assert_json(catch_up_at(save, 5000, ", 'stop_on': ['impact']"), "event/vessel", "'a'");
    assert_json(set_clock_at(save, 5000, "'stop_on': ['impact']"), "running", "true");
    assert_near(number_at(catch_up_at(save, 9000, ""), "to"), second, 1e-6);
    assert_json(catch_up_at(save, 9500, ""), "stopped_by", "'clock_stopped'");
}

static void a_dry_catch_up_counts_nothing(void **state) {
    game *save = game_with_clock(state, "'rate': 3");
    const char *before = game_export(save);
    assert_json(catch_up_at(save, 10, ", 'dry_run': true"), "to", "30");
    assert_same_text(game_export(save), before);
    assert_json(catch_up_at(save, 20, ""), "to", "60");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(wall_time_counts_once_at_the_rate),
        game_test(the_rounding_of_dates_does_not_grow_with_the_rate),
        game_test(an_advance_by_hand_is_on_top),
        game_test(a_calendar_that_goes_back_counts_nothing_twice),
        game_test(a_calendar_that_leaps_is_bounded_and_can_be_left_behind),
        game_test(the_limit_does_not_slow_a_clock_that_is_followed),
        game_test(each_stretch_counts_at_its_own_rate),
        game_test(what_a_budget_leaves_is_still_owed),
        game_test(time_that_an_event_holds_back_is_given_up),
        game_test(only_its_own_stop_on_stops_the_clock),
        game_test(a_dry_catch_up_counts_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
