/* Epochs, and UTC dates wherever a time goes in or comes out. */
#include "tests/support/game.h"

/* A minute before the leap second that ended 2016. */
#define NEW_YEAR "{'system': 'void', 'epoch': '2016-12-31T23:59:00Z'}"
#define MOVING "'body': 'Void', 'position': [0, 0, 0], 'velocity': [1, 0, 0]"

/* [s] A date is held as TDB, whose rate is within 4e-10 of UTC's, to 1e-7 s. */
static const double TOLERANCE = 1e-6;

static game *with_clock_hand(void **state) {
    game *save = game_new(state, NEW_YEAR);
    game_launch(save, "v", PROBE, "'state': {" MOVING "}");
    return save;
}

/* TT was ahead of UTC by 64.184 s in 2000, and by 69.184 s from 2017. TDB is within 1.7 ms of it.
 */
static void sol_counts_from_j2000(void **state) {
    json_t *record = game_get(game_new(state, "{'system': 'sol'}"), "%s", "");
    assert_json(record, "", "{'epoch': 'J2000', 'time': 0}");
    assert_contains(text_at(record, "utc"), "2000-01-01T11:58:55.816");
    record = game_get(game_new(state, "{'system': 'sol', 'time': '2025-01-01'}"), "%s", "");
    assert_json(record, "utc", "'2025-01-01T00:00:00Z'");
    assert_near(number_at(record, "time"), 9131.5 * 86400 + 69.184, 1.7e-3);
}

static void a_leap_second_is_counted_and_named(void **state) {
    game *save = with_clock_hand(state);
    static const struct {
        const char *date;
        double time;
    } steps[] = {{"2016-12-31T23:59:59Z", 59},
                 {"2016-12-31T23:59:60.5Z", 60.5},
                 {"2017-01-01T00:00:00Z", 61}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_json(game_state_at(save, "v", steps[i].time), "utc", "'%s'", steps[i].date);
        json_t *reply = game_send(save, 200, "POST", "/advance", "{'to': '%s'}", steps[i].date);
        assert_near(number_at(reply, "to"), steps[i].time, TOLERANCE);
        assert_json(reply, "utc", "'%s'", steps[i].date);
    }
}

static void queries_take_dates(void **state) {
    game *save = with_clock_hand(state);
    static const char *const dates[] = {"2017-01-01", "2017-01-01T00:00:00Z",
                                        "2016-12-31T19:00:00-05:00", "2017-01-01T05:30:00%2B05:30",
                                        "2017-01-01T05:30:00+05:30"};
    for (size_t i = 0; i < COUNT_OF(dates); i++) {
        assert_near(number_at(game_get(save, "/vessels/v/state?time=%s", dates[i]), "position/0"),
                    61, TOLERANCE);
    }
    assert_near(number_at(game_list(save, "/states?time=2017-01-01"), "0/time"), 61, TOLERANCE);
    assert_near(number_at(game_get(save, "/bodies/Void/state?time=2017-01-01"), "time"), 61,
                TOLERANCE);
    assert_near(
        number_at(game_get(save, "/fields/gravity/sample?position=1,0,0&time=2017-01-01"), "time"),
        61, TOLERANCE);
    json_t *path =
        game_get(save, "/vessels/v/trajectory?from=2016-12-31T23:59:30Z&to=2017-01-01&samples=2");
    assert_near(number_at(path, "samples/0/position/0"), 30, TOLERANCE);
    assert_near(number_at(path, "samples/1/position/0"), 61, TOLERANCE);
}

static void placements_telemetry_and_effects_take_dates(void **state) {
    game *save = game_new(state, NEW_YEAR);
    json_t *got = game_launch(save, "v", PROBE, "'state': {" MOVING ", 'time': '2017-01-01'}");
    assert_near(number_at(got, "position/0"), -61, TOLERANCE);
    game_launch(save, "blip", PROBE, "'propagator': 'custom', 'state': {" MOVING "}");
    got = game_send(save, 200, "PUT", "/vessels/blip/state",
                    "{" MOVING ", 'time': '2016-12-31T23:58:00Z'}");
    assert_near(number_at(got, "position/0"), 60, TOLERANCE);
    game_send(save, 201, "PUT", "/vessels/v/effects/e",
              "{'type': 'acceleration', 'value': [0, 1, 0], 'start': '2016-12-31T23:59:59Z', "
              "'end': '2017-01-01'}");
    game_restart(save);
    game_advance(save, 100);
    assert_near(number_at(game_state(save, "v"), "velocity/1"), 2, TOLERANCE);
    save = game_new(state, "{'epoch': '2030-01-01', 'system': " PLANET_AND_MOON "}");
    got = game_launch(save, "v", PROBE, CIRCLING, "1e5, 'time': '2029-12-31T23:59:00Z'");
    assert_near(number_at(got, "position/1"), 7e5 * sin(60 * sqrt(PLANET_GM / pow(7e5, 3))),
                3e3 * TOLERANCE);
}

static void replies_carry_dates_only_with_an_epoch(void **state) {
    static const char *const places[][2] = {{"", "utc"},
                                            {"/vessels/v", "state/utc"},
                                            {"/vessels", "items/0/state/utc"},
                                            {"/vessels/v/state", "utc"},
                                            {"/states", "items/0/utc"},
                                            {"/bodies/Void/state", "utc"},
                                            {"/events", "items/0/utc"},
                                            {"/vessels/v/trajectory", "events/0/utc"},
                                            {"/v1/saves", "items/0/utc"}};
    game *dated = game_new(
        state, "{'system': 'void', 'epoch': '2030-01-01', 'time': '2030-02-03T04:05:06.789Z'}");
    game *plain = game_new(state, VOID);
    game_launch(dated, "v", PROBE, "'state': {" MOVING "}");
    game_launch(plain, "v", PROBE, "'state': {" MOVING "}");
    game *copy = game_empty(state);
    game_import(copy, game_export(dated));
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_json(game_get(copy, "%s", places[i][0]), places[i][1], "'2030-02-03T04:05:06.789Z'");
        assert_json(game_get(plain, "%s", places[i][0]), places[i][1], "null");
    }
    assert_json(game_state_at(dated, "v", 1e12), "utc", "null"); /* Past the year 9999. */
}

static void a_record_with_its_date_can_be_sent_back(void **state) {
    game *save = with_clock_hand(state);
    game_advance(save, 12.3456789);
    const char *before = game_export(save);
    game_expect(HERE, save, 200, "PATCH", "", game_request(save, "GET", "", NULL).text);
    assert_same_text(game_export(save), before);
}

static void bad_dates_are_refused(void **state) {
    game *save = with_clock_hand(state);
    static const char *const dates[] = {"2017-02-29",
                                        "2017-13-01",
                                        "2017-01-01T24:00:01Z",
                                        "2017-06-30T23:59:60Z",
                                        "2017-01-01T12:00:00",
                                        "2017-01-01T12:00:00Zulu",
                                        "2017-1-1"};
    for (size_t i = 0; i < COUNT_OF(dates); i++) {
        game_refuses(save, 422, "/to", "POST", "/advance", "{'to': '%s'}", dates[i]);
        game_refuses(save, 422, "/epoch", "POST", "/v1/saves", "{'epoch': '%s'}", dates[i]);
    }
    game_refuses(save, 422, "/by", "POST", "/advance", "{'by': '2017-01-01'}");
    game_refuses(save, 422, "/to", "POST", "/advance", "{'to': '2016-01-01'}");
}

static void an_epoch_is_needed_and_never_changes(void **state) {
    game *save = game_new(state, VOID);
    assert_contains(game_refuses(save, 422, "/to", "POST", "/advance", "{'to': '2017-01-01'}"),
                    "epoch");
    game_refuses(save, 422, "/epoch", "PATCH", "", "{'epoch': 'J2000'}");
    game_refuses(save, 422, "/time", "POST", "/v1/saves", "{'time': '2017-01-01'}");
    game_refuses(save, 422, "/epoch", "POST", "/v1/saves",
                 "{'system': 'sol', 'epoch': '2017-01-01'}");
    save = game_new(state, NEW_YEAR);
    game_refuses(save, 422, "/epoch", "PATCH", "", "{'epoch': '2017-01-01'}");
    game_refuses(save, 422, "/epoch", "PATCH", "", "{'epoch': null}");
    game_refuses(save, 422, "/time", "PATCH", "", "{'time': '2017-01-01'}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(sol_counts_from_j2000),
        game_test(a_leap_second_is_counted_and_named),
        game_test(queries_take_dates),
        game_test(placements_telemetry_and_effects_take_dates),
        game_test(replies_carry_dates_only_with_an_epoch),
        game_test(a_record_with_its_date_can_be_sent_back),
        game_test(bad_dates_are_refused),
        game_test(an_epoch_is_needed_and_never_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
