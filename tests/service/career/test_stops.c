/* Advances that stop at an event or short of one, dry runs, and observers' leases. */
#include "tests/service/career/falling.h"
#include "tests/support/random.h"

#define advance(save, ...) game_send(save, 200, "POST", "/advance", __VA_ARGS__)

/* [s] Impacts are refined to round-off; this leaves room for that of the formula. */
static const double TIGHT = 1e-6;

static void stop_on_ends_at_the_first_such_event(void **state) {
    game *save = game_new(state, AIRLESS);
    double late = drop(save, "a", 2e6, "");
    double early = drop(save, "b", 1.2e6, ", 'name': 'Bee'");
    json_t *reply = advance(save, "{'by': '1d', 'stop_on': ['soi_change', 'IMPACT']}");
    assert_near(number_at(reply, "to"), early, TIGHT);
    assert_json(reply, "",
                "{'stopped_by': 'impact', 'target': 86400, 'events': 2, 'event': "
                "{'vessel': 'b', 'vessel_name': 'Bee', 'time': %s}}",
                EXACT(number_at(reply, "to")));
    assert_json(game_state(save, "b"), "situation", "'destroyed'");
    assert_near(number_at(advance(save, "{'by': '1d', 'stop_on': ['impact']}"), "to"), late, TIGHT);
    assert_json(advance(save, "{'to': '1d', 'stop_on': ['impact']}"), "",
                "{'to': 86400, 'stopped_by': null, 'event': null}");
}

static void all_that_shares_the_instant_happens(void **state) {
    game *save = game_new(state, AIRLESS);
    drop(save, "a", 1.2e6, "");
    drop(save, "b", 1.2e6, "");
    assert_json(advance(save, "{'by': '1d', 'stop_on': ['impact']}"), "",
                "{'events': 4, 'event': {'vessel': 'a'}}");
}

static void stop_before_leaves_the_margin(void **state) {
    game *save = game_new(state, AIRLESS);
    double impact = drop(save, "v", 2e6, "");
    json_t *reply = advance(save, "{'by': '1d', 'stop_before': ['impact']}");
    assert_near(number_at(reply, "to"), impact - 300, TIGHT);
    assert_near(number_at(reply, "event/time"), impact, TIGHT);
    assert_json(reply, "", "{'stopped_by': 'impact', 'events': 0, 'event': {'seq': null}}");
    reply = advance(save, "{'by': '1d', 'stop_before': ['impact'], 'margin': '10m'}");
    assert_json(reply, "", "{'stopped_by': 'impact', 'to': %s}", EXACT(number_at(reply, "from")));
    reply = advance(save, "{'by': '1d', 'stop_before': ['impact'], 'margin': 0}");
    assert_near(number_at(reply, "to"), impact - 1e-3, TIGHT);
    assert_json(game_state(save, "v"), "situation", "'suborbital'");
}

static void an_event_past_the_target_counts_if_it_is_within_the_margin(void **state) {
    game *save = game_new(state, AIRLESS);
    double impact = drop(save, "v", 2e6, "");
    assert_json(advance(save, "{'to': %s, 'stop_before': ['impact']}", EXACT(impact - 301)),
                "stopped_by", "null");
    json_t *reply = advance(save, "{'to': %s, 'stop_before': ['impact']}", EXACT(impact - 100));
    assert_near(number_at(reply, "to"), impact - 300, TIGHT);
    assert_json(advance(save, "{'by': 0, 'stop_before': ['impact']}"), "stopped_by", "null");
}

static void debris_stops_nothing(void **state) {
    game *save = game_new(state, AIRLESS);
    drop(save, "junk", 1e6, ", 'expendable': true");
    drop(save, "spent", 1.2e6, "");
    double impact = drop(save, "ship", 3e6, "");
    game_send(save, 200, "PATCH", "/vessels/spent", "{'expendable': true}");
    json_t *reply =
        advance(save, "{'by': '1d', 'stop_before': ['impact'], 'stop_on': ['destroyed']}");
    assert_near(number_at(reply, "to"), impact - 300, TIGHT);
    assert_json(reply, "events", "4");
}

static game *crowded_sky(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "flyby", PROBE, FLYBY);
    drop(save, "far", 9e6, "");
    drop(save, "watched", 6.2e5, "");
    game_observe(save, "['watched']");
    return save;
}

static void stopping_does_not_change_the_story(void **state) {
    static const char *const RULES[] = {
        "'stop_on': ['impact', 'soi_change', 'destroyed']",
        "'stop_before': ['soi_change', 'destroyed'], 'margin': 7",
        "'stop_before': ['impact'], 'stop_on': ['soi_change'], 'budget': 1e-6", "'stop_on': []"};
    random_source random = random_start(__func__);
    game *whole = crowded_sky(state);
    game *pieces = crowded_sky(state);
    game_advance(whole, 1e5);
    double time = 0;
    double limit = 10;
    while (time < 1e5) {
        const char *rules = RULES[random_below(&random, COUNT_OF(RULES))];
        double target = fmin(1e5, time + random_uniform(&random, 0, limit));
        time = number_at(advance(pieces, "{'to': %s, %s}", EXACT(target), rules), "to");
        game_restart(pieces);
        limit *= 1.3;
    }
    assert_same_text(game_export(pieces), game_export(whole));
}

static void a_crash_in_physics_is_foreseen_too(void **state) {
    game *save = crowded_sky(state);
    json_t *reply = advance(save, "{'by': '1d', 'stop_before': ['destroyed'], 'margin': 0}");
    assert_json(game_state(save, "watched"), "situation", "'suborbital'");
    json_t *then = advance(save, "{'by': '1d', 'stop_on': ['destroyed']}");
    assert_near(number_at(then, "event/time"), number_at(reply, "event/time"), 0);
    assert_near(number_at(then, "to"), number_at(reply, "to"), 0.021);
}

static void a_dry_run_gives_the_reply_and_keeps_nothing(void **state) {
    static const char *const RULES[] = {"'stop_on': ['soi_change']",
                                        "'stop_before': ['soi_change']", "'stop_on': []"};
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        game *save = crowded_sky(state);
        const char *before = game_export(save);
        size_t logged = json_array_size(game_list(save, "/events"));
        json_t *dry = advance(save, "{'by': '2d', 'dry_run': true, %s}", RULES[i]);
        assert_same_text(game_export(save), before);
        json_t *real = advance(save, "{'by': '2d', %s}", RULES[i]);
        json_t *log = game_list(save, "/events?after=%zu", logged);
        assert_true(json_array_size(log) > 1);
        assert_same_text(
            tree_text(save->space, tree_column(save->space, tree_at(dry, "preview"), "time")),
            tree_text(save->space, tree_column(save->space, log, "time")));
        tree_set(save->space, dry, "preview", "[]");
        tree_set(save->space, real, "preview", "[]");
        tree_set(save->space, real, "dry_run", "true");
        assert_same_text(tree_text(save->space, dry), tree_text(save->space, real));
    }
}

static void bad_advances_are_refused(void **state) {
    game *save = game_new(state, AIRLESS);
    assert_contains(game_refuses(save, 422, "/stop_on/1", "POST", "/advance",
                                 "{'by': 1, 'stop_on': ['alarm', 'impakt']}"),
                    "impact");
    game_refuses(save, 422, "/margin", "POST", "/advance", "{'by': 1, 'margin': -1}");
    game_refuses(save, 422, "/to", "POST", "/advance", "{'to': -1, 'dry_run': true}");
    assert_contains(
        game_refuses(save, 422, NULL, "POST", "/advance", "{'by': 1, 'catch_up': true}"),
        "exactly one");
}

static void an_observer_lapses_unless_it_is_renewed(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[1, 0, 0]");
    assert_json(game_send(save, 200, "PUT", "/observers/v", "{'lease': '1m'}"), "observer_leases",
                "{'v': 60}");
    game_advance(save, 50.005);
    game_send(save, 200, "PUT", "/observers/v", "{'lease': 30}");
    game_advance(save, 80.0);
    assert_json(game_state(save, "v"), "simulation", "'physical'");
    game_import(save, game_export(save));
    game_advance(save, 1000.0);
    assert_json(game_state(save, "v"), "",
                "{'simulation': 'background', 'position': [1000, 0, 0]}");
    assert_json(game_get(save, "%s", ""), "", "{'observers': [], 'observer_leases': null}");
    assert_json(game_events(save, "v", "observer_expired"), "", "[{'time': %s}]",
                EXACT(50.005 + 30));
}

static void a_lease_goes_with_its_observer(void **state) {
    static const char *const WAYS[][3] = {{"PUT", "/observers/v", NULL},
                                          {"DELETE", "/observers/v", NULL},
                                          {"PATCH", "", "{\"observers\": []}"},
                                          {"DELETE", "/vessels/v", NULL}};
    for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
        game *save = game_new(state, VOID);
        game_launch(save, "v", PROBE, ADRIFT, "[0, 0, 0]", "[0, 0, 0]");
        game_send(save, 200, "PUT", "/observers/v", "{'lease': 5}");
        game_refuses(save, 422, "/lease", "PUT", "/observers/v", "{'lease': 0}");
        assert_int_equal(game_request(save, WAYS[i][0], WAYS[i][1], WAYS[i][2]).head.status / 100,
                         2);
        game_advance(save, 10.0);
        assert_json(game_events(save, "v", "observer_expired"), "", "[]");
    }
}

static void a_lease_that_ends_in_flight_is_the_same_however_sliced(void **state) {
    game *saves[2];
    for (size_t i = 0; i < 2; i++) {
        saves[i] = game_new(state, "{'system': " PLANET_AND_MOON ", 'settings': {'sleep': false}}");
        game_launch(saves[i], "a", LOPSIDED, CIRCLING ", 'angular_velocity': [1, 2, 3]", "1e5");
        game_launch(saves[i], "b", PROBE, "'near': {'vessel': 'a', 'offset': [50, 0, 0]}");
        game_send(saves[i], 200, "PUT", "/observers/a", "{'lease': 1.013}");
        game_send(saves[i], 200, "PUT", "/observers/b", "{'lease': 2}");
    }
    for (int tenth = 1; tenth < 30; tenth++) {
        game_advance(saves[0], tenth / 10.0);
        game_restart(saves[0]);
    }
    game_advance(saves[0], 3.0);
    game_advance(saves[1], 3.0);
    assert_same_text(game_export(saves[0]), game_export(saves[1]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(stop_on_ends_at_the_first_such_event),
        game_test(all_that_shares_the_instant_happens),
        game_test(stop_before_leaves_the_margin),
        game_test(an_event_past_the_target_counts_if_it_is_within_the_margin),
        game_test(debris_stops_nothing),
        game_test(stopping_does_not_change_the_story),
        game_test(a_crash_in_physics_is_foreseen_too),
        game_test(a_dry_run_gives_the_reply_and_keeps_nothing),
        game_test(bad_advances_are_refused),
        game_test(an_observer_lapses_unless_it_is_renewed),
        game_test(a_lease_goes_with_its_observer),
        game_test(a_lease_that_ends_in_flight_is_the_same_however_sliced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
