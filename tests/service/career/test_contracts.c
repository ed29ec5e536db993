/* Contracts: the instant at which their conditions are met, their deadlines, and what they pay. */
#include "tests/service/career/careers.h"

#define ORE "{'type': 'resource', 'resource': 'ore', 'amount': %s}"

static double closing_time(game *save, const char *id) {
    json_t *contract = game_get(save, "/contracts/%s", id);
    assert_json(contract, "status", "'completed'");
    return number_at(contract, "closed");
}

static void test_the_first_vessel_to_hold_enough_earns_the_reward(void **state) {
    game *save = game_new(state, VOID);
    patch(save, "/career", "{'funds': 10}");
    game_launch(save, "slow", mine(save, "0.25"), IN_THE_VOID);
    game_launch(save, "fast", mine(save, "0.5"), IN_THE_VOID);
    create(save, "/contracts",
           "{'id': 'any', 'conditions': [" ORE "], 'deadline': 'now+200s',"
           "'reward': {'funds': 500, 'reputation': 3, 'science': 1.5}}",
           "{'min': 100}");
    create(save, "/contracts", "{'id': 'own', 'vessel': 'slow', 'conditions': [" ORE "]}",
           "{'min': 100}");
    game_advance(save, DAY);
    assert_json(events_of(save, "contract_completed"), "",
                "[{'time': 200, 'contract': 'any', 'vessel': 'fast', 'amount': 500},"
                "{'time': 400, 'contract': 'own', 'vessel': 'slow', 'amount': null}]");
    assert_json(game_get(save, "/career"), "", "{'funds': 510, 'reputation': 3, 'science': 1.5}");
    assert_json(game_list(save, "/career/ledger"), "1",
                "{'time': 200, 'type': 'reward', 'contract': 'any', 'vessel': 'fast'}");
}

static void test_a_leader_that_drops_out_leaves_it_to_the_next(void **state) {
    game *save = game_new(state, VOID);
    create(save, "/contracts", "{'id': 'c', 'conditions': [" ORE "]}", "{'min': 100}");
    game_launch(save, "slow", mine(save, "0.25"), IN_THE_VOID);
    game_launch(save, "fast", mine(save, "0.5"), IN_THE_VOID);
    game_advance(save, 199);
    game_delete(save, "/vessels/fast");
    game_advance(save, DAY);
    assert_json(game_get(save, "/contracts/c"), "", "{'closed': 400, 'completed_by': 'slow'}");
}

/* Charge is t and ore is 500 - t, so both hold only from 300 s to a microsecond later. */
static void test_conditions_hold_at_once_however_briefly(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "v",
                cabin(save, "'ore': {'capacity': 500}, 'charge': {'amount': 0, 'capacity': 1000}",
                      "{'type': 'converter', 'inputs': {'ore': 1}, 'outputs': {'charge': 1}}"),
                IN_THE_VOID);
    const char *form = "{'id': '%s', 'conditions': [{'type': 'resource', 'resource': 'charge',"
                       "'amount': {'min': 300}}, " ORE "]}";
    create(save, "/contracts", form, "brief", "{'min': 199.999999}");
    create(save, "/contracts", form, "never", "{'min': 200.000001}");
    game_advance(save, DAY);
    assert_near(closing_time(save, "brief"), 300, TIME_ERROR);
    assert_json(game_get(save, "/contracts/never"), "status", "'active'");
}

static void test_an_orbit_counts_as_soon_as_it_is_within_bounds(void **state) {
    game *save = game_new(state, AIRLESS);
    const char *form = "{'id': '%s', 'conditions': [{'type': 'orbit', 'body': '%s', %s}]}";
    create(save, "/contracts", form, "low", "planet",
           "'periapsis_altitude': {'min': 1e5}, 'eccentricity': {'max': 0}");
    create(save, "/contracts", form, "polar", "Planet", "'inclination_deg': {'min': 80}");
    create(save, "/contracts", form, "moon", "Moon", "'eccentricity': {'min': 0}");
    game_launch(save, "v", PROBE, LOW_ORBIT);
    game_launch(save, "passing", PROBE, FLYBY);
    assert_near(closing_time(save, "low"), 0, 0);
    game_advance(save, DAY);
    assert_json(tree_column(save->space, game_list(save, "/contracts"), "status"), "",
                "['completed', 'active', 'active']");
    assert_int_equal(json_array_size(events_of(save, "soi_change")), 2);
}

/* So hard a push is all but an impulse, and vis-viva gives the speed for an apoapsis. The apoapsis
 * is within the metre that is asked for only for a few microseconds. */
static void check_orbit_within_a_burn(void **state, const char *observers) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "v", PROBE, LOW_ORBIT);
    game_observe(save, observers);
    create(save, "/contracts",
           "{'id': 'c', 'conditions': [{'type': 'orbit', 'body': 'Planet',"
           "'apoapsis_altitude': {'min': 1e6, 'max': 1000001}}]}");
    game_send(save, 201, "PUT", "/vessels/v/effects/push",
              "{'type': 'acceleration', 'frame': 'orbital', 'value': [200, 0, 0], 'start': 10,"
              "'end': 13}");
    game_advance(save, 20);
    double apoapsis = PLANET_RADIUS + 1e6, circular = sqrt(PLANET_GM / LOW_RADIUS);
    double gain = circular * (sqrt(2 * apoapsis / (LOW_RADIUS + apoapsis)) - 1);
    assert_near(closing_time(save, "c"), 10 + gain / 200, 1e-4);
}

static void test_an_orbit_is_found_within_a_burn(void **state) {
    check_orbit_within_a_burn(state, "[]");
    check_orbit_within_a_burn(state, "['v']");
}

/* From 10 m gravity changes by 1e-4, and the time by half that. */
static void check_landing(void **state, const char *observers, double drop, double tolerance) {
    game *save = game_new(state, "{'system': {'bodies': [{'name': 'Rock', 'gm': 4e10,"
                                 "'radius': 2e5}]}}");
    create(save, "/contracts", "{'id': 'c', 'conditions': [{'type': 'landed', 'body': 'Rock'}]}");
    const char *form = "'state': {'body': 'Rock', 'position': %s, 'velocity': %s}";
    game_launch(save, "dart", PROBE, form, "[-200010, 0, 0]", "[50, 0, 0]");
    game_launch(save, "lander", PROBE, form, "[200010, 0, 0]", AT_REST);
    game_observe(save, observers);
    game_advance(save, 100);
    assert_near(closing_time(save, "c"), sqrt(2 * drop), tolerance);
    assert_json(game_get(save, "/contracts/c"), "completed_by", "'lander'");
}

/* In physics it is a cube and no point, and has landed once the ground bears it. */
static void test_a_landing_counts_and_a_crash_does_not(void **state) {
    check_landing(state, "[]", 10, 1e-3);
    check_landing(state, "['lander', 'dart']", 9.5, 0.1);
}

static void test_a_docked_vessel_is_judged_with_its_carrier(void **state) {
    game *save = game_new(state, VOID);
    game_launch(save, "tug", pod(save, 10, ""), ADRIFT, "[0, 0, 1.05]", AT_REST);
    game_launch(
        save, "base",
        "{'parts': [{'id': 'core', 'mass': 900, " CUBE ", 'nodes': {'top': {'position':"
        "[0, 0, 0.5], 'direction': [0, 0, 1]}}, 'resources': {'charge': {'amount': 0,"
        "'capacity': 99}}, 'components': [{'type': 'docking_port', 'node': 'top'},"
        "{'type': 'converter', 'id': 'cell', 'active': false, 'outputs': {'charge': 2}}]}]}",
        IN_THE_VOID);
    create(save, "/contracts",
           "{'id': 'c', 'vessel': 'tug', 'conditions': [{'type': 'resource', 'resource': 'charge',"
           "'amount': {'min': 50}}]}");
    command(save, "tug", "{'type': 'dock', 'target': 'base'}");
    plan(save, "base",
         "{'type': 'set', 'part': 'core', 'component': 'cell', 'active': true,"
         "'at': 100}");
    game_advance(save, DAY);
    assert_json(game_get(save, "/contracts/c"), "", "{'closed': 125, 'completed_by': 'tug'}");
}

static void test_a_missed_deadline_costs_the_penalty(void **state) {
    game *save = game_new(state, VOID);
    patch(save, "/career", "{'funds': 100, 'income': 10}");
    create(save, "/contracts",
           "{'id': 'c', 'deadline': '2d', 'penalty': {'funds': 150, 'reputation': 5}}");
    create(save, "/contracts", "{'id': 'offer', 'status': 'offered', 'deadline': '1d'}");
    game_advance(save, 2.5 * DAY);
    assert_json(game_list(save, "/events"), "",
                "[{'type': 'contract_failed', 'time': 172800, 'contract': 'c', 'amount': -150},"
                "{'type': 'funds_empty', 'amount': -30}]");
    assert_json(game_get(save, "/career"), "", "{'funds': -30, 'reputation': -5}");
    game_refuses(save, 422, "/deadline", "PATCH", "/contracts/offer", "{'status': 'active'}");
    assert_round_trip(save);
}

static void test_a_contract_is_ended_by_hand_once(void **state) {
    game *save = game_new(state, VOID);
    patch(save, "/career", "{'funds': 0}");
    assert_json(create(save, "/contracts", "{'status': 'offered', 'reward': {'funds': 7}}"), "id",
                "'contract-1'");
    const char *path = "/contracts/contract-1";
    game_refuses(save, 409, "/status", "PATCH", path, "{'status': 'completed'}");
    patch(save, path, "{'status': 'active'}");
    game_refuses(save, 409, "/status", "PATCH", path, "{'status': 'offered'}");
    game_advance(save, 5);
    assert_json(patch(save, path, "{'status': 'completed'}"), "closed", "5");
    assert_json(patch(save, path, "{'name': 'Done', 'closed': 9}"), "closed", "5");
    game_refuses(save, 409, "/status", "PATCH", path, "{'status': 'active'}");
    game_refuses(save, 409, "/reward", "PATCH", path, "{'reward': {'funds': 8}}");
    game_delete(save, "%s", path);
    game_refuses_get(save, 404, NULL, "%s", path);
    assert_json(game_get(save, "/career"), "funds", "7");
}

static void test_wrong_terms_are_refused_by_place(void **state) {
    static const char *const cases[][2] = {
        {"/conditions/0/body", "{'type': 'landed', 'body': 'Mun'}"},
        {"/conditions/0/resource", "{'type': 'resource', 'resource': 'x', 'amount': {'min': 1}}"},
        {"/conditions/0/amount", "{'type': 'resource', 'resource': 'ore', 'amount': {}}"},
        {"/conditions/0/eccentricity/max",
         "{'type': 'orbit', 'body': 'Moon', 'eccentricity': {'min': 1, 'max': 0}}"},
        {"/conditions/1", "{'type': 'landed', 'body': 'Moon'}, {'type': 'orbit', 'body': 'Moon'}"},
    };
    game *save = game_new(state, AIRLESS);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        game_refuses(save, 422, cases[i][0], "POST", "/contracts", "{'conditions': [%s]}",
                     cases[i][1]);
    }
    create(save, "/contracts", "{'id': 'c'}");
    game_refuses(save, 409, "/id", "POST", "/contracts", "{'id': 'c'}");
    game_refuses(save, 422, "/id", "PATCH", "/contracts/c", "{'id': 'd'}");
    game_refuses(save, 422, "/deadline", "POST", "/contracts", "{'deadline': -1}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(test_the_first_vessel_to_hold_enough_earns_the_reward),
        game_test(test_a_leader_that_drops_out_leaves_it_to_the_next),
        game_test(test_conditions_hold_at_once_however_briefly),
        game_test(test_an_orbit_counts_as_soon_as_it_is_within_bounds),
        game_test(test_an_orbit_is_found_within_a_burn),
        game_test(test_a_landing_counts_and_a_crash_does_not),
        game_test(test_a_docked_vessel_is_judged_with_its_carrier),
        game_test(test_a_missed_deadline_costs_the_penalty),
        game_test(test_a_contract_is_ended_by_hand_once),
        game_test(test_wrong_terms_are_refused_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
