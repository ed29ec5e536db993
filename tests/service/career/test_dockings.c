/* Crew, contracts and alarms while their vessels dock and undock. */
#include "tests/service/career/careers.h"
#include "tests/service/career/rehearsal.h"
#include "tests/support/random.h"

enum { SLICES = 15 };

/* A cube with a port at each end. It takes a mass, its resources and further components. */
#define MODULE                                                                                     \
    "{'parts': [{'id': 'hull', 'mass': %d, " CUBE ", 'resources': {%s}, 'nodes': {"                \
    "'top': {'position': [0, 0, 0.5], 'direction': [0, 0, 1]},"                                    \
    "'bottom': {'position': [0, 0, -0.5], 'direction': [0, 0, -1]}}, 'components': ["              \
    "{'type': 'docking_port', 'id': 'upper', 'node': 'top'},"                                      \
    "{'type': 'docking_port', 'id': 'lower', 'node': 'bottom'}%s]}]}"

static void launch(game *save, const char *id, int mass, const char *resources,
                   const char *components, double height) {
    game_launch(save, id, workspace_format(save->space, MODULE, mass, resources, components),
                ADRIFT, EXACT(((vec3){0, 0, height})), AT_REST);
}

/* Ann breathes 1 a second: the tug's oxygen until 1 s, and the base's while they are docked. */
static game *visit(void **state, const char *observers) {
    game *save = game_new(state, VOID);
    patch(save, "/career", "{'funds': 10, 'upkeep': 1, 'day': 1}");
    launch(save, "base", 900, "'oxygen': {'capacity': 6}, 'ore': {'capacity': 3}", "", 0);
    launch(save, "tug", 100, "'oxygen': {'capacity': 1}", "", 5);
    game_observe(save, observers);
    create(save, "/crew",
           "{'id': 'ann', 'vessel': 'tug', 'supplies': {'oxygen': {'per_day': 86400,"
           "'grace': 2.5}}}");
    create(save, "/contracts",
           "{'vessel': 'tug', 'reward': {'funds': 0.5}, 'conditions': [{'type': 'resource',"
           "'resource': 'ore', 'amount': {'min': 3}}]}");
    create(save, "/alarms", "{'vessel': 'base', 'event': 'crew_short', 'lead': 0.5}");
    create(save, "/alarms", "{'vessel': 'tug', 'time': 5}");
    plan(save, "base", "{'type': 'dock', 'target': 'tug', 'at': 2.01}");
    plan(save, "tug", "{'type': 'undock', 'at': 6.01, 'impulse': 50}");
    return save;
}

static void check_visit(void **state, const char *observers) {
    random_source source = random_start(__func__);
    game *whole = visit(state, observers), *sliced = visit(state, observers);
    advance_as_foreseen(whole, SLICES);
    assert_json(events_of(whole, "contract_completed"), "", "[{'time': 2.01, 'vessel': 'tug'}]");
    assert_json(events_of(whole, "crew_short"), "",
                "[{'time': 1, 'vessel': 'tug'}, {'time': 6.01, 'vessel': 'tug'}]");
    assert_json(game_get(whole, "/crew/ann"), "", "{'vessel': 'tug', 'part': 'hull'}");
    assert_near(number_at(game_get(whole, "/crew/ann"), "lost"), 6.01 + 2.5, TIME_ERROR);
    assert_json(game_get(whole, "/career"), "funds", "-4.5");
    for (int i = 0; i < SLICES; i++) {
        game_advance(sliced, i + random_uniform(&source, 0, 1));
        if (random_below(&source, 2)) {
            game_restart(sliced);
        } else {
            assert_round_trip(sliced);
        }
    }
    game_advance(sliced, SLICES);
    assert_same_text(game_export(sliced), game_export(whole));
}

static void test_a_packed_visit_is_the_same_however_sliced(void **state) {
    check_visit(state, "[]");
}

static void test_a_watched_visit_is_the_same_however_sliced(void **state) {
    check_visit(state, "['base']");
}

/* The probe is docked to the tug, and the tug to the base until 100 s. The base's store lasts
 * 200 s, and the tug's 1000 s. */
static void test_an_alarm_leaves_with_the_vessel_that_carries_its_own(void **state) {
    game *save = game_new(state, VOID);
    launch(save, "base", 900, "'ore': {'capacity': 200}",
           ", {'type': 'converter', 'inputs': {'ore': 1}}", 0);
    launch(save, "tug", 100, "'charge': {'capacity': 1000}",
           ", {'type': 'converter', 'inputs': {'charge': 1}}", 5);
    launch(save, "probe", 10, "", "", 10);
    command(save, "tug", "{'type': 'dock', 'target': 'probe'}");
    command(save, "base", "{'type': 'dock', 'target': 'tug'}");
    plan(save, "tug", "{'type': 'undock', 'at': 100}");
    create(save, "/alarms", "{'vessel': 'probe', 'event': 'resource_empty', 'lead': 10}");
    create(save, "/alarms", "{'vessel': 'probe', 'event': 'resource_empty', 'lead': 150}");
    advance_as_foreseen(save, 2000);
    json_t *alarms = events_of(save, "alarm");
    assert_near(number_at(alarms, "0/time"), 850, TIME_ERROR);
    assert_near(number_at(alarms, "1/time"), 990, TIME_ERROR);
}

/* A ram destroys the base's one part, and misses the tug that is docked to it. */
static void test_an_alarm_outlives_a_carrier_that_its_vessel_outlives(void **state) {
    game *save = game_new(state, VOID);
    launch(save, "base", 900, "", "", 0);
    launch(save, "tug", 100, "'charge': {'capacity': 10}",
           ", {'type': 'converter', 'inputs': {'charge': 1}}", 1);
    command(save, "base", "{'type': 'dock', 'target': 'tug'}");
    game_launch(save, "ram",
                "{'parts': [{'id': 'ball', 'mass': 1, 'crash_speed': 1e3, 'shape': {"
                "'type': 'sphere', 'radius': 0.1}}]}",
                ADRIFT, "[30, 0, 0]", "[-40, 0, 0]");
    game_observe(save, "['ram']");
    create(save, "/alarms", "{'id': 'a', 'vessel': 'tug', 'event': 'resource_empty', 'lead': 1}");
    game_advance(save, 12);
    assert_json(events_of(save, "destroyed"), "", "[{'vessel': 'base'}]");
    assert_json(game_get(save, "/alarms/a"), "status", "'fired'");
    assert_near(number_at(game_get(save, "/alarms/a"), "fired"), 9, TIME_ERROR);
}

static void test_an_alarm_ends_with_a_carrier_that_is_wrecked_whole(void **state) {
    game *save = game_new(state, AIRLESS);
    game_launch(save, "base", pod(save, 900, ""), OVER_PLANET, "[7e5, 0, 0]", AT_REST);
    game_launch(save, "tug", pod(save, 100, ""), OVER_PLANET, "[7e5, 0, 1]", AT_REST);
    command(save, "base", "{'type': 'dock', 'target': 'tug'}");
    create(save, "/alarms", "{'id': 'a', 'vessel': 'tug', 'event': 'resource_empty'}");
    game_send(save, 200, "POST", "/advance", "{'by': '1d', 'stop_on': ['destroyed']}");
    assert_json(game_get(save, "/alarms/a"), "status", "'cancelled'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(test_a_packed_visit_is_the_same_however_sliced),
        game_test(test_a_watched_visit_is_the_same_however_sliced),
        game_test(test_an_alarm_leaves_with_the_vessel_that_carries_its_own),
        game_test(test_an_alarm_outlives_a_carrier_that_its_vessel_outlives),
        game_test(test_an_alarm_ends_with_a_carrier_that_is_wrecked_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
