/* Alarms: at a time, and ahead of what is predicted. */
#include "tests/service/career/careers.h"

/* It starts at periapsis. */
#define OVAL "'orbit': {'body': 'Planet', 'semi_major_axis': 1e6, 'eccentricity': 0.2}"
#define OVAL_PERIOD (2 * PI * sqrt(1e18 / PLANET_GM))

static double firing_time(game *save, const char *id) {
    return number_at(game_get(save, "/alarms/%s", id), "fired");
}

static const char *lamp(game *save, const char *charge) {
    return cabin(save, workspace_format(save->space, "'charge': {'capacity': %s}", charge),
                 "{'type': 'converter', 'id': 'lamp', 'inputs': {'charge': 1}}");
}

static void test_an_alarm_fires_once_as_its_type(void **state) {
    game *save = game_new(state, VOID);
    create(save, "/alarms", "{'id': 'tea', 'name': 'Tea, 100%%', 'time': 'now+1h'}");
    create(save, "/alarms", "{'id': 'node', 'type': 'maneuver', 'time': 500, 'lead': '1m'}");
    game_advance(save, DAY);
    assert_json(game_list(save, "/events"), "",
                "[{'type': 'maneuver', 'time': 440, 'alarm': 'node'},"
                "{'type': 'alarm', 'time': 3600, 'alarm': 'tea', 'message': 'Tea, 100%%'}]");
    assert_json(patch(save, "/alarms/tea", "{'name': 'Tea'}"), "status", "'fired'");
    assert_json(patch(save, "/alarms/tea", "{'time': 'now+5s'}"), "",
                "{'status': 'pending', 'fired': null}");
    assert_round_trip(save);
    game_advance(save, 2 * DAY);
    assert_near(firing_time(save, "tea"), DAY + 5, 0);
}

/* A fall from rest at twice the radius takes sqrt(R³/gm) (1 + π/2). */
static void test_it_fires_ahead_of_an_impact_and_not_for_a_wreck(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, OVER_PLANET, "[0, 0, 1.2e6]", AT_REST);
    double fall = sqrt(pow(PLANET_RADIUS, 3) / PLANET_GM) * (1 + PI / 2);
    const char *form = "{'id': '%s', 'vessel': 'v', %s}";
    json_t *ahead = create(save, "/alarms", form, "ahead", "'event': 'impact', 'lead': 120");
    assert_near(number_at(ahead, "expected"), fall, 1e-6);
    create(save, "/alarms", form, "at", "'event': 'impact'");
    assert_json(create(save, "/alarms", form, "late", "'event': 'impact', 'lead': '1h'"), "fired",
                "0");
    create(save, "/alarms", form, "timed", "'time': 5000");
    create(save, "/alarms", form, "unmet", "'event': 'soi_change'");
    game_advance(save, DAY);
    assert_near(firing_time(save, "ahead"), fall - 120, 1e-6);
    assert_near(firing_time(save, "at"), fall, 1e-6);
    assert_json(tree_column(save->space, game_list(save, "/alarms"), "status"), "",
                "['fired', 'fired', 'fired', 'cancelled', 'cancelled']");
    game_refuses(save, 422, "/vessel", "POST", "/alarms", form, "more", "'time': '2d'");
}

static void test_it_fires_ahead_of_a_sphere_and_of_the_air(void **state) {
    game *save = game_new(state, "{'system': 'kerbol'}");
    game_launch(save, "v", PROBE,
                "'state': {'body': 'Mun', 'position': [0, 0, 3e5], 'velocity': [0, 0, 2000]}");
    game_launch(save, "w", PROBE,
                "'state': {'body': 'Kerbin', 'position': [0, 0, 1e6], 'velocity': [0, 0, 0]}");
    create(save, "/alarms", "{'id': 'a', 'vessel': 'v', 'event': 'soi_change', 'lead': 100}");
    create(save, "/alarms", "{'id': 'b', 'vessel': 'w', 'event': 'atmosphere_entry', 'lead': 50}");
    game_advance(save, 2000);
    assert_near(firing_time(save, "a"), number_at(events_of(save, "soi_change"), "0/time") - 100,
                0);
    assert_near(firing_time(save, "b"),
                number_at(events_of(save, "atmosphere_entry"), "0/time") - 50, 0);
}

static void check_apsides(void **state, const char *members, double tolerance) {
    game *save = game_new(state, "{'system': {'bodies': [{'name': 'Planet', 'gm': 3.5316e12,"
                                 "'radius': 6e5}]}}");
    game_launch(save, "v", PROBE, OVAL "%s", members);
    game_advance(save, 1);
    create(save, "/alarms", "{'id': 'high', 'vessel': 'v', 'event': 'apoapsis', 'lead': 30}");
    create(save, "/alarms", "{'id': 'low', 'vessel': 'v', 'event': 'periapsis'}");
    game_advance(save, 3 * OVAL_PERIOD);
    assert_near(firing_time(save, "high"), OVAL_PERIOD / 2 - 30, tolerance);
    assert_near(firing_time(save, "low"), OVAL_PERIOD, tolerance);
}

/* So slight a damping has the path integrated, and moves an apsis by microseconds. */
static void test_it_finds_the_apsides_of_any_path(void **state) {
    check_apsides(state, "", TIME_ERROR);
    check_apsides(state, ", 'linear_damping': 1e-14", 1e-4);
}

static void test_it_follows_a_change_of_plan(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", lamp(save, "1000"), IN_THE_VOID);
    assert_json(create(save, "/alarms",
                       "{'id': 'a', 'vessel': 'v', 'event': 'resource_empty', 'lead': 100,"
                       "'resource': 'charge'}"),
                "expected", "1000");
    const char *form = "{'type': 'set', 'part': 'core', 'component': 'lamp', %s}";
    plan(save, "v", form, "'active': false, 'at': 400");
    assert_json(game_get(save, "/alarms/a"), "expected", "null");
    game_advance(save, 2000);
    plan(save, "v", form, "'active': true, 'at': 5000");
    assert_json(game_get(save, "/alarms/a"), "expected", "5600");
    game_advance(save, DAY);
    assert_near(firing_time(save, "a"), 5500, 0);
}

static void test_it_finds_an_event_that_is_ages_away(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", lamp(save, "9e12"), IN_THE_VOID);
    create(save, "/alarms", "{'id': 'a', 'vessel': 'v', 'event': 'resource_empty', 'lead': '1y'}");
    create(save, "/alarms", "{'id': 'never', 'vessel': 'v', 'event': 'impact'}");
    game_advance(save, 1e13);
    assert_near(firing_time(save, "a"), 9e12 - 365 * DAY, 0);
    assert_json(game_get(save, "/alarms/never"), "status", "'pending'");
    assert_round_trip(save);
}

/* Docked, the tug's lamp has the base's 600 J as well as its own 400. */
static void test_it_follows_its_vessel_into_a_docking(void **state) {
    static const char form[] =
        "{'parts': [{'id': 'core', 'mass': %d, " CUBE ", 'nodes': {'top': {'position':"
        "[0, 0, 0.5], 'direction': [0, 0, 1]}}, 'resources': {'charge': {'capacity': %d}},"
        "'components': [{'type': 'docking_port', 'node': 'top'}%s]}]}";
    game *save = game_new(state, VOID);
    game_launch(save, "base", workspace_format(save->space, form, 900, 600, ""), IN_THE_VOID);
    game_launch(save, "tug",
                workspace_format(save->space, form, 10, 400,
                                 ", {'type': 'converter', 'inputs': {'charge': 1}}"),
                ADRIFT UPSIDE_DOWN, "[0, 0, 1.05]", AT_REST);
    create(save, "/alarms", "{'id': 'a', 'vessel': 'tug', 'event': 'resource_empty', 'lead': 10}");
    plan(save, "base", "{'type': 'dock', 'target': 'tug', 'at': 100}");
    game_advance(save, DAY);
    assert_near(firing_time(save, "a"), 990, TIME_ERROR);
}

static void test_removing_a_vessel_cancels_its_alarms(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, IN_THE_VOID);
    create(save, "/alarms", "{'id': 'a', 'vessel': 'v', 'time': 10}");
    create(save, "/alarms", "{'id': 'deleted', 'time': 10}");
    game_delete(save, "/alarms/deleted");
    game_delete(save, "/vessels/v");
    game_launch(save, "v", PROBE, IN_THE_VOID);
    game_advance(save, 20);
    assert_json(events_of(save, "alarm"), "", "[]");
    assert_json(game_list(save, "/alarms"), "", "[{'status': 'cancelled'}]");
}

/* A message has room for 639 bytes, and so for 319 of these. */
static void test_a_long_name_is_cut_between_characters(void **state) {
    game *save = game_new(state, VOID);
    const char *name = "";
    for (int i = 0; i < 400; i++) {
        name = workspace_format(save->space, "%sé", name);
    }
    create(save, "/alarms", "{'name': '%s', 'time': 0}", name);
    assert_json(events_of(save, "alarm"), "0/message", "'%.638s'", name);
}

static void test_wrong_alarms_are_refused_by_place(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v", PROBE, IN_THE_VOID);
    game_refuses(save, 422, NULL, "POST", "/alarms", "{}");
    game_refuses(save, 422, NULL, "POST", "/alarms", "{'time': 1, 'event': 'impact'}");
    game_refuses(save, 422, "/vessel", "POST", "/alarms", "{'event': 'impact'}");
    game_refuses(save, 422, "/vessel", "POST", "/alarms", "{'time': 1, 'vessel': 'w'}");
    game_refuses(save, 422, "/time", "POST", "/alarms", "{'time': -1}");
    game_refuses(save, 422, "/resource", "POST", "/alarms", "{'time': 1, 'resource': 'ore'}");
    game_refuses(save, 422, "/resource", "POST", "/alarms",
                 "{'vessel': 'v', 'event': 'resource_empty', 'resource': 'tea'}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(test_an_alarm_fires_once_as_its_type),
        game_test(test_it_fires_ahead_of_an_impact_and_not_for_a_wreck),
        game_test(test_it_fires_ahead_of_a_sphere_and_of_the_air),
        game_test(test_it_finds_the_apsides_of_any_path),
        game_test(test_it_follows_a_change_of_plan),
        game_test(test_it_finds_an_event_that_is_ages_away),
        game_test(test_it_follows_its_vessel_into_a_docking),
        game_test(test_removing_a_vessel_cancels_its_alarms),
        game_test(test_a_long_name_is_cut_between_characters),
        game_test(test_wrong_alarms_are_refused_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
